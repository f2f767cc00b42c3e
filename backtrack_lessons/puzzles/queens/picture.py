"""Draws a chessboard with its queens, and the squares that they attack."""

from itertools import product

from ...drawing import palette
from ...drawing.pen import Area, Pen
from ...reading.trace import Solutions
from ...views.board import Board
from .attacks import Attack, Square, attack, clash


class Boards(Solutions):
    """Solutions that a gallery draws as chessboards. Each is the column of the queen in each row."""


def draw_queens(pen: Pen, area: Area, n: int, queens: list[Square]) -> Board:
    """Draw an n x n board. Gives the board, so that more can be drawn on it."""
    board = Board(pen, area, n, n, largest=64)
    cell = board.cell
    board.lay(pen, palette.FLOOR)
    dark = [square for square in product(range(n), repeat=2) if sum(square) % 2 == 1]
    pen.box(board.at(dark), cell, cell, palette.DARK_SQUARE)

    empty_rows = set(range(n)) - {row for row, _ in queens}
    attacked = board.at([square for square in product(empty_rows, range(n)) if attack(queens, square)])
    pen.box(attacked, cell, cell, palette.SHADE)
    pen.disc(attacked, max(2, cell // 8), palette.FAILED)

    threat = clash(queens)
    is_solved = len(queens) == n and not threat
    shape = "♛" if cell >= 20 else "●"  # A smaller crown would be a smudge.
    pen.text(board.at(queens), shape, cell * 0.85, palette.SOLVED if is_solved else palette.INK)
    if threat:
        draw_attack(pen, board, threat)
    return board


def draw_attack(pen: Pen, board: Board, threat: Attack) -> None:
    """A red line from a queen to a cross on the square that it attacks."""
    pen.line(board.at([threat.queen, threat.square]), palette.FAILED, 2.5)
    pen.disc(board.at(threat.square), board.cell * 0.55, palette.FAILED)
    pen.text(board.at(threat.square), "✗", board.cell * 0.42, palette.WHITE)
