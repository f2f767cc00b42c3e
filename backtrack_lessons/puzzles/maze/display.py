"""Shows a maze as a cell's output."""

from html import escape

import numpy as np
from IPython.display import display

from ...drawing.canvas import canvas
from ...drawing.pen import Area, Pen
from .picture import draw_maze
from .squares import Grid, Square

MARGINS = 30


def display_maze(grid: Grid, start: Square, goal: Square, title: str, note: str) -> None:
    """Show the picture, then the note. They are two outputs, as a notebook shows one form of each."""
    rows, cols = len(grid), len(grid[0])
    cell = max(2, min(36, 330 // rows, 800 // cols))
    width = cell * cols + MARGINS
    height = cell * rows + MARGINS

    def draw(pen: Pen) -> None:
        draw_maze(pen, Area(0, 0, width, height), np.array(grid), start, goal, route=[])

    picture = canvas().picture(draw, width, height)
    display({**picture.as_output(), "text/plain": title}, raw=True)
    display({"text/html": escape(note), "text/plain": note}, raw=True)
