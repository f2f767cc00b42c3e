"""Draws a maze with its marks and a route."""

import numpy as np
from numpy.typing import NDArray

from ...drawing import palette
from ...drawing.pen import Area, Pen
from ...views.board import Board
from .squares import DEAD_END, ROUTE, WALL, Square

TILED = 12  # Squares this many pixels wide have joints between them, so that they can be counted.
COLOURS = palette.FLOOR, palette.WALL, palette.ACTIVE_TINT, palette.FAILED_TINT  # of the marks 0 to 3


def draw_maze(
    pen: Pen,
    area: Area,
    marks: NDArray[np.uint8],
    start: Square | None,
    goal: Square | None,
    route: list[Square],
) -> Board:
    """Draw the squares, the route and the two ends. Gives the board, so that more can be drawn on it."""
    board = Board(pen, area, *marks.shape)
    _draw_squares(pen, board, marks)
    route_colour = palette.SOLVED if route[-1:] == [goal] else palette.ACTIVE
    pen.line(board.at(route), route_colour, max(1.5, board.cell / 6))
    if start:
        _draw_end(pen, board, start, "S", palette.ACTIVE)
    if goal:
        _draw_end(pen, board, goal, "SG" if start == goal else "G", palette.SOLVED)
    return board


def _draw_squares(pen: Pen, board: Board, marks: NDArray[np.uint8]) -> None:
    cell = board.cell
    if cell >= TILED:
        _draw_tiles(pen, board, marks)
    else:
        board.lay(pen, None)
        pen.squares((board.left, board.top), cell, marks, COLOURS)
    if cell >= 4:
        dead_ends = board.at(np.argwhere(marks == DEAD_END))
        pen.text(dead_ends, "✗" if cell >= 10 else "•", cell * 0.6, palette.FAILED)


def _draw_tiles(pen: Pen, board: Board, marks: NDArray[np.uint8]) -> None:
    cell = board.cell
    board.lay(pen, palette.SPENT)
    pen.box(board.at(np.argwhere(marks != WALL)), cell - 1, cell - 1, palette.FLOOR)
    for mark in WALL, ROUTE, DEAD_END:
        pen.box(board.at(np.argwhere(marks == mark)), cell, cell, COLOURS[mark])


def _draw_end(pen: Pen, board: Board, square: Square, label: str, colour: str) -> None:
    size = max(13, board.cell * 0.66)
    pen.disc(board.at(square), size, colour)
    pen.text(board.at(square), label, size * 0.55, palette.WHITE, bold=True)
