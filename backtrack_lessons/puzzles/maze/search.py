"""Records a maze search, with the lessons' solver or a student's, and reads its routes."""

import inspect
import warnings
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from ... import solvers
from ...facts.run import Call, Declared, Function, Run
from ...facts.text import show
from ...pipeline import Solver, record_with
from ...reading.saves import Found
from ...reading.search import Search, is_true
from ...reading.trace import Trace
from ...recording.functions import name_arguments
from ...recording.guard import Limits
from ...views.defaults import illustrated
from .locator import Locator, mark_at
from .maze import Maze
from .squares import MOVES, OPEN, Grid, Square, direction, is_floor
from .view import MazeView


class MazeSearch(Search):
    """A search by `solver(grid, row, col, goal)`, in which a solution is an arrival at the goal."""

    def __init__(self, run: Run, searcher: Function, grid: Grid, start: Square, goal: Square) -> None:
        super().__init__(run, searcher)
        self.locator, self.grid, self.start, self.goal = Locator(run), grid, start, goal
        self.tries = self.calls  # even the first call tries a square: the start

    def says_no(self, call: Call) -> bool:
        """Whatever value stands for "no", a call that returns at once from a wall or a mark is refused."""
        return not call.result or (self.locator.square_of(call) is not None and not self._was_open(call))

    def _was_open(self, call: Call) -> bool:
        square = self.locator.square_of(call)
        return square is not None and mark_at(self.run[call.first].watched, square, call.began) == OPEN

    def takes_choices_back(self) -> bool:
        return self._has_arrived()

    def hides_success(self) -> bool:
        return False  # success is to reach the goal

    def _has_arrived(self) -> bool:
        return bool(self.arrivals) or self.run.returned is True

    @cached_property
    def _turned_back(self) -> list[Call]:
        """The calls that end at once though their square is open, as a memo or a bound makes them do."""
        if type(self.run.returned) is bool and self.stops_at_true():
            return []  # which spares the usual search a look at the grid for each of its calls
        at_once = [call for call in self.calls if call.first == call.last]
        return [
            call for call in at_once if self.locator.square_of(call) != self.goal and self._was_open(call)
        ]

    @cached_property
    def arrivals(self) -> list[Call]:
        """A bound can turn a call back even at the goal: it then ends just as those on other squares do."""
        ended = [call for call in self.calls if call.answer is not False and call.last < len(self.run)]
        at_goal = [
            call for call in ended if not self.inner.get(call) and self.locator.square_of(call) == self.goal
        ]
        cuts = {(call.ended_on, repr(call.result)) for call in self._turned_back} if at_goal else set()
        uncut = [call for call in at_goal if (call.ended_on, repr(call.result)) not in cuts]
        return [call for call in uncut if call.answer or self._was_open(call)]

    def handing_back(self) -> set[Call]:
        """An answer such as "no" is true to Python, so one counts only if it ends the search at the goal."""
        stops = self._has_arrived() and self.stops_at_true()
        return set(self.arrivals) | (self.true_answers if stops else set())

    def _is_route(self, route: list[Square]) -> bool:
        joined = all(direction(square, onward) for square, onward in pairwise(route))
        return route[0] == self.start and joined and all(is_floor(self.grid, at) for at in route)

    def solutions(self) -> Found | None:
        """The calls that are waiting at each arrival spell out its route."""
        if type(self.run.returned) is not bool and any(map(is_true, self._turned_back)):
            return None  # a memo answers for routes that are never walked
        if len({call.ended_on for call in self.arrivals}) > 1:
            return None  # one of those lines may be a bound
        found = [(call.last, self.locator.route_to(call)) for call in self.arrivals]
        if not found and self.run.returned is True:  # it may see the goal from next door
            found = [(call.last, [*self.locator.route_to(call), self.goal]) for call in self.beginnings]
        is_known = all(self._is_route(route) for _, route in found) if found else self.run.returned is False
        return found if is_known else None


def record_in_maze(solver: Solver, args: tuple[Any, ...], limits: Limits | None, declared: Declared) -> Trace:
    """Record `solver(grid, row, col, goal)`. With no goal it fills an area, which is no search."""
    grid, row, col, goal, *_ = *args, None
    search = partial(MazeSearch, grid=grid, start=(row, col), goal=goal) if goal else None
    declared = replace(declared, watch=next(iter(name_arguments(solver, *args))), search=search)
    return illustrated(record_with(declared, solver, args, limits), MazeView(goal, is_ours=True))


def takes_order(solver: Solver | None) -> bool:
    return not callable(solver) or "order" in inspect.signature(solver).parameters


def trace_maze(
    maze: Any,
    order: str = "DRUL",
    solver: Solver | None = None,
    limits: Limits | None = None,
    by_line: bool = False,
) -> Trace:
    """Record a search of a maze that tries the directions in `order`: Down, Right, Up, Left."""
    if not isinstance(order, str) or sorted(order.upper()) != sorted(MOVES):
        raise ValueError(f'order is {show(order)}: use each of D, R, U and L once, as in "DRUL".')
    maze = maze if isinstance(maze, Maze) else Maze(maze)
    solver = solvers.solve if solver is None else solver
    if order.upper() != "DRUL" and takes_order(solver):
        solver = partial(solver, order=order.upper())
    elif order.upper() != "DRUL":
        warnings.warn("Your solver has no parameter called order, so it keeps its own order.", stacklevel=2)
    grid = maze.grid
    floor = sum(row.count(OPEN) for row in grid)
    limits = limits or Limits(  # room to visit every square, so that any maze runs to its end
        events=Limits.events + (72 if by_line else 24) * floor,
        depth=50 + 4 * floor,
        megabytes=Limits.megabytes + floor // 100,
    )
    return record_in_maze(solver, (grid, *maze.start, maze.goal), limits, Declared(by_line=by_line))
