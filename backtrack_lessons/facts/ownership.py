"""Tells the student's code and objects from those of Python, of a library and of this package."""

import inspect
import os
import sys
from collections import deque
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

PACKAGE = Path(__file__).parents[1]
# Not sysconfig's folder: on Homebrew that is a link, and modules load from the real one.
LIBRARIES = ("<frozen", f"{Path(inspect.__file__).parent}{os.sep}", f"{PACKAGE}{os.sep}")
WRITTEN_IN_C = 1 << 8  # the flag of a class whose attributes cannot be set
NOT_JUST_FIELDS = (Enum, BaseException, type, str, int, float, tuple, list, dict, set, frozenset, deque)
by_class: Any = lru_cache(256)  # for a function of a class


@cache
def is_students(file: str) -> bool:
    in_library = file.startswith(LIBRARIES) or "-packages" in file
    return not in_library or file == str(PACKAGE / "solvers.py")


@by_class
def is_students_class(kind: type) -> bool:
    """Whether objects of this class are recorded and shown by their fields."""
    if kind.__flags__ & WRITTEN_IN_C or issubclass(kind, NOT_JUST_FIELDS):
        return kind is SimpleNamespace
    return is_students(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")
