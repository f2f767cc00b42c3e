"""What a search for the least cost shows in `best`, the list of one number that lesson 10 has it share."""

from numbers import Real

from ...reading.reasons import reason
from ...trace import Trace
from ...values import thaw
from ..exercise import Faults


def follows_the_best(trace: Trace, expected: int) -> Faults:
    got, end = trace.returned, trace[-1]
    searches = [call for call in trace.calls if call.parent and call.function.names_itself]
    if not isinstance(got, Real) or not searches:
        return
    if len(searches) == 1 and (why := reason(trace, searches[0])):
        yield searches[0].last, f"The search ends in its first call, `{searches[0]}`, {why}."
    shared = searches[0].given
    holders = [name for name in shared if thaw(shared[name], end.time) == [got]]
    holders = [name for name in holders if f"{name}[0]" in "".join(end.call.function.source)]
    if len(holders) != 1:
        return
    best, name = shared[holders[0]], f"`{holders[0]}[0]`"
    changed_at = [index for index, step in enumerate(trace) if any(one.whole is best for one in step.changes)]
    if got < expected and changed_at:
        fact = f"{name} becomes {got} here, but the least that is possible is {expected}"
        yield changed_at[-1], f"{fact}. Are the choices on the stack allowed, and rightly counted?"
    elif any(thaw(best, trace[index].time) == [expected] for index in changed_at):
        yield changed_at[-1], f"{name} has held the right answer, {expected}, but here it becomes {got}."
    else:
        advice = "Find the best choices by hand. Does the tree have them, and what do they count as?"
        yield len(trace) - 1, f"{name} is never set to {expected}. {advice}"
