"""Solutions side by side."""

from collections.abc import Iterable
from itertools import chain
from operator import length_hint

import numpy as np

from ..drawing import palette
from ..drawing.lettering import text_width
from ..drawing.pen import Area, Pen
from ..facts.values import is_grid
from ..figures.panels import panels
from ..figures.sheet import Sheet
from ..wording.labels import face
from .maze.maze import Maze
from .maze.picture import draw_maze
from .maze.squares import Square
from .queens.attacks import queen_squares
from .queens.picture import Boards, draw_queens

NOT_BOARDS = "Give gallery boards, as in gallery([[1, 3, 0, 2]], n=4), or routes and maze=maze."
WORDS_HEIGHT = 24  # The room beneath each picture.
TILE_HEIGHT = 28
Tiles = list[list[str]]  # The text on each tile, row by row.


def gallery(boards: Iterable[object], maze: Maze | None = None, n: int = 0) -> Sheet:
    """Routes through a `maze`, queens boards of at least n x n, or any other values, side by side."""
    values = list(boards)
    if not values:
        return Sheet(
            140, 36, lambda pen: pen.text((70, 18), "no solutions", 17, palette.ON_PAGE), "No solutions"
        )
    title = f"Gallery of {len(values)}"
    if maze:
        return _routes(list(map(_as_route, values)), maze, title)
    if n or isinstance(boards, Boards):
        return _chessboards(values, n, title)
    return _tiles(list(map(_as_tiles, values)), title)


def _as_route(value: object) -> list[Square]:
    if not isinstance(value, list | tuple):
        raise ValueError(NOT_BOARDS)
    return list(value)


def _routes(routes: list[list[Square]], maze: Maze, title: str) -> Sheet:
    width, height = 430, 290
    grid = np.array(maze.grid)

    def draw(pen: Pen, area: Area, route: list[Square]) -> None:
        picture = area._replace(height=height)
        draw_maze(pen, picture, grid, maze.start, maze.goal, route)
        _write_beneath(pen, picture, f"{len(route)} squares", 11)

    return panels(routes, width, height + WORDS_HEIGHT, draw, title)


def _chessboards(boards: list[object], n: int, title: str) -> Sheet:
    if not all(map(queen_squares, boards)):
        raise ValueError(NOT_BOARDS)
    if len(boards) <= 4:
        side, text_size = 215, 11
    elif len(boards) <= 24:
        side, text_size = 146, 11
    else:
        side, text_size = 88, 9

    def draw(pen: Pen, area: Area, board: object) -> None:
        picture = area._replace(height=side)
        queens = queen_squares(board)
        columns = [col for _, col in queens]
        draw_queens(pen, picture, max(n, length_hint(board), max(columns) + 1), queens)
        _write_beneath(pen, picture, " ".join(map(str, columns)), text_size)

    return panels(boards, side, side + WORDS_HEIGHT, draw, title)


def _write_beneath(pen: Pen, picture: Area, words: str, size: int) -> None:
    """A board lies 10 pixels to the right of the middle, past its row numbers."""
    x = picture.x + picture.width / 2 + 10
    pen.text((x, picture.y + picture.height + 7), words, size, palette.ON_PAGE)


def _as_tiles(value: object) -> Tiles:
    """A grid is rows of tiles, and a list is one row. Any other value, [] included, is one tile."""
    if not isinstance(value, list | tuple) or not value:
        return [[face(value, 60)]]
    rows = value if is_grid(value) and all(value) else [value]
    return [[face(item, 60) for item in row] for row in rows]


def _tiles(grids: list[Tiles], title: str) -> Sheet:
    rows = list(chain.from_iterable(grids))
    tile_width = max(text_width(text, 14) for text in chain.from_iterable(rows)) + 16
    width = tile_width * max(map(len, rows))
    height = TILE_HEIGHT * max(map(len, grids))
    if max(width, height) > 2000:
        raise ValueError("These are too long to draw. If they are routes, add maze=.")

    def draw(pen: Pen, area: Area, grid: Tiles) -> None:
        for r, row in enumerate(grid):
            for c, text in enumerate(row):
                at = area.x + (c + 0.5) * tile_width, area.y + (r + 0.5) * TILE_HEIGHT
                pen.box(at, tile_width - 3, TILE_HEIGHT - 3, palette.ACTIVE_TINT, radius=4)
                pen.text(at, text, 14)

    return panels(grids, width + 24, height + 16, draw, title)
