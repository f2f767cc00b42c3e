"""Tells a try that was turned down at once from one that had to be taken back.

if grid[row][col] == WALL:      This try is refused: nothing was done, so there is nothing to undo.
    return False

purse.append(coin)              This one is a backtrack, even if `pay` says no on its first line,
if not pay(purse):              since its caller put a coin in the purse for it.
    purse.pop()
"""

from collections.abc import Iterator

from ..facts.run import Call, Step
from .search_calls import SearchCalls

TALK = "print", "call", "return"  # the kinds of step that a refused try may have inside it


def ended_at_once(search: SearchCalls, call: Call) -> bool:
    """Whether a try made no choice of its own and changed nothing, and its caller changed nothing for it."""
    steps = search.run.steps
    if call.has_looped or search.inner.get(call) or steps[call.last].changes:
        return False
    for step in steps[call.first + 1 : call.last]:
        # A call may print "wall" and say False. If it says None, what it printed may have been an answer.
        if step.kind not in TALK or step.changes or call.answer is not False:
            return False
    return not _was_prepared_for(search, call)


def _was_prepared_for(search: SearchCalls, call: Call) -> bool:
    """Whether its caller changed something just before this try, and for this try alone.

    grid[row][col] = VISITED            This change comes just before the first try, but it is
    for near in neighbours(row, col):   for all of them. So a change before the first try counts
        solve(grid, near)               only if another comes between that try and the next.
    """
    caller = search.callers.get(call)
    if not caller:
        return False
    before = _callers_changes(search, call, range(call.first - 1, caller.first, -1))
    if all(step.undoes for step in before):  # An undo is for the try before.
        return False
    if call is not search.inner[caller][0]:
        return True
    end = min(caller.last + 1, len(search.run))
    return any(_callers_changes(search, call, range(call.last + 1, end)))


def _callers_changes(search: SearchCalls, call: Call, indexes: range) -> Iterator[Step]:
    """Those of these steps that change what a try shares with its caller, as far as the next try."""
    caller = search.callers[call]
    for index in indexes:
        step = search.run.steps[index]
        if step.kind == "test" or (step.call.function is search.searcher and step.call is not caller):
            return
        if step.kind != "solution" and _changes_what_is_shared(step, caller, call):
            yield step


def _changes_what_is_shared(step: Step, caller: Call, call: Call) -> bool:
    """A container is shared if it is older than the caller, or if the caller gives it to the try."""
    return any(
        change.whole.born <= caller.began or change.whole in call.given.values() for change in step.changes
    )
