"""What a recording holds: the functions that ran, their calls, and the steps of the run."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .errors import NotKnown
from .values import History, glimpse, plural, shorten, show, thaw

Kind = Literal["call", "test", "change", "solution", "print", "yield", "return", "raise", "stop"]
Cause = Literal["error", "depth", "steps", "time", "memory", "output", "interrupt", "enough"]
Variables = dict[str, Any]  # recorded values: `thaw` gives one as it was at a time
NEVER = 10**18  # the last step of a call that did not finish


@dataclass(slots=True, eq=False)
class Function:
    name: str
    parameters: tuple[str, ...]
    source: list[str]
    first_line: int
    own: set[str]  # its parameters and local variables
    writes: dict[int, set[str]]  # the names on each of its lines that can change a container
    assigned: set[str]  # the globals, closure variables and attributes that it assigns to
    recursive: bool = False
    constant: Sequence[str] = ()  # the parameters that are the same in every call of the run
    by_name: Sequence[str] = ()  # those of them that are too bulky to spell out at every call


@dataclass(slots=True, eq=False, repr=False)
class Call:
    function: Function
    given: Variables  # all that it could name as it began
    parent: "Call | None"
    depth: int
    called_from: int  # the line in its caller
    began: int  # time is counted in changes to containers
    ended: int = NEVER
    answer: Any = None
    first: int = -1
    last: int = NEVER
    children: "list[Call] | tuple[()]" = ()
    is_test: bool = False  # a helper such as safe(), which turned a choice down
    refused: bool = False  # a choice that was turned down at once

    def __repr__(self) -> str:
        function = self.function
        args = [name if name in function.by_name else self.shown(name) for name in function.parameters]
        return f"{function.name}({shorten(', '.join(args), 70)})"

    def shown(self, parameter: str) -> str:
        return glimpse(self.given.get(parameter), self.began, 40)

    @property
    def args(self) -> tuple[Any, ...]:
        return tuple(thaw(self.given.get(name), self.began) for name in self.function.parameters)

    @property
    def result(self) -> Any:
        return thaw(self.answer, self.ended)

    @property
    def inner(self) -> "list[Call]":
        return [child for child in self.children if child.function is self.function]

    def stack(self) -> "Iterator[Call]":
        """This call, then each call that is waiting for it."""
        call: Call | None = self
        while call:
            yield call
            call = call.parent


class Change(NamedTuple):
    name: str  # the variable through which it was made
    whole: History  # such as a grid
    part: History  # such as its row, or the whole again
    time: int
    gone: list[Any]
    new: list[Any]


@dataclass(slots=True, eq=False, repr=False)
class Step:
    kind: Kind
    call: Call
    line: int
    time: int
    variables: Variables
    waiting: Any  # the caller's variables and its own `waiting`, or None in the first call
    detail: Any = None  # what was printed, yielded, raised or saved
    changes: Sequence[Change] = ()
    watched: Any = None
    edits: bool = False  # whether the function changed the state in this step

    @property
    def state(self) -> Any:
        """A fresh copy of the watched value after this step."""
        return thaw(self.watched, self.time)

    def frames(self) -> Iterator[tuple[Call, Variables]]:
        """Each call on the stack with its variables, newest first."""
        link = self.variables, self.waiting
        for call in self.call.stack():
            if not link:  # a generator can outlive the call that started it
                return
            variables, link = link
            yield call, variables


class Solutions(list[Any]):
    """A list that remembers its puzzle, so that a gallery knows how to draw it."""

    puzzle: str | None = None


@dataclass(eq=False, repr=False)
class Trace:
    """A recorded run, and its one reading. Index it like a list of steps."""

    steps: list[Step]
    calls: list[Call]
    returned: Any = None
    cause: Cause | None = None
    error: BaseException | None = None
    stopped: str | None = None
    watch: str | None = None
    following: str = ""  # what the reading follows, in a few words
    puzzle: str | None = None
    view: Any = None  # the puzzle's own
    searcher: Function | None = None  # the function whose calls are the tries of a search
    knows_solutions: bool = False  # whether `solved_at` holds every solution
    found: Solutions = field(default_factory=Solutions)  # so far, if the run was cut short
    changing: set[History] = field(default_factory=set)
    tried_at: list[int] = field(default_factory=list)  # outside a search, the calls
    backtracked_at: list[int] = field(default_factory=list)  # outside a search, the returns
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

    def _whole(self, what: str, value: Any) -> Any:
        if self.stopped:
            raise NotKnown(f"The run was cut short, so its {what} cannot be known. {self.stopped}")
        return value

    @property
    def is_search(self) -> bool:
        return self.searcher is not None

    @property
    def result(self) -> Any:
        return self._whole("result", self.returned)

    @property
    def tries(self) -> int:
        return self._whole("tries", len(self.tried_at))

    @property
    def backtracks(self) -> int:
        return self._whole("backtracks", len(self.backtracked_at) if self.is_search else 0)

    @property
    def solutions(self) -> Solutions:
        if not self.knows_solutions and not self.stopped:
            raise NotKnown(
                "This run does not show its solutions. Look at its .result or .output, or name the list "
                'that they are saved in, as in record(..., solutions_in="found").'
            )
        return self._whole("solutions", self.found)

    @property
    def first_state(self) -> Any:
        """The state at the start, or as soon as it is more than a default of None."""
        return next((step.state for step in self if step.watched is not None), None)

    @property
    def returns(self) -> list[Call]:
        return [step.call for step in self if step.kind == "return"]

    @property
    def output(self) -> str:
        return "".join(self[index].detail for index in self.printed_at)

    def tally(self, index: int) -> str:
        """The running counts after a step."""
        tries, backtracks = bisect_right(self.tried_at, index), bisect_right(self.backtracked_at, index)
        if not self.is_search:
            return f"{plural(tries, 'call')}, {plural(backtracks, 'return')}"
        counts = [plural(tries, "try", "tries"), plural(backtracks, "backtrack")]
        if self.knows_solutions:
            counts.append(plural(bisect_right(self.solved_at, index), "solution"))
        return ", ".join(counts)
