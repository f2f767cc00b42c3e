"""Finds how one container or object differs from when it was last seen."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import chain, compress, count
from math import gcd
from operator import is_not
from typing import Any

import numpy as np

from ..values import ATOMS, History, Thing, fields
from .functions import Line

CONTAINERS = (list, dict, set, deque, np.ndarray)
Edit = tuple[int, int, list[Any]]  # start, stop and items, to be applied as mirror[start:stop] = items
NO_EDIT: Edit = 0, 0, []


@dataclass(slots=True, eq=False)
class Followed:
    live: Any
    history: History
    inside: "Followed | None"  # the container in which it was first seen
    size: int = 0
    mirror: list[Any] = field(default_factory=list)  # its items as last seen
    frozen: list[Any] = field(default_factory=list)  # and as recorded
    places: dict[Any, int] = field(default_factory=dict)  # where the mirror has each key's value
    raw: bytes = b""  # an array's memory as last seen
    is_named: bool = False  # whether a variable has held it
    is_plain: bool = False  # whether, besides, it has a length to check
    has_parts: bool = False  # whether it has held a container or an object
    edits_left: int = 0
    last_written: int = 0  # the place of the part that changed last


def items_of(thing: Any) -> list[Any]:
    """A container's items. Keys and values come in turn, as do the names and values of an object's fields."""
    if isinstance(thing, list | tuple | set | deque | bytearray):
        return list(thing)
    if isinstance(thing, np.ndarray):
        return thing.ravel().tolist()
    return list(chain.from_iterable((thing if isinstance(thing, dict) else fields(thing)).items()))


def is_being_sorted(live: Any) -> bool:
    """While `items.sort(key=f)` calls f, the list looks empty, and claims less memory than an empty one."""
    return type(live) is list and not live and live.__sizeof__() < [].__sizeof__()


def edit_at_end(part: Followed, line: Line | None) -> Edit | None:
    """What `append(x)`, `pop()` or `memo[new_key] = x` has done."""
    live, end, growth = part.live, len(part.mirror), len(part.live) - part.size
    if not line or line.writes != 1:
        return None
    if line.at_end and type(live) is list and abs(growth) == 1:
        return (end, end, live[-1:]) if growth == 1 else (end - 1, end, [])
    may_add_by_reading = line.reads and type(live) is defaultdict  # and then the write is elsewhere
    if line.before_write and isinstance(live, dict) and growth == 1 and not may_add_by_reading:
        return end, end, list(next(reversed(live.items())))
    return None


def edit_at(part: Followed, index: tuple[Any, ...]) -> Edit | None:
    """What `row[col] = x` or `memo[i, j] = x` has done to a container that is too long to compare."""
    live, mirror = part.live, part.mirror
    if len(mirror) <= 40 or not index or part.history.kind is Thing or len(live) != part.size:
        return None
    key = index[0] if len(index) == 1 else index
    if type(live) is list and type(key) is int:
        place = key % len(live) if -len(live) <= key < len(live) else None
    elif isinstance(live, dict) and ATOMS.issuperset(map(type, key if type(key) is tuple else [key])):
        known = 2 * len(part.places)
        part.places.update(zip(mirror[known::2], count(known + 1, 2)))
        place = part.places.get(key)
    else:
        return None
    return NO_EDIT if place is None or live[key] is mirror[place] else (place, place + 1, [live[key]])


def edit_anywhere(part: Followed) -> Edit:
    """Compare all of it, and leave out what is as before at the front and at the back."""
    if part.raw and len(part.raw) == part.live.nbytes:
        return _edit_in_array(part)
    part.places.clear()
    old, new = part.mirror, items_of(part.live)
    shared = min(len(old), len(new))
    front = next(compress(count(), map(is_not, old, new)), shared)
    back = next(compress(range(shared - front), map(is_not, reversed(old), reversed(new))), shared - front)
    return front, len(old) - back, new[front : len(new) - back]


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
