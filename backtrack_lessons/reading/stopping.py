"""Says why a run ended early, in a student's words."""

import ast

from ..facts.history import History, value_at
from ..facts.run import Call, Function, Run
from ..facts.text import shorten, show_error
from ..facts.values import Words, same

DEEP = 1_000  # calls: where plain Python gives up
LONG_WHILE, LONG_FOR = 100, 10_000  # turns, after which a loop is worth naming
CALLS_COMPARED = 50

LIMIT_PASSED = {
    "steps": "this run has too many steps to record",
    "time": "this run was taking too long",
    "memory": "this run was using too much memory",
    "output": "this run printed too much",
}


def why_stopped(run: Run, advice: str) -> str | None:
    """The sentence for a run that was cut short. `advice` is what to do about one that is just too large."""
    if not run.cause:
        return None
    stop = run[-1]
    place = place_of(stop.call.function, stop.line)
    is_too_deep = run.cause == "depth" or isinstance(run.error, RecursionError)
    if is_too_deep and any(call.function.recursive for call in stop.call.stack()):
        return _went_too_deep(run)
    if run.cause in ("error", "depth"):
        return f"Stopped by an error at {place}. {show_error(run.error)}"
    stopped = f"Stopped: {LIMIT_PASSED[run.cause]}"
    loop = long_loop(run)
    if loop:
        return f"{stopped}, in the loop at {loop}. Look for a loop that never ends, or try a smaller input."
    was_stuck_on_one_line = stop.detail == "stalled"
    if not was_stuck_on_one_line and _was_running_away(run):
        return _went_too_deep(run)
    if run.cause == "memory":
        return f"{stopped}. Try a smaller input, and check that no list or string grows for ever."
    if was_stuck_on_one_line:
        return f"{stopped} at {place}. {advice}"
    return f"{stopped}. {advice}"


def place_of(function: Function, line: int) -> str:
    """A line of a file as the player numbers it, such as "line 3 of solve (`return False`)"."""
    index = line - function.first_line
    place = f"line {index + 1} of {function.name}"
    if 0 <= index < len(function.source.lines):
        code, _, _comment = function.source.lines[index].partition("  #")
        place += f" (`{shorten(code.strip(), 60)}`)"
    return place


def long_loop(run: Run) -> str | None:
    """Where a run that passed a limit had been going round and round."""
    for function, loop, turns in run.loops:
        most_turns = LONG_WHILE if isinstance(loop, ast.While) else LONG_FOR
        if turns > most_turns:
            return place_of(function, loop.lineno)
    return None


def repeated_call(run: Run) -> Call | None:
    """The first unfinished call that began with just the same values as one still waiting for it."""
    oldest_first = list(run[-1].call.stack())[::-1]
    seen: list[object] = []
    for call in filter(_can_be_compared, oldest_first[:CALLS_COMPARED]):
        values = {name: value_at(value, call.began) for name, value in call.given.items()}
        start = call.function, values
        if any(same(start, earlier) for earlier in seen):
            return call
        seen.append(start)
    return None


def _can_be_compared(call: Call) -> bool:
    """Values that were not followed, such as two open files, can look alike and yet differ."""
    is_opaque = any(type(call.given.get(name)) is Words for name in call.function.parameters)
    is_too_large = any(type(value) is History and value.too_large_at for value in call.given.values())
    return not is_opaque and not is_too_large


def _was_running_away(run: Run) -> bool:
    """Whether the calls were only going deeper, with hardly any coming back, when a limit was passed."""
    depth = run[-1].call.depth
    came_back = sum(bool(call.children) and call.last < len(run) for call in run.calls)
    return depth > 10 * came_back and (depth > DEEP or repeated_call(run) is not None)


def _went_too_deep(run: Run) -> str:
    went = f"the calls went {run[-1].call.depth + 1:,} deep"
    question = "Is there a base case, and does every call get closer to it?"
    repeat = repeated_call(run)
    if repeat:
        fact = f"{repeat} was called again while it was still running, with nothing changed"
        return f"Stopped: {fact}, and {went}. Does every call get closer to a base case?"
    if isinstance(run.error, RecursionError):
        ways = "decorators, special methods and built-ins such as any()"
        return f"Stopped: {went}, which is all that Python allows through {ways}. {question}"
    if run.cause == "depth":
        return f"Stopped: {went} without coming back. {question}"
    advice = "If every call does get closer to a base case, try a smaller input."
    return f"Stopped: {LIMIT_PASSED[str(run.cause)]}, and {went} without coming back. {advice}"
