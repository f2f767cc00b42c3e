"""A running program's values: plain copies of them, their history, and short text for them."""

import re
import reprlib
from bisect import bisect_right
from collections import deque
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import islice
from math import log10
from numbers import Integral
from types import ModuleType
from typing import Any

import numpy as np

from .ownership import is_students_class

ATOMS = frozenset({int, float, bool, str, type(None)})
ITEMS_SHOWN = 12
HUGE = 10**30
LONG_FRACTION = re.compile(r"(\.0{0,3}\d{4})\d{2,}")  # keeps .3333 of .333333, and .001234 of .00123456
QUOTED = re.compile(r"""'[^']*'?|"[^"]*"?""")  # 'text' or "text", whose end may be cut off
CLOSING = {"(": ")", "[": "]", "{": "}"}


class Words(str):
    """Text that stands in for a value, and so is shown without quotes."""

    def __repr__(self) -> str:
        return str(self)


class ObjectCopy:
    """A student's object as it was at one time. It equals only the same object with the same fields."""

    def __init__(self, history: "History", time: int, levels: int) -> None:
        self._history, self._time, self._levels = history, time, levels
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

    def __repr__(self) -> str:
        return _brief.repr(self)


def is_code(value: Any) -> bool:
    return type(value) is ModuleType or (callable(value) and not is_students_class(type(value)))


def fields(thing: Any) -> dict[str, Any]:
    """An object's attributes, whether they are kept in a dictionary or in slots."""
    state: Any = None if is_code(thing) else object.__getstate__(thing)
    in_dictionary, in_slots = state if type(state) is tuple else (state, {})
    return (in_dictionary or {}) | in_slots


def as_spelled(field: Any) -> str:
    """The `__grid` that Python keeps as `_Solver__grid`."""
    return re.sub(r"^_[^_]\w*?(?=__\w)", "", field) if str(field)[:1] == "_" else field


def _is_simple(value: Any) -> bool:
    parts = value if type(value) is tuple else [value]
    return bool(parts) and ATOMS.issuperset(map(type, parts))


class _Text(reprlib.Repr):
    """Writes a value without running the student's `__repr__`, which may print, fail or never end."""

    def __init__(self, is_brief: bool) -> None:
        super().__init__()
        self.is_brief, self.fillvalue = is_brief, "…"
        self.maxlist = self.maxtuple = self.maxset = ITEMS_SHOWN
        self.maxlevel, self.maxstring, self.maxother = 4, 40, 60

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an int of more than 4,300 digits.
        return repr(x) if abs(x) < HUGE else f"a {int(log10(abs(x))) + 1:,}-digit number"

    def repr_float(self, x: float, level: int) -> str:
        return LONG_FRACTION.sub(r"\1…", repr(x))

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """In Python's own order, where reprlib would sort the keys."""
        pairs = islice(x.items(), ITEMS_SHOWN if level > 0 else 0)
        texts = [f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}" for key, value in pairs]
        return "{" + ", ".join(texts + ["…"] * (len(x) > len(texts))) + "}"

    def repr_instance(self, x: Any, level: int) -> str:
        name = type(x).__name__
        if isinstance(x, tuple) and hasattr(x, "_asdict"):
            return self._with_fields(name, x._asdict(), level)
        if type(x) is ObjectCopy:
            return self._with_fields(x._history.name, self._telling(x.fields), level)
        if is_students_class(type(x)):
            return self._with_fields(name, self._telling(fields(x)), level)
        if isinstance(x, Enum):
            return f"{name}.{getattr(x, '_name_', '')}"
        if hasattr(x, "__name__"):  # a function or a generator, whose address would differ at each run
            return x.__name__
        return f"{name}(…)" if type(x).__repr__ is object.__repr__ else super().repr_instance(x, level)

    def _telling(self, named: dict[str, Any]) -> dict[str, Any]:
        """In brief, Node(val=4, left=Node(val=2), right=None) is Node(val=4, …)."""
        filled = {
            name: value for at, (name, value) in enumerate(named.items()) if value is not None or not at
        }
        simple = {name: value for name, value in filled.items() if _is_simple(value)}
        return simple | {"…": ...} if self.is_brief and 0 < len(simple) < len(filled) else filled

    def _with_fields(self, name: str, named: dict[str, Any], level: int) -> str:
        if level <= 0:
            return f"{name}(…)"
        parts = [
            key if key == "…" else f"{key}={self.repr1(value, level - 1)}" for key, value in named.items()
        ]
        return f"{name}({', '.join(parts)})"


_brief, _full = _Text(is_brief=True), _Text(is_brief=False)


def _unclosed(text: str) -> str:
    """The brackets that would close a text: ")]" for "[(1, 2), (3"."""
    closing = ""
    for letter in QUOTED.sub("", text):
        closing = CLOSING[letter] + closing if letter in CLOSING else closing.removeprefix(letter)
    return closing


def shorten(text: str, width: int) -> str:
    """Cut a text to a width, and close the brackets that the cut leaves open: [1, 2, …]."""
    if len(text) <= width:
        return text
    is_balanced, kept = not _unclosed(text), text[: width - 1]
    while is_balanced and kept and len(kept) + len(_unclosed(kept)) >= width:
        kept = kept[:-1]
    return kept.rstrip("…") + "…" + (_unclosed(kept) if is_balanced else "")


def show(value: Any, width: int = 60) -> str:
    """Short text for a value. An object has all its fields if they fit, or else the simple ones."""
    text = value if type(value) is Words else _full.repr(value)
    return shorten(_brief.repr(value) if len(text) > width and type(value) is not Words else text, width)


def show_error(error: BaseException | None) -> str:
    return f"{type(error).__name__}: {shorten(str(error), 120)}".removesuffix(": ")


def same(one: Any, other: Any) -> bool:
    """Like ==, but 2 is not 2.0, and nan is nan."""
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    if type(one) is dict:
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    return one == other or (one != one and other != other)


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
    places = [index for index, (old, new) in enumerate(zip(before, after)) if not same(old, new)]
    if is_grid(before) and is_grid(after):
        return [(row, *rest) for row in places for rest in differences(before[row], after[row])]
    return [(index,) for index in places]


def swapped(before: Any, after: Any) -> tuple[int, int] | None:
    """The two places whose items changed over, if that is the only difference."""
    match differences(before, after):
        case [(one,), (other,)] if (before[one], before[other]) == (after[other], after[one]):
            return one, other
    return None


def plain(value: Any, levels: int = 12) -> Any:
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
    if levels and is_students_class(type(value)):
        return Words(f"{type(value).__name__}{plain(fields(value), levels - 1)}")
    return Words(show(value))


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


def value_at(value: Any, time: int, most: int | None = None, levels: int = 6) -> Any:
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


def text_at(value: Any, time: int, width: int = 60) -> str:
    """Short text for a recorded value."""
    if type(value) is int and abs(value) < 10**6:  # most of what a stack shows
        return str(value)
    text = value if type(value) is Words else _brief.repr(value_at(value, time, ITEMS_SHOWN + 1))
    return shorten(text, width)
