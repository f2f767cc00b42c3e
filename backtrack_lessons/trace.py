"""What a recording holds: the functions that ran, their calls, and the steps of the run."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from .values import plain, plural, shorten, show

Kind = Literal["call", "test", "change", "solution", "print", "yield", "return", "raise", "stop"]
Cause = Literal["error", "depth", "steps", "time", "memory", "output"]
NEVER = 10**18  # the last step of a call that did not finish


@dataclass(slots=True, eq=False)
class Function:
    name: str
    parameters: tuple[str, ...]
    source: list[str]
    first_line: int
    recursive: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Call:
    function: Function
    args: tuple[Any, ...]
    parent: "Call | None"
    depth: int
    line: int  # the latest line that it ran
    called_from: int
    result: Any = None
    first: int = -1
    last: int = NEVER
    children: "list[Call] | tuple[()]" = ()
    is_test: bool = False  # a helper such as safe(), which only answered a question
    refused: bool = False  # a choice that was turned down at once

    def __repr__(self) -> str:
        return f"{self.function.name}({shorten(', '.join(show(arg, 40) for arg in self.args), 70)})"

    @property
    def numbers(self) -> list[int]:
        return [arg for arg in self.args if type(arg) is int]

    @property
    def succeeded_below(self) -> bool:
        return any(child.result and not child.is_test for child in self.children)

    def stack(self) -> "Iterator[Call]":
        """This call, then each call that is waiting for it."""
        call: Call | None = self
        while call:
            yield call
            call = call.parent


@dataclass(slots=True, eq=False, repr=False)
class Snapshot:
    """One value of the state: kept whole, or as edits to the snapshot before it."""

    content: Any
    before: "Snapshot | None" = None

    def value(self) -> Any:
        edits, snapshot = [], self
        while snapshot.before:
            edits += snapshot.content
            snapshot = snapshot.before
        value = plain(snapshot.content)
        for row, part, items in reversed(edits):
            (value if row is None else value[row])[part] = items
        return value


@dataclass(slots=True, eq=False)
class Step:
    kind: Kind
    call: Call
    line: int
    snapshot: Snapshot = field(repr=False)
    detail: Any = None  # what was printed, yielded, raised or saved
    edits: bool = False  # whether the function changed the state in this step

    @property
    def state(self) -> Any:
        """A fresh copy of the watched value after this step."""
        return self.snapshot.value()


@dataclass(eq=False, repr=False)
class Trace:
    """A recorded run. Index it like a list of steps."""

    steps: list[Step] = field(default_factory=list)
    result: Any = None
    solutions: list[Any] = field(default_factory=list)
    stopped: str | None = None
    cause: Cause | None = None
    error: BaseException | None = None
    args: tuple[Any, ...] = ()  # the recorder's copies, as the run left them
    watch: str | None = None
    puzzle: str | None = None
    is_search: bool = False  # it changes its state or saves solutions, unlike fib
    knows_solutions: bool = True  # whether `solved_at` holds every solution
    tried_at: list[int] = field(default_factory=list)
    backtracked_at: list[int] = field(default_factory=list)
    solved_at: list[int] = field(default_factory=list)
    printed_at: list[int] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __repr__(self) -> str:
        if self.stopped:
            return f"<Trace of {self[0].call}. {self.stopped}>"
        answer = "" if self.result is None else f", returns {show(self.result)}"
        return f"<Trace of {self[0].call}: {plural(len(self), 'step')}, {self.tally(len(self))}{answer}>"

    @property
    def tries(self) -> int:
        return len(self.tried_at)

    @property
    def backtracks(self) -> int:
        return len(self.backtracked_at)

    @property
    def first_state(self) -> Any:
        """The state at the start, or as soon as the watched variable exists."""
        return next((step.state for step in self if step.snapshot.content is not None), None)

    @property
    def output(self) -> str:
        return "".join(self[index].detail for index in self.printed_at)

    def tally(self, index: int) -> str:
        """The running counts after a step."""
        tries, backtracks, solutions = (
            bisect_right(steps, index) for steps in (self.tried_at, self.backtracked_at, self.solved_at)
        )
        if not self.is_search:
            return f"{plural(tries, 'call')}, {plural(backtracks, 'return')}"
        counts = plural(tries, "try", "tries"), plural(backtracks, "backtrack"), plural(solutions, "solution")
        return ", ".join(counts)
