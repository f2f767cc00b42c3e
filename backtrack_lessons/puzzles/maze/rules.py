"""Rules that a maze search keeps. Each yields the steps of a failing run that break it, and why."""

from collections.abc import Iterator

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
    """What a call should have left on the grid, unless it did."""
    route = marked(left, ROUTE) - marked(grid, ROUTE)
    well_marked = route | marked(left, OPEN) | marked(left, DEAD_END)
    if marked(left, WALL) != marked(grid, WALL) or not marked(grid, OPEN) <= well_marked:
        return "the same walls, and only 0, 2 or 3 on the other squares"
    if not has_route:
        return f"3 or 0 on {min(route)}, which is a dead end" if route else None
    if any(set(way) == route | {goal} for way in routes(route | {goal}, [(row, col)], goal)):
        return None
    return f"2 on the squares of one route from {row, col} to the goal, and on no others"


def _visits(trace: Trace) -> list[tuple[Call, Square]]:
    calls = [call for call in trace.calls if call.function.recursive] if is_grid(trace.first_state) else []
    return [(call, square) for call, square in zip(calls, map(Locator(trace).square_of, calls)) if square]


def bad_move(trace: Trace, expected: object) -> Faults:
    grid, repeat = trace.first_state, trace.cause == "depth" and repeated_call(trace)
    for call, square in _visits(trace):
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


def crosses_out_the_route(trace: Trace, expected: bool) -> Faults:
    squares = dict(_visits(trace))
    for call, square in squares.items():
        is_on_route = (
            not call.inner and call.last < len(trace) and square in map(squares.get, [*call.stack()][1:])
        )
        if is_on_route and square in marked(trace[call.last].state, DEAD_END) & marked(call.args[0], ROUTE):
            yield call.last, f"{square} is marked as a dead end while it is still on the route."
