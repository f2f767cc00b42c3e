"""Where the calls of a maze solver are."""

from functools import cache

from ...facts.run import Call, Run
from ...reading.places import Places
from .squares import Square


class Locator:
    """Gives each call its square. `is_ours` means that we called the solver, as `solver(grid, row, col)`."""

    def __init__(self, run: Run, is_ours: bool = True) -> None:
        self._places = Places(run)
        self._solver = run[0].call.function if is_ours else None
        self.square_of = cache(self._square_of)

    def _square_of(self, call: Call) -> Square | None:
        """What a call indexed comes first, since a solver that writes grid[y][x] may take x before y."""
        indexed = self._places.square_of(call)
        if indexed or call.function is not self._solver:
            return indexed
        arguments = [call.given.get(name) for name in call.function.parameters if name != "self"]
        match arguments:
            case [_grid, int(row), int(col), *_]:
                return row, col
        return None

    def route_to(self, call: Call) -> list[Square]:
        """The squares of the calls that are waiting for this one, and then its own."""
        calls = [caller for caller in call.stack() if caller.function.recursive] or [call]
        return list(filter(None, map(self.square_of, reversed(calls))))
