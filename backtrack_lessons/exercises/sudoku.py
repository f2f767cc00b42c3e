"""The 4x4 Sudoku exercise: its grids, their solutions, and the rule that a solver keeps."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from random import Random

from ..puzzles.maze.squares import Grid
from ..trace import Trace

SQUARES = list(product(range(4), repeat=2))
Digits = frozenset[tuple[int, int, int]]  # each with its row and column


def _digits(grid: Grid) -> Digits:
    return frozenset((grid[row][col], row, col) for row, col in SQUARES if grid[row][col])


def _clash(one: tuple[int, ...], other: tuple[int, ...]) -> str | None:
    """Where two digits repeat each other, if they do."""
    (digit, row, col), (other_digit, other_row, other_col) = one, other
    if digit != other_digit:
        return None
    if row == other_row or col == other_col:
        return f"row {row}" if row == other_row else f"column {col}"
    return "one box" if (row // 2, col // 2) == (other_row // 2, other_col // 2) else None


@cache
def _full_grids() -> list[tuple[Digits, Grid]]:
    ways: list[list[tuple[int, int, int]]] = [[]]
    for row, col in SQUARES:
        choices = [(digit, row, col) for digit in range(1, 5)]
        ways = [[*way, new] for way in ways for new in choices if not any(_clash(new, old) for old in way)]
    return [(frozenset(way), [[way[4 * r + c][0] for c in range(4)] for r in range(4)]) for way in ways]


def solutions(grid: Grid) -> list[Grid]:
    given = _digits(grid)
    return [full for digits, full in _full_grids() if given <= digits]


def random_grid(random: Random) -> Grid:
    """Digits that do not clash, but may leave no solution."""
    grid = [[0] * 4 for _ in range(4)]
    for row, col in random.sample(SQUARES, random.randint(4, 10)):
        new = random.randint(1, 4), row, col
        if not any(_clash(new, old) for old in _digits(grid)):
            grid[row][col] = new[0]
    return grid


def keeps_a_clash(trace: Trace, expected: object) -> Iterator[tuple[int, str]]:
    """Trying a digit that clashes is allowed. Keeping it to the end is not."""
    for index in [index for index, step in enumerate(trace) if step.edits and trace.returned]:
        for one, other in combinations(sorted(_digits(trace[index].state) & _digits(trace[-1].state)), 2):
            if place := _clash(one, other):
                yield index, f"There are now two {one[0]}s in {place}, at {one[1:]} and {other[1:]}."
                return
