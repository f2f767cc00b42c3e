"""A maze search: walls, the route so far, dead ends and the square being tried."""

from typing import cast

from ...drawing import palette
from ...drawing.pen import Area, Pen
from ...facts.history import History
from ...facts.run import Call
from ...views.defaults import own_view
from ...views.view import View
from .captions import Visit
from .marks import Marks
from .misfits import unmet_need
from .picture import draw_maze
from .squares import Square, is_floor
from .walk import Walk


class MazeView(View):
    """Draws a grid of 0 (open), 1 (wall), 2 (route) and 3 (dead end)."""

    def __init__(self, goal: Square | None = None, is_ours: bool = False) -> None:
        self.goal = goal
        self.is_ours = is_ours  # If we made the grid, we know what its numbers mean.

    def prepare(self) -> None:
        """Follow the run through its maze, or refuse a run that is not a walk through one."""
        own = own_view(self.trace, MazeView)
        self._walk = Walk(self.trace, self.goal or own.goal, own.is_ours)
        need = unmet_need(self._walk)
        if need:
            raise ValueError(f"MazeView needs {need}. Leave it out, and the player draws the grid as it is.")
        self._marks = Marks(cast(History, self._walk.grid), self._walk.first_grid)

    def width(self, height: float) -> float:
        """Square, or somewhat wider for a wide maze."""
        grid = self._walk.first_grid
        proportion = len(grid[0]) / len(grid)
        return min(1.75, max(1, proportion)) * height + 10

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        """The maze and the route, with the call's square outlined, and crossed out if it is refused."""
        walk, step = self._walk, self.trace[index]
        square = walk.square_of(step.call)
        is_refused = walk.why_refused(index)
        stays_back = is_refused or (square and not is_floor(walk.first_grid, square))
        standing = step.call.parent if stays_back else step.call
        route = walk.finished_route(index)
        if standing and not route:
            route = walk.route_to(standing)
        board = draw_maze(pen, area, self._marks.at(step.time), walk.start, walk.goal, route)
        if not square:
            return
        size = board.mark(pen, square)
        if is_refused:
            at = board.near(square)
            pen.line([*map(board.at, route[-1:]), at], palette.FAILED, 2, dashed=True)
            pen.disc(at, size * 0.6, palette.FAILED)
            pen.text(at, "✗", size * 0.45, palette.WHITE)

    def label(self, call: Call) -> str:
        """In the tree, a call is its square, such as 2,1."""
        square = self._walk.own_square(call)
        return f"{square[0]},{square[1]}" if square else super().label(call)

    def name(self, call: Call) -> str:
        """In a quiz, a call is "the call for (2, 1)"."""
        square = self._walk.own_square(call)
        return f"the call for {square}" if square else repr(call)

    def choice(self, call: Call) -> str:
        """In a quiz, a choice is a square."""
        return str(self._walk.own_square(call) or call)

    def explain(self, index: int) -> str | None:
        """A step of the call for a square, in the words of a maze."""
        square = self._walk.own_square(self.trace[index].call)
        return Visit(self._walk, index, square).caption() if square else None
