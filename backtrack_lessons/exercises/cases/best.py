"""What a search for the least cost shows in `best`, the list of one number that lesson 10 has it share."""

from ...facts.history import value_at
from ...reading.trace import Trace
from ...wording.reasons import reason
from ..exercise import Faults


def follows_the_best(trace: Trace, expected: int) -> Faults:
    got, end = trace.returned, trace[-1]
    searches = [call for call in trace.calls if call.parent and call.function.names_itself]
    if not isinstance(got, int | float) or not searches:
        return
    shared = searches[0].given
    holders = [name for name in shared if value_at(shared[name], end.time) == [got]]
    holders = [name for name in holders if f"{name}[0]" in "".join(end.call.function.source.lines)]
    if len(holders) != 1:
        return
    best, name = shared[holders[0]], f"`{holders[0]}[0]`"
    changed_at = [index for index, step in enumerate(trace) if any(one.whole is best for one in step.changes)]
    if not changed_at and holders[0] in end.call.function.code.co_names:
        fact = f"The global {name} held {got} before this input began"
        yield 0, f"{fact}. Make a new one for each input, and pass it to the inner calls."
    elif len(searches) == 1 and not changed_at and (why := reason(searches[0])):
        yield searches[0].last, f"The search ends in its first call, `{searches[0]}`, {why}."
    elif got < expected and changed_at:
        fact = f"{name} becomes {got} here, but the least that is possible is {expected}"
        yield changed_at[-1], f"{fact}. Are the choices on the stack allowed, and rightly counted?"
    elif any(value_at(best, trace[index].time) == [expected] for index in changed_at):
        yield changed_at[-1], f"{name} has held the right answer, {expected}, but here it becomes {got}."
    elif got > expected:
        advice = "Find the best choices by hand. Does the tree have them, and what do they count as?"
        yield len(trace) - 1, f"{name} is never set to {expected}. {advice}"
