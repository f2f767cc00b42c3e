"""Whether two values are alike, and words for how they differ."""

from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ..facts.copies import plain
from ..facts.text import shorten, show
from ..facts.values import fields


class Pair(NamedTuple):
    """What each of two values holds at the same place, such as `[2].left`."""

    path: str
    one: object
    other: object


def _have_the_same_fields(one: object, other: object) -> bool:
    """Whether they are objects of one kind, with no `__eq__` of their own to compare them."""
    is_plain_object = type(one).__eq__ is object.__eq__ and not callable(one)
    is_same_kind = type(one).__name__ == type(other).__name__
    return is_plain_object and is_same_kind and fields(one).keys() == fields(other).keys()


def _parts(pair: Pair) -> list[Pair] | None:
    """The fields or items of two values, side by side. None if they have none, or have different ones."""
    path, one, other = pair
    if _have_the_same_fields(one, other):
        near_end = path[-80:]  # A long chain would have a path of thousands of `.next`.
        return [Pair(f"{near_end}.{name}", value, fields(other)[name]) for name, value in fields(one).items()]
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return [Pair(f"{path}[{show(key)}]", one[key], other[key]) for key in one]
    if isinstance(one, list | tuple) and type(other) is type(one) and len(one) == len(other):
        return [Pair(f"{path}[{place}]", *items) for place, items in enumerate(zip(one, other))]
    return None


def _are_equal(one: Any, other: Any) -> bool:
    if np.ndarray in (type(one), type(other)):
        return np.array_equal(one, other)
    return bool(one == other)


def first_difference(one: object, other: object) -> Pair | None:
    """Where two values differ, or None if they are alike. [1, [2]] and [1, [3]] differ at `[1][0]`."""
    pairs = [Pair("", one, other)]
    seen: set[tuple[int, int]] = set()  # A ring of nodes leads back to its start.
    for pair in pairs:  # The list grows. Recursion would fail on a long chain of nodes.
        ids = id(pair.one), id(pair.other)
        if pair.one is pair.other or ids in seen:
            continue
        seen.add(ids)
        parts = _parts(pair)
        if parts is None and not _are_equal(pair.one, pair.other):
            return pair
        pairs += parts or []
    return None


def told_apart(one: object, other: object) -> tuple[str, str]:
    """Short text for two values that differ, or longer text where the short ones could look alike."""
    is_cut_alike = isinstance(one, str) and show(one) == show(other)
    if is_cut_alike or float in (type(one), type(other)):
        with suppress(ValueError):  # Python refuses to write out a huge number.
            return shorten(repr(one), 400), shorten(repr(other), 400)
    return show(one), show(other)


def _spelling(item: object) -> str:
    return repr(plain(item))


def _first_spare_item(items: list[object], others: list[object]) -> str | None:
    """The first item that one list has more often than the other, of those that can be shown whole."""
    spare = Counter(map(_spelling, items)) - Counter(map(_spelling, others))
    for item in items:
        if _spelling(item) in spare and "…" not in show(item):
            return show(item)
    return None


def what_was_cut(expected: object, got: object) -> str:
    """A sentence on the difference between two values, if the "…" in their short texts may hide it."""
    if "…" not in show(expected) + show(got):
        return ""
    if isinstance(expected, list) and isinstance(got, list):
        if missing := _first_spare_item(expected, got):
            return f" The first item missing is {missing}."
        if extra := _first_spare_item(got, expected):
            return f" The first extra item is {extra}."
    difference = first_difference(expected, got)
    if not difference or not difference.path:
        return ""
    wrong, right = told_apart(difference.other, difference.one)
    return f" At `{difference.path}` it has {wrong}, in place of {right}."
