"""A maze search: walls, the route so far, dead ends and the square being tried."""

from functools import cache, lru_cache

import numpy as np

from ...drawing import palette
from ...drawing.pen import Area, Pen
from ...drawing.view import View, differences
from ...facts import Grid, direction, goal_of, inside, obstacle, square_of, untried_ways
from ...trace import Call
from ...values import is_grid
from .picture import draw_maze
from .squares import DEAD_END, OPEN, ROUTE, Square


class MazeView(View):
    """Draws a grid of 0 (open), 1 (wall), 2 (route) and 3 (dead end)."""

    def __init__(self, goal: Square | None = None) -> None:
        self.goal = goal

    def prepare(self) -> None:
        self.first_grid = self.trace.first_state
        self._grid = lru_cache(4)(self._read_grid)
        if not is_grid(self.first_grid) or len(set(map(len, self.first_grid))) != 1:
            raise ValueError(
                'MazeView needs rows of equal length: name them, as in record(..., watch="grid").'
            )
        edits = [(at, square_of(step.call)) for at, step in enumerate(self.trace.steps[:300]) if step.edits]
        self.wraps_round = any(square and min(square) < 0 for _, square in edits)
        # In solve(grid, x, y) the column may come first. Where the marks land tells us.
        telling = next(
            ((at, sq) for at, sq in edits if sq and sq[0] != sq[1] and not self.trace.puzzle), None
        )
        flipped = bool(telling and self._changes(telling[0]) == [telling[1][::-1]])

        def oriented(square: Square | None) -> Square | None:
            return (square[1], square[0]) if square and flipped else square

        self.square_of = cache(lambda call: oriented(square_of(call)))
        self.start = next(filter(None, (self.square_of(step.call) for step in self.trace)), None)
        self.goal = self.goal or oriented(goal_of(self.trace))

    def _changes(self, index: int) -> list[tuple[int, ...]]:
        return differences(self._grid(index - 1), self._grid(index)) if self.trace[index].edits else []

    def width(self, height: float) -> float:
        return min(1.75, max(1, len(self.first_grid[0]) / len(self.first_grid))) * height + 10

    def _read_grid(self, index: int) -> Grid:
        grid = self.trace[index].state  # a solver at fault may have bent it out of shape
        return (
            grid if is_grid(grid) and [*map(len, grid)] == [*map(len, self.first_grid)] else self.first_grid
        )

    def _route_at_end(self, index: int) -> list[Square] | None:
        """The route to show while True is handed back, as the calls that spell it out are ending."""
        trace = self.trace
        if trace.puzzle and trace.result and trace.solved_at and index >= trace.solved_at[-1]:
            return trace.solutions[-1]
        return None

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        step, grid = self.trace[index], self._grid(index)
        square, refused = self.square_of(step.call), step.call.refused
        route = self._route_at_end(index) or [*filter(None, map(self.square_of, step.call.stack()))][::-1]
        board = draw_maze(pen, area, grid, self.start, self.goal, route[:-1] if refused else route)
        if square:
            # A square off the edge is drawn half over the edge, so that it stays in the picture.
            at = board.at(np.clip(square, -0.6, (len(grid) - 0.4, len(grid[0]) - 0.4)))
            size = max(9, board.cell - 2) * (1 if inside(grid, square) else 0.6)
            if refused and self._outcome(index, square):
                pen.line([*map(board.at, route[-2:-1]), at], palette.FAILED, 2, dashed=True)
                pen.disc(at, size * 0.6, palette.FAILED)
                pen.text(at, "✗", size * 0.45, palette.WHITE)
            pen.box(at, size, size, None, palette.FOCUS, radius=3)

    def label(self, call: Call) -> str:
        square = self.square_of(call)
        return f"{square[0]},{square[1]}" if square else call.function.name

    def name(self, call: Call) -> str:
        square = self.square_of(call)
        return f"the call for {square}" if square else repr(call)

    def _outcome(self, index: int, square: Square) -> str | None:
        grid = self._grid(max(0, index - 1))
        if self.wraps_round and min(square) < 0:
            there = square[0] % len(grid), square[1] % len(grid[0])
            if why := obstacle(grid, there):
                return f"read by Python as {there}, which is {why}"
        return obstacle(grid, square)

    def explain(self, index: int) -> str | None:
        step = self.trace[index]
        call, square = step.call, self.square_of(step.call)
        origin = self.square_of(call.parent) if call.parent else None
        if not square:
            return None
        way = direction(origin, square) if origin else None
        trying = f"From {origin}, try {way}: {square}" if way else f"Try {square}"
        trying = trying if origin else f"Start at {square}"
        back = f"go back to {origin}" if origin else "return False. It is the start, so the search is over"
        grid = self._grid(index)
        changes = self._changes(index)
        mark = grid[square[0]][square[1]] if changes == [square] else None
        if changes and mark is None:
            return None
        if step.kind == "call":
            return f"{trying}."
        if call.refused and step.kind != "change" and (why := self._outcome(index, square)):
            return f"{trying} is {why}, so the answer is {call.result}." if way else f"{square} is {why}."
        if step.kind == "change" and mark == ROUTE:
            return f"Step onto {square} and mark it 2: it is on the route."
        if step.kind == "change" and mark == OPEN:
            return f"Undo: rub out the mark on {square}, so that another route can use it."
        if step.kind != "return" or call.is_test:
            return None
        if square == self.goal and call.result is not False:
            return f"{trying if way and call.first == index else square} is the goal! Return {call.result}."
        if call.result and (self._route_at_end(index) or self.goal is None):
            onward = f"to {origin}" if origin else "from the first call: the maze is solved"
            return f"The goal was reached through {square}, so return {call.result} {onward}."
        if obstacle(self._grid(call.first), square) or (self.trace.puzzle and untried_ways(call, grid)):
            return None
        if call.result is None and call.children and origin and not changes:
            return f"Every way out of {square} has been tried: {back}."
        if not call.result and call.children and not call.succeeded_below:
            marking = "mark it a dead end and " if mark == DEAD_END else "unmark it and " if mark == 0 else ""
            return f"Every way out of {square} failed: {marking}{back}."
        return None
