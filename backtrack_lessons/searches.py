"""Records the three searches of the course, with the lessons' solvers or a student's."""

import inspect
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby, islice
from typing import Any

from . import solvers
from .facts import marked, square_of
from .puzzles.maze.maze import MOVES, ROUTE, Maze, Square
from .recording.guard import Limits
from .recording.recorder import Recorder, name_arguments
from .trace import Trace
from .values import show, whole_number

Solver = Callable[..., Any]
MOST_QUEENS = 30
MOST_ITEMS = 20


def record_puzzle(
    puzzle: str | None,
    solver: Solver,
    args: tuple[Any, ...],
    limits: Limits,
    state: int | None = None,
    found: int | None = None,
    first: bool = False,
) -> Trace:
    """Record a solver whose state and list of solutions are known by position, whatever it calls them."""
    names = dict(enumerate(name_arguments(solver, args)))
    watch, found_name = (None if place is None else names.get(place) for place in (state, found))
    recorder = Recorder(solver, watch, found_name, limits)
    recorder.stop_at_solution = first
    return recorder.run(args, puzzle)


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
    floor = sum(row.count(0) for row in grid)
    limits = limits or Limits(  # room to visit every square, so that any maze runs to its end
        events=Limits.events + 24 * floor,
        depth=50 + 4 * floor,
        seconds=Limits.seconds + floor / 10_000,
        megabytes=Limits.megabytes + floor // 200,
    )
    trace = record_puzzle("maze", solver, (grid, *maze.start, maze.goal), limits, state=0)
    add_routes(trace, maze.start, maze.goal)
    return trace


def add_routes(trace: Trace, start: Square, goal: Square) -> None:
    """Each arrival at the goal is a solution, and the calls that are waiting spell out its route."""
    for index, step in enumerate(trace):
        call = step.call
        if (
            step.kind == "return"
            and not call.children
            and call.result is not False
            and square_of(call) == goal
        ):
            call.refused = False
            squares = filter(None, map(square_of, call.stack()))
            trace.solutions.append([square for square, _ in groupby(squares)][::-1])
            trace.solved_at.append(index)
    if trace.result and not trace.solutions:  # it never called itself on the goal: read its marks
        floor = marked(trace[-1].state, ROUTE) | {start, goal}
        marks = [[int((r, c) not in floor) for c in range(len(row))] for r, row in enumerate(trace[0].state)]
        if route := Maze(marks, start, goal).shortest_path():
            trace.solutions.append(route)
            trace.solved_at.append(len(trace) - 1)
    trace.backtracked_at = sorted(set(trace.backtracked_at) - set(trace.solved_at))


def trace_queens(
    n: int, first: bool = False, solver: Solver | None = None, limits: Limits | None = None
) -> Trace:
    """Record the search for every way to place n queens, or only for the `first` way."""
    args: tuple[Any, ...] = whole_number(n, MOST_QUEENS), [], []
    solver = solvers.place if solver is None else solver
    trace = record_puzzle("queens", solver, args, limits or Limits(), state=1, found=2, first=first)
    if first and trace.stopped:
        trace.stopped = trace.stopped.replace("first=True to stop at the first solution, ", "")
    return trace


def trace_permutations(
    items: Iterable[Any], solver: Solver | None = None, limits: Limits | None = None
) -> Trace:
    """Record the search for every ordering of a string or a list."""
    if not isinstance(items, Iterable):
        raise TypeError(f'items is {show(items)}: make it a string or a list, such as "ABC" or [1, 2, 3].')
    items = list(islice(items, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise ValueError(f"There are more than {MOST_ITEMS} items: use fewer (up to 7 can be played whole).")
    solver = solvers.arrange if solver is None else solver
    return record_puzzle("permutations", solver, (items, 0, []), limits or Limits(), state=0, found=2)
