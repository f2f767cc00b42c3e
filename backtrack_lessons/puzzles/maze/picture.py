"""Draws a maze with its marks and a route."""

from typing import Any

import numpy as np

from ...drawing import palette
from ...drawing.canvas import canvas
from ...drawing.pen import Area, Pen
from ...drawing.picture import Picture
from ...views.board import Board
from .squares import DEAD_END, ROUTE, WALL, Square


def draw_maze(
    pen: Pen, area: Area, grid: Any, start: Square | None, goal: Square | None, route: list[Square]
) -> Board:
    marks = np.asarray(grid)
    board = Board(pen, area, *marks.shape)
    cell = board.cell
    tiled = cell >= 12  # with joints between the floor tiles, so that squares can be counted
    board.lay(pen, palette.SPENT if tiled else palette.FLOOR)
    if tiled:
        pen.box(board.at(np.argwhere(marks != WALL)), cell - 1, cell - 1, palette.FLOOR)
    dead_ends = board.at(np.argwhere(marks == DEAD_END))
    pen.box(board.at(np.argwhere(marks == WALL)), cell, cell, palette.WALL)
    pen.box(board.at(np.argwhere(marks == ROUTE)), cell, cell, palette.ACTIVE_TINT)
    pen.box(dead_ends, cell, cell, palette.FAILED_TINT)
    if cell >= 4:
        pen.text(dead_ends, "✗" if cell >= 10 else "•", cell * 0.6, palette.FAILED)
    pen.line(board.at(route), palette.SOLVED if route[-1:] == [goal] else palette.ACTIVE, max(1.5, cell / 6))
    size = max(13, cell * 0.66)
    for square, letter, colour in (start, "S", palette.ACTIVE), (goal, "G", palette.SOLVED):
        if square:
            pen.disc(board.at(square), size, colour)
            label = "SG" if start == goal else letter
            pen.text(board.at(square), label, size * 0.55, palette.WHITE, bold=True)
    return board


def maze_picture(grid: Any, start: Square, goal: Square) -> Picture:
    cell = max(2, min(36, 330 // len(grid), 800 // len(grid[0])))
    width, height = cell * len(grid[0]) + 30, cell * len(grid) + 30
    area = Area(0, 0, width, height)
    return canvas().picture(lambda pen: draw_maze(pen, area, grid, start, goal, []), width, height)
