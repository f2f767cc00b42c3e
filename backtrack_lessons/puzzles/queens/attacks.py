"""Where queens stand, and which attack which."""

from typing import Any

from ...facts.values import is_grid

Square = tuple[int, int]


def queen_squares(state: Any) -> list[Square]:
    """Where the queens stand, from a list of columns or from a 2-D board."""
    if is_grid(state):
        return [(r, c) for r, row in enumerate(state) for c, v in enumerate(row) if v in (1, "Q", "q")]
    if not isinstance(state, list | tuple):
        return []
    return [(row, col) for row, col in enumerate(state) if type(col) is int and col >= 0]


def attack(queens: list[Square], square: Square) -> tuple[Square, str] | None:
    """The nearest other queen that attacks a square, and along what."""
    for queen in reversed(queens):
        down, across = abs(queen[0] - square[0]), abs(queen[1] - square[1])
        if queen != square and (down == across or not down or not across):
            return queen, "a diagonal" if down == across else "its column" if down else "its row"
    return None


def attack_sentence(queens: list[Square], square: Square) -> str | None:
    if not (threat := attack(queens, square)):
        return None
    (row, _), line = threat
    return f"Row {square[0]}, column {square[1]} is attacked along {line} by the queen in row {row}"


def attacked_queen(queens: list[Square]) -> Square | None:
    return next((queen for queen in reversed(queens) if attack(queens, queen)), None)
