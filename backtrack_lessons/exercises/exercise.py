"""What an exercise asks for, and whether an answer gives it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..facts.copies import plain
from ..facts.text import plural, show
from ..reading.trace import Trace
from ..views.view import View
from .comparing import first_difference, told_apart, what_was_cut

Args = tuple[Any, ...]
Fault = tuple[int, str]  # a step, and what to say of it
Faults = Iterator[Fault]
STORES = "memo", "cache", "found"  # parameters that are there to be filled


@dataclass(frozen=True)
class Exercise:
    """`answer(*args)` is what the function should return, or save in its last argument, `found`."""

    signature: str
    cases: Sequence[Args]
    answer: Callable[..., Any]
    state: int | None = None  # which argument the player follows
    unordered: bool = False  # whether [1, 2] and [2, 1] are one solution
    accept: Callable[..., Any] | None = None  # accept(got, expected, *args) says whether got is right
    recursive: bool = False  # whether the student's own code must call itself
    view: View | None = None  # the picture of a failing run
    most_calls: Callable[..., int] | None = None  # most_calls(*args) limits the recursive function's calls
    advice: str = ""  # for a function that makes more calls than that
    may_change: Sequence[str] = ()  # the parameters that need not be left as they were

    @property
    def parameters(self) -> list[str]:
        return [name.strip() for name in self.signature.partition("(")[2].rstrip(") ").split(",")]

    @property
    def saves(self) -> bool:
        return self.parameters[-1] == "found"


@dataclass(frozen=True)
class Puzzle(Exercise):
    """An exercise as `check` takes it, with the options that only the course's own need."""

    recording: Callable[..., Trace] | None = None  # its own way to record a run, as for a maze
    extra_cases: Sequence[Args] = ()  # larger ones, spared a function that makes many calls
    search: bool = False  # whether a call must go on to its other choices when one has failed
    any_truth: bool = False  # whether the task asks only for a true or a false value
    forbids: str = ""  # an operator
    leaves: Any = None  # leaves(state, expected, *args) says what the state should be, unless it is
    shares: Any = None  # the same, but asked only of an inner call that writes to it
    rules: Sequence[Callable[[Trace, Any], Faults]] = ()  # each is given a failing run, and the answer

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
                return None if self.accept(got, expected, *args) else refusal + what_was_cut(expected, got)
            except Exception as error:  # it may have been given None, and expect a list
                return f"{refusal} Judging it raised {error!r}."
        if self.saves:
            return self._fault_in_saves(got, expected)
        if isinstance(expected, bool) and isinstance(got, str) and got in ("True", "False"):
            return f"Expected {expected}, but it returned the text {got!r}. Leave out the quotation marks."
        if isinstance(expected, bool):
            is_right = (bool(got) if self.any_truth else got) is expected
        else:
            is_right = not first_difference(expected, got)
        words = "Expected {}, but it returned {}."
        return None if is_right else words.format(*told_apart(expected, got)) + what_was_cut(expected, got)

    def _fault_in_saves(self, got: Any, expected: Any) -> str | None:
        saved, wanted = Counter(map(self.key, got)), Counter(map(self.key, expected))
        faults = {
            "is not a solution": [one for one in got if self.key(one) not in wanted],
            "is repeated": [one for one in got if saved[self.key(one)] > wanted[self.key(one)] > 0],
            "is missing": [one for one in expected if saved[self.key(one)] < wanted[self.key(one)]],
        }
        words = " and ".join(f"{show(found[0])} {fault}" for fault, found in faults.items() if found)
        sizes = f"Expected {plural(len(expected), 'solution')} in found. It holds {len(got):,}"
        return f"{sizes}: {words}." if words else None

    def untidiness(
        self, before: Args, after: Args, model: Args, expected: Any, shares: bool = False
    ) -> str | None:
        """What is wrong with the arguments after a call. It may change what the model answer changes."""
        rule = (shares and self.shares) or self.leaves
        if rule and (wanted := rule(after[0], expected, *before)):
            return f"leaves {show(after[0], 160)}. It should leave {wanted}"
        for place, (name, old, new, right) in enumerate(zip(self.parameters, before, after, model)):
            if name in STORES:
                continue
            if first_difference(old, right):
                if expected is None and first_difference(right, new):  # the task is to work in place
                    return f"leaves `{name}` as {show(new)}. It should be {show(right)}"
            elif (
                name not in self.may_change and place != self.state and (change := first_difference(old, new))
            ):
                path, was, now = change
                return f"changes `{name}{path}` from {show(was)} to {show(now)}. It should leave it as it was"
        return None
