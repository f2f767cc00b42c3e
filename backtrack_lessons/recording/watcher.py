"""Follows one variable of a running function, and keeps each value that it takes."""

from collections.abc import Callable
from itertools import compress, count
from operator import is_, ne
from types import FrameType
from typing import Any

import numpy as np

from ..trace import Snapshot
from ..values import is_grid, plain

Edit = tuple[int | None, slice, list[Any]]  # a grid row (None in a flat list), a part, its new items
MISSING: Any = object()
SMALL = 64  # a list of up to this many items is copied whole at each change


class Row(list):
    """A row of a large grid. It reports its writes, as comparing the grid at every line is too slow."""

    __slots__ = ("number", "written")
    number: int
    written: list[tuple[int, Any]]

    def __setitem__(self, where: Any, value: Any) -> None:
        super().__setitem__(where, value)
        self.written.append((self.number, where))

    def __reduce_ex__(self, _: Any) -> Any:
        return list, (), None, iter(self)  # a student's copy of a row is an ordinary list


def _reporting(method: Callable[..., Any]) -> Callable[..., Any]:
    def change(row: Row, *args: Any, **options: Any) -> Any:
        result = method(row, *args, **options)
        row.written.append((row.number, slice(None)))
        return result

    return change


_RESHAPERS = "append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse"
for _name in (*_RESHAPERS, "__delitem__", "__iadd__", "__imul__"):
    setattr(Row, _name, _reporting(getattr(list, _name)))


def look_up(frame: FrameType, name: str) -> Any:
    """The value of a local, global or attribute such as "self.board" in a frame, or MISSING."""
    variable, *attributes = name.split(".")
    names = frame.f_locals
    value = names.get(variable, MISSING)
    if value is MISSING and variable in frame.f_code.co_names:
        value = getattr(names.get("self"), variable, frame.f_globals.get(variable, MISSING))
    for attribute in attributes:
        value = getattr(value, attribute, MISSING)
    return value


class Watcher:
    def __init__(self) -> None:
        self.live: Any = MISSING
        self.snapshot = Snapshot(None)
        self._mirror: Any = None  # a plain copy of the live value, as of the latest snapshot
        self._comparable = True
        self._bytes: bytes | None = None
        self._grid: Any = MISSING
        self._rows: list[Row] = []
        self._reporting = False
        self._written: list[tuple[int, Any]] = []
        self._edits_left = 0

    def adopt(self, grid: Any) -> None:
        """Give a large grid, which must be our own copy, rows that report their writes."""
        if is_grid(grid) and sum(map(len, grid)) > 400 and len(set(map(id, grid))) == len(grid):
            grid[:] = map(Row, grid)
            for number, row in enumerate(grid):
                row.number, row.written = number, self._written
            self._grid, self._rows = grid, grid[:]

    def aim(self, live: Any) -> bool:
        """Follow this object from now on, and say whether it is another one than before."""
        if live is MISSING or live is self.live:
            return False
        self.live, self._reporting, self._comparable = live, False, False
        return True

    def stirred(self) -> bool:
        """Whether the state may have changed. Asked at every line, so it must be cheap."""
        if self._reporting:
            return bool(self._written) or self.live != self._rows  # the same rows compare at once
        if type(self.live) is np.ndarray:
            return self.live.tobytes() != self._bytes
        try:
            return self.live is not MISSING and (not self._comparable or self.live != self._mirror)
        except ValueError:  # a NumPy array was put into the list
            return True

    def update(self) -> bool:
        """Take a new snapshot if the value has changed, and say whether it has."""
        live: Any = self.live
        intact = live is self._grid and all(map(is_, live, self._rows)) and len(live) == len(self._rows)
        if intact and self._reporting:
            changed = self._keep(self._grid_edits())
        elif changed := (value := plain(live)) != self._mirror:
            before, self._mirror = self._mirror, value
            self._keep(_tail_edit(before, value), whole=True)
        self._reporting, self._comparable = intact, type(live) in (list, dict, set, tuple, int, str)
        self._bytes = live.tobytes() if type(live) is np.ndarray else None
        self._written.clear()
        return changed

    def _grid_edits(self) -> list[Edit]:
        edits: list[Edit] = []
        for row, where in self._written:
            part = slice(None) if isinstance(where, slice) else slice(where, where + 1 or None)
            if (items := plain(self._rows[row][part])) != self._mirror[row][part]:
                self._mirror[row][part] = items
                edits.append((row, part, items))
        return edits[::-1]

    def _keep(self, edits: list[Edit], whole: bool = False) -> bool:
        if edits and self._edits_left:
            self.snapshot = Snapshot(edits, self.snapshot)
            self._edits_left -= 1
        elif edits or whole:
            # A whole copy now and then keeps late steps as quick to rebuild as early ones.
            value = self._mirror
            grid = is_grid(value)
            self.snapshot = Snapshot([row[:] for row in value] if grid else value)
            size = sum(map(len, value)) if grid else len(value) if isinstance(value, list) else 0
            self._edits_left = size // 16
        return bool(edits)


def _tail_edit(before: Any, after: Any) -> list[Edit]:
    """The change to a long flat list as one edit. No edit means that a whole copy serves better."""
    if type(before) is type(after) is list and len(after) > SMALL and not isinstance(after[0], list):
        same = min(len(before), len(after))
        if before[:same] != after[:same]:
            same = next(compress(count(), map(ne, before, after)))
        return [(None, slice(same, None), after[same:])]
    return []
