"""Solutions side by side."""

from collections.abc import Iterable
from typing import Any

from ..drawing.labels import face
from ..drawing.palette import ACTIVE_TINT
from ..drawing.pen import Area, Pen, text_width
from ..drawing.sheets import Sheet, panels
from ..trace import Solutions
from ..values import is_grid, show
from .maze.maze import Maze
from .maze.picture import draw_maze
from .maze.search import Routes
from .permutations.search import Orderings
from .queens.attacks import attacked_queen, queen_squares
from .queens.search import Boards
from .queens.view import draw_queens


def gallery(boards: Iterable[Any], maze: Maze | None = None, n: int = 1) -> Sheet:
    """Routes through a `maze`, queens boards of at least n x n, or any other values, side by side."""
    boards = boards if isinstance(boards, list) else list(boards)
    if isinstance(boards, Routes) and not maze:
        raise ValueError("Routes need their maze, as in gallery(trace.solutions, maze=maze).")
    if not (maze or n > 1 or _are_boards(boards)):
        return _tiles(boards)
    if not all(isinstance(board, list | tuple) and (maze or queen_squares(board)) for board in boards):
        raise ValueError("Give gallery a list of boards or routes, as in gallery([[1, 3, 0, 2]]).")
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


def _are_boards(values: list[Any]) -> bool:
    if isinstance(values, Boards | Orderings):
        return isinstance(values, Boards)
    was_found = isinstance(values, Solutions)  # and so must be free of attacks, as a typed board need not be
    return all(
        _is_full(value) and not (was_found and attacked_queen(queen_squares(value))) for value in values
    )


def _is_full(board: Any) -> bool:
    """Whether each row has a queen."""
    queens = queen_squares(board)
    if not queens or (is_grid(board) and len({show(item) for row in board for item in row}) > 2):
        return False  # a Sudoku also has a 1 in each row
    return len(queens) == len(board) <= 30 and all(col < len(board) for _, col in queens)


def _tiles(values: list[Any]) -> Sheet:
    """Each value as a grid of tiles, a row of them, or just one."""
    grids = [value if is_grid(value) and all(value) else [value] for value in values]
    grids = [[row if isinstance(row, list | tuple) and row else [row] for row in grid] for grid in grids]
    rows = [row for grid in grids for row in grid]
    cell = max(text_width(face(item, 60), 14) for row in rows for item in row) + 16

    def draw(pen: Pen, area: Area, grid: list[list[Any]]) -> None:
        for r, row in enumerate(grid):
            for c, item in enumerate(row):
                at = area.x + (c + 0.5) * cell, area.y + (r + 0.5) * 28
                pen.box(at, cell - 3, 25, ACTIVE_TINT, radius=4)
                pen.text(at, face(item, 60), 14)

    width, height = cell * max(map(len, rows)), 28 * max(map(len, grids))
    if max(width, height) > 2000:
        raise ValueError("These are too long to draw. If they are routes, add maze=.")
    return panels(grids, width + 24, height + 16, draw, f"Gallery of {len(values)}")
