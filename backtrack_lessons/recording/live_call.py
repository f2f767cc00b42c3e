"""One call that is under way. Its methods are the probes, and they turn what they see into steps.

What each probe means is told in `probes`. The comments here say only what is done about it.
"""

# ruff: noqa: D102

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from operator import is_
from time import perf_counter
from types import FrameType, TracebackType
from typing import Any, Self

from ..facts.history import value_at
from ..facts.run import (
    WAITING,
    Call,
    Choice,
    Decision,
    Declared,
    Function,
    Indexing,
    Kind,
    OpenLoop,
    Seen,
    Sighting,
    Step,
    Test,
    Variables,
    Waiting,
)
from ..facts.source import holds_line
from ..facts.values import ATOMS, SMALL
from .edits import ANYWHERE, WITHIN
from .guard import Guard
from .heap import Heap
from .log import Log
from .probes import PROBES, Probes, Subscripting, Value
from .steering import Steering
from .writes import Writes, is_a_containers_method, name_change, only_reads, variable_behind, where_it_writes

FIRST_CALLS = 200  # It is seen what this many calls of each function index.
MOST_INDEXINGS = 300  # For each of those calls.
NO_FUNCTIONS = frozenset[Function]()


@dataclass(frozen=True, slots=True)
class Recording:
    """What all the calls of one run share."""

    declared: Declared
    guard: Guard
    heap: Heap
    log: Log
    live_calls: "dict[FrameType | None, LiveCall]"  # By their frames.


class LiveCall(Probes):
    """Fills in one `Call`, and adds its steps to the log.

    Its `steering` knows which statement it is on, and why. Its `writes` are what that statement may have
    changed. `look` turns those into a step, and `add_step` makes a step of any other kind.
    """

    __slots__ = (
        "call",
        "caller",
        "depth",
        "extra_frames",
        "frame",
        "has_looked",
        "has_steps",
        "heap",
        "indexings",
        "on_return",
        "on_stack",
        "real_answer",
        "recording",
        "seen",
        "shown_in",
        "steering",
        "variables",
        "waiting",
        "writes",
    )

    def __init__(
        self, recording: Recording, function: Function, frame: FrameType, caller: "LiveCall | None"
    ) -> None:
        self.recording = recording
        self.guard = recording.guard
        self.heap = recording.heap
        self.meet = recording.heap.meet
        self.frame = frame
        self.call = Call(function, {})
        self.steering = Steering(function.def_line)
        self.writes = Writes(recording.heap)

        self.caller = caller
        self.depth = 0
        self.on_stack = NO_FUNCTIONS  # Those of its callers, and its own once it has begun.
        self.extra_frames = 0  # How far Python's recursion limit is raised for it.
        if caller:
            self.depth = caller.visible.call.depth + 1
            self.on_stack = caller.on_stack
            self.extra_frames = caller.extra_frames
        self.has_steps = False  # True from `begin` until it ends. A quiet call has none.
        self.shown_in: LiveCall | None = None  # For a quiet call, the caller whose steps show what it does.

        self.variables: Variables = {}  # As they were last recorded.
        self.waiting: Waiting = None  # Its callers' variables.
        self.has_looked = False
        self.seen: Seen = ()  # What the present statement has worked out so far.
        self.indexings: list[Indexing] | None = None  # None when no more are wanted.
        self.real_answer: object = None
        self.on_return: Callable[[object], object] | None = None  # From the declared listener.

    @property
    def visible(self) -> "LiveCall":
        """The call whose steps show what this one does: itself, unless it is quiet."""
        return self.shown_in or self

    # Making steps

    def step(self, kind: Kind, detail: object = None) -> Step:
        """A step of this call, here and now. It is not in the log yet."""
        line = self.steering.statement.lineno
        return Step(kind, self.call, line, self.heap.time, self.variables, self.waiting, detail)

    def add_step(self, kind: Kind, detail: object = None) -> None:
        """Add a step to the log, after a step for any change that came before it."""
        if self.has_steps:
            self.look()
            self.recording.log.add(self.step(kind, detail))

    def print(self, text: str) -> None:
        """Add a step for each line that the call has printed."""
        self.look()
        self.recording.log.print(self.visible.step("print"), text)

    def live_variables(self) -> dict[str, object]:
        """The real values of its own variables, and of the globals that it names."""
        values = self.frame.f_locals.copy()
        values.pop(PROBES, None)
        module = self.frame.f_globals
        for name in self.call.function.global_names:
            if name in module:
                values[name] = module[name]
        return values

    def look(self) -> None:
        """Read the variables afresh, and add a step for whatever the statement has changed so far."""
        visible = self.visible
        heap = self.heap
        if not visible.has_steps:  # A generator can outlive the call that made it.
            return
        if not self.call.function.source.body:
            self._suspect_everything()
        written_through = self.writes.compare() if self.writes.noted else {}
        before = visible.variables
        now = heap.read(visible.live_variables())
        visible.has_looked = True
        # To save memory, steps share their variables until one changes. To `!=`, 2 and 2.0 are the same.
        if now != before or not all(map(is_, now.values(), before.values())):
            visible.variables = now
        if heap.changes:
            self._add_changes(written_through)
        elif heap.unrecorded and heap.unrecorded + len(self.guard.events) >= self.guard.limits.events:
            self.guard.halt("steps")

    def _suspect_everything(self) -> None:
        """With no source there are no probes for writes, so the call may have changed all that it names."""
        self.writes.noted.clear()
        for value in self.live_variables().values():
            self.write(None, value, WITHIN)

    def _add_changes(self, written_through: dict[int, str]) -> None:
        """Make one step of the heap's new changes. A quiet call's own new containers are left out."""
        step = self.visible.step("change")
        born_by = self.heap.time if self.has_steps else self.call.began
        step.changes = tuple([change for change in self.heap.changes if change.part.born <= born_by])
        self.heap.changes.clear()
        for change in step.changes:
            name_change(change, written_through.get(change.time, ""), step.variables)
        if step.changes:
            self.recording.log.add(step)

    # Beginning and ending

    def begin(self) -> None:
        """Add the call's first step."""
        call = self.call
        function = call.function
        log = self.recording.log
        if self.caller:
            self._join(self.caller.visible)
        if function in self.on_stack:
            function.recursive = True
        else:
            self.on_stack |= {function}
        if len(function.first_calls) < FIRST_CALLS:
            function.first_calls.append(call)
            self.indexings = function.indexings[call] = []
        self.has_steps = True
        self.shown_in = None
        self.variables = call.given = self.heap.read(self.live_variables())
        call.began = self.heap.time
        listener = self.recording.declared.listener
        if listener:
            self.on_return = listener(call, self.live_variables())
        log.add(self.step("call"))
        if log.printed_outside:
            log.print(self.step("print"), log.printed_outside)
            log.printed_outside = ""

    def _join(self, caller: "LiveCall") -> None:
        """Note who made this call, from where, and why."""
        caller.look()
        call = self.call
        steering = caller.steering
        call.parent = caller.call
        call.depth = caller.call.depth + 1
        call.called_from = caller.frame.f_lineno
        call.because = steering.because
        if call.function.name in caller.call.function.source.inner_names:
            caller.call.function.inner_calls_begun += 1
        if call.function is not caller.call.function:
            call.choice = steering.choice
        if type(steering.statement) is ast.Return:
            # In `return n * fact(n - 1)`, the caller waits with "3 * ▢". No test is why it ends.
            caller.call.returned = steering.statement
            caller.call.saw = caller.seen
            call.caller_saw = len(caller.seen)
            steering.test = None
        self.waiting = caller.variables, caller.waiting
        self.on_stack = caller.on_stack
        call.function.called_within |= caller.on_stack

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        guard = self.guard
        if isinstance(error, RecursionError) and not guard.cause:
            # The run cannot go on even if the error is caught, as it may have cut a probe off halfway.
            guard.error = error
            guard.halt("depth")
        if guard.is_running and not guard.cause and self._may_have_news():
            self.look()
        if guard.is_running and self.has_steps and not isinstance(error, GeneratorExit):
            if error is None and not guard.cause:
                self._return()
            else:
                self._fail(error, traceback)
        self.recording.live_calls.pop(self.frame, None)
        # The frame holds this object, and no garbage is collected during a run. So let go of it.
        del self.frame
        self.caller = self.shown_in = None
        self.has_steps = False

    def _may_have_news(self) -> bool:
        """Whether a last look at the variables is worth its time."""
        if self.writes.noted:
            return True
        function = self.call.function
        is_a_helper = self.recording.declared.is_search and self.caller and not function.names_itself
        has_assigned = self.steering.statement.lineno >= function.source.first_assignment
        return self.has_steps and (self.has_looked or (has_assigned and not is_a_helper))

    def _return(self) -> None:
        self.call.ended = self.heap.time
        self.steering.explain_ending(self.call)
        if self.call.function.recursive and self.caller:
            self.caller.steering.test = None  # The caller's test came before this inner call.
        if self.on_return:
            self.on_return(self.real_answer)
        self.recording.log.add(self.step("return"))

    def _fail(self, error: BaseException | None, traceback: TracebackType | None) -> None:
        """The call ends with an error, or because the run is halted."""
        log = self.recording.log
        stop = self.step("stop")
        if self.guard.cause:
            log.may_end(stop, None)
            for loop, turns in self.steering.turns.items():
                if holds_line(loop, stop.line):
                    log.loops.append(OpenLoop(self.call.function, loop, turns))
        else:
            assert traceback
            stop.line = traceback.tb_lineno
            log.may_end(stop, error)
            log.add(self.step("raise", type(error).__name__))

    def answer(self, statement: ast.Return | None, value: Value) -> Value:
        if self.has_steps:
            self.real_answer = value
            self.call.answer = value if type(value) is bool else self.heap.record(value)
            self.call.returned = statement
            self.call.saw = self.seen
        return value

    def pause(self, node: ast.Yield | None, value: Value) -> Value:
        self.look()
        if self.has_steps:
            copy = value_at(self.heap.record(value), self.heap.time)
            self.recording.log.add(self.step("yield", copy))
        return value

    def resume(self, node: ast.Yield | None, value: Value) -> Value:
        # The caller has run on meanwhile, as in `for item in items(tree): total += item`.
        if self.caller and self.caller.visible.has_steps:
            caller = self.caller.visible
            caller.look()
            self.waiting = caller.variables, caller.waiting
        return value

    def pass_on(self, node: ast.YieldFrom, values: Iterable[object]) -> Iterable[object]:
        is_a_coroutine = hasattr(type(values), "cr_frame")
        return values if is_a_coroutine else _PassingOn(self, iter(values))

    # Statements and loops

    def line(self, statement: ast.stmt) -> None:
        if self.writes.noted:  # The statement before this one may have changed something.
            self.look()
            self.writes.noted.clear()
        if perf_counter() > self.guard.next_check:
            self.guard.check_limits()
        steering = self.steering
        steering.previous_statement = steering.statement
        steering.statement = statement
        self.seen = ()

    def unseen_line(self, statement: ast.stmt) -> None:
        self.look()
        self.tick(statement)
        self.steering.statement = statement

    def assigned(self, names: tuple[str, ...]) -> None:
        declared = self.recording.declared
        if declared.watch in names:
            self.add_step("change", list(names))
        elif declared.by_line:
            self.add_step("line", list(names))

    def loop(self, loop: ast.stmt) -> None:
        self.steering.turns[loop] = 0

    def turn(self, loop: ast.stmt) -> None:
        self.line(loop)
        self.steering.turns[loop] += 1

    def ran_out(self, loop: ast.For) -> None:
        self.line(loop)
        self.seen = Sighting(loop, self.steering.turns[loop], 0)  # After no turns, a caption says "is empty".
        self.steering.end_loop(loop)

    # Tests and choices

    def saw(self, node: ast.expr, value: Value) -> Value:
        # Each of these is a Sighting, without the time that it takes to make one.
        if type(value) in SMALL:
            self.seen += node, value, 0
        else:
            self.seen += node, self.heap.record(value), self.heap.time
        return value

    def test(self, test: Test, held: bool) -> bool:
        steering = self.steering
        steering.test = test
        steering.held = held
        steering.seen = self.seen
        steering.time = self.heap.time
        return held

    def tested(self, test: Test, held: bool) -> bool:
        self.add_step("line", Decision(test, held, self.seen, self.heap.time))
        return held

    def choose(self, node: ast.AST, value: object = None) -> None:
        self.steering.next_choice(Choice(node, value if type(value) in ATOMS else None))

    def chosen(self, node: ast.expr, is_kept: bool) -> bool:
        self.steering.take_choice()
        return is_kept

    # The calls that it makes

    def calls(self, node: ast.Call, function: Value) -> Value:
        if not self.meet(function) and not only_reads(function):
            self._call_library(node, function)
        return function

    def _call_library(self, node: ast.Call, function: Any) -> None:
        if is_a_containers_method(function):
            self.write(node, function.__self__, where_it_writes(function.__name__, node))
        else:
            self.writes.note_library_call(node)

    def recurses(self, node: ast.Call, function: Value) -> Value:
        if not self.meet(function):  # It is a library's, and only has the name of one of the student's.
            return self.calls(node, function)
        self.call.function.inner_calls_asked += 1
        self.steering.make_inner_call(node)
        return function

    def awaits(self, node: ast.Call, function: Value) -> Value:
        self.seen += node, WAITING, 0
        return function

    def given(self, node: ast.Call, value: Value) -> Value:
        if node in self.writes.library_calls:
            if callable(value):  # The library may call it, as in `map(found.append, items)`.
                self.calls(node, value)
            self.write(None, value, WITHIN)
        return value

    # Containers and objects

    def write(self, node: ast.expr | None, container: Value, key: object = ANYWHERE) -> Value:
        if type(container) not in ATOMS:
            if id(container) not in self.heap.followed and self.has_steps:
                # What the write changes can be told only if what was there before is known.
                self.heap.read(self.live_variables())
                self.writes.first_sight(node, container)
            self.writes.note(node, container, key)
        return container

    def __getitem__(self, subscripting: Subscripting) -> object:
        node, container, key = subscripting
        if self.indexings is not None:
            self._note_indexing(subscripting, self.indexings)
        if type(container) is defaultdict:  # Reading a key that it lacks adds that key.
            self.write(node, container, key)
        item = container[key]
        if type(node.ctx) is not ast.Load:  # `grid[row] += more` changes the row itself.
            self.write(node, item)
        return item

    def __setitem__(self, subscripting: Subscripting, value: object) -> None:
        node, container, key = subscripting
        if self.indexings is not None:
            self._note_indexing(subscripting, self.indexings)
        self.write(node, container, key)
        container[key] = value

    def __delitem__(self, subscripting: Subscripting) -> None:
        node, container, key = subscripting
        self.write(node, container)
        del container[key]

    def _note_indexing(self, subscripting: Subscripting, indexings: list[Indexing]) -> None:
        node, container, key = subscripting
        is_named = variable_behind(node) and type(node.value) is not ast.Subscript
        indexings.append(Indexing(node, self.heap.record(container) if is_named else None, key))
        if len(indexings) >= MOST_INDEXINGS:
            self.indexings = None


class _PassingOn:
    """Stands between `yield from` and its iterator, so that each value that goes by is a step."""

    def __init__(self, live: LiveCall, values: Iterator[object]) -> None:
        self._live = live
        self._values = values

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> object:
        self._live.resume(None, None)
        return self._live.pause(None, next(self._values))

    def __getattr__(self, name: str) -> object:
        """It has `send`, `throw` and `close` only if the iterator does. The first two give a value."""
        method = getattr(self._values, name)
        if name == "close":
            return method
        return lambda *args: self._live.pause(None, method(*args))
