"""A queens search: the board, the squares under attack, and why a square is refused."""

from ...drawing import palette
from ...drawing.board import Board
from ...drawing.pen import Area, Pen
from ...drawing.view import View
from ...facts import attack, attack_sentence, attacked_queen, queen_squares
from ...trace import Call
from ...values import is_grid
from ..maze.maze import Square


def draw_queens(pen: Pen, area: Area, n: int, queens: list[Square]) -> Board:
    board = Board(pen, area, n, n, largest=64)
    cell = board.cell
    squares = [(row, col) for row in range(n) for col in range(n)]
    board.lay(pen, palette.FLOOR)
    pen.box(board.at(squares)[[sum(square) % 2 == 1 for square in squares]], cell, cell, palette.DARK_SQUARE)
    taken_rows = {row for row, _ in queens}
    if attacked := [square for square in squares if square[0] not in taken_rows and attack(queens, square)]:
        pen.box(board.at(attacked), cell, cell, palette.SHADE)
        pen.disc(board.at(attacked), max(2, cell // 8), palette.FAILED)
    clash = attacked_queen(queens)
    if queens:
        solved = len(queens) == n and not clash
        shape = "♛" if cell >= 20 else "●"  # a crown this small would be a smudge
        pen.text(board.at(queens), shape, cell * 0.85, palette.SOLVED if solved else palette.INK)
    if clash:
        _draw_attack(pen, board, queens, clash)
    return board


def _draw_attack(pen: Pen, board: Board, queens: list[Square], square: Square) -> None:
    if threat := attack(queens, square):
        pen.line(board.at([threat[0], square]), palette.FAILED, 2.5)
        pen.disc(board.at(square), board.cell * 0.55, palette.FAILED)
        pen.text(board.at(square), "✗", board.cell * 0.42, palette.WHITE)


class QueensView(View):
    """Draws a list of columns, one for each row, or a 2-D board of 0 and 1."""

    def __init__(self, n: int | None = None) -> None:
        self.n = n or 0

    def prepare(self) -> None:
        state = self.trace.first_state
        if not isinstance(state, list | tuple):
            raise ValueError('QueensView needs a list: name it, as in record(..., watch="queens").')
        self.is_board = is_grid(state)
        # Some solvers start from [0] * n or [-1] * n and overwrite it, so only the rows reached so far count.
        self.prefilled = not self.is_board and len(state) > 1 and state.count(state[0]) == len(state)
        sizes = [len(state), *self.trace[0].call.numbers]
        self.n = self.n or (len(state) if self.is_board else max(sizes))
        self.n = self.n or max(len(step.state or ()) for step in self.trace.steps[:5000]) or 1

    def _queens(self, index: int) -> list[Square]:
        step = self.trace[index]
        queens = [queen for queen in queen_squares(step.state) if max(queen) < self.n]
        if self.prefilled:
            searching = [call for call in step.call.stack() if call.function.recursive]
            then = self.trace[min(index + 1, len(self.trace) - 1)]
            return queens[: len(searching) - 1 + (step.edits and then.kind in ("call", "test"))]
        return queens

    def _tested(self, call: Call) -> Square | None:
        """The square that a test such as safe(queens, col) or safe(board, row, col) is about."""
        queens = self._queens(call.first)
        named = zip(call.function.parameters, call.args)
        numbers = [arg for name, arg in named if type(arg) is int and name.lower() not in ("n", "size")]
        if len(numbers) >= 2:
            return numbers[0], numbers[1]
        return (len(queens), numbers[0]) if numbers and not attacked_queen(queens) else None

    def _placed(self, index: int) -> tuple[list[Square], list[Square]]:
        """The queens that a step put down, and those that it lifted."""
        before, after = self._queens(max(0, index - 1)), self._queens(index)
        return [q for q in after if q not in before], [q for q in before if q not in after]

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        step, queens = self.trace[index], self._queens(index)
        board = draw_queens(pen, area, self.n, queens)
        put, lifted = self._placed(index)
        tested = self._tested(step.call) if step.kind == "test" else None
        if lifted:
            pen.text(board.at(lifted), "♕", board.cell * 0.85, palette.LABEL)
        if tested:
            _draw_attack(pen, board, queens, tested)
        if focus := [tested] if tested else put or lifted:
            pen.box(board.at(focus), board.cell - 2, board.cell - 2, None, palette.FOCUS, radius=3)
        elif len(queens) < self.n and all(row != len(queens) for row, _ in queens):
            colour = palette.FOCUS if step.kind == "call" else palette.FAILED
            middle = board.middle[0], board.at((len(queens), 0))[1]
            pen.box(middle, board.size[0] - 2, board.cell - 2, None, colour, radius=3)

    def label(self, call: Call) -> str:
        if call.is_test:
            return str(square[1]) if (square := self._tested(call)) else ""
        queens = self._queens(call.first)
        return f"♛{queens[-1][1]}" if queens else "start"

    def name(self, call: Call) -> str:
        return f"the call for row {len(self._queens(call.first))}" if call.function.recursive else repr(call)

    def explain(self, index: int) -> str | None:
        step, queens = self.trace[index], self._queens(index)
        call, row = step.call, len(queens)
        put, lifted = self._placed(index)
        if step.kind == "test":
            square = self._tested(call) or attacked_queen(queens)
            sentence = attack_sentence(queens, square) if square else None
            return f"{sentence}." if sentence else None
        if step.kind == "solution" and row == self.n and not attacked_queen(queens):
            return f"Every row has a queen and none is attacked: save the solution {step.detail}."
        if step.kind in ("change", "call") and len(put) == 1:
            if sentence := attack_sentence(queens, put[0]):
                return f"{sentence}, but a queen is put there."
            return f"Row {put[0][0]}, column {put[0][1]} is safe: put a queen there."
        if step.kind == "change" and len(lifted) == 1:
            return f"Undo: lift the queen from row {lifted[0][0]}, column {lifted[0][1]}."
        if (call.parent and not call.function.recursive) or any(r >= row for r, _ in queens):
            return None
        if not row and call.parent and call.parent.function is call.function:
            return None  # the solver keeps its queens somewhere that we do not see
        safe_squares = sum(not attack(queens, (row, col)) for col in range(self.n)) * (row < self.n)
        if step.kind == "return" and sum(not inner.is_test for inner in call.children) < safe_squares:
            return None  # it has not run out of columns
        if step.kind == "call":
            if row == self.n:
                return "A new call finds that there are no rows left to fill."
            return f"A new call looks for a safe column in row {row}."
        if step.kind == "return" and not call.result and not lifted and row:
            if row < self.n:
                return f"The call for row {row} has no more columns to try: go back to row {row - 1}."
            return None if attacked_queen(queens) else f"Go back to row {row - 1} to look for more solutions."
        if step.kind == "return" and not call.result and not call.parent:
            return "Row 0 has no more columns to try, so the search is over."
        return None
