"""Plain copies of values, for comparing answers."""

from collections import deque
from typing import Any

import numpy as np

from .ownership import is_students_class
from .text import show
from .values import ATOMS, Words, fields


def plain(value: object, levels: int = 12) -> Any:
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
