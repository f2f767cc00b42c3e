"""Tells the student's code and objects from those of Python, of a library and of this package."""

import inspect
import os
import sys
from collections import deque
from collections.abc import Callable
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import TypeVar

PACKAGE = Path(__file__).parents[1]
# Python's own folder is found from one of its modules. On Homebrew, the one in sysconfig is only a link.
LIBRARIES = ("<frozen", f"{Path(inspect.__file__).parent}{os.sep}", f"{PACKAGE}{os.sep}")
WRITTEN_IN_C = 1 << 8  # The flag of a class whose attributes cannot be set.
NOT_JUST_FIELDS = (Enum, BaseException, type, str, int, float, tuple, list, dict, set, frozenset, deque)
Answer = TypeVar("Answer")


def by_class(question: Callable[[type], Answer]) -> Callable[[type], Answer]:
    """Remember the answers to a question about a class, for the classes that were last asked about."""
    return lru_cache(256)(question)


@cache
def is_students(file: str) -> bool:
    """Whether the code in this file or cell is recorded. The lessons' own solvers are."""
    in_library = file.startswith(LIBRARIES) or "-packages" in file
    return not in_library or file == str(PACKAGE / "solvers.py")


@by_class
def is_students_class(kind: type) -> bool:
    """Whether objects of this class are recorded and shown by their fields."""
    if kind.__flags__ & WRITTEN_IN_C or issubclass(kind, NOT_JUST_FIELDS):
        return kind is SimpleNamespace
    return is_students(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")
