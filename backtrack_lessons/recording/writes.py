"""The probes that see a call's variables change: what it stores to, or gives to a library."""

import ast
from collections import defaultdict
from functools import lru_cache
from operator import is_
from types import BuiltinMethodType, FrameType, MethodType, MethodWrapperType
from typing import Any

import numpy as np

from ..facts.history import History
from ..facts.run import Call, Change, Function, Indexing, Kind, Step, Variables, Waiting
from ..facts.values import ATOMS, as_spelled, fields
from .edits import ANYWHERE, AT_THE_END, CONTAINERS, Followed, built_in
from .probes import PROBES, Probes

WITHIN = object()  # a write that may go to a container inside this one
METHODS = BuiltinMethodType, MethodType, MethodWrapperType
VIEWS = np.ndarray, np.flatiter
READING_METHODS = {"get", "keys", "values", "items", "index", "count", "copy"}  # of the built-in containers
LIBRARY_READERS = {"choice", "bisect_left", "bisect_right"}  # often given a long list, which they leave alone
MOST_TOUCHES = 300  # for one call


@lru_cache(1024)
def _root(node: Any) -> str:
    """The variable through which a write is made, if there is one: the `self.board` of self.board[r][c]."""
    match node:
        case ast.Attribute(ast.Name(name), field, ast.Load()):
            return f"{name}.{field}"
        case ast.Attribute(part) | ast.Subscript(part) | ast.Call(ast.Attribute(part)):
            return _root(part)
    return getattr(node, "id", "")


def _name(change: Change, root: str, variables: Variables) -> None:
    """Give a change the variable through which it was made, or else one that holds it."""
    part, head = change.part, root.partition(".")[0]
    holders = (name for name, value in variables.items() if value in (part, part.inside or part))
    name = next((name for name in (root, head) if type(variables.get(name)) is History), None)
    name = name or next(holders, root)
    whole = variables[name] if type(variables.get(name)) is History else part
    change.name, change.whole = name, whole.inside or whole


class Writes(Probes):
    """A write is noted as it is about to be made, and `look` finds afterwards what it did.

    A quiet call has no steps of its own. What it does is a step of `visible`, its nearest other caller.
    """

    def __init__(self, recorder: Any, function: Function, frame: FrameType, caller: Any) -> None:
        self.recorder, self.guard, self.meet = recorder, recorder.guard, recorder.heap.meet
        self.heap, self.call, self.statement = recorder.heap, Call(function, {}), function.def_line
        self.frame, self.caller, self.visible = frame, caller, self
        self.variables: Variables = {}
        self.written: dict[Followed, tuple[Any, Any]] = {}  # by this statement, each with a key and a node
        self.waiting: Waiting = None
        self.has_looked = False
        self.touches: list[Any] | None = None
        self.library_calls: tuple[ast.Call, ...] = ()

    def step(self, kind: Kind, detail: Any = None) -> Step:
        line = self.statement.lineno
        return Step(kind, self.call, line, self.heap.time, self.variables, self.waiting, detail)

    def live_variables(self) -> dict[str, Any]:
        live, module = self.frame.f_locals.copy(), self.frame.f_globals
        live.pop(PROBES, None)
        for name in self.call.function.global_names:
            if name in module:
                live[name] = module[name]
        return live

    def look(self) -> None:
        """Read the variables afresh, and add a step for whatever the statement has changed so far."""
        visible, heap = self.visible, self.heap
        if not visible or not visible.frame:  # a generator can outlive the call that made it
            return
        roots = self._compare() if self.written or not self.call.function.source.body else {}
        before, now = visible.variables, heap.read(visible.live_variables())
        visible.has_looked = True
        if now != before or not all(map(is_, now.values(), before.values())):
            visible.variables = now  # else one copy serves for both
        if heap.changes:
            born_by = heap.time if visible is self else self.call.began  # what a quiet call makes is its own
            step = visible.step("change")
            step.changes = tuple([change for change in heap.changes if change.part.times[0] <= born_by])
            heap.changes.clear()
            for change in step.changes:
                _name(change, roots.get(change.time, ""), now)
            if step.changes:
                self.recorder.log.add(step)
        elif heap.unrecorded and heap.unrecorded + len(self.guard.events) >= self.guard.limits.events:
            self.guard.halt("steps")

    def _compare(self) -> dict[int, str]:
        """Find what the writes have done, and give the variable behind the change at each time."""
        heap, roots = self.heap, dict[int, str]()
        if not self.call.function.source.body:  # with no source, it may have written to anything
            self.written = {}
            for value in self.live_variables().values():
                self.write(None, value, WITHIN)
        for part, (key, node) in [*self.written.items()][::-1]:  # the innermost write is made first
            heap.update_within(part) if key is WITHIN else heap.update(part, key)
            roots[heap.time] = roots.get(heap.time) or _root(node)
        return roots

    def write(self, node: Any, container: Any = None, key: Any = ANYWHERE) -> Any:
        if type(container) in ATOMS:
            return container
        heap = self.heap
        is_a_view = type(container) in VIEWS and container.base is not None
        if id(container) not in heap.followed and self.visible is self:  # to know what was there before
            heap.read(self.live_variables())
            heap.record(container if _root(node) and not is_a_view else None)
        if part := heap.followed.get(id(container)) or (is_a_view and heap.whole_array(container)):
            is_again = part in self.written and (key is AT_THE_END or self.written[part][0] is not key)
            self.written[part] = (ANYWHERE if is_again and key is not WITHIN else key), node
            for name, item in fields(container).items() if type(node) is ast.Attribute else ():
                if as_spelled(name) == node.attr and built_in(type(item)):  # node.items += more
                    self.write(None, item)
        return container

    def calls(self, node: Any, function: Any) -> Any:
        if self.meet(function):
            return function
        owner = function.__self__ if type(function) in METHODS else None
        name = function.__name__ if type(function) in METHODS else ""
        if name in READING_METHODS or name in LIBRARY_READERS:
            return function
        if built_in(type(owner)) in CONTAINERS:
            is_at_the_end = name == "append" or (name == "pop" and not node.args)
            self.write(node, owner, AT_THE_END if is_at_the_end else ANYWHERE)
        elif type(owner) is not str and node not in self.library_calls:
            self.library_calls += (node,)
        return function

    def given(self, node: Any, value: Any = None) -> Any:
        if node in self.library_calls and type(value) not in ATOMS:
            self.write(None, self.calls(node, value) if callable(value) else value, WITHIN)
        return value

    def __getitem__(self, at: Any) -> Any:
        node, container, key = at
        if self.touches is not None:
            self._touch(node, container, key, self.touches)
        if type(container) is defaultdict:  # which adds a key that it lacks
            self.write(node, container, key)
        item = container[key]
        return item if type(node.ctx) is ast.Load else self.write(node, item)  # grid[row] += more

    def __setitem__(self, at: Any, value: Any) -> None:
        node, container, key = at
        if self.touches is not None:
            self._touch(node, container, key, self.touches)
        self.write(node, container, key)[key] = value

    def __delitem__(self, at: Any) -> None:
        del self.write(at[0], at[1])[at[2]]

    def _touch(self, node: Any, container: Any, key: Any, touches: list[Any]) -> None:
        is_named = _root(node) and type(node.value) is not ast.Subscript
        touches.append(Indexing(node, self.heap.record(container) if is_named else None, key))
        self.touches = touches if len(touches) < MOST_TOUCHES else None
