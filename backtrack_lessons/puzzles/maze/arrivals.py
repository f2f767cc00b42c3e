"""Counts a maze search, in which a solution is an arrival at the goal."""

from functools import cached_property
from itertools import pairwise

from ...facts.run import Call, Function, Run
from ...reading.saves import Find
from ...reading.search import Search
from ...reading.search_calls import is_true
from .locator import Locator
from .marks import mark_at
from .squares import OPEN, Grid, Square, direction, is_floor


class MazeSearch(Search):
    """A search by `solver(grid, row, col, goal)`. The calls that wait at an arrival spell out its route."""

    def __init__(self, run: Run, searcher: Function, grid: Grid, start: Square, goal: Square) -> None:
        super().__init__(run, searcher)
        self.locator = Locator(run)
        self.grid = grid
        self.start = start
        self.goal = goal
        self.tries = self.calls  # Even the first call tries a square: the start.

    def says_no(self, call: Call) -> bool:
        """A call on a wall or a mark says no, whatever value it uses for that."""
        return not call.result or (self.locator.square_of(call) is not None and not self._was_open(call))

    def takes_choices_back(self) -> bool:
        """A search that has arrived leaves its route marked, and its last returns are no backtracks."""
        return self._has_arrived()

    def hides_success(self) -> bool:
        """It cannot, since success is to reach the goal."""
        return False

    def handing_back(self) -> set[Call]:
        """An answer such as "no" is true to Python, so one counts only if it ends the search at the goal."""
        if self._has_arrived() and self.stops_at_true():
            return set(self.arrivals) | self.true_answers
        return set(self.arrivals)

    def solutions(self) -> list[Find] | None:
        """Each route that was walked to the goal, or None if the run does not show them all."""
        if type(self.run.returned) is not bool and any(map(is_true, self._turned_back)):
            return None  # A memo answers for routes that are never walked.
        if len({call.ended_on for call in self.arrivals}) > 1:
            return None  # One of those lines may be a bound, which turns a route down.
        routes = {call.last: self.locator.route_to(call) for call in self.arrivals}
        if not routes and self.run.returned is True:  # It may see the goal from next door.
            routes = {call.last: [*self.locator.route_to(call), self.goal] for call in self.finders}
        if not routes:
            return [] if self.run.returned is False else None
        if not all(map(self._is_route, routes.values())):
            return None
        return [Find(at, route) for at, route in routes.items()]

    @cached_property
    def arrivals(self) -> list[Call]:
        """The calls that reach the goal, and accept it.

        A bound such as `if steps >= best: return` can turn a call back even at the goal. That call then ends
        on the same line, and with the same answer, as those that are turned back from other squares.
        """
        at_the_goal = list(filter(self._ends_at_the_goal, self.calls))
        if not at_the_goal:
            return []
        turning_back = set(map(_ending, self._turned_back))
        accepted = [call for call in at_the_goal if _ending(call) not in turning_back]
        return [call for call in accepted if call.answer or self._was_open(call)]

    @cached_property
    def _turned_back(self) -> list[Call]:
        """The calls that end at once though their square is open, as a memo or a bound makes them do."""
        if type(self.run.returned) is bool and self.stops_at_true():
            return []  # This spares the usual search a look at the grid for each of its calls.
        return [
            call
            for call in self.calls
            if call.first == call.last and self.locator.square_of(call) != self.goal and self._was_open(call)
        ]

    def _ends_at_the_goal(self, call: Call) -> bool:
        if call.answer is False or call.last >= len(self.run) or self.inner.get(call):
            return False
        return self.locator.square_of(call) == self.goal

    def _has_arrived(self) -> bool:
        return bool(self.arrivals) or self.run.returned is True

    def _was_open(self, call: Call) -> bool:
        square = self.locator.square_of(call)
        return square is not None and mark_at(self.run[call.first].watched, square, call.began) == OPEN

    def _is_route(self, route: list[Square]) -> bool:
        is_joined = all(direction(square, onward) for square, onward in pairwise(route))
        return route[0] == self.start and is_joined and all(is_floor(self.grid, at) for at in route)


def _ending(call: Call) -> tuple[int, str]:
    """The line on which a call ended, and what it answered."""
    return call.ended_on, repr(call.result)
