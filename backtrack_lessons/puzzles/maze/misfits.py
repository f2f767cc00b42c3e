"""Finds what would make the picture of a maze false of a run."""

from ...facts.run import Change
from ...facts.values import is_grid
from .marks import mark_written
from .squares import DEAD_END, OPEN, ROUTE, WALL, marked
from .walk import SAMPLE, Walk

MARKS = {OPEN, WALL, ROUTE, DEAD_END}


def unmet_need(walk: Walk) -> str | None:
    """Words to follow "MazeView needs", or None if the run can be drawn as a maze."""
    grid = walk.first_grid
    if not is_grid(grid) or len(set(map(len, grid))) != 1:
        return 'rows of equal length: name them, as in record(..., watch="grid")'
    if any(row.count(OPEN) + row.count(WALL) != len(row) for row in grid):
        return "0 for an open square and 1 for a wall, and nothing else at the start"
    if not walk.is_ours:
        if not walk.start:
            return "each call to read or mark a square of its own, as in grid[row][col]"
        if walk.walked_on & marked(grid, WALL):
            return "1 to mean a wall, but this search walks on the 1s"
    return _unmet_by_the_steps(walk)


def _unmet_by_the_steps(walk: Walk) -> str | None:
    steps = walk.trace.steps
    if not all(_is_one_mark(change) for step in steps if step.edits for change in step.changes):
        return "marks of 2 and 3, made one at a time"
    if any(step.watched is not walk.grid for step in steps):
        return "one grid that all the calls share"
    for index, step in enumerate(steps[:SAMPLE]):
        marks_a_dead_end = mark_written(step, walk.square_of(step.call)) == DEAD_END
        if marks_a_dead_end and any(inner.first > index for inner in step.call.inner):
            return "3 to mean a dead end, but this search goes on from a square that it has marked 3"
    return None


def _is_one_mark(change: Change) -> bool:
    return len(change.gone) == len(change.new) == 1 and {*change.gone, *change.new} <= MARKS
