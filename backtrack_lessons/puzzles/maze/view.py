"""A maze search: walls, the route so far, dead ends and the square being tried."""

from bisect import bisect_right
from functools import lru_cache

import numpy as np

from ...drawing import palette
from ...drawing.pen import Area, Pen
from ...facts.history import text_at, value_at
from ...facts.run import Call, Step
from ...facts.values import is_grid
from ...views.defaults import own_view
from ...views.shape import first_solution
from ...views.view import View
from ...wording.reasons import reason
from .locator import Locator, mark_at
from .picture import draw_maze
from .squares import DEAD_END, OPEN, ROUTE, WALL, Square, direction, is_floor, marked, neighbours

MARKS = {OPEN, WALL, ROUTE, DEAD_END}
MARKING: dict[int | None, str] = {DEAD_END: "mark it a dead end and ", OPEN: "unmark it and "}


class MazeView(View):
    """Draws a grid of 0 (open), 1 (wall), 2 (route) and 3 (dead end)."""

    def __init__(self, goal: Square | None = None, is_ours: bool = False) -> None:
        self.goal, self.is_ours = goal, is_ours  # if we made the grid, we know what its numbers mean

    def prepare(self) -> None:
        trace, own = self.trace, own_view(self.trace, MazeView)
        self.goal, self.is_ours = self.goal or own.goal, own.is_ours
        self.grid, self.first_grid = trace[0].watched, trace[0].state
        self.locator = Locator(trace, self.is_ours)
        self.square_of = self.locator.square_of
        self.start = next(filter(None, map(self.square_of, trace.calls)), None)
        self.walked = {at for call in trace.calls[:3000] if call.inner and (at := self.square_of(call))}
        if fault := self._misfit():
            raise ValueError(f"MazeView needs {fault}. Leave it out, and the player draws the grid as it is.")
        self.floor = np.array(self.first_grid) != WALL
        self._row = lru_cache(4096)(lambda row, edit: np.array(row.items_at(row.times[edit]), np.uint8))

    def _misfit(self) -> str | None:
        """What would make this picture false of the run."""
        trace, grid = self.trace, self.first_grid
        if not is_grid(grid) or len(set(map(len, grid))) != 1:
            return 'rows of equal length: name them, as in record(..., watch="grid")'
        if any(mark not in (OPEN, WALL) for row in grid for mark in row):
            return "0 for an open square and 1 for a wall, and nothing else at the start"
        if not self.is_ours and not self.start:
            return "each call to read or mark a square of its own, as in grid[row][col]"
        if not self.is_ours and self.walked & marked(grid, WALL):
            return "1 to mean a wall, but this search walks on the 1s"
        changes = [change for step in trace.steps if step.edits for change in step.changes]
        if not all(len(c.gone) == len(c.new) == 1 and {*c.gone, *c.new} <= MARKS for c in changes):
            return "marks of 2 and 3, made one at a time"
        if any(step.watched is not self.grid for step in trace.steps):
            return "one grid that all the calls share"
        for index, step in enumerate(trace.steps[:3000]):
            goes_on = step.edits and any(inner.first > index for inner in step.call.inner)
            if goes_on and self._new_mark(step, self.square_of(step.call)) == DEAD_END:
                return "3 to mean a dead end, but this search goes on from a square that it has marked 3"
        return None

    def _new_mark(self, step: Step, square: Square | None) -> int | None:
        """What a step wrote on a square, if that is all that it wrote."""
        if not square or not step.edits or len(step.changes) != 1:
            return None
        before, after = (mark_at(self.grid, square, time) for time in (step.changes[0].time - 1, step.time))
        return after if after != before else None

    def _route_at_end(self, index: int) -> list[Square]:
        """The route to show while True is handed back, as the calls that spell it out are ending."""
        trace = self.trace
        is_solved = self.is_ours and trace.returned is True and trace.solved_at
        return trace.found[-1] if is_solved and index >= trace.solved_at[-1] else []

    def _obstacle(self, call: Call, square: Square) -> str | None:
        """What stood on a square as a call began."""
        mark = mark_at(self.grid, square, call.began)
        if not is_floor(self.first_grid, square):
            return "off the edge" if mark is None else "a wall"
        if mark == OPEN:
            return None
        if self.goal and call.parent and square in self.locator.route_to(call.parent):
            return "already on the route"
        return "a known dead end" if self.goal and mark == DEAD_END else "already marked"

    def _why_refused(self, index: int) -> str | None:
        """What is in the way of the try that this step refuses."""
        call = self.trace[index].call
        if not call.refused or call.last != index or not (square := self._own_square(call)):
            return None
        there = square[0] % len(self.floor), square[1] % len(self.floor[0])
        wraps_round = min(square) < 0 and any(min(walked) < 0 for walked in self.walked)
        if wraps_round and (why := self._obstacle(call, there)):
            return f"read by Python as {there}, which is {why}"
        return self._obstacle(call, square)

    def _marks(self, time: int) -> np.ndarray:
        """Rows are kept, as most are as they were in the last picture. A 1 that was written is no wall."""
        rows = value_at(self.grid, time) if self.grid.shape else self.grid.items_at(time)
        if not self.grid.shape:
            rows = [self._row(row, max(0, bisect_right(row.times, time) - 1)) for row in rows]
        marks = np.array(rows, np.uint8)
        marks[(marks == WALL) & self.floor] = ROUTE
        return marks

    def width(self, height: float) -> float:
        return min(1.75, max(1, len(self.floor[0]) / len(self.floor))) * height + 10

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        call, marks = self.trace[index].call, self._marks(self.trace[index].time)
        square, refused = self.square_of(call), self._why_refused(index)
        standing = call.parent if refused or (square and not is_floor(self.first_grid, square)) else call
        route = self._route_at_end(index) or (self.locator.route_to(standing) if standing else [])
        board = draw_maze(pen, area, marks, self.start, self.goal, route)
        if square:
            size, at = board.mark(pen, square), board.near(square)
            if refused:
                pen.line([*map(board.at, route[-1:]), at], palette.FAILED, 2, dashed=True)
                pen.disc(at, size * 0.6, palette.FAILED)
                pen.text(at, "✗", size * 0.45, palette.WHITE)

    def _own_square(self, call: Call) -> Square | None:
        """None for a helper or a wrapper, which is not the call for the square that it is given."""
        is_a_try = call.function.recursive or call.function is self.trace.main or call.is_test
        return self.square_of(call) if is_a_try else None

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
        mark, origin = self._new_mark(step, square), self._own_square(call.parent) if call.parent else None
        if not square or (step.edits and mark is None):
            return None
        way = direction(origin, square) if origin else None
        trying = f"From {origin}, try {way}: {square}" if way else str(square)
        if step.kind == "call":
            return (
                f"{trying}."
                if way
                else f"{'Start at' if square == self.start and not origin else 'Try'} {square}."
            )
        if why := self._why_refused(index):
            if call.is_test:  # such as is_wall(), whose True is no success
                return f"{trying} is {why}, so {call.function.name} answers {call.result}."
            outcome = "its call ends at once" if call.answer is None else f"the answer is {call.result}"
            return f"{trying} is {why}, so {outcome}."
        if step.kind == "change" and mark == ROUTE:
            return f"Step onto {square} and mark it 2{': it is on the route' if self.goal else ''}."
        if step.kind == "change" and mark == OPEN:
            return f"Undo: rub out the mark on {square}, so that another route can use it."
        if step.kind != "return":
            return None
        if square == self.goal and (index in self.trace.solved_at or (call.answer and not call.inner)):
            answer = f" Return {call.result}." if call.answer else ""
            return f"{trying if call.first == index else square} is the goal!{answer}"
        if call.first == index and way and (why := reason(call)):
            ends = "ends" if call.answer is None else f"returns {text_at(call.answer, call.ended, 20)}"
            return f"From {origin}, try {way}: the call for {square} {ends} at once, {why}."
        return self._going_back(call, square, origin, mark) if origin or not call.parent else None

    def _going_back(self, call: Call, square: Square, origin: Square | None, mark: int | None) -> str | None:
        if call.answer is True and square in self._route_at_end(call.last):
            ending = f"to {origin}" if origin else "from the first call: the maze is solved"
            return f"The goal was reached through {square}, so return True {ending}."
        untried = set(neighbours(square)) - {origin, *map(self.square_of, call.children)}
        has_ways_left = any(mark_at(self.grid, near, call.ended) == OPEN for near in untried)
        if has_ways_left or not call.children or self._obstacle(call, square):
            return None
        if call.answer is None and origin and mark is None:
            return f"Every way out of {square} has been tried: go back to {origin}."
        helped = any(inner.answer for inner in call.children if not inner.is_test)
        if call.answer is not False or helped or first_solution(call, self.trace.solved_at) <= call.last:
            return None
        ending = f"go back to {origin}" if origin else "return False. It is the start, so the search is over"
        return f"Every way out of {square} failed: {MARKING.get(mark, '')}{ending}."
