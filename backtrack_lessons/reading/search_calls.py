"""The calls of a search's recursive function, and which of them said yes."""

from collections import defaultdict
from functools import cached_property
from operator import attrgetter

from ..facts.history import value_at
from ..facts.run import Call, Function, Run


def is_true(call: Call) -> bool:
    """Whether a call's answer is true to Python."""
    # A recorded list is true even if it is empty, so one item of it is rebuilt.
    return bool(call.answer and value_at(call.answer, call.ended, most=1))


class SearchCalls:
    """The calls of `searcher` as a tree of their own, without the helpers and wrappers between them."""

    def __init__(self, run: Run, searcher: Function) -> None:
        self.run = run
        self.searcher = searcher
        self.calls = [call for call in run.calls if call.function is searcher]
        self.outermost: list[Call] = []  # A wrapper may start several, as from each square of a word search.
        self.callers: dict[Call, Call] = {}  # of all the others
        self.inner: dict[Call, list[Call]] = defaultdict(list)
        for call in self.calls:
            caller = call.parent
            while caller and caller.function is not searcher:
                caller = caller.parent
            if caller:
                self.callers[call] = caller
                self.inner[caller].append(call)
            else:
                self.outermost.append(call)

    @cached_property
    def true_answers(self) -> set[Call]:
        """The calls whose answers are true to Python."""
        return set(filter(is_true, self.calls))

    @cached_property
    def finders(self) -> list[Call]:
        """The calls that gave a true answer without getting one from an inner call, in order of ending.

        In `if left == 0: return True`, the call with nothing left is a finder. Its callers only pass that on.
        """
        true = self.true_answers
        finders = [call for call in true if true.isdisjoint(self.inner.get(call, ()))]
        return sorted(finders, key=attrgetter("last"))

    def stops_at_true(self) -> bool:
        """Whether some call gave a true answer, and no call began after that."""
        return bool(self.finders) and self.calls[-1].first <= self.finders[0].last
