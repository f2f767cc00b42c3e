"""A run with its counts."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .errors import NotKnown
from .run import Call, Cause, Function, Step
from .values import History, plural, show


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
