"""What an exercise asks for, and whether an answer gives it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..drawing.view import View
from ..values import plain, plural, show


@dataclass(frozen=True)
class Exercise:
    """`answer(*args)` is what the function should return, or save in its last argument, `found`."""

    signature: str
    cases: Sequence[tuple[Any, ...]]
    answer: Callable[..., Any]
    state: int | None = None  # which argument the player follows
    unordered: bool = False  # whether [1, 2] and [2, 1] are one solution
    puzzle: str | None = None
    extra_cases: Sequence[tuple[Any, ...]] = ()  # larger ones, spared a function that makes many calls
    accept: Callable[..., Any] | None = None  # accept(got, expected, *args) says whether got is right
    recursive: bool = False  # whether the student's own code must call itself
    leaves: Callable[..., str | None] | None = None  # how the first argument should be left, if it is not
    rules: Sequence[Callable[..., Any]] = ()  # each finds faults in a failing run's trace
    slip: tuple[Callable[..., Any], str] | None = None  # the answers that a usual mistake gives, and its name
    view: View | None = None  # the picture of a failing run
    most_calls: Callable[..., int] | None = None  # most_calls(*args) limits the recursive function's calls
    advice: str = ""  # for a function that makes more calls than that

    @property
    def parameters(self) -> list[str]:
        return [name.strip() for name in self.signature.partition("(")[2].rstrip(") ").split(",")]

    @property
    def saves(self) -> bool:
        return self.parameters[-1] == "found"

    @property
    def is_search(self) -> bool:
        """Whether it is known to want every solution saved, or one left in its state."""
        return not self.accept and (self.saves or bool(self.leaves and self.state is not None))

    def key(self, solution: Any) -> str:
        """The same text for [1, 2] and (1, 2), and for "AB" and ["A", "B"]."""
        items = plain(solution)
        texts = [*map(repr, items)] if isinstance(items, list | tuple | set | str) else [repr(items)]
        return ", ".join(sorted(texts) if self.unordered else texts)

    def fault(self, got: Any, expected: Any, args: tuple[Any, ...]) -> str | None:
        if self.accept:
            refusal = f"Its answer, {show(got)}, is not accepted. The model answer is {show(expected)}."
            try:
                return None if self.accept(got, expected, *args) else refusal
            except Exception as error:  # it may have been given None, and expect a list
                return f"{refusal} Judging it raised {error!r}."
        if not self.saves:
            is_right = bool(got) == expected if isinstance(expected, bool) else got == expected
            return None if is_right else f"Expected {show(expected)}, but it returned {show(got)}."
        saved, wanted = Counter(map(self.key, got)), Counter(map(self.key, expected))
        missing, so_far, repeats = wanted - saved, Counter[str](), []
        for one in got:
            so_far[self.key(one)] += 1
            if so_far[self.key(one)] > wanted[self.key(one)] > 0:
                repeats.append(one)
        faults = {
            "is not a solution": [one for one in got if self.key(one) not in wanted],
            "is repeated": repeats,
            "is missing": [one for one in expected if self.key(one) in missing],
        }
        words = " and ".join(f"{show(found[0])} {fault}" for fault, found in faults.items() if found)
        count = "only the count is right" if len(got) == len(expected) else f"it holds {len(got):,}"
        return words and f"Expected {plural(len(expected), 'solution')} in found, but {count}: {words}."
