"""Says why a run ended early, in a student's words."""

from ..trace import Call, Trace
from ..values import ITEMS_SHOWN, shorten
from .guard import Limits

SMALLER = {
    "queens": "Use first=True to stop at the first solution, a smaller board, or count_queens(n) to count.",
    "permutations": "Use 7 items or fewer: each extra item multiplies the work.",
}


def repeated_call(trace: Trace) -> Call | None:
    """The first unfinished call that is the very same as one still waiting for it."""
    seen = set()
    for call in [*trace[-1].call.stack()][::-1][:200]:
        text = repr(call.args)
        same = call.function, text, trace[call.first].snapshot
        # Arguments that were cut short may differ where we cannot see.
        if same in seen and all(_is_whole(arg) for arg in call.args):
            return call
        seen.add(same)
    return None


def _is_whole(arg: object) -> bool:
    if isinstance(arg, list | tuple | set | dict):
        return len(arg) <= ITEMS_SHOWN and all(map(_is_whole, arg))
    return type(arg) is str or not isinstance(arg, str) or (arg.isidentifier() and arg != "self")


def why_stopped(trace: Trace, limits: Limits) -> str | None:
    step = trace[-1]
    function = step.call.function
    number = step.line - function.first_line
    where = f"line {number + 1} of {function.name}"
    if 0 <= number < len(function.source):
        where += f" (`{shorten(function.source[number].split('  #')[0].strip(), 60)}`)"
    too_deep = trace.cause == "depth" or isinstance(trace.error, RecursionError)
    if too_deep or (trace.cause in ("time", "memory") and step.call.depth > 1000 and not trace.backtracks):
        if call := repeated_call(trace):
            return f"Stopped: {call} was called again while it was still running, so the calls never end."
        depth = f"{limits.depth:,} deep" if trace.cause == "depth" else "deeper and deeper"
        return (
            f"Stopped: the calls went {depth} without coming back. "
            "Is there a base case, and does every call get closer to it?"
        )
    # On a slow machine, a search that is merely large runs out of time before it runs out of steps.
    match "steps" if trace.cause == "time" and trace.backtracks > 1000 else trace.cause:
        case "error":
            text = f"{type(trace.error).__name__}: {shorten(str(trace.error), 120)}".removesuffix(": ")
            return f"Stopped by an error at {where}. {text}"
        case "steps" if step.call is trace[len(trace) // 2].call:
            return f"Stopped: a loop in {function.name} went round too many times to record. Does it end?"
        case "steps":
            advice = SMALLER.get(trace.puzzle or "", "Try a smaller input, and check that every loop ends.")
            return f"Stopped: this run has too many steps to record. {advice}"
        case "time":
            return (
                f"Stopped: {trace[0].call.function.name} was taking too long. "
                "Look for a loop that never ends, or try a smaller input."
            )
        case "memory":
            return "Stopped: the run was using too much memory. Does a list or a string grow for ever?"
        case "output":
            return "Stopped: the run printed too much. Is there a print in a loop that never ends?"
    return None
