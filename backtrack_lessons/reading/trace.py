"""A run with its counts."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..errors import NotKnown
from ..facts.history import History
from ..facts.run import Call, Function, Run
from ..facts.text import plural, show


class Solutions(list[Any]):
    """What a run found. A puzzle has its own kind of this list, so that a gallery knows how to draw it."""


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Run):
    """A recorded run, with its counts."""

    stopped: str | None  # why it was cut short
    watch: str | None  # the name of the container that is drawn
    following: str  # the player's small print
    saves_in: str | None  # the name of the list that `found` comes from
    main: Function  # the recursive function, or else the first
    is_search: bool  # whether it was declared to be one
    shows_answers: bool  # whether `found` holds all of its saves or solutions
    knows_solutions: bool  # whether they may be called solutions
    found: Solutions  # so far, if the run was cut short
    changing: set[History]
    tried_at: list[int]  # outside a search, the calls
    knows_backtracks: bool
    backtracked_at: list[int]  # outside a search, the returns
    solved_at: list[int]  # the steps that add to `found`
    printed_at: list[int]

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
    def searcher(self) -> Function | None:
        return self.main if self.is_search else None

    def _count(self, what: str, steps: list[int]) -> int:
        if not self.is_search and not self.stopped:
            option = f'solutions_in="{self.saves_in}"' if self.saves_in else "search=True"
            advice = f"If this is a search, add `{option}` to `record(…)`. The calls are in `.calls`."
            raise NotKnown(f"Only a search has {what}. {advice}")
        return self._whole(what, len(steps))

    @property
    def result(self) -> Any:
        return self._whole("result", self.returned)

    @property
    def tries(self) -> int:
        return self._count("tries", self.tried_at)

    @property
    def backtracks(self) -> int:
        if not self.knows_backtracks and not self.stopped:
            raise NotKnown(
                "This search does not show which calls failed: let it return a false value when one does, "
                "and a true value when it succeeds."
            )
        return self._count("backtracks", self.backtracked_at)

    @property
    def solutions(self) -> Solutions:
        if not self.shows_answers and not self.stopped:
            how = ' To declare them, give record solutions_in="found" or search=True.' * (not self.is_search)
            raise NotKnown(f"This run does not show its solutions. Look at its .result or .output.{how}")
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
        """All that the run printed."""
        return self.output_until(len(self))

    def output_until(self, index: int) -> str:
        """All that the run had printed after a step."""
        return "".join(self._prints[: bisect_right(self.printed_at, index)])

    @cached_property
    def _prints(self) -> list[str]:
        return [self[index].detail for index in self.printed_at]

    def tally(self, index: int) -> str:
        """The running counts after a step."""
        tries, backtracks = bisect_right(self.tried_at, index), bisect_right(self.backtracked_at, index)
        if not self.is_search:
            return f"{plural(tries, 'call')}, {plural(backtracks, 'return')}"
        counts = [plural(tries, "try", "tries")]
        if self.knows_backtracks:
            counts.append(plural(backtracks, "backtrack"))
        if self.knows_solutions:
            counts.append(plural(bisect_right(self.solved_at, index), "solution"))
        return ", ".join(counts)
