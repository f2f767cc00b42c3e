"""What a recorded maze grid held, square by square, at any time."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...facts.history import History, value_at
from ...facts.run import Step
from .squares import ROUTE, WALL, Grid, Square


def mark_at(grid: object, square: Square, time: int) -> object:
    """What a recorded grid held on a square, or None off its edge. It rebuilds only that square's row."""
    if min(square) < 0:
        return None
    row, col = square
    rows = grid.items_at(time) if type(grid) is History and not grid.shape else value_at(grid, time)
    try:
        return value_at(rows[row], time)[col]
    except (LookupError, TypeError):  # A solver at fault may have bent the grid out of shape.
        return None


def mark_written(step: Step, square: Square | None) -> object:
    """What a step wrote on a square, or None unless that is all that it wrote."""
    if not square or not step.edits or len(step.changes) != 1:
        return None
    before = mark_at(step.watched, square, step.changes[0].time - 1)
    after = mark_at(step.watched, square, step.time)
    return after if after != before else None


class Marks:
    """A whole recorded grid as an array, for drawing. It plays a list of all the writes in one go."""

    def __init__(self, grid: History, first_grid: Grid) -> None:
        self._first = np.array(first_grid, np.uint8)
        writes = np.array(sorted(_writes(grid, len(first_grid[0]))), int).reshape(-1, 3)
        self._times, self._places, marks = writes.T.copy()
        # A solver may mark its way with 1s, and those are no walls.
        marks[(marks == WALL) & (self._first.take(self._places) != WALL)] = ROUTE
        self._marks = marks.astype(np.uint8)

    def at(self, time: int) -> NDArray[np.uint8]:
        """The marks at a time."""
        count = self._times.searchsorted(time, side="right")
        marks = self._first.copy()
        marks.put(self._places[:count], self._marks[:count])
        return marks


def _writes(grid: History, width: int) -> Iterator[tuple[int, int, object]]:
    """The time, the place and the mark of each write. Places are counted along the rows, from 0."""
    rows = [grid] if grid.shape else grid.items_at(grid.born)  # An array is recorded as one long row.
    for number, row in enumerate(rows):
        now = row.items_at(row.born)
        for time, edit in zip(row.times, row.edits):
            for place, mark in enumerate(edit.items, edit.start):
                if mark != now[place]:
                    now[place] = mark
                    yield time, number * width + place, mark
