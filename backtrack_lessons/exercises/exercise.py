"""What an exercise asks for, and whether an answer gives it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..drawing.view import View
from ..trace import Trace
from ..values import plain, plural, shorten, show

Args = tuple[Any, ...]
Fault = tuple[int, str]  # a step, and what to say of it
Faults = Iterator[Fault]


def told_apart(one: Any, other: Any) -> tuple[str, str]:
    """Short text for two values that differ, and longer text if that would make them look alike."""
    if show(one) == show(other) or float in (type(one), type(other)):
        with suppress(ValueError):  # Python refuses to write out a huge number
            return shorten(repr(plain(one)), 400), shorten(repr(plain(other)), 400)
    return show(one), show(other)


@dataclass(frozen=True)
class Exercise:
    """`answer(*args)` is what the function should return, or save in its last argument, `found`."""

    signature: str
    cases: Sequence[Args]
    answer: Callable[..., Any]
    state: int | None = None  # which argument the player follows
    unordered: bool = False  # whether [1, 2] and [2, 1] are one solution
    recording: Callable[..., Trace] | None = None  # a puzzle's own way to record a run, as for a maze
    extra_cases: Sequence[Args] = ()  # larger ones, spared a function that makes many calls
    accept: Callable[..., Any] | None = None  # accept(got, expected, *args) says whether got is right
    recursive: bool = False  # whether the student's own code must call itself
    search: bool = False  # whether a call must go on to its other choices when one has failed
    leaves: Callable[..., str | None] | None = None  # how the first argument should be left, if it is not
    rules: Sequence[Callable[[Trace, Any], Faults]] = ()  # each is given a failing run, and the answer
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
        return self.search or (self.saves and not self.accept)

    def key(self, solution: Any) -> str:
        """The same text for [1, 2] and (1, 2), and for "AB" and ["A", "B"]."""
        items = plain(solution)
        texts = [*map(repr, items)] if isinstance(items, list | tuple | set | str) else [repr(items)]
        return ", ".join(sorted(texts) if self.unordered else texts)

    def fault(self, got: Any, expected: Any, args: Args) -> str | None:
        if self.accept:
            what = "What it leaves in found" if self.saves else "Its answer"
            refusal = f"{what}, {show(got)}, is not accepted. The model answer is {show(expected)}."
            try:
                return None if self.accept(got, expected, *args) else refusal
            except Exception as error:  # it may have been given None, and expect a list
                return f"{refusal} Judging it raised {error!r}."
        if isinstance(expected, bool) and isinstance(got, str) and got in ("True", "False"):
            return f"Expected {expected}, but it returned the text {got!r}. Leave out the quotation marks."
        if not self.saves:
            is_right = bool(got) == expected if isinstance(expected, bool) else got == expected
            return None if is_right else "Expected {}, but it returned {}.".format(*told_apart(expected, got))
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
