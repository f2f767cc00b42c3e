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

ITEMS_SHOWN = 12
HUGE = 10**30
LONG_FRACTION = re.compile(r"(\.0{0,3}\d{4})\d{2,}")  # keeps .3333 of .333333, and .001234 of .00123456
QUOTED = re.compile(r"""'[^']*'?|"[^"]*"?""")  # 'text' or "text", whose end may be cut off
CLOSING = {"(": ")", "[": "]", "{": "}"}


class StandIn:
    """Stands for one of the student's objects, and is written as that object would be."""

    _class_name: str
    fields: dict[str, Any]

    def __repr__(self) -> str:
        return show_briefly(self)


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
        if issubclass(type(x), StandIn):
            return self._with_fields(x._class_name, self._telling(x.fields), level)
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


def show_briefly(value: object) -> str:
    """Text for a value, in which an object has only its simple fields: Node(val=4, …)."""
    return _brief.repr(value)


def show_error(error: BaseException | None) -> str:
    return f"{type(error).__name__}: {shorten(str(error), 120)}".removesuffix(": ")


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def whole_number(n: Any, most: int) -> int:
    if isinstance(n, bool) or not isinstance(n, Integral) or not 1 <= int(n) <= most:
        raise ValueError(f"n is {show(n)}: make it a whole number from 1 to {most}, such as 8.")
    return int(n)
