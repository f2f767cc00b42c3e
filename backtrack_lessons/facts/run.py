"""The facts of a run: the functions that ran, their calls, and its steps.

The recorder makes all of these. The fields under "Filled in by reading" are set afterwards, by `reading`.

Values are held in their recorded form, and `value_at` gives one as it was at a time. Time is counted in
changes to containers.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import CO_GENERATOR, Arguments, getargs
from types import CodeType
from typing import Any, Literal, NamedTuple

from .history import History, ObjectCopy, text_at, value_at
from .source import Source
from .text import ITEMS_SHOWN, shorten, show_briefly

# The kinds of step. The comment says when there is one, and what its `detail` is.
Kind = Literal[
    "call",  # A call begins.
    "line",  # With `by_line`, a test or an assignment: its Decision, or the list of names.
    "change",  # Containers change. Or the watched variable is assigned to: the list of names.
    "print",  # A line is printed: its text.
    "yield",  # A generator pauses: a copy of the value.
    "return",  # A call returns.
    "raise",  # An error leaves a call: the name of its class.
    "stop",  # The run is cut short: "stalled" if it had long made no step.
    "test",  # Reading makes this of a helper's "return", if it turned a choice down.
    "solution",  # Reading makes this of a "change" that saves a solution: that solution.
]
# Why a run ended early. "enough" means that we ended it, with nothing amiss.
Cause = Literal["error", "depth", "steps", "time", "memory", "output", "interrupt", "enough"]
Variables = dict[str, object]  # Recorded values, by name.
Waiting = tuple[Variables, "Waiting"] | None  # A caller's variables, and those of its own callers.
# It is shown each call with its real variables. It may give a function, to be shown the real answer.
Listener = Callable[["Call", dict[str, Any]], Callable[[Any], object] | None]
NEVER = 10**18  # The last step, and the end, of a call that did not finish.


@dataclass(frozen=True)
class Declared:
    """What is wanted of a run, and what it means. With nothing declared, a trace holds only facts."""

    watch: str | None = None  # The variable to draw.
    usual_state: str | None = None  # The parameter to draw, unless the run changes something else.
    solutions_in: str | None = None  # The list that solutions are added to.
    search: Callable[..., Any] | None = None  # Makes the `Search` that counts it, or a puzzle's own kind.
    by_line: bool = False  # Whether each test and assignment is a step.
    until: Callable[[], object] | None = None  # Asked after each change. A true answer ends the run.
    listener: Listener | None = None
    advice: str = "Try a smaller input, and check that every loop ends."  # For a run that is too long.

    @cached_property
    def is_search(self) -> bool:
        """Whether tries, backtracks and solutions are to be counted."""
        return bool(self.search or self.solutions_in)


class Test(NamedTuple):
    """A place in the source where a call can go one way or another."""

    statement: ast.stmt | ast.IfExp  # An `if`, a loop, a `match` or a `try`.
    node: ast.AST  # Its test, the `for` that has run out, or the clause that was entered.
    steers: bool  # Whether it can decide how the call ends.
    is_a_fork: bool  # Whether it is an `if` round some of the inner calls, and not all.


class Sighting(NamedTuple):
    """The value that one part of a statement had, such as the `n` of `if n == 0`."""

    node: ast.AST
    value: object
    time: int


WAITING = object()  # The value in a Sighting of a call that has begun, and has not answered yet.
Seen = tuple[Any, ...]  # Sightings, joined end to end to save memory. Read it only with `sightings`.


def sightings(seen: Seen) -> list[Sighting]:
    """What a statement has worked out so far, in Python's order."""
    return list(map(Sighting, seen[::3], seen[1::3], seen[2::3]))


@dataclass(slots=True, eq=False)
class Decision:
    """A test that a call made, with its outcome and the values that it saw."""

    test: Test
    held: bool
    seen: Seen
    time: int

    # Filled in by reading
    is_outdated: bool = False  # Whether the call has since changed what the test read.


class Indexing(NamedTuple):
    """One use of `container[key]`. `container` is its recorded value, or None if no variable names it."""

    node: ast.Subscript
    container: object
    key: object


@dataclass(slots=True, eq=False)
class Choice:
    """One turn of the loop that makes the inner calls, or one visit to an `if` round one of them."""

    node: ast.AST
    value: object  # Of the loop's variable, if that is a number or a text.
    is_taken: bool = False  # Whether it led to an inner call.
    is_over: bool = False  # Whether the call went on to another choice, or ran out of them.


@dataclass(eq=False)
class Function:
    """One of the student's functions, and what the run showed of it."""

    code: CodeType
    name: str
    parameters: tuple[str, ...]
    source: Source
    own: set[str]  # Its parameters and local variables.
    assigned: set[str]  # The globals, closure variables and attributes that it assigns to.
    global_names: list[str]  # The globals that it names, apart from functions, classes and modules.
    is_quiet: bool = False  # Whether its calls make no steps. See `recording.quiet`.
    quiet_calls: int = 0
    recursive: bool = False  # Whether it was called while a call of it was on the stack.
    called_within: "set[Function]" = field(default_factory=set)  # Those on the stack as it was called.
    first_calls: "list[Call]" = field(default_factory=list)  # A sample, which is enough to choose a picture.
    inner_calls_asked: int = 0  # See `has_unseen_calls`.
    inner_calls_begun: int = 0
    indexings: "dict[Call, list[Indexing]]" = field(default_factory=dict)  # By each of those calls.

    # Filled in by reading
    constant: Sequence[str] = ()  # The parameters that are the same in every call of the run.
    by_name: Sequence[str] = ()  # Those of them that are too bulky to spell out at every call.

    @property
    def first_line(self) -> int:
        """The line of its `def`, or of its first decorator, in its cell or file."""
        return self.source.first_line or self.code.co_firstlineno

    @property
    def has_unseen_calls(self) -> bool:
        """Whether it made an inner call for which nothing ran, as when `functools.cache` has the answer."""
        is_a_generator = self.code.co_flags & CO_GENERATOR  # Such a call does not run until it is used.
        return self.inner_calls_asked > self.inner_calls_begun and not is_a_generator

    @cached_property
    def starred(self) -> Arguments:
        """Its `varargs` is the name of the `*args`, and its `varkw` that of the `**options`, or None."""
        return getargs(self.code)

    @cached_property
    def def_line(self) -> ast.stmt:
        """Stands for the statement that a call is on, before it has begun any."""
        return ast.Pass(lineno=self.first_line, end_lineno=self.first_line)

    @cached_property
    def names_itself(self) -> bool:
        """Whether its own name is in its body, so that it may be recursive on another input."""
        return self.name in self.code.co_names + self.code.co_freevars


@dataclass(slots=True, eq=False, repr=False)
class Call:
    """One call of a function. Its `repr` is as a student would write it: `fib(3)`."""

    function: Function
    given: Variables  # All that it could name as it began.
    parent: "Call | None" = None
    depth: int = 0  # The first call has 0.
    began: int = 0  # The time.
    called_from: int = 0  # The line in its caller.
    caller_saw: int = 0  # How much of its caller's `saw` came before it. See `caller_had_seen`.
    choice: Choice | None = None  # The choice that its caller was making, if it is a helper.
    because: Decision | None = None  # The test that led its caller straight to it.
    ended: int = NEVER  # The time.
    answer: object = None  # What it returned, in its recorded form. `result` is the plain value.
    ended_on: int = 0  # The line.
    returned: ast.Return | None = None  # The statement, or None if it ran off its end.
    saw: Seen = ()  # What that `return` worked out.
    decision: Decision | None = None  # The test that ended it, if one did.
    has_looped: bool = False  # Whether its last test was a loop's, or its last choice a comprehension's.

    # Filled in by reading
    first: int = -1  # The index of its first step.
    last: int = NEVER  # The index of its last step.
    children: "list[Call] | tuple[()]" = ()  # The calls that it made.
    is_test: bool = False  # Whether it is a helper, such as safe(), that turned a choice down.
    is_helper: bool = False  # Whether it is not recursive, and works for a function that is.
    refused: bool = False  # Whether it is a choice that was turned down at once.

    def __repr__(self) -> str:
        function = self.function
        names = [name for name in function.parameters if name != "self"]
        args = [name if name in function.by_name else self.shown(name) for name in names]
        return f"{self.name}({shorten(', '.join(filter(None, args)), 70)})"

    @property
    def name(self) -> str:
        """Its function's name. A method is named with its object, if the run calls it on more than one."""
        function = self.function
        if "self" in function.parameters and "self" not in function.constant:
            return f"{self.shown('self')}.{function.name}"
        return function.name

    def shown(self, parameter: str) -> str:
        """Short text for one argument, as it was when the call began.

        That of `*numbers` is "1, 2" and that of `**options` is "base=10". Either may be empty.
        """
        value, starred = self.given.get(parameter), self.function.starred
        if parameter == starred.varkw:
            options = value_at(value, self.began, ITEMS_SHOWN)
            return shorten(", ".join(f"{name}={show_briefly(options[name])}" for name in options), 40)
        text = text_at(value, self.began, 40)
        if parameter == starred.varargs:
            return text[1:-1].removesuffix(",")
        keyword_only = starred.args[self.function.code.co_argcount :]
        return f"{parameter}={text}" if parameter in keyword_only else text

    @property
    def args(self) -> tuple[Any, ...]:
        """A fresh copy of its arguments, as they were when it began."""
        return tuple(value_at(self.given.get(name), self.began) for name in self.function.parameters)

    @property
    def result(self) -> Any:
        """A fresh copy of what it returned."""
        return value_at(self.answer, self.ended)

    @property
    def inner(self) -> "list[Call]":
        """The calls that it made of its own function."""
        return [child for child in self.children if child.function is self.function]

    def caller_had_seen(self) -> list[Sighting]:
        """What its caller's `return` line had worked out as it made this call."""
        return sightings(self.parent.saw[: self.caller_saw]) if self.parent else []

    def stack(self) -> "Iterator[Call]":
        """This call, then each call that is waiting for it."""
        call: Call | None = self
        while call:
            yield call
            call = call.parent


@dataclass(slots=True)
class Change:
    """One change to one container or object."""

    name: str  # The variable through which it was made.
    whole: History  # Such as a grid.
    part: History  # What changed, such as the grid's row. It may be the whole again.
    time: int
    gone: list[object]  # The recorded items that went.
    new: list[object]  # And those that came.


@dataclass(slots=True, eq=False, repr=False)
class Step:
    """One thing that a call did, with everything as it was just afterwards."""

    kind: Kind
    call: Call
    line: int  # In its cell or file.
    time: int
    variables: Variables  # Those of the running call.
    waiting: Waiting  # Those of its callers. See `frames`.
    detail: Any = None  # See `Kind`.
    changes: Sequence[Change] = ()

    # Filled in by reading
    watched: object = None  # The state that is drawn, in its recorded form.
    edits: bool = False  # Whether the function changed that state in this step.
    undoes: bool = False  # Whether it gives a container back a value that it had earlier in the call.

    @property
    def state(self) -> Any:
        """A fresh copy of the watched value after this step."""
        return value_at(self.watched, self.time)

    def value(self, name: str) -> Any:
        """A fresh copy of one of the running call's variables after this step, or None if it has none."""
        return value_at(self.variables.get(name), self.time)

    def now(self, copy: ObjectCopy) -> ObjectCopy:
        """An object that was found at any step, as it is after this one. Nothing need lead to it."""
        later: ObjectCopy = value_at(copy._history, self.time)
        return later

    @property
    def callers_variables(self) -> Variables:
        """The variables of the call that waits for the running one, or none if no call does."""
        return self.waiting[0] if self.waiting else {}

    def frames(self) -> Iterator[tuple[Call, Variables]]:
        """Each call on the stack with its variables, newest first."""
        link: Waiting = self.variables, self.waiting
        for call in self.call.stack():
            if not link:  # A generator can outlive the call that started it.
                return
            variables, link = link
            yield call, variables


class OpenLoop(NamedTuple):
    """A loop that was under way when the run passed a limit."""

    function: Function
    statement: ast.stmt
    turns: int


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What the recorder saw. Index it like a list of steps."""

    steps: list[Step]
    calls: list[Call]  # In the order in which they began.
    functions: list[Function]  # In the order of their first calls.
    returned: Any  # The result. `Call.returned`, though, is a statement.
    cause: Cause | None  # Why it ended early, if it did.
    error: BaseException | None
    loops: list[OpenLoop]  # Innermost call first.

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)
