"""Solutions side by side."""

from collections.abc import Iterable
from typing import Any

from ..drawing.pen import Pen
from ..drawing.sheets import Sheet, panels
from ..facts import queen_squares
from .maze.maze import Maze
from .maze.picture import draw_maze
from .queens.view import draw_queens


def gallery(boards: Iterable[Any], maze: Maze | None = None, n: int = 1) -> Sheet:
    """Queens boards of at least n x n side by side, or routes through a `maze`."""
    boards = list(boards)
    if not all(isinstance(board, list | tuple) and board for board in boards):
        raise ValueError("Give gallery a list of boards or routes, as in gallery([[1, 3, 0, 2]]).")
    edge = 215 if len(boards) <= 4 else 146 if len(boards) <= 24 else 88
    width, height = (430, 290) if maze else (edge, edge)
    areas, *size = panels(len(boards), width, height + 24)

    def draw(pen: Pen) -> None:
        for board, area in zip(boards, areas):
            inner = area._replace(height=height)
            if maze:
                draw_maze(pen, inner, maze.grid, maze.start, maze.goal, board)
            else:
                side = max(n, len(board), *(col + 1 for _, col in queen_squares(board)))
                draw_queens(pen, inner, side, queen_squares(board))
            words = f"{len(board)} squares" if maze else " ".join(str(col) for _, col in queen_squares(board))
            pen.text((area.x + width / 2 + 6, area.y + height + 7), words, 11 if width > 100 else 9)

    return Sheet(size[0], size[1], draw, f"Gallery of {len(boards)}")
