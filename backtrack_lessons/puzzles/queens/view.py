"""A queens search: the board, the squares under attack, and why a square is refused."""

from ...drawing import palette
from ...drawing.pen import Area, Pen
from ...facts.run import Call, Step
from ...views.board import Board
from ...views.defaults import own_view
from ...views.view import View
from .attacks import Square
from .captions import caption
from .picture import draw_attack, draw_queens
from .placing import Placing


class QueensView(View):
    """Draws a list of columns, one for each row, or a 2-D board of 0 and 1."""

    def __init__(self, n: int | None = None) -> None:
        self.n = n

    def prepare(self) -> None:
        """Follow the queens through the run, or refuse a run whose state is not a board."""
        n = self.n or own_view(self.trace, QueensView).n
        self._placing = Placing(self.trace, n, row_of=self.level)

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        """The board, with an outline on the square that the step is about, or else on the row."""
        placing, step = self._placing, self.trace[index]
        queens = placing.queens(index)
        board = draw_queens(pen, area, placing.n, queens)
        put, lifted = placing.moved(index)
        pen.text(board.at(lifted), "♕", board.cell * 0.85, palette.LABEL)
        focus = put or lifted
        refusal = placing.refused_by(step.call)
        if refusal:
            draw_attack(pen, board, refusal)
            focus = [refusal.square]
        if focus:
            pen.box(board.at(focus), board.cell - 2, board.cell - 2, None, palette.FOCUS, radius=3)
        elif placing.goes_by_rows and len(queens) < placing.n:
            _outline_row(pen, board, len(queens), step)

    def label(self, call: Call) -> str:
        """In the tree, a call is the column of the queen that led to it, such as ♛2."""
        if not self._placing.fills_a_row(call):
            return super().label(call)
        queens = self._placing.queens(call.first)
        return f"♛{queens[-1][1]}" if queens else "start"

    def name(self, call: Call) -> str:
        """In a quiz, a call is "the call for row 2"."""
        return f"the call for row {self.level(call)}" if self._placing.fills_a_row(call) else repr(call)

    def choice(self, call: Call) -> str:
        """In a quiz, a choice is a row and a column."""
        square = self._square_tried(call)
        return f"row {square[0]}, column {square[1]}" if square else super().choice(call)

    def explain(self, index: int) -> str | None:
        """A step in the words of the queens puzzle."""
        return caption(self._placing, index)

    def _square_tried(self, call: Call) -> Square | None:
        """The square that a test refused, or that of the queen which led to a call."""
        if self._placing.fills_a_row(call):
            return max(self._placing.queens(call.first), default=None)
        refusal = self._placing.refused_by(call)
        return refusal.square if refusal else None


def _outline_row(pen: Pen, board: Board, row: int, step: Step) -> None:
    """The row that a call is to fill, which turns red as the call gives up."""
    gives_up = step.kind == "return" and not step.call.answer
    colour = palette.FAILED if gives_up else palette.FOCUS
    x, _ = board.middle
    _, y = board.at((row, 0))
    pen.box((x, y), board.size[0] - 2, board.cell - 2, None, colour, radius=3)
