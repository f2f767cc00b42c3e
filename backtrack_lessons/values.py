"""Copies of a running program's values, and short text for them."""

import reprlib
from collections import deque
from itertools import islice
from math import log10
from numbers import Integral
from typing import Any

import numpy as np

ATOMS = frozenset({int, float, bool, str, type(None)})
ITEMS_SHOWN = 12
HUGE = 10**30


class Words(str):
    """Text that stands in for a value, and so is shown without quotes."""

    def __repr__(self) -> str:
        return str(self)


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an int of more than 4,300 digits.
        return repr(x) if abs(x) < HUGE else f"a {int(log10(abs(x))) + 1:,}-digit number"

    def repr_instance(self, x: Any, level: int) -> str:
        if callable(x) or type(x).__repr__ is object.__repr__:  # an address would differ at each run
            return getattr(x, "__name__", f"<{type(x).__name__}>")
        return super().repr_instance(x, level)


_brief = _Brief()
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = ITEMS_SHOWN
_brief.fillvalue = "…"
_brief.maxlevel, _brief.maxstring, _brief.maxother = 4, 40, 60


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip("…") + "…"


def show(value: Any, width: int = 60) -> str:
    return shorten(_brief.repr(value), width)


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def whole_number(n: Any, most: int) -> int:
    if isinstance(n, bool) or not isinstance(n, Integral) or not 1 <= int(n) <= most:
        raise ValueError(f"n is {show(n)}: make it a whole number from 1 to {most}, such as 8.")
    return int(n)


def is_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def plain(value: Any, most: int | None = None, levels: int = 4) -> Any:
    """A copy in built-in types that later changes cannot reach, with `most` items per container."""
    if type(value) in ATOMS:
        return value
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist(), most, levels)
    if levels and isinstance(value, dict):
        return {key: plain(item, most, levels - 1) for key, item in islice(value.items(), most)}
    if isinstance(value, set | frozenset):
        return set(islice(value, most))
    if levels and isinstance(value, list | tuple | deque):
        items = list(islice(value, most))
        if not ATOMS.issuperset(map(type, items)):
            items = [plain(item, most, levels - 1) for item in items]
        return tuple(items) if isinstance(value, tuple) else items
    return Words(show(value))


def glimpse(value: Any) -> Any:
    """As much of a value as a caption can show, so that keeping one per call stays cheap."""
    if type(value) is int:
        return value if -HUGE < value < HUGE else Words(show(value))
    if type(value) in (list, tuple) and ATOMS.issuperset(map(type, head := value[: ITEMS_SHOWN + 1])):
        return head
    if type(value) is str and len(value) > 200:
        return Words(show(value))
    return plain(value, ITEMS_SHOWN + 1)
