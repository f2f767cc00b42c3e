"""A recorded run, seen as a walk through a maze: where each call stood, and what was in its way."""

from ...facts.run import Call
from ...reading.trace import Trace
from .locator import Locator
from .marks import mark_at
from .squares import DEAD_END, OPEN, Grid, Square, is_floor

SAMPLE = 3000  # This many calls or steps are enough to show how a solver behaves.


class Walk:
    """What the picture and the captions of a maze both need to know.

    `is_ours` means that we made the grid and called the solver, and so know what both of them mean.
    """

    def __init__(self, trace: Trace, goal: Square | None, is_ours: bool) -> None:
        self.trace = trace
        self.goal = goal
        self.is_ours = is_ours
        self.grid = trace[0].watched
        self.first_grid: Grid = trace[0].state
        locator = Locator(trace, is_ours)
        self.square_of = locator.square_of
        self.route_to = locator.route_to
        self.start = next(filter(None, map(self.square_of, trace.calls)), None)
        going_on = [call for call in trace.calls[:SAMPLE] if call.inner]
        self.walked_on = set(filter(None, map(self.square_of, going_on)))

    def own_square(self, call: Call) -> Square | None:
        """The square that a call tries. A helper such as `mark(grid, row, col)` tries none."""
        is_a_try = call.function.recursive or call.function is self.trace.main or call.is_test
        return self.square_of(call) if is_a_try else None

    def finished_route(self, index: int) -> list[Square]:
        """The route to the goal while True is handed back along it, or [] at any other step."""
        trace = self.trace
        is_solved = self.is_ours and trace.returned is True and trace.solved_at
        return trace.found[-1] if is_solved and index >= trace.solved_at[-1] else []

    def obstacle(self, call: Call, square: Square) -> str | None:
        """What stood on a square as a call began, such as "a wall", or None if it was open."""
        mark = mark_at(self.grid, square, call.began)
        if not is_floor(self.first_grid, square):
            return "off the edge" if mark is None else "a wall"
        if mark == OPEN:
            return None
        if not self.goal:  # A flood fill has no route, and no dead ends.
            return "already marked"
        if call.parent and square in self.route_to(call.parent):
            return "already on the route"
        return "a known dead end" if mark == DEAD_END else "already marked"

    def why_refused(self, index: int) -> str | None:
        """What is in the way of the try that this step refuses, or None if it refuses none."""
        call = self.trace[index].call
        square = self.own_square(call)
        if not call.refused or call.last != index or not square:
            return None
        # A solver with no test for the edge walks on to (-1, 0), which Python reads as the last row.
        if min(square) < 0 and any(min(walked) < 0 for walked in self.walked_on):
            wrapped = square[0] % len(self.first_grid), square[1] % len(self.first_grid[0])
            obstacle = self.obstacle(call, wrapped)
            if obstacle:
                return f"read by Python as {wrapped}, which is {obstacle}"
        return self.obstacle(call, square)
