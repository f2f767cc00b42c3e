"""A running program's values: plain copies of them, their history, and short text for them."""

import reprlib
from bisect import bisect_right
from collections import deque
from dataclasses import dataclass
from itertools import islice
from math import log10
from numbers import Integral
from types import ModuleType
from typing import Any

import numpy as np

ATOMS = frozenset({int, float, bool, str, type(None)})
ITEMS_SHOWN = 12
HUGE = 10**30


class Words(str):
    """Text that stands in for a value, and so is shown without quotes."""

    def __repr__(self) -> str:
        return str(self)


def is_code(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def fields(thing: Any) -> dict[str, Any]:
    """An object's attributes, whether they are kept in a dictionary or in slots."""
    if is_code(thing):
        return {}
    slots = [name for name in getattr(thing, "__slots__", ()) if hasattr(thing, name)]
    return {name: getattr(thing, name) for name in slots} | getattr(thing, "__dict__", {})


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an int of more than 4,300 digits.
        return repr(x) if abs(x) < HUGE else f"a {int(log10(abs(x))) + 1:,}-digit number"

    def repr_instance(self, x: Any, level: int) -> str:
        simple = [
            f"{name}={self.repr1(value, 1)}"
            for name, value in fields(x).items()
            if type(value) in (int, float, bool, str, tuple) and not name.startswith("_")
        ]
        if hasattr(x, "__name__"):  # a function or a generator, whose address would differ at each run
            return x.__name__
        if simple or type(x).__repr__ is object.__repr__:
            return f"{type(x).__name__}({', '.join(simple) or '…'})"
        return super().repr_instance(x, level)


_brief = _Brief()
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = ITEMS_SHOWN
_brief.fillvalue = "…"
_brief.maxlevel, _brief.maxstring, _brief.maxother = 4, 40, 60


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip("…") + "…"


def show(value: Any, width: int = 60) -> str:
    return shorten(value if type(value) is Words else _brief.repr(value), width)


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def whole_number(n: Any, most: int) -> int:
    if isinstance(n, bool) or not isinstance(n, Integral) or not 1 <= int(n) <= most:
        raise ValueError(f"n is {show(n)}: make it a whole number from 1 to {most}, such as 8.")
    return int(n)


def is_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def differences(before: Any, after: Any) -> list[tuple[int, ...]]:
    """The places where two lists, or two grids, of one shape differ."""
    if not (isinstance(before, list) and isinstance(after, list) and len(before) == len(after)):
        return []
    places = [index for index, (old, new) in enumerate(zip(before, after)) if old != new]
    if is_grid(before) and is_grid(after):
        return [(row, *rest) for row in places for rest in differences(before[row], after[row])]
    return [(index,) for index in places]


def swapped(before: Any, after: Any) -> tuple[int, int] | None:
    """The two places whose items changed over, if that is the only difference."""
    match differences(before, after):
        case [(one,), (other,)] if (before[one], before[other]) == (after[other], after[one]):
            return one, other
    return None


def plain(value: Any, levels: int = 4) -> Any:
    """A copy in built-in types, which later changes cannot reach."""
    if type(value) in ATOMS:
        return value
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist(), levels)
    if levels and isinstance(value, dict):
        return {key: plain(item, levels - 1) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return set(value)
    if levels and isinstance(value, list | tuple | deque):
        items = [plain(item, levels - 1) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    return Words(show(value))


@dataclass(slots=True, eq=False)
class History:
    """Every value that one list, set, dictionary or array has held. A container inside it has its own.

    Each is a list of items: for a dictionary, key and value in turn.
    """

    kind: type
    shape: tuple[int, ...] | None  # of an array
    times: list[int]
    edits: list[tuple[int, int | None, list[Any]]]  # start, stop and new items; no stop for a whole copy
    is_flat: bool = True  # whether it has held nothing but numbers and text
    too_large_at: int | None = None

    def items_at(self, time: int) -> list[Any]:
        first = last = max(0, bisect_right(self.times, time) - 1)
        while self.edits[first][1] is not None:
            first -= 1
        items = self.edits[first][2][:]
        for start, stop, new in self.edits[first + 1 : last + 1]:
            items[start:stop] = new
        return items


def thaw(value: Any, time: int, most: int | None = None, levels: int = 6) -> Any:
    """A recorded value as it was at a time, in built-in types, with `most` items in each container."""
    if type(value) not in (History, tuple):
        return value
    if not levels:
        return Words("…")
    if type(value) is tuple:
        return tuple(thaw(item, time, most, levels - 1) for item in islice(value, most))
    if value.too_large_at and time >= value.too_large_at:
        return Words("(too large to follow)")
    items = value.items_at(time)
    if value.shape is not None:
        return np.array(items, dtype=object).reshape(value.shape).tolist()
    if most:
        del items[2 * most :]
    if not value.is_flat:
        items = [thaw(item, time, most, levels - 1) for item in items]
    if value.kind is dict:
        return dict(zip(items[::2], items[1::2]))
    return set(items) if value.kind is set else items


def glimpse(value: Any, time: int, width: int = 60) -> str:
    """Short text for a recorded value."""
    if type(value) is int and abs(value) < 10**6:  # most of what a stack shows
        return str(value)
    return show(thaw(value, time, ITEMS_SHOWN + 1), width)
