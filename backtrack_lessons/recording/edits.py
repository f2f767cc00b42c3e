"""Finds how one container or object differs from when it was last seen."""

from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from itertools import chain, compress, count
from math import gcd
from operator import is_not
from typing import Any

import numpy as np

from ..facts.history import History
from ..facts.ownership import by_class
from ..facts.values import ATOMS, fields

CONTAINERS = (list, OrderedDict, dict, set, deque, np.ndarray)
ANYWHERE, AT_THE_END = object(), object()  # where a write went, if not to one key
Edit = tuple[int, int, list[Any]]  # start, stop and items, to be applied as mirror[start:stop] = items
NO_EDIT: Edit = 0, 0, []


@dataclass(slots=True, eq=False)
class Followed:
    live: Any
    history: History
    size: int = -1  # of a built-in container, whose length can be asked without running the student's code
    mirror: list[Any] = field(default_factory=list)  # its items as last seen
    recorded: list[Any] = field(default_factory=list)  # and as recorded
    places: dict[Any, int] | None = None  # where the mirror has each key's value
    raw: bytes = b""  # an array's memory as last seen
    edits_left: int = 0


@by_class
def built_in(kind: type) -> Any:
    """The container that a class is built on, if any. Its methods run none of the student's code."""
    return next((base for base in (*CONTAINERS, tuple, bytearray) if issubclass(kind, base)), None)


def items_of(thing: Any) -> list[Any]:
    """A container's items. Keys and values come in turn, as do the names and values of an object's fields."""
    base = built_in(type(thing))
    if base is np.ndarray:
        return thing.ravel().tolist()
    if base in (dict, OrderedDict, None):
        return list(chain.from_iterable(base.items(thing) if base else fields(thing).items()))
    return list(base.__iter__(thing))


def find_edit(part: Followed, key: Any) -> Edit:
    """With a key, there is no need to compare all of it."""
    live, mirror, end = part.live, part.mirror, len(part.mirror)
    if type(live) is list:
        if not live and live.__sizeof__() < [].__sizeof__():
            return NO_EDIT  # while items.sort(key=f) calls f, the list only looks empty
        if key is AT_THE_END and abs(len(live) - end) <= 1:
            return min(len(live), end), end, live[end:]
        if type(key) is int and len(live) == end and -end <= key < end:
            return key % end, key % end + 1, [live[key]]
    is_plain_key = ATOMS.issuperset(map(type, key if type(key) is tuple else [key]))
    if type(live) in (dict, defaultdict, Counter) and is_plain_key and key in live:
        places = part.places = part.places or {}
        places.update(zip(mirror[2 * len(places) :: 2], count(2 * len(places) + 1, 2)))
        if len(live) == len(places) + (key not in places):
            at = places.get(key)
            return (end, end, [key, live[key]]) if at is None else (at, at + 1, [live[key]])
    if part.raw and len(part.raw) == live.nbytes:
        return _edit_in_array(part)
    part.places, new = None, items_of(live)
    shared = min(end, len(new))
    front = next(compress(count(), map(is_not, mirror, new)), shared)
    back = next(compress(range(shared - front), map(is_not, mirror[::-1], new[::-1])), shared - front)
    return front, end - back, new[front : len(new) - back]


def _edit_in_array(part: Followed) -> Edit:
    """Comparing an array's memory is a hundred times as quick as comparing its items."""
    old, part.raw = part.raw, part.live.tobytes()
    if old == part.raw:
        return NO_EDIT
    word = gcd(part.live.itemsize, 8)  # bytes to compare at a time
    differs = (np.frombuffer(old, f"u{word}") != np.frombuffer(part.raw, f"u{word}")).tobytes()
    words_in_item = part.live.itemsize // word
    start, stop = differs.find(True) // words_in_item, differs.rfind(True) // words_in_item + 1
    return start, stop, part.live.flat[start:stop].tolist()
