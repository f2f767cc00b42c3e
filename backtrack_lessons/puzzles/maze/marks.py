"""What a recorded maze grid held, square by square, at any time."""

from bisect import bisect_right
from functools import lru_cache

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
    """A whole recorded grid as an array, for drawing."""

    def __init__(self, grid: History, first_grid: Grid) -> None:
        self._grid = grid
        self._is_floor = np.array(first_grid) != WALL
        self._row = lru_cache(4096)(lambda row, edit: np.array(row.items_at(row.times[edit]), np.uint8))

    def at(self, time: int) -> NDArray[np.uint8]:
        """The marks at a time. A solver may mark its way with 1s, and those are no walls."""
        if self._grid.shape:
            rows = value_at(self._grid, time)
        else:
            rows = [
                self._row(row, max(0, bisect_right(row.times, time) - 1)) for row in self._grid.items_at(time)
            ]
        marks = np.array(rows, np.uint8)
        marks[(marks == WALL) & self._is_floor] = ROUTE
        return marks
