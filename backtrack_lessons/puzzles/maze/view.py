"""A maze search: walls, the route so far, dead ends and the square being tried."""

from functools import lru_cache

import numpy as np

from ...drawing import palette
from ...drawing.board import changed_squares
from ...drawing.defaults import own_view
from ...drawing.pen import Area, Pen
from ...drawing.shape import first_solution
from ...drawing.view import View
from ...reading.reasons import reason
from ...run import Call
from ...values import is_grid, text_at
from .locator import Locator
from .picture import draw_maze
from .squares import DEAD_END, OPEN, ROUTE, WALL, Grid, Square, direction, inside, is_floor

MARKING: dict[int | None, str] = {DEAD_END: "mark it a dead end and ", OPEN: "unmark it and "}


class MazeView(View):
    """Draws a grid of 0 (open), 1 (wall), 2 (route) and 3 (dead end)."""

    def __init__(self, goal: Square | None = None, locator: Locator | None = None) -> None:
        self.goal, self.known = goal, locator

    def prepare(self) -> None:
        trace = self.trace
        self.first_grid = trace.first_state
        self._grid = lru_cache(4)(self._read_grid)
        if not is_grid(self.first_grid) or len(set(map(len, self.first_grid))) != 1:
            raise ValueError(
                'MazeView needs rows of equal length: name them, as in record(..., watch="grid").'
            )
        self.floor = np.array(self.first_grid) != WALL
        own = own_view(trace, MazeView)
        self.is_ours = own.known is not None  # then its numbers are known to be those of the lessons
        self.locator = own.known or Locator(trace)
        self.square_of, self._route_to = self.locator.square_of, lru_cache(4)(self.locator.route_to)
        self.solvers = {call.function for call in trace.calls if call.function.recursive} | {trace.main}
        self.start = next(filter(None, map(self.square_of, trace.calls)), None)
        self.goal = self.goal or own.goal
        edited = [self.square_of(step.call) for step in trace.steps[:300] if step.edits]
        self.wraps_round = any(square and min(square) < 0 for square in edited)
        if fault := self._misfit():
            raise ValueError(f"MazeView needs {fault}. Leave it out, and the player draws the grid as it is.")

    def _misfit(self) -> str | None:
        """What would make this picture false of the run."""
        trace = self.trace
        if any(mark not in (OPEN, WALL) for row in self.first_grid for mark in row):
            return "0 for an open square and 1 for a wall, and nothing else at the start"
        for index, step in enumerate(trace.steps[:3000]):
            writes_3 = step.edits and any(DEAD_END in change.new for change in step.changes)
            goes_on = writes_3 and any(inner.first > index for inner in step.call.inner)
            if goes_on and self.square_of(step.call) in self._changes(index):
                return "3 to mean a dead end, but this search goes on from a square that it has marked 3"
        if self.is_ours:
            return None
        squares = [self.square_of(call) for call in trace.calls if call.inner or call is trace.calls[0]]
        if not any(squares):
            return "each call to read or mark a square of its own, as in grid[row][col]"
        if any(square and inside(self.first_grid, square) and not self.floor[square] for square in squares):
            return "1 to mean a wall, but this search walks on the 1s"
        written = {
            mark for step in trace.steps for change in step.changes if step.edits for mark in change.new
        }
        return None if written <= {OPEN, WALL, ROUTE, DEAD_END} else "marks of 2 and 3"

    def _read_grid(self, index: int) -> Grid:
        grid = self.trace[index].state  # a solver at fault may have bent it out of shape
        has_its_shape = is_grid(grid) and list(map(len, grid)) == list(map(len, self.first_grid))
        return grid if has_its_shape else self.first_grid

    def _changes(self, index: int) -> list[Square]:
        return changed_squares(self._grid(index - 1), self._grid(index)) if self.trace[index].edits else []

    def _route_at_end(self, index: int) -> list[Square] | None:
        """The route to show while True is handed back, as the calls that spell it out are ending."""
        trace = self.trace
        if self.is_ours and trace.returned is True and trace.solved_at and index >= trace.solved_at[-1]:
            return trace.found[-1]
        return None

    def _obstacle(self, call: Call, square: Square) -> str | None:
        """What stood on a square as a call began."""
        grid = self._grid(call.first)
        if not inside(grid, square):
            return "off the edge"
        if not is_floor(self.first_grid, square):
            return "a wall"
        mark = grid[square[0]][square[1]]
        if mark == OPEN:
            return None
        on_the_route = call.parent is not None and square in self._route_to(call.parent)
        if self.goal and on_the_route:
            return "already on the route"
        return "a known dead end" if self.goal and mark == DEAD_END else "already marked"

    def _why_refused(self, index: int) -> str | None:
        """What is in the way of a call that says no in this step, having done nothing."""
        call = self.trace[index].call
        square = self._own_square(call)
        says_no = call.refused or not (call.answer or call.inner)
        if not square or not says_no or call.last != index:
            return None
        grid, wrote = self._grid(index), any(step.edits for step in self.trace.steps[call.first : index + 1])
        if wrote or self._changes(max(0, call.first - 1)) == [square]:  # or its caller marked the square
            return None
        if self.wraps_round and min(square) < 0:
            there = square[0] % len(grid), square[1] % len(grid[0])
            if why := self._obstacle(call, there):
                return f"read by Python as {there}, which is {why}"
        return self._obstacle(call, square)

    def _as_marks(self, grid: Grid) -> np.ndarray:
        """A 1 that the solver wrote is a mark, and must not look like a wall."""
        marks: np.ndarray = np.array(grid)
        if marks.dtype.kind not in "iub":
            marks = np.array(grid, dtype=object)
        return np.where((marks == WALL) & self.floor, ROUTE, marks)

    def width(self, height: float) -> float:
        return min(1.75, max(1, len(self.first_grid[0]) / len(self.first_grid))) * height + 10

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        call, grid = self.trace[index].call, self._grid(index)
        square, refused = self.square_of(call), self._why_refused(index)
        is_blocked = refused or (square and not is_floor(self.first_grid, square))
        standing = call.parent if is_blocked else call
        route = self._route_at_end(index) or (self._route_to(standing) if standing else [])
        board = draw_maze(pen, area, self._as_marks(grid), self.start, self.goal, route)
        if square:
            size, at = board.mark(pen, square), board.near(square)
            if refused:
                pen.line([*map(board.at, route[-1:]), at], palette.FAILED, 2, dashed=True)
                pen.disc(at, size * 0.6, palette.FAILED)
                pen.text(at, "✗", size * 0.45, palette.WHITE)

    def _own_square(self, call: Call) -> Square | None:
        """None for a helper or a wrapper, which is not the call for the square that it is given."""
        is_helper = call.function not in self.solvers and not call.is_test
        return None if is_helper else self.square_of(call)

    def label(self, call: Call) -> str:
        square = self._own_square(call)
        return f"{square[0]},{square[1]}" if square else super().label(call)

    def name(self, call: Call) -> str:
        square = self._own_square(call)
        return f"the call for {square}" if square else repr(call)

    def choice(self, call: Call) -> str:
        return str(self._own_square(call) or call)

    def explain(self, index: int) -> str | None:
        step = self.trace[index]
        call, square = step.call, self._own_square(step.call)
        if not square or self._changes(index) not in ([], [square]):
            return None
        mark = self._grid(index)[square[0]][square[1]] if step.edits else None
        origin = self.locator.came_from(call)
        way = direction(origin, square) if origin else None
        trying = f"From {origin}, try {way}: {square}" if way else str(square)
        if step.kind == "call" and not (call.parent and call.parent.function.recursive):
            return f"Start at {square}." if square == self.start else f"Try {square}."
        if step.kind == "call":
            return f"{trying}." if way else f"Try {square}."
        if why := self._why_refused(index):
            if call.is_test and call.answer:  # as from is_wall(), where True is no success
                return f"{trying} is {why}, so {call.function.name} answers True."
            outcome = "its call ends at once" if call.answer is None else f"the answer is {call.result}"
            return f"{trying} is {why}, so {outcome}."
        if step.kind == "change" and mark == ROUTE:
            return f"Step onto {square} and mark it 2{': it is on the route' if self.goal else ''}."
        if step.kind == "change" and mark == OPEN:
            return f"Undo: rub out the mark on {square}, so that another route can use it."
        subject = trying if call.first == index else square
        if step.kind == "return" and square == self.goal and not call.inner and call.answer:
            return f"{subject} is the goal! Return {call.result}."
        if step.kind == "return" and square == self.goal and index in self.trace.solved_at:
            return f"{subject} is the goal!"
        if step.kind == "return" and call.first == index and way and (why := reason(call)):
            ends = "ends" if call.answer is None else f"returns {text_at(call.answer, call.ended, 20)}"
            return f"From {origin}, try {way}: the call for {square} {ends} at once, {why}."
        return self._explain_return(index, square, mark) if step.kind == "return" else None

    def _explain_return(self, index: int, square: Square, mark: int | None) -> str | None:
        call = self.trace[index].call
        origin = self.locator.came_from(call)
        if call.answer is True and square in (self._route_at_end(index) or ()):
            ending = "from the first call: the maze is solved"
            if call.parent:
                ending = "to its caller" if origin in (None, square) else f"to {origin}"
            return f"The goal was reached through {square}, so return True {ending}."
        was_open = not self._obstacle(call, square)
        tried_all = was_open and call.children and not self.locator.untried_ways(call, self._grid(index))
        if not tried_all or origin == square or (call.parent and not origin):
            return None
        if call.answer is None and origin and mark is None:
            return f"Every way out of {square} has been tried: go back to {origin}."
        helped = any(inner.answer for inner in call.children if not inner.is_test)
        if call.answer is not False or helped or first_solution(call, self.trace.solved_at) <= index:
            return None
        ending = f"go back to {origin}" if origin else "return False. It is the start, so the search is over"
        return f"Every way out of {square} failed: {MARKING.get(mark, '')}{ending}."
