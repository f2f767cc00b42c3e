"""Which square each call of a maze solver is about."""

from functools import cache

from ...reading.places import Places
from ...run import Call, Run
from .squares import OPEN, Grid, Square, direction, inside, neighbours


class Locator:
    """`names` are the row and the column of a solver that we called ourselves."""

    def __init__(self, run: Run, names: tuple[str, str] | None = None) -> None:
        self.first, self.places, self.names = run[0].call.function, Places(run), names
        self.square_of = cache(self._square_of)

    def _square_of(self, call: Call) -> Square | None:
        """What it indexed comes first: a solver that writes grid[y][x] may take x before y."""
        if square := self.places.square_of(call):
            return square
        if self.names and call.function is self.first:
            row, col = map(call.given.get, self.names)
            return (row, col) if type(row) is int and type(col) is int else None
        return None

    def came_from(self, call: Call) -> Square | None:
        return self.square_of(call.parent) if call.parent else None

    def route_to(self, call: Call) -> list[Square]:
        """The squares of the calls that are waiting for this one, and its own."""
        calls = [caller for caller in call.stack() if caller.function.recursive] or [call]
        return [square for square in map(self.square_of, reversed(calls)) if square]

    def untried_ways(self, call: Call, grid: Grid) -> list[str]:
        """The directions in which a call has an open neighbour that it never asked about."""
        square = self.square_of(call) or (0, 0)
        tried = {self.square_of(inner) for inner in call.children} | {self.came_from(call)}
        untried = [near for near in neighbours(square) if near not in tried and inside(grid, near)]
        return [str(direction(square, near)) for near in untried if grid[near[0]][near[1]] == OPEN]
