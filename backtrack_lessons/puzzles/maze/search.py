"""Records a maze search, with the lessons' solver or a student's."""

import warnings
from dataclasses import replace
from functools import partial
from typing import Any

from ... import solvers
from ...facts.run import Declared
from ...facts.text import show
from ...pipeline import Solver, record_with
from ...reading.trace import Trace
from ...recording.functions import name_arguments, signature_of
from ...recording.guard import Limits
from ...views.defaults import illustrated
from .arrivals import MazeSearch
from .maze import Maze, as_maze
from .squares import MOVES, OPEN, Grid
from .text.read import TextOrRows
from .view import MazeView

USUAL_ORDER = "DRUL"


def trace_maze(
    maze: TextOrRows | Maze,
    order: str = USUAL_ORDER,
    solver: Solver | None = None,
    limits: Limits | None = None,
    by_line: bool = False,
) -> Trace:
    """Record a search of a maze that tries the directions in `order`: Down, Right, Up, Left."""
    if not isinstance(order, str) or sorted(order.upper()) != sorted(MOVES):
        raise ValueError(f'order is {show(order)}: use each of D, R, U and L once, as in "DRUL".')
    maze = as_maze(maze)
    if solver is None:
        solver = solvers.solve
    if order.upper() != USUAL_ORDER:
        solver = _with_order(solver, order.upper())
    grid = maze.grid
    limits = limits or _room_for_every_square(grid, by_line)
    return record_in_maze(solver, (grid, *maze.start, maze.goal), limits, Declared(by_line=by_line))


def record_in_maze(solver: Solver, args: tuple[Any, ...], limits: Limits | None, declared: Declared) -> Trace:
    """Record `solver(grid, row, col, goal)`. With no goal it fills an area, which is no search."""
    grid, row, col, goal, *_ = *args, None
    search = partial(MazeSearch, grid=grid, start=(row, col), goal=goal) if goal else None
    grid_name, *_ = name_arguments(solver, *args)
    trace = record_with(replace(declared, watch=grid_name, search=search), solver, args, limits)
    return illustrated(trace, MazeView(goal, is_ours=True))


def takes_order(solver: Solver | None) -> bool:
    """Whether a solver can be told its order of directions. None stands for the lessons' own, which can."""
    return not callable(solver) or "order" in signature_of(solver).parameters


def _with_order(solver: Solver, order: str) -> Solver:
    if takes_order(solver):
        return partial(solver, order=order)
    warnings.warn("Your solver has no parameter called order, so it keeps its own order.", stacklevel=3)
    return solver


def _room_for_every_square(grid: Grid, by_line: bool) -> Limits:
    """Limits under which a search of any maze runs to its end."""
    floor = sum(row.count(OPEN) for row in grid)
    events_a_square = 72 if by_line else 24
    return Limits(
        events=Limits.events + events_a_square * floor,
        depth=50 + 4 * floor,
        megabytes=Limits.megabytes + floor // 100,
    )
