"""What a maze grid holds, and the moves between its squares."""

from typing import Any

from ...facts.values import is_grid

Square = tuple[int, int]
Grid = list[list[Any]]

OPEN, WALL, ROUTE, DEAD_END = range(4)
MOVES = {"D": (1, 0), "R": (0, 1), "U": (-1, 0), "L": (0, -1)}
DIRECTIONS = dict(zip(MOVES.values(), ("down", "right", "up", "left")))


def inside(grid: Grid, square: Square) -> bool:
    return 0 <= square[0] < len(grid) and 0 <= square[1] < len(grid[0])


def neighbours(square: Square) -> list[Square]:
    row, col = square
    return [(row + down, col + right) for down, right in MOVES.values()]


def direction(start: Square, end: Square) -> str | None:
    return DIRECTIONS.get((end[0] - start[0], end[1] - start[1]))


def is_floor(grid: Grid, square: Square) -> bool:
    return inside(grid, square) and grid[square[0]][square[1]] != WALL


def marked(grid: Any, mark: int) -> set[Square]:
    rows = grid if is_grid(grid) else []
    return {(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value == mark}
