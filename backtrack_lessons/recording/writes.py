"""The containers that one call may be changing: those that it stores to, or gives to a library.

A write is noted as it is about to be made. What it did is found afterwards, by comparing.
"""

import ast
from functools import lru_cache
from itertools import chain
from types import BuiltinMethodType, MethodType, MethodWrapperType
from typing import Any

import numpy as np

from ..facts.history import History
from ..facts.run import Change, Variables
from ..facts.values import as_spelled, fields
from .contents import CONTAINERS, built_in
from .edits import ANYWHERE, AT_THE_END, WITHIN, Followed
from .heap import Heap

METHODS = BuiltinMethodType, MethodType, MethodWrapperType
VIEWS = np.ndarray, np.flatiter
# These change nothing: methods of the built-in containers, then library functions that often get a long list.
READERS = {
    "get",
    "keys",
    "values",
    "items",
    "index",
    "count",
    "copy",
    "choice",
    "bisect_left",
    "bisect_right",
}


class Writes:
    """The writes that a call's present statement has made, or is about to make."""

    __slots__ = ("heap", "library_calls", "noted")

    def __init__(self, heap: Heap) -> None:
        self.heap = heap
        self.noted: dict[Followed, tuple[object, ast.expr | None]] = {}  # The key, and the code that wrote.
        self.library_calls: tuple[ast.Call, ...] = ()  # Those that may change their arguments.

    def first_sight(self, node: ast.expr | None, container: object) -> None:
        """Begin to follow a container, unless no variable leads to it, as in `[1, 2].append(3)`."""
        if variable_behind(node) and not _is_a_view(container):
            self.heap.record(container)

    def note(self, node: ast.expr | None, container: object, key: object) -> None:
        """Note a write to one key of a container, or else ANYWHERE, AT_THE_END or WITHIN it."""
        part = self.heap.followed.get(id(container))
        if not part and _is_a_view(container):
            part = self.heap.whole_array(container)
        if not part:
            return
        if part in self.noted and key is not WITHIN:
            earlier_key, _ = self.noted[part]
            if key is AT_THE_END or key is not earlier_key:
                key = ANYWHERE  # It is written in two places, as by `items[0], items[1] = 1, 2`.
        self.noted[part] = key, node
        if type(node) is ast.Attribute:
            self._note_field(container, node.attr)

    def _note_field(self, thing: object, field: str) -> None:
        """`node.items += more` changes the list that is in the field, as well as storing to the field."""
        for name, item in fields(thing).items():
            if as_spelled(name) == field and built_in(type(item)):
                self.note(None, item, ANYWHERE)

    def note_library_call(self, node: ast.Call) -> None:
        """Note a call such as `heappush(items, 3)`, which may write to any of its arguments."""
        if node not in self.library_calls:
            self.library_calls += (node,)

    def compare(self) -> dict[int, str]:
        """Have the heap find what the writes did. Gives the variable behind the change at each time."""
        heap = self.heap
        written_through: dict[int, str] = {}
        for part, (key, node) in reversed([*self.noted.items()]):  # The innermost write is made first.
            if key is WITHIN:
                heap.update_within(part)
            else:
                heap.update(part, key)
            written_through[heap.time] = written_through.get(heap.time) or variable_behind(node)
        return written_through


def only_reads(function: Any) -> bool:
    """Whether this library function is known to change nothing, as `memo.get` and `", ".join` are."""
    return type(function) in METHODS and (function.__name__ in READERS or type(function.__self__) is str)


def is_a_containers_method(function: Any) -> bool:
    """Whether it is the likes of `items.sort`, which writes to its own container and nothing else."""
    return type(function) in METHODS and built_in(type(function.__self__)) in CONTAINERS


def where_it_writes(method: str, call: ast.Call) -> object:
    """AT_THE_END for `items.append(3)` and `items.pop()`, and ANYWHERE for any other method."""
    return AT_THE_END if method == "append" or (method == "pop" and not call.args) else ANYWHERE


def _is_a_view(container: object) -> bool:
    """Whether it shares the memory of a NumPy array, as `grid[0]` does."""
    return type(container) in VIEWS and getattr(container, "base", None) is not None


@lru_cache(1024)
def variable_behind(node: ast.expr | None) -> str:
    """The `grid` of `grid[row][col]`, or the `self.board` of `self.board[row]`. Empty if there is none."""
    match node:
        case ast.Attribute(ast.Name(name), field, ast.Load()):
            return f"{name}.{field}"
        case ast.Attribute(part) | ast.Subscript(part) | ast.Call(ast.Attribute(part)):
            return variable_behind(part)
    return getattr(node, "id", "")


def name_change(change: Change, written_through: str, variables: Variables) -> None:
    """Give a change the variable through which it was made, or else one that holds what changed."""
    part = change.part
    owner = written_through.partition(".")[0]  # The `self` of `self.board`.
    holders = (name for name, value in variables.items() if value in (part, part.outermost))
    for name in chain([written_through, owner], holders):
        whole = variables.get(name)
        if type(whole) is History:
            change.name = name
            change.whole = whole.outermost
            return
    change.name = written_through
    change.whole = part.outermost
