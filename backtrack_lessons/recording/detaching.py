"""Saves a run's result from being spoiled when the arguments are put back.

If `solve(board)` fills the board in and returns it, putting `board` back would empty the result too.
So the result gets a copy of that board. Its other parts stay the objects themselves.
"""

import copy
import gc
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ..facts.values import fields
from .contents import CONTAINERS, Held, contents_of, gather, refill

DICT_VIEWS: tuple[type, ...] = type({}.keys()), type({}.values()), type({}.items())


def detached(result: object, changed: list[int]) -> object:
    """The result, with a copy in place of each part that leads to something whose id is in `changed`."""
    reached: dict[int, Held] = {}
    gather([result], _depends_on, reached)
    stale = _leading_to(changed, reached)
    # This is deepcopy's memo: it uses what it finds here, in place of making a copy of its own.
    copies = {key: held.thing for key, held in reached.items() if key not in stale}
    refillable = [thing for thing in stale.values() if _can_be_refilled(thing)]
    for thing in refillable:
        copies[id(thing)] = _twin(thing)
    for thing in stale.values():
        if isinstance(thing, DICT_VIEWS):
            dictionary = gc.get_referents(thing)[0]
            method = type(thing).__name__.rpartition("_")[2]  # A `dict_keys` comes from `keys()`.
            copies[id(thing)] = getattr(copies[id(dictionary)], method)()
    for thing in refillable:
        refill(copies[id(thing)], copy.deepcopy(reached[id(thing)].contents, copies))
    return copy.deepcopy(result, copies)


def _depends_on(thing: object) -> list[object]:
    """Its contents, or what it reads from, if it is the likes of `memo.values()` or `reversed(items)`."""
    is_lazy = isinstance(thing, (*DICT_VIEWS, Iterator)) and type(thing).__module__ == "builtins"
    return gc.get_referents(thing) if is_lazy or isinstance(thing, frozenset) else contents_of(thing)


def _leading_to(changed: list[int], reached: dict[int, Held]) -> dict[int, object]:
    """The things that have changed, and all that hold them. Any array counts, as it may be a view of one."""
    holders = defaultdict(list)
    for key, held in reached.items():
        for part in held.contents:
            holders[id(part)].append(key)
    unseen = changed + [key for key, held in reached.items() if isinstance(held.thing, np.ndarray)]
    stale: dict[int, object] = {}
    while unseen:
        key = unseen.pop()
        if key in reached and key not in stale:
            stale[key] = reached[key].thing
            unseen += holders[key]
    return stale


def _can_be_refilled(thing: object) -> bool:
    return isinstance(thing, (*CONTAINERS, bytearray)) or bool(fields(thing))


def _twin(thing: object) -> object:
    """A shallow copy that is still == the original, as a node that a search marked and returned must be."""
    twin = copy.copy(thing)
    kind = type(thing)
    if kind.__eq__ is object.__eq__:
        members = {
            "__eq__": lambda _, other: other is thing or other is twin,
            "__hash__": lambda _: hash(thing),
            "__module__": kind.__module__,
            "__slots__": (),
        }
        object.__setattr__(twin, "__class__", type(kind.__name__, (kind,), members))
    return twin
