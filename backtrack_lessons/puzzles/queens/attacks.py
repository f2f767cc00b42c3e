"""Where queens stand, and which attack which."""

from typing import NamedTuple

from ...facts.values import is_grid

Square = tuple[int, int]  # (row, col)
QUEEN = 1, "Q", "q"  # What may stand for a queen on a 2-D board.


class Attack(NamedTuple):
    """A queen, a square that it attacks, and the line that they share, such as "a diagonal"."""

    queen: Square
    square: Square
    line: str

    def __str__(self) -> str:
        row, col = self.square
        return f"Row {row}, column {col} is attacked along {self.line} by the queen in row {self.queen[0]}"


def queen_squares(state: object) -> list[Square]:
    """Where the queens stand, from a list of columns or from a 2-D board."""
    if not isinstance(state, list | tuple):
        return []
    if is_grid(state):
        return [(r, c) for r, row in enumerate(state) for c, value in enumerate(row) if value in QUEEN]
    return [(row, col) for row, col in enumerate(state) if type(col) is int and col >= 0]


def attack(queens: list[Square], square: Square) -> Attack | None:
    """The attack on a square by the last queen that has it in reach, or None if the square is safe."""
    for queen in reversed(queens):
        if queen == square:
            continue
        down = abs(queen[0] - square[0])
        across = abs(queen[1] - square[1])
        if down == across:
            return Attack(queen, square, "a diagonal")
        if across == 0:
            return Attack(queen, square, "its column")
        if down == 0:
            return Attack(queen, square, "its row")
    return None


def clash(queens: list[Square]) -> Attack | None:
    """The attack on the last queen that is under one, or None if they are all safe."""
    attacks = (attack(queens, queen) for queen in reversed(queens))
    return next(filter(None, attacks), None)
