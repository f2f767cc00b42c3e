"""Rules that every maze search keeps."""

from collections.abc import Iterator

from ..facts import came_from, direction, inside, neighbours, square_of
from ..maze import DEAD_END, OPEN, ROUTE, WALL, Square
from ..stopping import repeated_call
from ..trace import Call
from .rules import Faults, inner_calls, returns
from .verdict import Attempt, marked


def _entered(attempt: Attempt) -> Iterator[tuple[Call, Square]]:
    """The calls that went on from their square, instead of turning it down at once."""
    for step in attempt.trace:
        if step.kind == "call" and (square := square_of(step.call)):
            yield step.call, square


def bad_move(attempt: Attempt) -> Faults:
    grid = attempt.args[0]
    for step in attempt.trace:
        call, square = step.call, square_of(step.call)
        went_on = (
            inner_calls(call) or call.result or attempt.trace.changed(call.first + (call.first != call.last))
        )
        if not square or call.is_test or not went_on:
            continue
        origin = came_from(call)
        if min(square) < 0:
            yield (
                call.first,
                (
                    f"{square} is off the edge, but the search goes on there: a negative index wraps round "
                    "to the far side of a list. Test that row and col are at least 0."
                ),
            )
        elif inside(grid, square) and grid[square[0]][square[1]] == WALL:
            yield call.first, f"The search enters a wall at {square}. Turn back when a square holds 1."
        elif origin and origin != square and not direction(origin, square):
            yield (
                call.first,
                f"The search jumps from {origin} to {square}. Move one square down, right, up or left.",
            )


def reads_off_the_grid(attempt: Attempt) -> Faults:
    trace = attempt.trace
    square = square_of(trace[-1].call)
    if isinstance(trace.error, IndexError) and square and not inside(attempt.args[0], square):
        yield (
            len(trace) - 1,
            (
                f"{square} is off the grid, and it is read before a bounds test has turned it away. "
                "Test the bounds first, and look at the square only after that."
            ),
        )


def goes_round_in_circles(attempt: Attempt) -> Faults:
    trace = attempt.trace
    if trace.cause == "depth" and (call := repeated_call(trace)) and (square := square_of(call)):
        if square in marked(trace[call.first].state, OPEN):
            why = "nothing marks it as visited. Mark a square before you go on from it"
        else:
            why = "it is marked, but the mark does not stop the search. Go on only from squares that hold 0"
        visits = [caller.first for caller in call.stack() if square_of(caller) == square]
        yield visits[-2], f"The same square, {square}, is entered again and again: {why}."


def kills_the_route(attempt: Attempt) -> Faults:
    trace = attempt.trace
    for index in filter(trace.changed, range(len(trace))):
        call, grid = trace[index].call, trace[index].state
        killed = marked(grid, DEAD_END) & marked(trace[index - 1].state, ROUTE)
        for waiting in call.stack():
            square = square_of(waiting)
            later = [child for child in inner_calls(waiting) if child.last >= index]
            if square in killed and later and waiting.function.recursive:
                yield (
                    index,
                    (
                        f"{square} is marked as a dead end while it is still on the route. "
                        "Mark a square 3 only after every way out of it has failed."
                    ),
                )


def wrong_report(attempt: Attempt) -> Faults:
    """What a call returns must agree with what it found, and with the mark that it leaves."""
    trace = attempt.trace
    if not isinstance(attempt.expected, bool):
        return
    goal = attempt.args[3]
    entered = {square for _, square in _entered(attempt)}
    tried = {square_of(step.call) for step in trace if not step.call.is_test}
    for index, call in returns(trace):
        square, grid = square_of(call), trace[index].state
        if not square or not (call.function.recursive or not call.parent):
            continue
        helped = any(child.result for child in call.children if not child.is_test)
        on_route = square in marked(grid, ROUTE)
        if call.result and not helped and square != goal and not direction(square, goal):
            yield (
                index,
                (
                    f"The call for {square} answers True where it has found no route: "
                    "it is not the goal, and no inner call returned True."
                ),
            )
        elif call.result and helped and not on_route:
            yield index, f"{square} is on the route, but it is not marked 2 when its call returns True."
        elif call.result and square != goal and not on_route and not helped:
            yield index, f"The call for {square} returns True, but {square} is not marked 2."
        elif not call.result and not helped and square in marked(trace[call.first].state, OPEN):
            untried = [near for near in neighbours(square) if near in marked(grid, OPEN) - tried]
            if square == goal:
                yield index, f"{square} is the goal, but its call returns {call.result}."
            elif untried and attempt.expected and not trace.result and square in entered:
                way = direction(square, untried[0])
                yield (
                    index,
                    f"The call for {square} gives up without trying {way}, to the open square {untried[0]}.",
                )
            elif on_route and square in marked(trace[-1].state, ROUTE) and call.first != index:
                yield (
                    index,
                    f"{square} is a dead end, but it is left marked 2. Mark it 3 before returning False.",
                )


def keeps_its_mark(attempt: Attempt) -> Faults:
    """To count every route, a square must be free again for the next one."""
    trace = attempt.trace
    if attempt.exercise.signature.startswith("count_routes") and not trace.stopped:
        for call, square in _entered(attempt):
            if call.parent and square in marked(trace[call.first].state, OPEN) - marked(
                trace[call.last].state, OPEN
            ):
                yield (
                    call.last,
                    f"{square} is still marked when its call returns, so no other route can use it.",
                )


MAZE_RULES = [
    bad_move,
    reads_off_the_grid,
    goes_round_in_circles,
    kills_the_route,
    wrong_report,
    keeps_its_mark,
]
