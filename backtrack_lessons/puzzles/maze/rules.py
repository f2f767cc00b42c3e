"""Rules that a maze search keeps. Each yields the steps of a failing run that break it, and why."""

from collections.abc import Iterator
from typing import Any

from ...reading.stopping import repeated_call
from ...trace import Call, Trace
from .squares import (
    DEAD_END,
    OPEN,
    ROUTE,
    WALL,
    Grid,
    Square,
    direction,
    inside,
    is_floor,
    marked,
    neighbours,
)

Faults = Iterator[tuple[int, str]]


def routes(squares: set[Square], route: list[Square], goal: Square) -> Iterator[list[Square]]:
    """Every way to carry a route on to the goal through the given squares."""
    if route[-1] == goal:
        yield route
        return
    for near in neighbours(route[-1]):
        if near in squares and near not in route:
            yield from routes(squares, [*route, near], goal)


def wanted_marks(left: Grid, has_route: bool, grid: Grid, row: int, col: int, goal: Square) -> str | None:
    """What a solver should have left on the grid, unless it did."""
    route = marked(left, ROUTE)
    floor = route | marked(left, OPEN) | marked(left, DEAD_END)
    if marked(left, WALL) != marked(grid, WALL) or floor != marked(grid, OPEN):
        return "the same walls, and only 0, 2 or 3 on the other squares"
    if not has_route:
        return "no square marked 2, as there is no route" if route else None
    if any(set(way) == route | {goal} for way in routes(route | {goal}, [(row, col)], goal)):
        return None
    return "2 on the squares of one route from the start to the goal, and on no others"


def _visits(trace: Trace) -> list[tuple[Call, Square]]:
    """Each call of the search itself whose square is known."""
    calls = [call for call in trace.calls if call.function.recursive]
    return [(call, square) for call in calls if (square := trace.view.known.square_of(call))]


def _inner(call: Call) -> list[Call]:
    return [child for child in call.children if child.function is call.function]


def bad_move(trace: Trace, expected: Any) -> Faults:
    grid, visits = trace.first_state, _visits(trace)
    for call, square in visits:
        origin = trace.view.known.came_from(call)
        if _inner(call) and min(square) < 0:
            fact = f"{square} is off the edge, but the search goes on there"
            yield call.first, f"{fact}: a negative index wraps round to the far side. Refuse numbers below 0."
        elif _inner(call) and square in marked(grid, WALL):
            yield call.first, f"The search enters a wall at {square}. Turn back when a square holds 1."
        elif (_inner(call) or call.result) and origin and origin != square and not direction(origin, square):
            yield call.first, f"The search jumps from {origin} to {square}. Move one square at a time."
        elif call.result and not is_floor(grid, square):
            fact = f"{square} is not an open square, but its call returns {call.result}"
            yield call.first, f"{fact}. Look at the base case."
    square = trace.view.known.square_of(trace[-1].call)
    if isinstance(trace.error, IndexError) and square and not inside(grid, square):
        fact = f"{square} is off the grid, and it is read before a bounds test has turned it away"
        yield len(trace) - 1, f"{fact}. Test for the edge first, and only then look at the square."


def goes_round_in_circles(trace: Trace, expected: Any) -> Faults:
    call = repeated_call(trace) if trace.cause == "depth" else None
    if call and (square := trace.view.known.square_of(call)) and is_floor(trace.first_state, square):
        is_open = square in marked(trace[call.first].state, OPEN)
        why = "nothing marks it as visited" if is_open else "its mark does not stop the search"
        visits = [caller.first for caller in call.stack() if trace.view.known.square_of(caller) == square]
        yield visits[-2], f"The same square, {square}, is entered again and again: {why}."


def gives_up(trace: Trace, expected: Any) -> Faults:
    visits, goal = _visits(trace), trace.view.goal
    untried = marked(trace.first_state, OPEN) - {square for _, square in visits}
    for call, square in visits if expected and not trace.stopped and not (goal and trace.returned) else ():
        if square == goal and not call.result and call.function is trace[0].call.function:
            yield (
                call.last,
                f"{square} is the goal, but its call returns {call.result}. Look at the base case.",
            )
        for near in untried.intersection(neighbours(square)) if _inner(call) else ():
            yield (
                call.last,
                f"The call for {square} ends without trying {direction(square, near)}, which is open.",
            )


def bad_mark(trace: Trace, expected: bool) -> Faults:
    for call, square in _visits(trace):
        if call.last >= len(trace) or not is_floor(trace.first_state, square):
            continue
        grid, helped = trace[call.last].state, any(inner.result for inner in call.children)
        on_route = {trace.view.known.square_of(caller) for caller in call.stack() if _inner(caller)}
        if square in marked(grid, WALL):
            yield call.last, f"{square} is marked 1, which turns it into a wall. Use 2 or 3."
        elif not _inner(call) and square in on_route & marked(grid, DEAD_END) - marked(
            trace[call.first - 1].state, DEAD_END
        ):
            yield call.last, f"{square} is marked as a dead end while it is still on the route."
        elif call.result and not helped and trace.view.goal not in (square, *neighbours(square)):
            fact = f"The call for {square} answers True where it has found no route"
            yield call.last, f"{fact}: it is not the goal, and no inner call returned True."
        elif _inner(call) and not call.result and not helped and square in marked(trace[-1].state, ROUTE):
            yield call.last, f"{square} is a dead end, but is left marked 2. Mark it 3, or 0 again."


def blocks_other_routes(trace: Trace, expected: int) -> Faults:
    if type(trace.returned) is int and 0 < trace.returned < expected:
        for call, square in _visits(trace):
            if call.parent and _inner(call) and square not in marked(trace[-1].state, OPEN):
                yield call.last, f"{square} is left marked, so no other route can use it."


def miscounts_squares(trace: Trace, expected: int) -> Faults:
    for call, square in _visits(trace):
        counts = [inner.result for inner in _inner(call)]
        if not counts or any(type(count) is not int for count in [call.result, *counts]):
            continue
        else:
            if len(call.args) == 3 and call.result != 1 + sum(counts):
                fact = (
                    f"The inner calls found {sum(counts)} in all, and {square} itself makes {1 + sum(counts)}"
                )
                yield (
                    call.last,
                    f"{fact}, but this call returns {call.result}. Start at 1, and use `total +=`.",
                )


MAZE_RULES = [bad_move, goes_round_in_circles, gives_up]
