"""Whether two values are alike, and words for how they differ."""

from collections import Counter
from contextlib import suppress
from typing import Any

import numpy as np

from ..facts.copies import plain
from ..facts.text import shorten, show
from ..facts.values import fields


def first_difference(one: Any, other: Any) -> tuple[str, Any, Any] | None:
    """Where two values differ, and what each has there. An object with no `__eq__` is its fields."""
    pairs, seen = [("", one, other)], set()
    for path, a, b in pairs:  # which grows as it goes, as a chain of nodes can be any length
        if a is b or (id(a), id(b)) in seen:
            continue
        seen.add((id(a), id(b)))
        is_object = type(a).__eq__ is object.__eq__ and not callable(a)
        if is_object and type(a).__name__ == type(b).__name__ and fields(a).keys() == fields(b).keys():
            pairs += [(f"{path[-80:]}.{name}", value, fields(b)[name]) for name, value in fields(a).items()]
        elif isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
            pairs += [(f"{path}[{show(key)}]", a[key], b[key]) for key in a]
        elif isinstance(a, list | tuple) and type(a) is type(b) and len(a) == len(b):
            pairs += [(f"{path}[{place}]", *pair) for place, pair in enumerate(zip(a, b))]
        elif not (np.array_equal(a, b) if np.ndarray in (type(a), type(b)) else a == b):
            return path, a, b
    return None


def told_apart(one: Any, other: Any) -> tuple[str, str]:
    """Short text for two values that differ, and longer text if that would make them look alike."""
    if (show(one) == show(other) and isinstance(one, str)) or float in (type(one), type(other)):
        with suppress(ValueError):  # Python refuses to write out a huge number
            return shorten(repr(one), 400), shorten(repr(other), 400)
    return show(one), show(other)


def what_was_cut(expected: Any, got: Any) -> str:
    """A sentence on a difference that their short texts may hide."""
    if "…" not in show(expected) + show(got) or not (difference := first_difference(expected, got)):
        return ""
    if isinstance(expected, list) and isinstance(got, list):
        for has, lacks, words in (
            (expected, got, "The first item missing"),
            (got, expected, "The first extra item"),
        ):
            spare = Counter(repr(plain(item)) for item in has) - Counter(repr(plain(item)) for item in lacks)
            for item in has:
                if repr(plain(item)) in spare and "…" not in show(item):
                    return f" {words} is {show(item)}."
    path, right, wrong = difference
    return " At `{}` it has {}, in place of {}.".format(path, *told_apart(wrong, right)) if path else ""
