"""What an exercise asks for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..reading.trace import Trace
from ..views.view import View

Args = tuple[object, ...]
Fault = tuple[int, str]  # a step of a run, and what to say of it
Rule = Callable[[Trace, Any], Iterable[Fault]]  # is given a failing run, and that exercise's kind of answer
StateRule = Callable[
    ..., object
]  # rule(state, expected, *args) words the right state, if this is a wrong one

STORES = "memo", "cache", "found"  # the parameters that are there to be filled


@dataclass(frozen=True)
class Exercise:
    """A task for `check`: a signature, some inputs, and a function that gives the right answers.

    `answer(*args)` is what the student's function should return, or save in its last argument, `found`.
    """

    signature: str
    cases: Sequence[Args]
    answer: Callable[..., object]
    state: int | None = None  # which argument the player follows
    unordered: bool = False  # whether [1, 2] and [2, 1] are one solution
    accept: Callable[..., object] | None = None  # accept(got, expected, *args) says whether got is right
    recursive: bool = False  # whether the student's own code must call itself
    view: View | None = None  # the picture of a failing run
    most_calls: Callable[..., int] | None = None  # most_calls(*args) limits the recursive function's calls
    advice: str = ""  # for a function that makes more calls than that
    may_change: Sequence[str] = ()  # the parameters that need not be left as they were

    @property
    def parameters(self) -> list[str]:
        """The names in the signature: ["base", "n"] for "power(base, n)"."""
        in_brackets = self.signature.partition("(")[2].rstrip(") ")
        return [name.strip() for name in in_brackets.split(",")]

    @property
    def saves(self) -> bool:
        """Whether the answer is what the function adds to `found`, and not what it returns."""
        return self.parameters[-1] == "found"

    @property
    def saves_solutions(self) -> bool:
        """Whether `found` collects the solutions of a search, which may come in any order."""
        return self.saves and not self.accept


@dataclass(frozen=True)
class Puzzle(Exercise):
    """An exercise with the options that only the course's own need. `check` makes one of every exercise."""

    recording: Callable[..., Trace] | None = None  # its own way to record a run, as for a maze
    extra_cases: Sequence[Args] = ()  # larger ones, which are left out if the function makes many calls
    search: bool = False  # whether a call must go on to its other choices when one has failed
    any_truth: bool = False  # whether the task asks only for a true or a false value
    forbids_multiplying: bool = False
    leaves: StateRule | None = None  # what every call must leave in the first argument, such as a route
    shares: StateRule | None = None  # what an inner call that writes to it must leave for the calls after it
    rules: Sequence[Rule] = ()  # each finds one of the mistakes that are usual in this exercise
