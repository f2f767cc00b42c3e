"""Which square each call of a maze solver is about, checked against what the calls do."""

from collections import defaultdict
from functools import cache

from ...run import Call, Function
from ...trace import Trace
from ...values import differences
from ..arguments import Place, only_fit, place_at, possible_places
from .squares import OPEN, Grid, Square, direction, inside, is_floor, neighbours

SAMPLE = 200  # calls of each function


class Locator:
    """`names` are those of its row and column, for a solver that we called ourselves."""

    def __init__(self, trace: Trace, grid: Grid, names: tuple[str, str] | None = None) -> None:
        self.trace, self.grid = trace, grid
        self.square_of = cache(self._square_of)
        self.places: dict[Function, Place | None] = {}
        self.writes = self._first_writes()
        if names:
            self.places[trace[0].call.function] = self._as_written(*names)
        samples: dict[Function, list[Call]] = defaultdict(list)
        for call in trace.calls[: 20 * SAMPLE]:
            if call.function not in self.places and len(samples[call.function]) < SAMPLE:
                samples[call.function].append(call)
        for function, calls in samples.items():
            self.places[function] = only_fit(possible_places(calls[0]), calls, self._fits)

    def _as_written(self, row: str, col: str) -> Place:
        """A solver that writes grid[y][x] has taken the two the other way round."""

        def hits(place: Place) -> int:
            return sum(place(call) in squares for call, squares in self.writes.items())

        return max(place_at(row, col), place_at(col, row), key=hits)

    def _first_writes(self) -> dict[Call, list[tuple[int, ...]]]:
        writes: dict[Call, list[tuple[int, ...]]] = defaultdict(list)
        for index in [index for index, step in enumerate(self.trace) if step.edits and index][:20]:
            step = self.trace[index]
            writes[step.call] += differences(self.trace[index - 1].state, step.state)
        return writes

    def _fits(self, place: Place, call: Call) -> bool:
        """A call writes on its own square or the next one, and stands beside its caller's, off any wall."""
        square, inner = place(call), call.inner
        if not square or not set(self.writes.get(call, ())) <= {square, *map(place, inner)}:
            return False
        if inner and not is_floor(self.grid, square):
            return False
        if call.parent and call.parent.function is call.function:
            origin = place(call.parent)
            wrote = any(writer.function is call.function for writer in self.writes)
            return wrote or bool(origin and direction(origin, square))
        origin = self.came_from(call)
        if not origin:
            return not call.is_test
        return square == origin or (not call.function.recursive and bool(direction(origin, square)))

    def _square_of(self, call: Call) -> Square | None:
        place = self.places.get(call.function)
        return place(call) if place else None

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
