"""Questions about a student's values: their fields, whether two are the same, and where they differ."""

import re
from types import ModuleType
from typing import Any

from .ownership import is_students_class

SMALL = frozenset({int, float, bool, type(None)})
ATOMS = SMALL | {str}  # These cannot change, and hold nothing else.
SEQUENCES = list, tuple
CLASS_PREFIX = re.compile(r"^_[^_]\w*?(?=__\w)")


class Words(str):
    """Text that stands in for a value, and so is shown without quotes."""

    def __repr__(self) -> str:
        return str(self)


def is_code(value: object) -> bool:
    """Whether it is a function, a class or a module, and so no part of a program's data."""
    return type(value) is ModuleType or (callable(value) and not is_students_class(type(value)))


def fields(thing: object) -> dict[str, Any]:
    """An object's attributes, whether they are kept in a dictionary or in slots."""
    state: Any = None if is_code(thing) else object.__getstate__(thing)
    in_dictionary, in_slots = state if type(state) is tuple else (state, {})
    return {**(in_dictionary or {}), **in_slots}


def as_spelled(field: object) -> str:
    """The `__grid` that Python keeps as `_Solver__grid`."""
    return CLASS_PREFIX.sub("", str(field))


def same(one: Any, other: Any) -> bool:
    """Like ==, but 2 is not 2.0, and nan is nan."""
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, SEQUENCES):
        return len(one) == len(other) and all(map(same, one, other))
    if type(one) is dict:
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    return bool(one == other or (one != one and other != other))  # Only nan differs from itself.


def is_grid(value: object) -> bool:
    """Whether it is a list of one or more lists."""
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def differences(before: object, after: object) -> list[tuple[int, ...]]:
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
