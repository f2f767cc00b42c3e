"""Rules that a maze search keeps, for `check`. A rule yields the steps of a run that break it, and why."""

from collections.abc import Iterator
from itertools import islice

from ...facts.run import Call
from ...facts.values import is_grid
from ...reading.stopping import repeated_call
from ...reading.trace import Trace
from .locator import Locator
from .squares import DEAD_END, OPEN, ROUTE, WALL, Grid, Square, inside, marked, neighbours

Faults = Iterator[tuple[int, str]]


def routes(squares: set[Square], route: list[Square], goal: Square) -> Iterator[list[Square]]:
    """Every way to carry a route on to the goal through the given squares."""
    if route[-1] == goal:
        yield route
    else:
        for near in squares.intersection(neighbours(route[-1])):
            yield from routes(squares - {route[-1]}, [*route, near], goal)


def wanted_marks(left: Grid, has_route: bool, grid: Grid, row: int, col: int, goal: Square) -> str | None:
    """What a call should have left on `grid`, or None if the grid that it `left` is right."""
    route = marked(left, ROUTE) - marked(grid, ROUTE)
    well_marked = route | marked(left, OPEN) | marked(left, DEAD_END)
    if marked(left, WALL) != marked(grid, WALL) or not marked(grid, OPEN) <= well_marked:
        return "the same walls, and only 0, 2 or 3 on the other squares"
    if not has_route:
        return f"3 or 0 on {min(route)}, which is a dead end" if route else None
    route.add(goal)  # A solver need not mark the goal.
    if route in map(set, routes(route, [(row, col)], goal)):
        return None
    return f"2 on the squares of one route from {row, col} to the goal, and on no others"


def bad_move(trace: Trace, expected: object) -> Faults:
    """A search keeps to the grid, keeps out of walls, and does not go round in a circle."""
    grid = trace.first_state
    repeat = repeated_call(trace) if trace.cause == "depth" else None
    for call, square in _squares_tried(trace).items():
        if call.inner and min(square) < 0:
            yield call.first, f"The search goes on from {square}, off the edge: a negative index wraps round."
        elif call.inner and square in marked(grid, WALL):
            yield call.first, f"The search enters a wall at {square}. Turn back when a square holds 1."
        elif call is trace[-1].call and isinstance(trace.error, IndexError) and not inside(grid, square):
            fact = f"{square} is off the grid, yet it is read"
            yield len(trace) - 1, f"{fact}. A bounds test must refuse it first."
        elif call is repeat and inside(grid, square):
            is_open = square in marked(trace[call.first].state, OPEN)
            why = "by then nothing marks it as visited" if is_open else "its mark does not stop the search"
            yield call.first, f"The same square, {square}, is entered again and again: {why}."


def crosses_out_the_route(trace: Trace, expected: object) -> Faults:
    """A try that is refused because its square is on the route must leave that square's mark alone."""
    squares = _squares_tried(trace)
    for call, square in squares.items():
        if call.inner or call.last >= len(trace):
            continue
        callers = islice(call.stack(), 1, None)
        is_on_the_route = square in map(squares.get, callers)
        if is_on_the_route and square in _crossed_out_by(call, trace):
            yield call.last, f"{square} is marked as a dead end while it is still on the route."


def _crossed_out_by(call: Call, trace: Trace) -> set[Square]:
    """The squares that held 2 as a call began, and 3 as it ended."""
    return marked(call.args[0], ROUTE) & marked(trace[call.last].state, DEAD_END)


def _squares_tried(trace: Trace) -> dict[Call, Square]:
    """The square of each recursive call that has one."""
    if not is_grid(trace.first_state):
        return {}
    squares = map(Locator(trace).square_of, trace.calls)
    return {call: square for call, square in zip(trace.calls, squares) if square and call.function.recursive}
