"""Works out the way in which a search gives its answers, and from that, its solutions.

Here is a solver for each way. Each climbs n stairs, one or two at a time.

    STOPS     def climb(n):
                  if n <= 0: return n == 0
                  return climb(n - 1) or climb(n - 2)

    COUNTS    def climb(n):
                  if n <= 0: return int(n == 0)
                  return climb(n - 1) + climb(n - 2)

    PICKS     def climb(n, way):
                  if n <= 0: return way if n == 0 else []
                  return max(climb(n - 1, way + [1]), climb(n - 2, way + [2]))

    COLLECTS  def climb(n):
                  if n <= 0: return [[]] if n == 0 else []
                  return [[step] + rest for step in (1, 2) for rest in climb(n - step)]

    YIELDS    def climb(n, way):
                  if n == 0: yield way
                  for step in (1, 2)[:n]: yield from climb(n - step, way + [step])

In all but the last, a solution is found by a *finder*: a call that gives a true answer without getting one
from an inner call. The way is UNCLEAR unless the finders account for the answer that the search ends with.
"""

import ast
import inspect
from enum import Enum, auto
from functools import cached_property

from ..facts.run import Call
from .saves import Find, yields_of
from .search_calls import SearchCalls


class Way(Enum):
    """How a search gives its answers. One that saves them in a list is a `SavingSearch`, and needs no way."""

    STOPS = auto()  # at its first solution
    COUNTS = auto()  # 1 for each solution
    PICKS = auto()  # one of the answers, such as the best, after trying them all
    COLLECTS = auto()  # a list of all the solutions
    YIELDS = auto()  # each solution
    FINDS_NONE = auto()  # though it could have said yes
    UNCLEAR = auto()  # as when it only prints them, or a memo answers for many at once


class Answers:
    """What the calls of one search returned."""

    def __init__(self, search: SearchCalls) -> None:
        self._search = search
        self._finder_results = [call.result for call in search.finders]
        self._final_results = [call.result for call in search.outermost if call in search.true_answers]

    @cached_property
    def way(self) -> Way:
        """The way in which this search gives its answers."""
        search = self._search
        if search.searcher.code.co_flags & inspect.CO_GENERATOR:
            return Way.YIELDS
        if not search.finders:
            return Way.FINDS_NONE if self._could_have_said_yes() else Way.UNCLEAR
        came_to_nothing = not self._final_results and not search.run.cause  # as `True and False` does
        if came_to_nothing or self.may_say_no_in_words():
            return Way.UNCLEAR
        if search.stops_at_true() and not self.are_numbers:
            return Way.STOPS
        if any(map(_looks_up_its_answer, search.finders)):
            return Way.UNCLEAR
        return self._way_that_adds_up()

    def _way_that_adds_up(self) -> Way:
        """How the answer at the end is made from one answer of each finder, if it is."""
        final_results, finders = self._final_results, len(self._finder_results)
        if self.are_numbers:
            are_whole = all(isinstance(answer, int) for answer in final_results)
            is_a_count = self._are_all_ones() and are_whole and sum(final_results) == finders
            return Way.COUNTS if is_a_count else Way.UNCLEAR
        if any(map(self._asks_again, self._search.inner.values())):
            return Way.UNCLEAR
        if all(answer in self._finder_results for answer in final_results):
            return Way.PICKS
        are_lists = all(isinstance(answer, list | set) for answer in final_results)
        return Way.COLLECTS if are_lists and sum(map(len, final_results)) == finders else Way.UNCLEAR

    def _asks_again(self, inner: list[Call]) -> bool:
        """Whether a call's last inner call repeats one that said yes, and so finds its solution again.

        if climb(n - 1):
            return climb(n - 1)

        One place that makes the same call twice is a loop with two equal choices, such as the As of "AAB".
        """
        if len(inner) < 2:
            return False
        earlier, last = inner[-2:]
        is_from_elsewhere = _place_of(earlier) != _place_of(last)
        return is_from_elsewhere and earlier in self._search.true_answers and earlier.args == last.args

    @cached_property
    def are_numbers(self) -> bool:
        """Whether any true answer is a number, as opposed to True or a route."""
        return any(type(call.answer) in (int, float) for call in self._search.true_answers)

    def may_say_no_in_words(self) -> bool:
        """Whether it goes on after answering with any tuple, any text or -1.

        To Python, (False, []), "no" and -1 are all true, so such an answer may or may not be a solution.
        """
        is_doubtful = any(isinstance(answer, tuple | str) or answer == -1 for answer in self._finder_results)
        return is_doubtful and not self._search.stops_at_true()

    def solutions(self) -> list[Find] | None:
        """Each solution at the step that finds it, or None if the way is unclear."""
        search = self._search
        if self.way is Way.UNCLEAR:
            return None
        if self.way is Way.YIELDS:
            return yields_of(search.run, search.outermost)
        return [Find(call.last, solution) for call, solution in zip(search.finders, self._solution_of_each())]

    def _solution_of_each(self) -> list[object]:
        """The finders' solutions as the search ends with them, since a caller may add its own choice."""
        if self._are_all_ones():
            return list(map(self._state_found_by, self._search.finders))
        if len(self._finder_results) == 1 and self._final_results and self._final_results[0] is not True:
            return self._final_results
        if self.way is Way.COLLECTS:
            return [solution for answer in self._final_results for solution in answer]
        return self._finder_results

    def _are_all_ones(self) -> bool:
        """Whether each finder answered 1 or True, which says that it has a solution but not what it is."""
        return all(answer == 1 for answer in self._finder_results)

    def _state_found_by(self, finder: Call) -> object:
        """The watched container as a finder ends. If it is as it began, what the finder returned."""
        state = self._search.run[finder.last].state
        return finder.result if state == self._starting_state else state

    @cached_property
    def _starting_state(self) -> object:
        return self._search.run[self._search.calls[0].first].state

    def _could_have_said_yes(self) -> bool:
        """Whether a `return` can give a true value, with no sign that answers were printed instead."""
        search = self._search
        searching = search.run.steps[search.calls[0].first : search.calls[-1].last]
        has_printed = any(step.kind == "print" for step in searching)
        return any(map(_may_return_true, search.searcher.source.nodes)) and not has_printed


def _place_of(call: Call) -> tuple[int, int]:
    """The line that made a call, and for a `return` line, how far along it had got."""
    return call.called_from, call.caller_saw


def _may_return_true(node: ast.AST) -> bool:
    if not isinstance(node, ast.Return) or not node.value:
        return False
    return not isinstance(node.value, ast.Constant) or bool(node.value.value)


def _looks_up_its_answer(call: Call) -> bool:
    """Whether it ends as a memo does, on the likes of `return known[n]`."""
    return call.returned is not None and isinstance(call.returned.value, ast.Subscript)
