"""Says why a run ended early, in a student's words."""

from ..run import Call
from ..trace import Trace
from ..values import Words, shorten, thaw

DEEP = 200  # calls: far deeper than a lesson goes


def repeated_call(trace: Trace) -> Call | None:
    """The first unfinished call that began with just the same values as one still waiting for it."""
    seen = []
    for call in [*trace[-1].call.stack()][::-1][:50]:
        # Two objects can look alike and differ, so a call that is given one is never called a repeat.
        if not any(type(call.given.get(name)) is Words for name in call.function.parameters):
            values = call.function, {name: thaw(value, call.began) for name, value in call.given.items()}
            if values in seen:
                return call
            seen.append(values)
    return None


def _went_too_deep(trace: Trace) -> str:
    depth = trace[-1].call.depth + 1
    if call := repeated_call(trace):
        return (
            f"Stopped: {call} was called again while it was still running, with nothing changed, "
            f"and the calls went {depth:,} deep. Does every call get closer to a base case?"
        )
    question = "Is there a base case, and does every call get closer to it?"
    if isinstance(trace.error, RecursionError):
        return (
            f"Stopped: the calls went {depth:,} deep, which is all that Python allows through "
            f"built-ins such as any(), sum() and cache. {question}"
        )
    return f"Stopped: the calls went {depth:,} deep without coming back. {question}"


def why_stopped(trace: Trace, advice: str) -> str | None:
    if not trace.cause:
        return None
    step = trace[-1]
    function = step.call.function
    number = step.line - function.first_line
    where = f"line {number + 1} of {function.name}"
    if 0 <= number < len(function.source):
        where += f" (`{shorten(function.source[number].split('  #')[0].strip(), 60)}`)"
    came_back = sum(bool(call.children) and call.last < len(trace) for call in trace.calls)
    only_deeper = step.call.depth > max(DEEP, 10 * came_back)
    is_plain_error = trace.cause == "error" and not isinstance(trace.error, RecursionError)
    if trace.cause == "depth" or (only_deeper and not is_plain_error):
        return _went_too_deep(trace)
    match trace.cause:
        case "error":
            text = f"{type(trace.error).__name__}: {shorten(str(trace.error), 120)}".removesuffix(": ")
            return f"Stopped by an error at {where}. {text}"
        case "steps" if step.call is trace[len(trace) // 2].call:
            return f"Stopped: a loop in {function.name} went round too many times to record. Does it end?"
        case "steps":
            return f"Stopped: this run has too many steps to record. {advice}"
        case "time" if came_back > 100:
            return f"Stopped: this run was taking too long to record. {advice}"
        case "time":
            return (
                f"Stopped: the run was taking too long, and had reached {function.name}. "
                "Look for a loop that never ends, or try a smaller input."
            )
        case "memory":
            return "Stopped: the run was using too much memory. Does a list or a string grow for ever?"
    return "Stopped: the run printed too much. Is there a print in a loop that never ends?"
