"""Records a maze search, with the lessons' solver or a student's, and reads its routes."""

import inspect
import warnings
from functools import partial
from itertools import pairwise
from typing import Any

from ... import solvers
from ...reading.answers import Found
from ...reading.reading import Reading
from ...recording.functions import name_arguments
from ...recording.guard import Limits
from ...trace import Call, Function, Trace
from ...tracing import Solver, record_with
from ...values import show
from ..arguments import place_at
from .locator import Locator
from .maze import Maze
from .squares import MOVES, OPEN, ROUTE, Square, direction, is_floor, marked
from .view import MazeView


class MazeReading(Reading):
    """For `solver(grid, row, col, goal)`. With no goal it fills an area, which is no search."""

    def __init__(self, solver: Solver, args: tuple[Any, ...]) -> None:
        grid, row, col = [*name_arguments(solver, *args), "", ""][:3]
        super().__init__(watch=grid)
        self.first_place = place_at(row, col)
        self.start: Square = args[1], args[2]
        self.goal: Square | None = args[3] if len(args) > 3 else None

    def find_state(self) -> None:
        """There is no need to look: it is the grid."""

    def find_searcher(self) -> Function | None:
        return self.first_recursive() if self.goal else None

    def find_view(self) -> MazeView:
        self.locator = Locator(self.trace, self.trace.first_state, self.first_place)
        self.trace.puzzle = "maze"
        return MazeView(self.goal, self.locator)

    def is_try(self, call: Call) -> bool:
        """Even the first call tries a square: the start."""
        return True

    def says_no(self, call: Call) -> bool:
        return not call.answer

    def _is_arrival(self, call: Call) -> bool:
        if call.answer is False or call.last >= len(self.trace) or call in self.evidence.inner:
            return False
        if self.locator.square_of(call) != self.goal:
            return False
        return bool(call.answer) or self.goal in marked(self.trace[call.first].state, OPEN)

    def find_successes(self) -> set[Call]:
        self.arrivals = [call for call in self.searching if self._is_arrival(call)]
        return super().find_successes() | set(self.arrivals)

    def _is_route(self, route: list[Square]) -> bool:
        joined = all(direction(square, onward) for square, onward in pairwise(route))
        return route[0] == self.start and joined and all(is_floor(self.locator.grid, at) for at in route)

    def find_solutions(self) -> Found | None:
        """Each arrival at the goal is a solution, and the calls that are waiting spell out its route."""
        trace = self.trace
        found = [(call.last, self.locator.route_to(call)) for call in self.arrivals]
        if found:
            return found if all(self._is_route(route) for _, route in found) else None
        if trace.returned is True and (route := self._marked_route()):
            return [(len(trace) - 1, route)]
        return [] if trace.returned is False else None

    def _marked_route(self) -> list[Square] | None:
        """For a solver that never calls itself on the goal."""
        grid = self.locator.grid
        floor = (marked(self.trace[-1].state, ROUTE) & marked(grid, OPEN)) | {self.start, self.goal}
        walls = [[int((r, c) not in floor) for c in range(len(row))] for r, row in enumerate(grid)]
        return Maze(walls, self.start, self.goal, wall=1).shortest_path()


def takes_order(solver: Solver | None) -> bool:
    return not callable(solver) or "order" in inspect.signature(solver).parameters


def trace_maze(
    maze: Any, order: str = "DRUL", solver: Solver | None = None, limits: Limits | None = None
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
        events=Limits.events + 24 * floor,
        depth=50 + 4 * floor,
        megabytes=Limits.megabytes + floor // 100,
    )
    args = grid, *maze.start, maze.goal
    return record_with(MazeReading(solver, args), solver, args, limits)
