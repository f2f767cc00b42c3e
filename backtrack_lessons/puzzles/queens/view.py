"""A queens search: the board, the squares under attack, and why a square is refused."""

from ...drawing import palette
from ...drawing.pen import Area, Pen
from ...facts.run import Call
from ...facts.text import show
from ...facts.values import differences, is_grid
from ...views.board import Board
from ...views.defaults import own_view
from ...views.view import View
from .attacks import Square, attack, attack_sentence, attacked_queen, queen_squares


def draw_queens(pen: Pen, area: Area, n: int, queens: list[Square]) -> Board:
    board = Board(pen, area, n, n, largest=64)
    cell = board.cell
    squares = [(row, col) for row in range(n) for col in range(n)]
    board.lay(pen, palette.FLOOR)
    pen.box(board.at(squares)[[sum(square) % 2 == 1 for square in squares]], cell, cell, palette.DARK_SQUARE)
    taken_rows = {row for row, _ in queens}
    attacked = board.at([at for at in squares if at[0] not in taken_rows and attack(queens, at)])
    pen.box(attacked, cell, cell, palette.SHADE)
    pen.disc(attacked, max(2, cell // 8), palette.FAILED)
    clash = attacked_queen(queens)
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
        trace, state = self.trace, self.trace.first_state
        if not isinstance(state, list | tuple):
            raise ValueError('QueensView needs a list: name it, as in record(..., watch="queens").')
        # Some solvers start from [0] * n or [-1] * n and overwrite it, so only the rows reached so far count.
        self.prefilled = not is_grid(state) and len(state) > 1 and state.count(state[0]) == len(state)
        self.n = self.n or own_view(trace, QueensView).n or self._size()
        if not all(map(self._can_draw, range(min(100, len(trace))))):
            raise ValueError(f"QueensView needs a 2-D board, or a list of columns from 0 to {self.n - 1}.")
        searching = [call for call in trace.calls if call.function is trace.main][:300]
        self.by_rows = all(map(self._has_a_queen_in_each_row_above, searching))
        self.asks_first = any(map(self._tested, trace.calls[:300]))

    def _can_draw(self, index: int) -> bool:
        """Not if the queens are kept as pairs, say, or counted from 1, or newest first."""
        step = self.trace[index]
        state = step.state or ()
        if is_grid(state):
            return all(len(row) == len(state) for row in state)
        before = self.trace[max(0, index - 1)].state or ()
        if len(state) == len(before) + 1 and list(state[:-1]) != list(before):
            return False
        written = differences(before, state) if step.edits and self.prefilled else []
        on_the_board = all(col is None or (type(col) is int and -1 <= col < self.n) for col in state)
        return on_the_board and written in ([], [(self.level(step.call),)])

    def _size(self) -> int:
        """The smallest number given to the first call that has room for every queen seen."""
        states = [step.state or () for step in self.trace.steps[:3000] if step.kind == "call"]
        least = max([1, *map(len, states), *(col + 1 for state in states for _, col in queen_squares(state))])
        given = [size for size in self.trace[0].call.args if type(size) is int and least <= size <= 30]
        return least if is_grid(self.trace.first_state) else min(given, default=least)

    def _has_a_queen_in_each_row_above(self, call: Call) -> bool:
        return [row for row, _ in self._queens(call.first)] == list(range(self.level(call)))

    def _queens(self, index: int) -> list[Square]:
        step = self.trace[index]
        queens = [queen for queen in queen_squares(step.state) if max(queen) < self.n]
        if not self.prefilled:
            return queens
        then = self.trace[min(index + 1, len(self.trace) - 1)]
        is_choosing = step.edits and then.kind in ("call", "test")
        return queens[: self.level(step.call) + is_choosing]

    def _tested(self, call: Call) -> Square | None:
        """The square that a test such as safe(queens, col) refused."""
        col = call.choice.value if call.is_test and call.choice and self.by_rows else None
        if type(col) is not int or not 0 <= col < self.n:
            return None
        square = self.level(call), col
        return square if attack(self._queens(call.first), square) else None

    def _placed(self, index: int) -> tuple[list[Square], list[Square]]:
        """The queens that a step put down, and those that it lifted."""
        before, after = self._queens(max(0, index - 1)), self._queens(index)
        return [q for q in after if q not in before], [q for q in before if q not in after]

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        step, queens = self.trace[index], self._queens(index)
        board = draw_queens(pen, area, self.n, queens)
        put, lifted = self._placed(index)
        tested = self._tested(step.call)
        pen.text(board.at(lifted), "♕", board.cell * 0.85, palette.LABEL)
        if tested:
            _draw_attack(pen, board, queens, tested)
        if focus := [tested] if tested else put or lifted:
            pen.box(board.at(focus), board.cell - 2, board.cell - 2, None, palette.FOCUS, radius=3)
        elif self.by_rows and len(queens) < self.n:
            colour = palette.FAILED if step.kind == "return" and not step.call.answer else palette.FOCUS
            middle = board.middle[0], board.at((len(queens), 0))[1]
            pen.box(middle, board.size[0] - 2, board.cell - 2, None, colour, radius=3)

    def _fills_a_row(self, call: Call) -> bool:
        return self.by_rows and call.function is self.trace.main

    def label(self, call: Call) -> str:
        if not self._fills_a_row(call):
            return super().label(call)
        queens = self._queens(call.first)
        return f"♛{queens[-1][1]}" if queens else "start"

    def name(self, call: Call) -> str:
        return f"the call for row {self.level(call)}" if self._fills_a_row(call) else repr(call)

    def choice(self, call: Call) -> str:
        queens = self._queens(call.first) if self._fills_a_row(call) else []
        square = queens[-1] if queens else self._tested(call)
        return f"row {square[0]}, column {square[1]}" if square else super().choice(call)

    def explain(self, index: int) -> str | None:
        step, queens = self.trace[index], self._queens(index)
        put, lifted = self._placed(index)
        if square := self._tested(step.call):
            return f"{attack_sentence(queens, square)}."
        if step.kind == "solution" and len(queens) == self.n and not attacked_queen(queens):
            what = "the solution " if self.trace.knows_solutions else ""
            return f"Every row has a queen and none is attacked: save {what}{show(step.detail)}."
        if step.kind in ("change", "call") and len(put) == 1:
            if sentence := attack_sentence(queens, put[0]):
                return f"{sentence}, but a queen is put there."
            return f"Row {put[0][0]}, column {put[0][1]} is safe: put a queen there."
        if step.kind == "change" and len(lifted) == 1:
            return f"Undo: lift the queen from row {lifted[0][0]}, column {lifted[0][1]}."
        if not self._fills_a_row(step.call) or len(queens) != self.level(step.call):
            return None
        if step.kind == "call" and len(queens) == self.n:
            return "A new call finds that there are no rows left to fill."
        if step.kind == "call":
            task = "looks for a safe column" if self.asks_first else "chooses a column"
            return f"A new call {task} in row {len(queens)}."
        return self._explain_return(step.call, queens) if step.kind == "return" and not step.edits else None

    def _explain_return(self, call: Call, queens: list[Square]) -> str | None:
        row = len(queens)
        if call.answer or attacked_queen(queens):
            return None
        if row == self.n:
            goes_on = self.trace.is_search and max(self.trace.tried_at[-1:], default=0) > call.last
            return f"Go back to row {row - 1}{' to look for more solutions' if goes_on else ''}."
        free = [col for col in range(self.n) if not attack(queens, (row, col))]
        if not call.has_looped or len(call.inner) < len(free):  # it leaves with columns untried
            return None
        if row:
            return f"The call for row {row} has no more columns to try: go back to row {row - 1}."
        return "Row 0 has no more columns to try, so the search is over."
