"""Records a maze search, with the lessons' solver or a student's, and reads its routes."""

import inspect
import warnings
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from ... import solvers
from ...drawing.defaults import illustrated
from ...reading.saves import Found
from ...reading.search import Search, is_true
from ...recording.functions import name_arguments
from ...recording.guard import Limits
from ...run import Call, Declared, Function, Run
from ...trace import Solutions, Trace
from ...tracing import Solver, record_with
from ...values import History, show, value_at
from .locator import Locator
from .maze import Maze
from .squares import MOVES, OPEN, Grid, Square, direction, is_floor
from .view import MazeView


class Routes(Solutions):
    """Each is the squares from the start to the goal."""


class MazeSearch(Search):
    """A search by `solver(grid, row, col, goal)`. `names` are its own for the first three."""

    def __init__(
        self, run: Run, searcher: Function, names: list[str], grid: Grid, ends: list[Square]
    ) -> None:
        super().__init__(run, searcher)
        self.locator = Locator(run, (names[1], names[2]))
        self.grid, (self.start, self.goal) = grid, ends
        self.tries = self.calls  # even the first call tries a square: the start

    def says_no(self, call: Call) -> bool:
        """Whatever value stands for "no", a call that returns at once from a wall or a mark is refused."""
        if not call.result:
            return True
        square = self.locator.square_of(call)
        return square is not None and not self._is_open(square, call)

    def _is_open(self, square: Square, call: Call) -> bool:
        """Whether a square was open as a call began. It reads one row, as the grid may be large."""
        grid, (row, col) = self.run[call.first].watched, square
        rows = grid.items_at(call.began) if isinstance(grid, History) else []
        return 0 <= row < len(rows) and col >= 0 and value_at(rows[row], call.began)[col : col + 1] == [OPEN]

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
        squares = zip(at_once, map(self.locator.square_of, at_once))
        return [call for call, at in squares if at and at != self.goal and self._is_open(at, call)]

    @cached_property
    def arrivals(self) -> list[Call]:
        """A bound can turn a call back even at the goal: it then ends just as those on other squares do."""
        leaves = [call for call in self.calls if call.answer is not False and not self.inner.get(call)]
        at_goal = [
            call for call in leaves if call.last < len(self.run) and self.locator.square_of(call) == self.goal
        ]
        cuts = {(call.ended_on, repr(call.result)) for call in self._turned_back} if at_goal else set()
        uncut = [call for call in at_goal if (call.ended_on, repr(call.result)) not in cuts]
        return [call for call in uncut if call.answer or self._is_open(self.goal, call)]

    def handing_back(self) -> set[Call]:
        """An answer such as "no" is true to Python, so one counts only if it ends the search at the goal."""
        if self.stops_at_true() and self._has_arrived():
            return self.true_answers | set(self.arrivals)
        return set(self.arrivals)

    def _is_route(self, route: list[Square]) -> bool:
        joined = all(direction(square, onward) for square, onward in pairwise(route))
        return route[0] == self.start and joined and all(is_floor(self.grid, at) for at in route)

    def solutions(self) -> Found | None:
        """Each arrival at the goal is a solution, and the calls that are waiting spell out its route."""
        returned = self.run.returned
        if type(returned) is not bool and any(map(is_true, self._turned_back)):
            return None  # a memo answers for routes that are never walked
        if len({call.ended_on for call in self.arrivals}) > 1:
            return None  # one of those lines may be a bound
        found = [(call.last, self.locator.route_to(call)) for call in self.arrivals]
        if not found and returned is True:  # it may see the goal from next door
            found = [(call.last, [*self.locator.route_to(call), self.goal]) for call in self.beginnings]
        if found and all(self._is_route(route) for _, route in found):
            return found
        return [] if not found and returned is False else None


def record_in_maze(solver: Solver, args: tuple[Any, ...], limits: Limits | None, declared: Declared) -> Trace:
    """Record `solver(grid, row, col, goal)`. With no goal it fills an area, which is no search."""
    grid, row, col, goal, *_ = *args, None
    names = [*name_arguments(solver, *args), "", ""]
    search = partial(MazeSearch, names=names, grid=grid, ends=[(row, col), goal]) if goal else None
    trace = record_with(replace(declared, watch=names[0], search=search), solver, args, limits)
    return illustrated(trace, MazeView(goal, Locator(trace, (names[1], names[2]))), Routes)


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
