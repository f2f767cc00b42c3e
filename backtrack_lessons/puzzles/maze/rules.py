"""Rules that every maze search keeps."""

from ...exercises.rules import Faults, inner_calls, returns
from ...exercises.verdict import Attempt
from ...reading.stopping import repeated_call
from .maze import DEAD_END, OPEN, ROUTE, WALL
from .squares import direction, inside, marked


def bad_move(attempt: Attempt) -> Faults:
    walls = marked(attempt.args[0], WALL)
    for step in attempt.trace:
        call, square, origin = step.call, square_of(step.call), came_from(step.call)
        went_on = step.edits or (step.kind == "call" and inner_calls(call))
        if not square or call.is_test or not (went_on or call.result):
            continue
        if min(square) < 0 and went_on:
            fact = f"{square} is off the edge, but the search goes on there"
            yield call.first, f"{fact}: a negative index wraps round to the far side. Refuse numbers below 0."
        elif square in walls:
            yield call.first, f"The search enters a wall at {square}. Turn back when a square holds 1."
        elif origin and origin != square and not direction(origin, square):
            yield call.first, f"The search jumps from {origin} to {square}. Move one square at a time."


def reads_off_the_grid(attempt: Attempt) -> Faults:
    trace, square = attempt.trace, square_of(attempt.trace[-1].call)
    if isinstance(trace.error, IndexError) and square and not inside(attempt.args[0], square):
        fact = f"{square} is off the grid, and it is read before a bounds test has turned it away"
        yield len(trace) - 1, f"{fact}. Test for the edge first, and only then look at the square."


def goes_round_in_circles(attempt: Attempt) -> Faults:
    trace = attempt.trace
    if trace.cause == "depth" and (call := repeated_call(trace)) and (square := square_of(call)):
        if square in marked(trace[call.first].state, OPEN):
            why = "nothing marks it as visited. Mark a square before you go on from it"
        else:
            why = "its mark does not stop the search. Go on only from squares that hold 0"
        visits = [caller.first for caller in call.stack() if square_of(caller) == square]
        yield visits[-2], f"The same square, {square}, is entered again and again: {why}."


def bad_mark(attempt: Attempt) -> Faults:
    trace = attempt.trace
    for index, step in enumerate(trace):
        if step.edits:
            before, after = trace[index - 1].state, step.state
            for square in marked(after, WALL) - marked(before, WALL):
                yield index, f"{square} is marked 1, which turns it into a wall. Use 2 or 3."
            busy = (c for c in step.call.stack() if any(inner.last >= index for inner in inner_calls(c)))
            for square in marked(after, DEAD_END) & marked(before, ROUTE) & set(map(square_of, busy)):
                fact = f"{square} is marked as a dead end while it is still on the route"
                yield index, f"{fact}. Mark a square 3 only after every way out of it has failed."


def wrong_report(attempt: Attempt) -> Faults:
    """What a call returns must agree with what it found, and with the mark that it leaves."""
    trace = attempt.trace
    for index, call in returns(trace) if isinstance(attempt.expected, bool) else ():
        square, grid, goal = square_of(call), trace[index].state, attempt.args[3]
        searched = call.function.recursive or (not call.parent and not any(step.edits for step in trace))
        if not square or not searched:
            continue
        helped, on_route = call.succeeded_below, square in marked(grid, ROUTE)
        if call.result and not helped and square != goal and not direction(square, goal):
            fact = f"The call for {square} answers True where it has found no route"
            yield index, f"{fact}: it is not the goal, and no inner call returned True."
        elif call.result and square != goal and not on_route:
            yield index, f"{square} is on the route, but it is not marked 2 when its call returns True."
        elif not call.result and not helped and square in marked(trace[call.first].state, OPEN):
            if square == goal:
                yield index, f"{square} is the goal, but its call returns {call.result}."
            elif attempt.expected and not trace.result and (ways := untried_ways(call, grid)):
                yield index, f"The call for {square} gives up without trying {ways[0]}, which is open."
            elif on_route and square in marked(trace[-1].state, ROUTE):
                yield (
                    index,
                    f"{square} is a dead end, but is left marked 2. Mark it 3 before returning False.",
                )


def miscounts(attempt: Attempt) -> Faults:
    """Counting routes frees each square on the way back. Counting squares must not."""
    trace = attempt.trace
    counts_routes = attempt.exercise.signature.startswith("count_routes")
    for index, call in returns(trace) if type(attempt.expected) is int else ():
        square, grid = square_of(call), trace[index].state
        if square not in marked(trace[call.first].state, OPEN) or not call.children:
            continue
        inner_total = sum(inner.result for inner in inner_calls(call) if type(inner.result) is int)
        if type(call.result) is int and call.result < inner_total:
            yield index, f"The inner calls found {inner_total} in all, but this call returns {call.result}."
        elif ways := untried_ways(call, grid):
            yield index, f"The call for {square} returns without trying {ways[0]}, which is open."
        elif call.parent and counts_routes and square not in marked(grid, OPEN):
            yield index, f"{square} is still marked when its call returns, so no other route can use it."
        elif call.parent and not counts_routes and square in marked(grid, OPEN):
            yield index, f"{square} is not marked when its call returns, so it can be counted again."


MAZE_RULES = [bad_move, reads_off_the_grid, goes_round_in_circles, bad_mark, wrong_report, miscounts]
