"""Says why a run ended early, in a student's words."""

import ast

from ..facts.history import History, value_at
from ..facts.run import Call, Function, Run
from ..facts.text import shorten, show_error
from ..facts.values import Words, same

DEEP = 1_000  # calls: where plain Python gives up
LONG_WHILE, LONG_FOR = 100, 10_000  # turns, after which a loop is worth naming

LIMIT_PASSED = {
    "steps": "this run has too many steps to record",
    "time": "this run was taking too long",
    "memory": "this run was using too much memory",
    "output": "this run printed too much",
}


def repeated_call(run: Run) -> Call | None:
    """The first unfinished call that began with just the same values as one still waiting for it."""
    seen: list[object] = []
    for call in [*run[-1].call.stack()][::-1][:50]:
        # Values that were not followed can look alike and differ, so a call that has one is no repeat.
        is_opaque = any(type(call.given.get(name)) is Words for name in call.function.parameters)
        is_too_large = any(type(value) is History and value.too_large_at for value in call.given.values())
        if not is_opaque and not is_too_large:
            values = call.function, {name: value_at(value, call.began) for name, value in call.given.items()}
            if any(same(values, earlier) for earlier in seen):
                return call
            seen.append(values)
    return None


def place_of(function: Function, line: int) -> str:
    number = line - function.first_line
    place = f"line {number + 1} of {function.name}"
    if 0 <= number < len(function.source.lines):
        place += f" (`{shorten(function.source.lines[number].split('  #')[0].strip(), 60)}`)"
    return place


def long_loop(run: Run) -> str | None:
    """Where a run that passed a limit had been going round and round."""
    for function, loop, turns in run.loops:
        if turns > (LONG_WHILE if isinstance(loop, ast.While) else LONG_FOR):
            return place_of(function, loop.lineno)
    return None


def _went_too_deep(run: Run) -> str:
    went = f"the calls went {run[-1].call.depth + 1:,} deep"
    question = "Is there a base case, and does every call get closer to it?"
    if call := repeated_call(run):
        fact = f"{call} was called again while it was still running, with nothing changed"
        return f"Stopped: {fact}, and {went}. Does every call get closer to a base case?"
    if isinstance(run.error, RecursionError):
        ways = "decorators, special methods and built-ins such as any()"
        return f"Stopped: {went}, which is all that Python allows through {ways}. {question}"
    if run.cause == "depth":
        return f"Stopped: {went} without coming back. {question}"
    advice = "If every call does get closer to a base case, try a smaller input."
    return f"Stopped: {LIMIT_PASSED[str(run.cause)]}, and {went} without coming back. {advice}"


def why_stopped(run: Run, advice: str) -> str | None:
    """`advice` is what to do about a run that is merely too large."""
    if not run.cause:
        return None
    stop = run[-1]
    is_too_deep = run.cause == "depth" or isinstance(run.error, RecursionError)
    if is_too_deep and any(call.function.recursive for call in stop.call.stack()):
        return _went_too_deep(run)
    if run.cause in ("error", "depth"):
        text = show_error(run.error)
        return f"Stopped by an error at {place_of(stop.call.function, stop.line)}. {text}"
    stopped = f"Stopped: {LIMIT_PASSED[run.cause]}"
    if loop := long_loop(run):
        return f"{stopped}, in the loop at {loop}. Look for a loop that never ends, or try a smaller input."
    came_back = sum(bool(call.children) and call.last < len(run) for call in run.calls)
    went_only_deeper = stop.detail != "stalled" and stop.call.depth > 10 * came_back
    if went_only_deeper and (stop.call.depth > DEEP or repeated_call(run)):
        return _went_too_deep(run)
    if run.cause == "memory":
        return f"{stopped}. Try a smaller input, and check that no list or string grows for ever."
    if stop.detail == "stalled":
        return f"{stopped} at {place_of(stop.call.function, stop.line)}. {advice}"
    return f"{stopped}. {advice}"
