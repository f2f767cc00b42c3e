"""What a maze grid holds, and the moves between its squares."""

from ...facts.values import is_grid

Square = tuple[int, int]  # (row, col)
Grid = list[list[int]]

OPEN, WALL, ROUTE, DEAD_END = range(4)
MOVES = {"D": (1, 0), "R": (0, 1), "U": (-1, 0), "L": (0, -1)}
DIRECTIONS = dict(zip(MOVES.values(), ("down", "right", "up", "left")))


def inside(grid: Grid, square: Square) -> bool:
    """Whether a square is on the grid."""
    row, col = square
    return 0 <= row < len(grid) and 0 <= col < len(grid[0])


def neighbours(square: Square) -> list[Square]:
    """The four squares beside a square, whether or not they are on the grid."""
    row, col = square
    return [(row + down, col + right) for down, right in MOVES.values()]


def direction(start: Square, end: Square) -> str | None:
    """The word for a move, such as "down", or None if the squares are not neighbours."""
    return DIRECTIONS.get((end[0] - start[0], end[1] - start[1]))


def is_floor(grid: Grid, square: Square) -> bool:
    """Whether a square is on the grid, and is not a wall."""
    row, col = square
    return inside(grid, square) and grid[row][col] != WALL


def marked(grid: Grid, mark: int) -> set[Square]:
    """The squares that hold a mark. There are none if a solver has left something that is not a grid."""
    rows = grid if is_grid(grid) else []
    return {(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value == mark}
