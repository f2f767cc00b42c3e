"""Keeps what ran before a check out of its verdict, and leaves everything afterwards as it was.

Say that `memo = {}` has a cell of its own, and that a right `count_paths` has filled it. A wrong one would
now pass, on the old answers. So each memo starts the check with just the entries that it was written with.
"""

from ast import literal_eval

import numpy as np

from ..facts.copies import plain
from ..pipeline import Solver
from ..recording.originals import Originals
from .exercise import Puzzle
from .lasting import Home, Survey
from .memos import ALL, Memo
from .verdict import Verdict

# `memo = {}` may be followed by `memo[0] = 0` and `memo[1] = 1`, or by a loop that writes any number.
MORE_ENTRIES = 2, ALL


def _blanked(table: list[object], blank: object) -> list[object]:
    """A list, or a list of lists, of the same shape and with nothing in it."""
    return [_blanked(item, blank) if isinstance(item, list) else blank for item in table]


class Variable:
    """Something that outlives a call, as it was before the check."""

    def __init__(self, name: str, home: Home, memo: Memo) -> None:
        self.name = name
        self.home = home
        self.value = home[name]
        self.memo = memo
        self._originals = Originals()
        self._originals.keep(self.value)

    def restore(self) -> None:
        """Put it back as it was before the check."""
        self._originals.restore(None)
        self.home[self.name] = self.value

    def forget(self, more_entries: int) -> None:
        """Leave a memo with just its first entries. If their number is not exact, keep some more."""
        kept = self.memo.entries if self.memo.is_exact else self.memo.entries + more_entries
        if isinstance(self.value, dict):
            for key in list(self.value)[kept:]:
                del self.value[key]
        elif isinstance(self.value, list) and self.memo.blank:
            self.value[kept:] = _blanked(self.value[kept:], literal_eval(self.memo.blank))
        elif isinstance(self.value, np.ndarray) and self.memo.blank:
            self.value[kept:] = literal_eval(self.memo.blank)
        elif isinstance(self.value, list) and self.memo.is_exact:
            del self.value[kept:]
        elif isinstance(self.value, set) and self.memo == Memo(entries=0):
            self.value.clear()

    def copy(self) -> object:
        """Its present value, which later changes cannot reach."""
        return plain(self.home.get(self.name))


class Memory:
    """All that a function and its helpers can remember from one call to the next."""

    def __init__(self, function: Solver) -> None:
        survey = Survey(function)
        self._function = function
        self._caches = survey.caches
        self._variables = [Variable(name, home, survey.memo(name, home)) for name, home in survey.variables]
        self._attributes = Originals()  # A function may give itself a new one, such as `sum_to.memo`.
        self._attributes.keep(*survey.attributes)
        self._is_exact = all(variable.memo.is_exact for variable in self._variables)
        self._more_entries = 0

    def reset(self) -> None:
        """Make ready for a run that remembers nothing."""
        self.restore()  # This comes first, as one variable may hold another, as `self` holds `self.memo`.
        for variable in self._variables:
            variable.forget(self._more_entries)

    def restore(self) -> None:
        """Leave everything as it was before the check, but for functools' caches, which are left empty."""
        self._attributes.restore(None)
        for variable in self._variables:
            variable.restore()
        for cache in self._caches:
            cache.cache_clear()

    def fresh_verdict(self, exercise: Puzzle) -> Verdict:
        """The verdict with no answers remembered. A function that fails may need its memo's base cases."""
        self.reset()
        verdict = Verdict(exercise, self._function)
        for more_entries in MORE_ENTRIES:
            if not verdict.fault or self._is_exact:
                break
            fewer_entries = self._more_entries
            self._more_entries = more_entries
            self.reset()
            again = Verdict(exercise, self._function)
            # A function that looks up every answer has not shown that it can work one out.
            if len(again.earlier) > len(verdict.earlier) and (again.fault or again.census.recursed):
                verdict = again
            else:
                self._more_entries = fewer_entries
        return verdict

    def hides_recursion(self, verdict: Verdict) -> bool:
        """Whether it recurses if the largest case comes first. After the small ones, a cache may answer."""
        self.reset()
        return verdict.on(verdict.earlier[::-1]).census.recursed

    def replay(self, verdict: Verdict) -> None:
        """Leave everything as the failing input found it."""
        self.reset()
        verdict.on(verdict.earlier)

    def blame(self, verdict: Verdict) -> str | None:
        """What to say, if the failing input gives another result when it is tried alone."""

        def differs_now() -> bool:
            return verdict.on([verdict.case.args]).outcome != verdict.outcome

        self.reset()
        passed_a_limit = verdict.guard.cause not in (None, "error")
        if passed_a_limit or not differs_now():
            return None
        for variable in self._variables:
            self.replay(verdict)
            kept = variable.copy()
            variable.restore()
            variable.forget(self._more_entries)
            if variable.copy() != kept and differs_now():
                fact = f"`{variable.name}` kept a value from an earlier input"
                return f"{fact}. Make a new one for each input, and pass it to the inner calls."
        return "Tried alone, this input gave another result. Is a value kept from earlier inputs?"
