"""Short text for a value, made without running any of the student's code."""

import re
import reprlib
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from math import log10
from numbers import Integral
from typing import Any, NamedTuple

from .ownership import is_students_class
from .values import ATOMS, Words, fields

ITEMS_SHOWN = 12  # of one container
HUGE = 10**30  # A larger number is given by its count of digits.
LONG_FRACTION = re.compile(r"(\.0{0,3}\d{4})\d{2,}")  # keeps .3333 of .333333, and .001234 of .00123456
# A text in quotes, a bracket, or a comma. An apostrophe, as in "it's", begins no text.
QUOTED_OR_PUNCTUATION = re.compile(r"""(?<!\w)'(?:\\.|[^'\\])*+'|"[^"]*"|[][(){}]|, ?""")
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


class Brackets(NamedTuple):
    """A pair of brackets in a text."""

    start: int
    end: int  # the place of the closing one
    breaks: list[int]  # where each of its items but the first begins


def shorten(text: str, width: int) -> str:
    """Cut a text to a width, so that it cannot be taken for the whole.

    Brackets are closed, and each that loses something says so: [[1, 2], [3, 4], …] or [[1, 2, …], …].
    """
    if len(text) <= width:
        return text
    outermost_first = sorted(pair for pair in _brackets_in(text) if pair.start < width)
    cuts = (_cut(text, length, outermost_first) for length in reversed(range(width)))
    return next((cut for cut in cuts if len(cut) <= width), "…")


def _brackets_in(text: str) -> Iterator[Brackets]:
    """The pairs of brackets outside any quotes. One with no partner is just a character."""
    unclosed: list[Brackets] = []
    for token in QUOTED_OR_PUNCTUATION.finditer(text):
        if token[0] in CLOSING:
            unclosed.append(Brackets(token.start(), len(text), []))
        elif unclosed and token[0].startswith(","):
            unclosed[-1].breaks.append(token.end())
        elif unclosed and token[0] == CLOSING[text[unclosed[-1].start]]:
            yield unclosed.pop()._replace(end=token.start())


def _cut(text: str, length: int, outermost_first: list[Brackets]) -> str:
    """About so much of a text, with an ending. If it can, it keeps whole items of the outermost list."""
    ending = ""
    for pair in outermost_first:
        if not pair.start < length <= pair.end:
            continue
        ending = text[pair.end] + _sign_of_more(text[pair.end + 1 :]) + ending
        # An item that ends just at the cut is whole, so the break after its comma will do.
        breaks = [place for place in pair.breaks if place <= length + len(", ")]
        if breaks:
            length = breaks[-1]
            break
    return text[:length].rstrip("…") + "…" + ending


def _sign_of_more(rest: str) -> str:
    """What stands for the text after a closing bracket, as far as the next one."""
    if not rest or rest[0] in CLOSING.values():
        return ""
    separator = rest.removesuffix(rest.lstrip(", "))
    return f"{separator}…"


def list_by_its_end(texts: list[str], width: int) -> str:
    """A list that grows, cut at the front so that its newest item shows: […, 8, 9].

    `texts` are those of its items. Of a long list, the last ITEMS_SHOWN + 1 are enough.
    """
    whole = f"[{', '.join(texts)}]"
    if len(whole) <= width and len(texts) <= ITEMS_SHOWN:
        return whole
    if len(texts) == 1:
        return shorten(whole, width)
    room = width - len("[…, ]")
    kept = texts[1:][-ITEMS_SHOWN:]
    while len(kept) > 1 and len(", ".join(kept)) > room:
        del kept[0]
    return f"[…, {shorten(', '.join(kept), room)}]"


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
