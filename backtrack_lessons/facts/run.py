"""The facts of a run: the functions that ran, their calls, and its steps."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Any, Literal, NamedTuple

from .history import History, ObjectCopy, text_at, value_at
from .source import Source
from .text import shorten

Kind = Literal["call", "line", "test", "change", "solution", "print", "yield", "return", "raise", "stop"]
Cause = Literal["error", "depth", "steps", "time", "memory", "output", "interrupt", "enough"]
Variables = dict[str, object]  # recorded values: `value_at` gives one as it was at a time
Seen = tuple[Any, ...]  # for each part of a statement that was worked out: its node, value and time, in turn
Waiting = tuple[Variables, "Waiting"] | None  # a caller's variables, and those of its own caller
WAITING = object()  # stands among those values for a call that has begun
NEVER = 10**18  # the last step of a call that did not finish


@dataclass(frozen=True)
class Declared:
    """What is wanted of a run, and what it means. With nothing declared, a trace holds only facts."""

    watch: str | None = None  # the variable to draw
    usual_state: str | None = None  # the parameter to draw, unless the run changes something else
    solutions_in: str | None = None
    search: Any = None  # Search, or a puzzle's own kind of it
    by_line: bool = False  # whether each test and assignment is a step
    until: Any = None  # until() ends the run after a change, with nothing amiss
    listener: Any = None  # listener(call, real variables) may give a function, to be shown the real answer
    advice: str = "Try a smaller input, and check that every loop ends."  # for a run that is too long

    @cached_property
    def is_search(self) -> bool:
        return bool(self.search or self.solutions_in)


class Test(NamedTuple):
    statement: ast.stmt | ast.IfExp  # an `if`, a loop, a `match` or a `try`
    node: ast.AST  # its test, the `for` that has run out, or the clause that was entered
    steers: bool
    is_a_fork: bool  # whether it is an `if` round some of the inner calls, and not all


class Sighting(NamedTuple):
    """The value that one part of a statement had, such as the `n` of `if n == 0`."""

    node: ast.AST
    value: object
    time: int


def sightings(seen: Seen) -> list[Sighting]:
    """What a statement has worked out so far, in Python's order."""
    return list(map(Sighting, seen[::3], seen[1::3], seen[2::3]))


@dataclass(slots=True, eq=False)
class Decision:
    """A test that a call made, with its outcome and the values that it saw."""

    test: Test
    held: bool
    seen: Seen


class Indexing(NamedTuple):
    """One use of `container[key]`. `container` is its recorded value, or None if no variable names it."""

    node: ast.Subscript
    container: object
    key: object


@dataclass(slots=True, eq=False)
class Choice:
    """One turn of the loop that makes the inner calls."""

    node: ast.AST
    value: object  # of its variable
    is_taken: bool = False
    is_over: bool = False


@dataclass(eq=False)
class Function:
    code: CodeType
    name: str
    parameters: tuple[str, ...]
    source: Source
    own: set[str]  # its parameters and local variables
    assigned: set[str]  # the globals, closure variables and attributes that it assigns to
    global_names: list[str]
    is_quiet: bool = False  # a nameless lambda or a special method, until it is seen to call itself
    quiet_calls: int = 0
    recursive: bool = False
    called_within: "set[Function]" = field(default_factory=set)  # those on the stack as it was called
    first_calls: "list[Call]" = field(default_factory=list)  # a sample, which is enough to choose a picture
    indexings: "dict[Call, list[Indexing]]" = field(default_factory=dict)  # by each of those calls
    constant: Sequence[str] = ()  # the parameters that are the same in every call of the run
    by_name: Sequence[str] = ()  # those of them that are too bulky to spell out at every call

    @property
    def first_line(self) -> int:
        return self.code.co_firstlineno

    @cached_property
    def def_line(self) -> ast.stmt:
        return ast.Pass(lineno=self.first_line, end_lineno=self.first_line)

    @cached_property
    def names_itself(self) -> bool:
        return self.name in self.code.co_names + self.code.co_freevars


@dataclass(slots=True, eq=False, repr=False)
class Call:
    function: Function
    given: Variables  # all that it could name as it began
    parent: "Call | None" = None
    depth: int = 0
    began: int = 0  # time is counted in changes to containers
    called_from: int = 0  # the line in its caller
    caller_saw: int = 0  # how much of its caller's `saw` came before it
    choice: Choice | None = None  # its caller's, if it is a helper
    because: Decision | None = None  # the test that led its caller straight to it
    ended: int = NEVER
    answer: object = None
    ended_on: int = 0  # the line
    returned: ast.Return | None = None  # None if it ran off its end
    saw: Seen = ()  # in that `return`
    decision: Decision | None = None  # the test that ended it, if one did. Counts and hints read it too
    has_looped: bool = False  # whether its last test was a loop's, or its last choice a comprehension's
    first: int = -1
    last: int = NEVER
    children: "list[Call] | tuple[()]" = ()
    is_test: bool = False  # a helper such as safe(), which turned a choice down
    is_helper: bool = False  # a call that a recursive function makes to one that is not
    refused: bool = False  # a choice that was turned down at once

    def __repr__(self) -> str:
        function = self.function
        names = [name for name in function.parameters if name != "self"]
        args = [name if name in function.by_name else self.shown(name) for name in names]
        return f"{self.name}({shorten(', '.join(args), 70)})"

    @property
    def name(self) -> str:
        """A method is named with its object, if the run calls it on more than one."""
        function = self.function
        if "self" in function.parameters and "self" not in function.constant:
            return f"{self.shown('self')}.{function.name}"
        return function.name

    def shown(self, parameter: str) -> str:
        return text_at(self.given.get(parameter), self.began, 40)

    @property
    def args(self) -> tuple[Any, ...]:
        return tuple(value_at(self.given.get(name), self.began) for name in self.function.parameters)

    @property
    def result(self) -> Any:
        return value_at(self.answer, self.ended)

    @property
    def inner(self) -> "list[Call]":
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
    name: str  # the variable through which it was made
    whole: History  # such as a grid
    part: History  # such as its row, or the whole again
    time: int
    gone: list[object]
    new: list[object]


@dataclass(slots=True, eq=False, repr=False)
class Step:
    kind: Kind
    call: Call
    line: int
    time: int
    variables: Variables
    waiting: Waiting
    detail: Any = None  # what was printed, yielded, raised or saved; a Decision; or a list of names
    changes: Sequence[Change] = ()
    watched: object = None
    edits: bool = False  # whether the function changed the state in this step
    undoes: bool = False  # whether it gives a container back a value that it had earlier in the call

    @property
    def state(self) -> Any:
        """A fresh copy of the watched value after this step."""
        return value_at(self.watched, self.time)

    def value(self, name: str) -> Any:
        """A fresh copy of one of the running call's variables after this step, or None if it has none."""
        return value_at(self.variables.get(name), self.time)

    def now(self, copy: ObjectCopy) -> ObjectCopy:
        """An object that was found at any step, as it is after this one. Nothing need lead to it."""
        return value_at(copy._history, self.time)

    @property
    def callers_variables(self) -> Variables:
        """The variables of the call that waits for the running one, or none if no call does."""
        return self.waiting[0] if self.waiting else {}

    def frames(self) -> Iterator[tuple[Call, Variables]]:
        """Each call on the stack with its variables, newest first."""
        link: Waiting = self.variables, self.waiting
        for call in self.call.stack():
            if not link:  # a generator can outlive the call that started it
                return
            variables, link = link
            yield call, variables


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What the recorder saw. Index it like a list of steps."""

    steps: list[Step]
    calls: list[Call]
    functions: list[Function]
    returned: Any  # the result, whereas `Call.returned` is a statement
    cause: Cause | None  # why it ended early
    error: BaseException | None
    loops: list[tuple[Function, ast.stmt, int]]  # those that were under way at a limit, with their turns

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)
