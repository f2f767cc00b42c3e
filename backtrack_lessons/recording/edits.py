"""Finds how one container or object differs from when it was last seen."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress, count
from math import gcd
from operator import is_not
from typing import Any

import numpy as np

from ..facts.history import Edit, History
from ..facts.values import ATOMS
from .contents import items_of

# Where a write went, if not to one key.
ANYWHERE = object()  # As by `items.sort()`.
AT_THE_END = object()  # As by `items.append(3)` or `items.pop()`.
WITHIN = object()  # Perhaps to a container inside this one, as by a library's `shuffle_rows(grid)`.

NO_EDIT = Edit(0, 0, [])
PLAIN_DICTS = dict, defaultdict, Counter


@dataclass(slots=True, eq=False)
class Followed:
    """A real container or object, with its history and what it held when it was last seen."""

    live: Any
    history: History
    size: int = -1  # Its length, if that can be asked without running the student's code.
    mirror: list[object] = field(default_factory=list)  # Its real items, as `items_of` gives them.
    recorded: list[object] = field(default_factory=list)  # The same items, in their recorded form.
    places: dict[object, int] | None = None  # For a dictionary, where the mirror has each key's value.
    raw: bytes = b""  # For an array, its memory.
    edits_left: int = 0  # Until its history takes another whole copy.


def find_edit(part: Followed, key: object) -> Edit:
    """The edit that brings the mirror up to date. With a key, there may be no need to compare all of it."""
    edit = None
    if type(part.live) is list:
        edit = _edit_in_list(part.live, len(part.mirror), key)
    elif type(part.live) in PLAIN_DICTS:
        edit = _edit_in_dictionary(part, key)
    elif part.raw and len(part.raw) == part.live.nbytes:
        edit = _edit_in_array(part)
    return edit or _edit_anywhere(part)


def _edit_in_list(live: list[object], old_length: int, key: object) -> Edit | None:
    if not live and live.__sizeof__() < [].__sizeof__():
        return NO_EDIT  # While `items.sort(key=f)` calls `f`, the list only looks empty.
    if key is AT_THE_END and abs(len(live) - old_length) <= 1:
        return Edit(min(len(live), old_length), old_length, live[old_length:])
    if type(key) is int and len(live) == old_length and -old_length <= key < old_length:
        place = key % old_length
        return Edit(place, place + 1, [live[place]])
    return None


def _edit_in_dictionary(part: Followed, key: object) -> Edit | None:
    """The edit for one key, if looking it up runs none of the student's code, and no other came or went."""
    key_parts = key if type(key) is tuple else [key]
    if not ATOMS.issuperset(map(type, key_parts)) or key not in part.live:
        return None
    places = part.places = part.places or {}
    known = 2 * len(places)  # The mirror is key, value, key, value. The keys after this are new.
    places.update(zip(part.mirror[known::2], count(known + 1, 2)))
    if len(part.live) != len(places) + (key not in places):
        return None
    if key in places:
        return Edit(places[key], places[key] + 1, [part.live[key]])
    end = len(part.mirror)
    return Edit(end, end, [key, part.live[key]])


def _edit_in_array(part: Followed) -> Edit:
    """Comparing an array's memory is a hundred times as quick as comparing its items."""
    old = part.raw
    part.raw = part.live.tobytes()
    if old == part.raw:
        return NO_EDIT
    word = gcd(part.live.itemsize, 8)  # This many bytes are compared at a time.
    differs = (np.frombuffer(old, f"u{word}") != np.frombuffer(part.raw, f"u{word}")).tobytes()
    words_in_item = part.live.itemsize // word
    start = differs.find(True) // words_in_item
    stop = differs.rfind(True) // words_in_item + 1
    return Edit(start, stop, part.live.flat[start:stop].tolist())


def _edit_anywhere(part: Followed) -> Edit:
    """Replace all that lies between the unchanged items at the front and those at the back."""
    part.places = None
    old = part.mirror
    new = items_of(part.live)
    shorter = min(len(old), len(new))
    front = _count_alike(old, new, shorter)
    back = _count_alike(reversed(old), reversed(new), shorter - front)
    return Edit(front, len(old) - back, new[front : len(new) - back])


def _count_alike(one: Iterable[object], other: Iterable[object], most: int) -> int:
    """How many items the two begin with that are the very same objects, up to `most`."""
    places_that_differ = compress(range(most), map(is_not, one, other))
    return next(places_that_differ, most)
