"""The 4x4 Sudoku exercise: its grids, whether they can be filled, and the rules that a solver keeps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from random import Random

from ...facts.run import Declared
from ...pipeline import Solver, record_with
from ...puzzles.maze.squares import Grid, marked
from ...reading.search import Search
from ...reading.trace import Trace
from ...recording.functions import name_arguments
from ...recording.guard import Limits
from ..exercise import Fault

Digits = set[tuple[int, ...]]  # each as (digit, row, column)


def digits(grid: Grid) -> Digits:
    """The digits that are written in a grid."""
    return {(digit, *square) for digit in range(1, 5) for square in marked(grid, digit)}


def _clash(written: Digits) -> str | None:
    """A sentence on the first two digits that break the rules, if any do."""
    for (digit, row, col), (other, r, c) in combinations(sorted(written), 2):
        if digit == other and (row == r or col == c or (row // 2, col // 2) == (r // 2, c // 2)):
            if row == r:
                place = f"row {row}"
            elif col == c:
                place = f"column {col}"
            else:
                place = "one box"
            return f"There are now two {digit}s in {place}, at {row, col} and {r, c}."
    return None


def can_fill(written: Digits) -> bool:
    """Whether these digits are part of some solution."""
    empty = set(product(range(4), repeat=2)) - {(row, col) for _, row, col in written}
    ways = (written | {(digit, *min(empty))} for digit in range(1, 5))
    return not _clash(written) and (not empty or any(map(can_fill, ways)))


def has_solution(grid: Grid) -> bool:
    """The exercise's answer."""
    if _clash(digits(grid)) or len(digits(grid)) + len(marked(grid, 0)) != 16:
        raise ValueError("The exercise has no grid that breaks the rules already.")
    return can_fill(digits(grid))


def random_grid(random: Random) -> tuple[Grid]:
    """A grid whose digits do not clash, but may leave no solution."""
    grid = [[0] * 4 for _ in range(4)]
    for row, col in random.sample(list(product(range(4), repeat=2)), random.randint(5, 12)):
        grid[row][col] = random.randint(1, 4)
        if _clash(digits(grid)):
            grid[row][col] = 0
    return (grid,)


def wanted_digits(left: Grid, is_solvable: bool, grid: Grid) -> str | None:
    """What a call should have left in the grid, unless it did."""
    is_solved = len(digits(left)) == 16 and digits(grid) <= digits(left) and not _clash(digits(left))
    return "a solution in the grid" if is_solvable and not is_solved else None


def record_filling(solver: Solver, args: tuple[Grid], limits: Limits, declared: Declared) -> Trace:
    """Record a search with its tries and backtracks. The solver is wrong, so its True is no solution."""
    [grid] = name_arguments(solver, *args)
    trace = record_with(replace(declared, watch=grid, search=Search), solver, args, limits)
    return replace(trace, knows_solutions=False, solved_at=[])


def keeps_a_clash(trace: Trace, expected: bool) -> Iterator[Fault]:
    """A digit that clashes is kept to the end. Trying one, and rubbing it out, is allowed."""
    for index, step in enumerate(trace):
        if step.edits and trace.returned:
            kept = digits(step.state) & digits(trace[-1].state)
            if clash := _clash(kept):
                yield index, clash


def leaves_a_zero(trace: Trace, expected: bool) -> Iterator[Fault]:
    """A call says that the grid is solved while a square is still empty."""
    for call in trace.returns:
        is_first_yes = call.result is True and not any(inner.result for inner in call.inner)
        empty = marked(trace[call.last].state, 0) & marked(trace[-1].state, 0)
        if is_first_yes and empty and call.function is trace.main and trace.returned:
            yield call.last, f"This call returns True while {min(empty)} still holds 0."
