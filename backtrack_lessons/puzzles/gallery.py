"""Solutions side by side."""

from collections.abc import Iterable
from typing import Any

from ..drawing import palette
from ..drawing.pen import Area, Pen, text_width
from ..facts.values import is_grid
from ..figures.sheets import Sheet, panels
from ..wording import labels
from .maze.maze import Maze
from .maze.picture import draw_maze
from .queens.attacks import queen_squares
from .queens.search import Boards
from .queens.view import draw_queens


def gallery(boards: Iterable[Any], maze: Maze | None = None, n: int = 0) -> Sheet:
    """Routes through a `maze`, queens boards of at least n x n, or any other values, side by side."""
    kind, boards = type(boards), list(boards)
    if not boards:
        return Sheet(140, 36, lambda pen: pen.text((70, 18), "no solutions", 17), "No solutions")
    if not (maze or n or kind is Boards):
        return _tiles(boards)
    if not all(isinstance(board, list | tuple) and (maze or queen_squares(board)) for board in boards):
        raise ValueError("Give gallery boards, as in gallery([[1, 3, 0, 2]], n=4), or routes and maze=maze.")
    edge = 215 if len(boards) <= 4 else 146 if len(boards) <= 24 else 88
    width, height = (430, 290) if maze else (edge, edge)

    def draw(pen: Pen, area: Area, board: Any) -> None:
        inner = area._replace(height=height)
        if maze:
            draw_maze(pen, inner, maze.grid, maze.start, maze.goal, board)
            words = f"{len(board)} squares"
        else:
            columns = [col for _, col in queen_squares(board)]
            draw_queens(pen, inner, max(n, len(board), max(columns) + 1), queen_squares(board))
            words = " ".join(map(str, columns))
        pen.text((area.x + width / 2 + 6, area.y + height + 7), words, 11 if width > 100 else 9)

    return panels(boards, width, height + 24, draw, f"Gallery of {len(boards)}")


def _tiles(values: list[Any]) -> Sheet:
    """Each value as a grid of tiles, a row of them, or just one."""
    grids = [value if is_grid(value) and all(value) else [value] for value in values]
    grids = [[row if isinstance(row, list | tuple) and row else [row] for row in grid] for grid in grids]
    cell = max(text_width(labels.face(item, 60), 14) for grid in grids for row in grid for item in row) + 16

    def draw(pen: Pen, area: Area, grid: list[list[Any]]) -> None:
        for r, row in enumerate(grid):
            for c, item in enumerate(row):
                at = area.x + (c + 0.5) * cell, area.y + (r + 0.5) * 28
                pen.box(at, cell - 3, 25, palette.ACTIVE_TINT, radius=4)
                pen.text(at, labels.face(item, 60), 14)

    width, height = cell * max(len(row) for grid in grids for row in grid), 28 * max(map(len, grids))
    if max(width, height) > 2000:
        raise ValueError("These are too long to draw. If they are routes, add maze=.")
    return panels(grids, width + 24, height + 16, draw, f"Gallery of {len(values)}")
