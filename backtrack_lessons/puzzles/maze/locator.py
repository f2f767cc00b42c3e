"""Where the calls of a maze solver are, and what they find there."""

from functools import cache
from typing import Any

from ...facts.history import History, value_at
from ...facts.run import Call, Run
from ...reading.places import Places
from .squares import Square


class Locator:
    """`is_ours` means that we called the solver ourselves, as `solver(grid, row, col)`."""

    def __init__(self, run: Run, is_ours: bool = True) -> None:
        self.places, self.solver = Places(run), run[0].call.function if is_ours else None
        self.square_of = cache(self._square_of)

    def _square_of(self, call: Call) -> Square | None:
        """What it indexed comes first: a solver that writes grid[y][x] may take x before y."""
        if (square := self.places.square_of(call)) or call.function is not self.solver:
            return square
        given = [call.given.get(name) for name in call.function.parameters if name != "self"]
        row, col, *_ = *given[1:], None, None
        return (row, col) if type(row) is int and type(col) is int else None

    def route_to(self, call: Call) -> list[Square]:
        """The squares of the calls that are waiting for this one, and its own."""
        calls = [caller for caller in call.stack() if caller.function.recursive] or [call]
        return [square for square in map(self.square_of, reversed(calls)) if square]


def mark_at(grid: Any, square: Square, time: int) -> Any:
    """What a recorded grid held on a square, or None off its edge. It reads one row, as there may be many."""
    rows = grid.items_at(time) if type(grid) is History and not grid.shape else value_at(grid, time)
    try:
        return value_at(rows[square[0]], time)[square[1]] if min(square) >= 0 else None
    except (LookupError, TypeError):  # a solver at fault may have bent it out of shape
        return None
