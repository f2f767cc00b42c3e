"""The steps at which a run's counts go up."""

from itertools import count
from typing import NamedTuple

from ..facts.run import Run
from .saves import Find, yields_of


class Counts(NamedTuple):
    """What was counted, as indexes of steps in order. None means that the run does not show it."""

    tried_at: list[int]  # outside a search, where each call begins
    backtracked_at: list[int] | None  # outside a search, where each call returns
    refused_at: list[int]  # where each refused try ends
    found: list[Find] | None


def count_calls(run: Run, saves: list[Find] | None) -> Counts:
    """The counts of a run that is no search: its calls, its returns, and what it yields or saves."""
    return Counts(
        tried_at=[call.first for call in run.calls],
        backtracked_at=[step.call.last for step in run.steps if step.kind == "return"],
        refused_at=[],
        found=yields_of(run, run.calls[:1]) or saves,
    )


def mark_refusals(run: Run, counts: Counts) -> None:
    """Set `Call.refused` on the tries that were turned down at once."""
    for index in counts.refused_at:
        run.steps[index].call.refused = True


def renumbered(counts: Counts, old: Run, new: Run) -> Counts:
    """The same counts for a run with more steps. The calls must already be linked to the new steps."""
    new_index = dict(zip(new.steps, count()))

    def moved(index: int) -> int:
        step = old[index]
        # A call's last step may have been merged with another, so it is found through the call.
        return step.call.last if step.kind in ("return", "test") else new_index[step]

    return Counts(
        tried_at=[old[index].call.first for index in counts.tried_at],
        backtracked_at=counts.backtracked_at and list(map(moved, counts.backtracked_at)),
        refused_at=list(map(moved, counts.refused_at)),
        found=counts.found and [Find(moved(find.at), find.answer) for find in counts.found],
    )
