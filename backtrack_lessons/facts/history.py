"""Every value that a container has held, and its value at any time."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from .text import ITEMS_SHOWN, StandIn, shorten, show_briefly
from .values import Words


class ObjectCopy(StandIn):
    """A student's object as it was at one time. It equals only the same object with the same fields."""

    def __init__(self, history: "History", time: int, levels: int) -> None:
        self._history, self._time, self._levels = history, time, levels
        self._class_name = history.name
        items = history.items_at(time)
        self._recorded = dict(zip(items[::2], items[1::2]))

    def __getattr__(self, name: str) -> Any:
        """A field is worked out when it is asked for, as one node of a graph leads to all the others."""
        if name in vars(self).get("_recorded", ()):
            return value_at(self._recorded[name], self._time)
        if name == "name":
            return self._history.name
        raise AttributeError(f"A recorded object has only its fields, and no {name!r}.")

    @cached_property
    def fields(self) -> dict[str, Any]:
        levels = self._levels - 1  # which ends a comparison of objects that lead to each other
        return {name: value_at(item, self._time, levels=levels) for name, item in self._recorded.items()}

    def __eq__(self, other: object) -> bool:
        if type(other) is not ObjectCopy or self._history is not other._history:
            return False
        return self._time == other._time or self.fields == other.fields

    def __hash__(self) -> int:
        return hash(self._history)


@dataclass(slots=True, eq=False)
class History:
    """Every value that one container or object has held. A container or object inside it has its own.

    Each is a list of items: for a dictionary, key and value in turn; for an object, name and value.
    """

    kind: type  # list, set, dict, ObjectCopy, or the class of a tuple that holds any of those
    shape: tuple[int, ...] | None  # of an array
    times: list[int]
    edits: list[tuple[int, int | None, list[Any]]]  # start, stop and new items; no stop for a whole copy
    is_flat: bool = True  # whether it has held nothing but numbers and text
    too_large_at: int | None = None
    name: str = ""  # of its class
    inside: "History | None" = None  # the container in which it was first seen

    def items_at(self, time: int) -> list[Any]:
        first = last = max(0, bisect_right(self.times, time) - 1)
        while self.edits[first][1] is not None:
            first -= 1
        items = self.edits[first][2][:]
        for start, stop, new in self.edits[first + 1 : last + 1]:
            items[start:stop] = new
        return items


def value_at(value: object, time: int, most: int | None = None, levels: int = 6) -> Any:
    """A recorded value as it was at a time, in built-in types, with `most` items in each container."""
    if type(value) not in (History, tuple):
        return value
    if not levels:
        return Words("…")
    if type(value) is tuple:
        return tuple(value_at(item, time, most, levels - 1) for item in islice(value, most))
    if value.kind is ObjectCopy:
        return ObjectCopy(value, time, levels)
    if value.too_large_at and time >= value.too_large_at:
        return Words("(too large to follow)")
    items = value.items_at(time)
    if most and not value.shape:
        del items[2 * most :]
    if not value.is_flat:
        items = [value_at(item, time, most, levels - 1) for item in items]
    if value.shape:
        return np.fromiter(items, object).reshape(value.shape).tolist()
    if value.kind is dict:
        return dict(zip(items[::2], items[1::2]))
    if issubclass(value.kind, tuple):
        return tuple.__new__(value.kind, items)
    return set(items) if value.kind is set else items


def text_at(value: object, time: int, width: int = 60) -> str:
    """Short text for a recorded value."""
    if type(value) is int and abs(value) < 10**6:  # most of what a stack shows
        return str(value)
    text = value if type(value) is Words else show_briefly(value_at(value, time, ITEMS_SHOWN + 1))
    return shorten(text, width)
