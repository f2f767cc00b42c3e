"""Records a maze search, with the lessons' solver or a student's, and reads its routes."""

import inspect
import warnings
from functools import partial
from itertools import pairwise
from typing import Any

from ... import solvers
from ...reading.answers import Found, where_success_begins
from ...reading.reading import Reading
from ...recording.functions import name_arguments
from ...recording.guard import Limits
from ...run import Call, Function
from ...trace import Trace
from ...tracing import Solver, record_with
from ...values import History, show, thaw
from .locator import Locator
from .maze import Maze
from .squares import MOVES, OPEN, Square, direction, is_floor
from .view import MazeView


class MazeReading(Reading):
    """For `solver(grid, row, col, goal)`. With no goal it fills an area, which is no search."""

    def __init__(self, solver: Solver, args: tuple[Any, ...]) -> None:
        grid, row, col = [*name_arguments(solver, *args), "", ""][:3]
        super().__init__(watch=grid)
        self.names, self.grid = (row, col), args[0]
        self.start: Square = args[1], args[2]
        self.goal: Square | None = args[3] if len(args) > 3 else None

    def find_state(self) -> None:
        """There is no need to look: it is the grid."""

    def find_searcher(self) -> Function | None:
        return self.first_recursive() if self.goal else None

    def find_view(self) -> MazeView:
        self.locator = Locator(self.trace, self.grid, self.names)
        self.trace.puzzle = "maze"
        return MazeView(self.goal, self.locator)

    def is_try(self, call: Call) -> bool:
        """Even the first call tries a square: the start."""
        return True

    def says_no(self, call: Call) -> bool:
        """Whatever value stands for "no", a call that returns at once from a wall or a mark is refused."""
        if not call.result:
            return True
        square = self.locator.square_of(call)
        return square is not None and not self._is_open(square, call)

    def _is_open(self, square: Square, call: Call) -> bool:
        """Whether a square was open as a call began. It reads one row, as the grid may be large."""
        grid, (row, col) = self.trace[call.first].watched, square
        rows = grid.items_at(call.began) if isinstance(grid, History) else []
        return 0 <= row < len(rows) and col >= 0 and thaw(rows[row], call.began)[col : col + 1] == [OPEN]

    def can_stop_early(self, last_edit: int) -> bool:
        return bool(self.trace.solved_at)

    def _is_arrival(self, call: Call) -> bool:
        if call.answer is False or call.last >= len(self.trace) or call in self.evidence.inner:
            return False
        if not self.goal or self.locator.square_of(call) != self.goal:
            return False
        return bool(call.answer) or self._is_open(self.goal, call)

    def find_successes(self) -> set[Call]:
        self.arrivals = [call for call in self.searching if self._is_arrival(call)]
        return super().find_successes() | set(self.arrivals)

    def _is_route(self, route: list[Square]) -> bool:
        joined = all(direction(square, onward) for square, onward in pairwise(route))
        return route[0] == self.start and joined and all(is_floor(self.locator.grid, at) for at in route)

    def _takes_short_cuts(self) -> bool:
        """Whether a memo answers for open squares, or a bound may turn calls back even at the goal."""
        could_tell = self.searching if len(self.arrivals) > 1 else [c for c in self.searching if c.answer]
        at_once = [call for call in could_tell if call.first == call.last]
        squares = {call: self.locator.square_of(call) for call in at_once}
        cut = [
            call.result for call, at in squares.items() if at and at != self.goal and self._is_open(at, call)
        ]
        look_alike = [call for call in self.arrivals if call in squares and call.result in cut]
        return any(cut) or len(look_alike) > 1

    def find_solutions(self) -> Found | None:
        """Each arrival at the goal is a solution, and the calls that are waiting spell out its route."""
        trace = self.trace
        if type(trace.returned) is not bool and self._takes_short_cuts():
            return None
        found = [(call.last, self.locator.route_to(call)) for call in self.arrivals]
        if self.goal and not found and trace.returned is True:  # it may see the goal from next door
            steps = [index for index, _ in where_success_begins(trace, self.evidence, self.successes)]
            found = [(index, [*self.locator.route_to(trace[index].call), self.goal]) for index in steps]
        if found and all(self._is_route(route) for _, route in found):
            return found
        return [] if not found and trace.returned is False else None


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
