"""Every value that a container has held, and its value at any time."""

import sys
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from .text import ITEMS_SHOWN, StandIn, shorten, show_briefly
from .values import Words

TO_THE_END = sys.maxsize


class Edit(NamedTuple):
    """A change to a list of items, which is made by `old[start:stop] = items`."""

    start: int
    stop: int
    items: list[object]


def whole_copy(items: list[object]) -> Edit:
    """The edit that replaces everything with these items, so that no earlier edit is needed."""
    return Edit(0, TO_THE_END, items[:])


@dataclass(slots=True, eq=False)
class History:
    """Every value that one container or object has held. A container or object inside it has its own.

    Each value is a list of items: for a dictionary, key and value in turn; for an object, name and value.
    """

    kind: type  # list, set, dict, ObjectCopy, or the class of a tuple that holds any of those.
    shape: tuple[int, ...] | None  # Of a NumPy array.
    times: list[int]  # When each edit was made.
    edits: list[Edit]  # The first is a whole copy, and so is one now and then.
    is_flat: bool = True  # Whether it has held nothing but numbers and text.
    too_large_at: int | None = None  # The time from which it was too large to follow.
    name: str = ""  # Of its class.
    inside: "History | None" = None  # The container in which it was first seen.

    @property
    def born(self) -> int:
        """The time at which it was first seen."""
        return self.times[0]

    @property
    def outermost(self) -> "History":
        """The grid, for one of its rows. For anything that was not first seen in a container, itself."""
        return self.inside or self

    def items_at(self, time: int) -> list[Any]:
        """Its recorded items at a time: the last whole copy, with the edits since then."""
        last = max(0, bisect_right(self.times, time) - 1)
        first = last
        while self.edits[first].stop != TO_THE_END:
            first -= 1
        items: list[object] = []
        for start, stop, new in self.edits[first : last + 1]:
            items[start:stop] = new
        return items


class ObjectCopy(StandIn):
    """A student's object as it was at one time. It equals only the same object with the same fields."""

    def __init__(self, history: History, time: int, levels: int) -> None:
        self._history = history
        self._time = time
        self._levels = levels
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
    def fields(self) -> dict[str, Any]:  # type: ignore[override]
        """All its fields, by name."""
        levels = self._levels - 1  # This ends a comparison of objects that lead to each other.
        return {name: value_at(item, self._time, levels=levels) for name, item in self._recorded.items()}

    def __eq__(self, other: object) -> bool:
        if type(other) is not ObjectCopy or self._history is not other._history:
            return False
        return self._time == other._time or self.fields == other.fields

    def __hash__(self) -> int:
        return hash(self._history)


def value_at(value: object, time: int, most: int | None = None, levels: int = 6) -> Any:
    """A recorded value as it was at a time, in built-in types.

    It goes `levels` containers deep. With `most`, each container has at least that many of its items.
    """
    if type(value) not in (History, tuple):
        return value
    if not levels:
        return Words("…")
    if type(value) is tuple:
        return tuple(value_at(item, time, most, levels - 1) for item in islice(value, most))
    assert type(value) is History
    if value.kind is ObjectCopy:
        return ObjectCopy(value, time, levels)
    if value.too_large_at and time >= value.too_large_at:
        return Words("(too large to follow)")
    items = value.items_at(time)
    if most and not value.shape:
        del items[2 * most :]  # A dictionary has two items for each key.
    if not value.is_flat:
        items = [value_at(item, time, most, levels - 1) for item in items]
    return _container_of(items, value)


def _container_of(items: list[object], history: History) -> object:
    """These items, in the kind of container whose history this is. An array becomes nested lists."""
    if history.shape:
        return np.fromiter(items, object).reshape(history.shape).tolist()
    if history.kind is dict:
        return dict(zip(items[::2], items[1::2]))
    if issubclass(history.kind, tuple):
        return tuple.__new__(history.kind, items)
    return set(items) if history.kind is set else items


def text_at(value: object, time: int, width: int = 60) -> str:
    """Short text for a recorded value, as it was at a time."""
    if type(value) is int and abs(value) < 10**6:  # This is most of what a stack shows, so it is quick.
        return str(value)
    text = value if type(value) is Words else show_briefly(value_at(value, time, ITEMS_SHOWN + 1))
    return shorten(text, width)
