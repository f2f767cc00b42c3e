"""The 4x4 Sudoku exercise: its grids, whether they can be filled, and the rule that a solver keeps."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from ..puzzles.maze.squares import Grid, marked
from ..trace import Trace

Digits = set[tuple[int, ...]]  # each with its row and column


def digits(grid: Grid) -> Digits:
    return {(digit, *square) for digit in range(1, 5) for square in marked(grid, digit)}


def _clash(written: Digits) -> str | None:
    for (digit, row, col), (other, r, c) in combinations(sorted(written), 2):
        if digit == other and (row == r or col == c or (row // 2, col // 2) == (r // 2, c // 2)):
            place = f"row {row}" if row == r else f"column {col}" if col == c else "one box"
            return f"There are now two {digit}s in {place}, at {row, col} and {r, c}."
    return None


def can_fill(written: Digits) -> bool:
    empty = set(product(range(4), repeat=2)) - {(row, col) for _, row, col in written}
    ways = (written | {(digit, *min(empty))} for digit in range(1, 5))
    return not _clash(written) and (not empty or any(map(can_fill, ways)))


def random_grid(random: Random) -> tuple[Grid]:
    """Digits that do not clash, but may leave no solution."""
    grid = [[0] * 4 for _ in range(4)]
    for row, col in random.sample(list(product(range(4), repeat=2)), random.randint(5, 12)):
        grid[row][col] = random.randint(1, 4)
        if _clash(digits(grid)):
            grid[row][col] = 0
    return (grid,)


def wanted_digits(left: Grid, has_solution: bool, grid: Grid) -> str | None:
    is_solved = len(digits(left)) == 16 and digits(grid) <= digits(left) and not _clash(digits(left))
    return "the grid to hold a solution" if has_solution and not is_solved else None


def keeps_a_clash(trace: Trace, expected: bool) -> Iterator[tuple[int, str]]:
    """Trying a digit that clashes is allowed. Keeping it to the end is not."""
    for index, step in enumerate(trace):
        if step.edits and trace.returned and (clash := _clash(digits(step.state) & digits(trace[-1].state))):
            yield index, clash
