"""What an exercise asks for, and whether one run gave it. Any style that gives the right result is right."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..values import plain, plural, show

Args = tuple[Any, ...]


@dataclass(frozen=True)
class Exercise:
    """`answer(*args)` is what the function should return, or save in its last argument, `found`."""

    signature: str
    cases: Sequence[Args]
    answer: Callable[..., Any]
    state: int | None = None  # which argument the player follows
    fills_state: bool = False  # `answer` lists the ways to fill the state, and the function finds one
    unordered: bool = False  # whether [1, 2] and [2, 1] are one solution
    puzzle: str | None = None
    accept: Callable[..., Any] | None = None  # accept(got, expected, *args) says whether got is right
    recursive: bool = False  # whether the student's own code must call itself
    leaves: Callable[..., str | None] | None = None  # says what is amiss with the first argument afterwards
    rules: Sequence[Callable[..., Any]] = ()  # each finds faults in a failing run's trace
    slips: Mapping[str, Callable[..., Any]] = field(default_factory=dict)  # causes, and the answers they give

    @cached_property
    def answers(self) -> list[Any]:
        return [self.answer(*deepcopy(args)) for args in self.cases]

    @property
    def saves(self) -> bool:
        return self.signature.endswith("found)")

    def key(self, solution: Any) -> str:
        """The same text for [1, 2] and (1, 2), and for "AB" and ["A", "B"]."""
        solution = plain(solution)
        if not isinstance(solution, list | tuple | set | str):
            return repr(solution)
        items = [*map(repr, solution)]
        return ", ".join(sorted(items) if self.unordered else items)

    def got(self, result: Any, left: Args) -> Any:
        """A function's answer, from what it returned and its arguments as it left them."""
        if self.saves:
            return left[-1]
        if self.fills_state:
            return plain(left[self.state or 0]) if result else None
        return result.tolist() if hasattr(result, "tolist") else result

    def is_right(self, got: Any, expected: Any, args: Args) -> bool:
        if self.accept:
            return bool(self.accept(got, expected, *deepcopy(args)))
        if self.saves:
            return Counter(map(self.key, got)) == Counter(map(self.key, expected))
        if self.fills_state:
            return got in (expected or [None])
        if self.unordered and isinstance(expected, list):
            return self.key(got) == self.key(expected)
        return bool(got) == expected if isinstance(expected, bool) else bool(got == expected)

    def difference(self, result: Any, left: Args, expected: Any) -> str:
        """A sentence on an answer that is wrong."""
        did = f"found holds {show(left[-1])}" if self.saves else f"it returned {show(result)}"
        if self.fills_state:
            did += f", with {show(left[self.state or 0])}"
        if self.accept:
            return f"That answer is not accepted: {did}. The model answer is {show(expected)}."
        if self.fills_state:
            wanted = f"True, with {show(expected[0])}" if expected else "False, as there is no solution"
            return f"Expected {wanted}, but {did}."
        if not self.saves:
            return f"Expected {show(expected)}, but {did}."
        saved = left[-1]
        times, wanted_times = Counter(map(self.key, saved)), Counter(map(self.key, expected))
        faults = {
            "is not a solution": [one for one in saved if not wanted_times[self.key(one)]],
            "is repeated": [one for one in saved if times[self.key(one)] > wanted_times[self.key(one)] > 0],
            "is missing": [one for one in expected if times[self.key(one)] < wanted_times[self.key(one)]],
        }
        words = " and ".join(f"{show(found[0])} {fault}" for fault, found in faults.items() if found)
        count = "only the count is right" if len(saved) == len(expected) else f"it holds {len(saved):,}"
        return f"Expected {plural(len(expected), 'solution')} in found, but {count}: {words}."
