"""Reads and replaces what a container or an object holds, as one flat list."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from inspect import getmodule
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..facts.ownership import by_class
from ..facts.values import ATOMS, fields

CONTAINERS = (list, OrderedDict, dict, set, deque, np.ndarray)


class Held(NamedTuple):
    """A container or an object, with what it held when it was looked at."""

    thing: object
    contents: list[object]


@by_class
def built_in(kind: type) -> Any:
    """The container that a class is built on, if any. Its methods run none of the student's code."""
    return next((base for base in (*CONTAINERS, tuple, bytearray) if issubclass(kind, base)), None)


def items_of(thing: Any) -> list[object]:
    """A container's items. Keys and values come in turn, as do the names and values of an object's fields."""
    base = built_in(type(thing))
    if base is np.ndarray:
        return list(thing.ravel().tolist())
    if base is None:
        return list(chain.from_iterable(fields(thing).items()))
    if issubclass(base, dict):
        return list(chain.from_iterable(base.items(thing)))
    return list(base.__iter__(thing))


def contents_of(thing: object) -> list[object]:
    """Like `items_of`, but a library's object holds nothing. A widget, say, leads to the whole kernel."""
    if not built_in(type(thing)) and "-packages" in str(getattr(getmodule(type(thing)), "__file__", "")):
        return []
    return items_of(thing)


def refill(thing: object, contents: list[Any]) -> None:
    """Make a container or an object hold what `items_of` once gave."""
    pairs = zip(contents[::2], contents[1::2])
    if isinstance(thing, np.ndarray):
        if thing.flags.writeable:
            thing.flat[:] = contents
    elif isinstance(thing, dict | set):
        thing.clear()
        thing.update(dict(pairs) if isinstance(thing, dict) else contents)
    elif isinstance(thing, list | deque | bytearray):
        thing.clear()
        thing.extend(contents)
    else:
        for name in fields(thing):
            object.__delattr__(thing, name)
        for name, value in pairs:
            object.__setattr__(thing, name, value)


def gather(
    things: Iterable[object], parts_of: Callable[[object], list[object]], found: dict[int, Held]
) -> None:
    """Add to `found`, by id, all that these things lead to. It uses no recursion, as a chain can be long."""
    unseen = list(things)
    while unseen:
        thing = unseen.pop()
        if id(thing) not in found:
            parts = parts_of(thing)
            found[id(thing)] = Held(thing, parts)
            unseen += [part for part in parts if type(part) not in ATOMS]
