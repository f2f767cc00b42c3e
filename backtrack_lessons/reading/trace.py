"""A trace: a run with its counts, which is what `record` gives and what every view draws."""

from bisect import bisect_right
from collections import Counter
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
    """A recorded run, with its counts. Each field that ends in `_at` holds indexes of steps, in order."""

    stopped: str | None  # why it was cut short
    watch: str | None  # the name of the container that is drawn
    following: str  # the player's small print
    saves_in: str | None  # the name of the list that `found` comes from
    main: Function  # the recursive function, or else the first
    is_search: bool  # whether it was declared to be one
    shows_answers: bool  # whether `found` holds all of its saves or solutions
    knows_solutions: bool  # whether they may be called solutions
    found: Solutions  # so far, if the run was cut short
    changing: set[History]  # the containers that any step changes
    tried_at: list[int]  # outside a search, the calls
    knows_backtracks: bool  # whether the run shows which tries failed
    backtracked_at: list[int]  # outside a search, the returns
    solved_at: list[int]  # the steps that add to `found`
    printed_at: list[int]

    def __repr__(self) -> str:
        if self.stopped:
            return f"<Trace of {self[0].call}. {self.stopped}>"
        answer = "" if self.result is None else f", returns {show(self.result)}"
        return f"<Trace of {self[0].call}: {plural(len(self), 'step')}, {self.tally(len(self))}{answer}>"

    @property
    def searcher(self) -> Function | None:
        """The recursive function of a declared search."""
        return self.main if self.is_search else None

    @property
    def result(self) -> Any:
        """What the function returned."""
        self._must_have_finished("result")
        return self.returned

    @property
    def tries(self) -> int:
        """How many choices a search tried."""
        self._must_have_finished("tries")
        self._must_be_a_search("tries")
        return len(self.tried_at)

    @property
    def backtracks(self) -> int:
        """How many of its tries a search had to take back."""
        self._must_have_finished("backtracks")
        self._must_be_a_search("backtracks")
        if not self.knows_backtracks:
            raise NotKnown(
                "This search does not show which calls failed: let it return a false value when one does, "
                "and a true value when it succeeds."
            )
        return len(self.backtracked_at)

    @property
    def solutions(self) -> Solutions:
        """Each solution as it was when it was found. In a run that is no search, what it saved."""
        self._must_have_finished("solutions")
        if self.shows_answers:
            return self.found
        message = "This run does not show its solutions. Look at its .result or .output."
        if not self.is_search:
            message += ' To declare them, give record solutions_in="found" or search=True.'
        raise NotKnown(message)

    def _must_have_finished(self, wanted: str) -> None:
        if self.stopped:
            raise NotKnown(f"The run was cut short, so its {wanted} cannot be known. {self.stopped}")

    def _must_be_a_search(self, wanted: str) -> None:
        if not self.is_search:
            option = f'solutions_in="{self.saves_in}"' if self.saves_in else "search=True"
            advice = f"If this is a search, add `{option}` to `record(…)`. The calls are in `.calls`."
            raise NotKnown(f"Only a search has {wanted}. {advice}")

    @property
    def first_state(self) -> Any:
        """The state at the start, or as soon as it is more than a default of None."""
        return next((step.state for step in self if step.watched is not None), None)

    @property
    def returns(self) -> list[Call]:
        """The calls that returned, in the order that they did so."""
        return [step.call for step in self if step.kind == "return"]

    @property
    def output(self) -> str:
        """All that the run printed."""
        return self.output_until(len(self))

    def output_until(self, index: int) -> str:
        """All that the run had printed after a step."""
        return "".join(self._prints[: bisect_right(self.printed_at, index)])

    @cached_property
    def passed_round(self) -> set[History]:
        """The changing containers that more than one call began with, unlike a fresh [] for each."""
        given = Counter[object]()
        for call in self.calls:
            given.update(self.changing.intersection(call.given.values()))
        return {container for container in self.changing if given[container] > 1}

    @cached_property
    def _prints(self) -> list[str]:
        return [self[index].detail for index in self.printed_at]

    def tally(self, index: int) -> str:
        """The running counts after a step, such as "12 tries, 3 backtracks, 1 solution"."""
        tries = bisect_right(self.tried_at, index)
        backtracks = bisect_right(self.backtracked_at, index)
        if not self.is_search:
            return f"{plural(tries, 'call')}, {plural(backtracks, 'return')}"
        counts = [plural(tries, "try", "tries")]
        if self.knows_backtracks:
            counts.append(plural(backtracks, "backtrack"))
        if self.knows_solutions:
            counts.append(plural(bisect_right(self.solved_at, index), "solution"))
        return ", ".join(counts)
