"""Short text for a value, made without running any of the student's code."""

import re
import reprlib
from enum import Enum
from itertools import islice
from math import log10
from numbers import Integral
from typing import Any

from .ownership import is_students_class
from .values import ATOMS, Words, fields

ITEMS_SHOWN = 12  # of one container
HUGE = 10**30  # A larger number is given by its count of digits.
LONG_FRACTION = re.compile(r"(\.0{0,3}\d{4})\d{2,}")  # keeps .3333 of .333333, and .001234 of .00123456
QUOTED = re.compile(r"""'[^']*'?|"[^"]*"?""")  # 'text' or "text", whose end may be cut off
CLOSING = {"(": ")", "[": "]", "{": "}"}


class StandIn:
    """Stands for one of the student's objects, and is written as that object would be."""

    _class_name: str
    fields: dict[str, Any]

    def __repr__(self) -> str:
        return show_briefly(self)


def _is_simple(value: object) -> bool:
    """Whether it is a number, a text or None, or a tuple of those."""
    parts = value if type(value) is tuple else (value,)
    return bool(parts) and ATOMS.issuperset(map(type, parts))


class _Writer(reprlib.Repr):
    """Writes a value without running the student's `__repr__`, which may print, fail or never end."""

    def __init__(self, is_brief: bool) -> None:
        super().__init__()
        self.is_brief = is_brief
        self.fillvalue = "…"
        self.maxlist = self.maxtuple = self.maxset = ITEMS_SHOWN
        self.maxlevel = 4
        self.maxstring = 40
        self.maxother = 60

    def repr_int(self, x: int, level: int) -> str:
        """Python refuses to print an int of more than 4,300 digits, so a huge one is described."""
        return repr(x) if abs(x) < HUGE else f"a {int(log10(abs(x))) + 1:,}-digit number"

    def repr_float(self, x: float, level: int) -> str:
        """One third is 0.3333…"""
        return LONG_FRACTION.sub(r"\1…", repr(x))

    def repr_dict(self, x: dict[object, object], level: int) -> str:
        """In Python's own order, where reprlib would sort the keys."""
        pairs = islice(x.items(), ITEMS_SHOWN if level > 0 else 0)
        texts = [f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}" for key, value in pairs]
        if len(texts) < len(x):
            texts.append("…")
        return "{" + ", ".join(texts) + "}"

    def repr_instance(self, x: Any, level: int) -> str:
        """Anything that is not a plain built-in value. The student's objects are written by their fields."""
        kind: type[object] = type(x)
        name = kind.__name__
        if isinstance(x, tuple) and hasattr(x, "_asdict"):
            return self._with_fields(name, x._asdict(), level)
        if issubclass(kind, StandIn):  # `isinstance` would run a student's `__getattribute__`.
            return self._with_fields(x._class_name, self._telling(x.fields), level)
        if is_students_class(kind):
            return self._with_fields(name, self._telling(fields(x)), level)
        if isinstance(x, Enum):
            return f"{name}.{getattr(x, '_name_', '')}"
        # Python would write the address of a function or a bare object, which differs at each run.
        if hasattr(x, "__name__"):
            return str(x.__name__)
        return f"{name}(…)" if kind.__repr__ is object.__repr__ else super().repr_instance(x, level)

    def _telling(self, named: dict[str, object]) -> dict[str, object]:
        """The fields worth writing. In brief, Node(val=4, left=Node(val=2), right=None) is Node(val=4, …)."""
        first = next(iter(named), None)
        filled = {name: value for name, value in named.items() if value is not None or name == first}
        simple = {name: value for name, value in filled.items() if _is_simple(value)}
        if self.is_brief and 0 < len(simple) < len(filled):
            return simple | {"…": None}
        return filled

    def _with_fields(self, name: str, named: dict[str, object], level: int) -> str:
        if level <= 0:
            return f"{name}(…)"
        parts = [self._field(key, value, level) for key, value in named.items()]
        return f"{name}({', '.join(parts)})"

    def _field(self, name: str, value: object, level: int) -> str:
        return name if name == "…" else f"{name}={self.repr1(value, level - 1)}"


_brief = _Writer(is_brief=True)
_full = _Writer(is_brief=False)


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


def show(value: object, width: int = 60) -> str:
    """Short text for a value. An object has all its fields if they fit, or else the simple ones."""
    if type(value) is Words:
        return shorten(value, width)
    text = _full.repr(value)
    return text if len(text) <= width else shorten(show_briefly(value), width)


def show_briefly(value: object) -> str:
    """Text for a value, in which an object has only its simple fields: Node(val=4, …)."""
    return _brief.repr(value)


def show_error(error: BaseException | None) -> str:
    """An error as the last line of a traceback gives it."""
    return f"{type(error).__name__}: {shorten(str(error), 120)}".removesuffix(": ")


def plural(count: int, noun: str, nouns: str = "") -> str:
    """Such as "1 call" or "1,200 calls". Give `nouns` where an s will not do, as for "tries"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {nouns or noun + 's'}"


def whole_number(n: object, most: int) -> int:
    """A puzzle's size as an int, or a ValueError that says what it may be."""
    if isinstance(n, bool) or not isinstance(n, Integral) or not 1 <= int(n) <= most:
        raise ValueError(f"n is {show(n)}: make it a whole number from 1 to {most}, such as 8.")
    return int(n)
