"""What a search for the least cost shows in `best`, the list of one number that lesson 10 has it share."""

from collections.abc import Iterator

from ...facts.history import value_at
from ...facts.run import Call
from ...reading.trace import Trace
from ...wording.reasons import reason
from ..exercise import Fault


def _names_of_the_best(trace: Trace, search: Call) -> list[str]:
    """The search's lists that end up holding just the answer, and that the first call reads as `name[0]`."""
    end = trace[-1]
    text = "".join(end.call.function.source.lines)
    holders = [name for name, value in search.given.items() if value_at(value, end.time) == [trace.returned]]
    return [name for name in holders if f"{name}[0]" in text]


def follows_the_best(trace: Trace, expected: int) -> Iterator[Fault]:
    """The best so far is never set, is set too low, or loses the right answer after it has held it."""
    got = trace.returned
    searches = [call for call in trace.calls if call.parent and call.function.names_itself]
    if not isinstance(got, int | float) or not searches:
        return
    first = searches[0]
    names = _names_of_the_best(trace, first)
    if len(names) != 1:
        return
    best = first.given[names[0]]
    name = f"`{names[0]}[0]`"
    changed_at = [index for index, step in enumerate(trace) if any(one.whole is best for one in step.changes)]
    if not changed_at and names[0] in trace[-1].call.function.code.co_names:
        fact = f"The global {name} held {got} before this input began"
        yield 0, f"{fact}. Make a new one for each input, and pass it to the inner calls."
    elif len(searches) == 1 and not changed_at and reason(first):
        yield first.last, f"The search ends in its first call, `{first}`, {reason(first)}."
    elif got < expected and changed_at:
        fact = f"{name} becomes {got} here, but the least that is possible is {expected}"
        yield changed_at[-1], f"{fact}. Are the choices on the stack allowed, and rightly counted?"
    elif any(value_at(best, trace[index].time) == [expected] for index in changed_at):
        yield changed_at[-1], f"{name} has held the right answer, {expected}, but here it becomes {got}."
    elif got > expected:
        advice = "Find the best choices by hand. Does the tree have them, and what do they count as?"
        yield min(first.last, len(trace) - 1), f"{name} is never set to {expected}. {advice}"
