"""The course's exercises: chosen inputs, then seeded random ones, and their answers."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations, combinations_with_replacement, permutations, product
from random import Random
from typing import Any

from ... import solvers
from ...puzzles.maze import rules as maze
from ...puzzles.maze.maze import Maze
from ...puzzles.maze.squares import DEAD_END, OPEN, WALL, Grid, marked
from ...puzzles.queens.rules import keeps_attacked_queen
from .. import sudoku
from ..exercise import Exercise
from ..rules import drops_a_count

Args = tuple[Any, ...]


def _random(count: int, make: Callable[[Random], Args]) -> list[Args]:
    """The same cases every time, shortest first."""
    random = Random(0)
    return sorted((make(random) for _ in range(count)), key=lambda case: len(repr(case)))


def _random_maze(random: Random, most: int) -> Args:
    height, width = random.randint(2, most - 1), random.randint(2, most)
    grid = [random.choices([OPEN, WALL], [2, 1], k=width) for _ in range(height)]
    start, goal = random.sample(list(product(range(height), range(width))), 2)
    grid[start[0]][start[1]] = grid[goal[0]][goal[1]] = OPEN
    return grid, *start, goal


def _random_queens(random: Random, n: int) -> Args:
    queens: list[int] = []
    for col in random.sample(range(n), random.randint(1, n)):
        if solvers.safe(queens, col):
            queens.append(col)
    return queens, random.randrange(n)


def _some_queens(n: int) -> list[Args]:
    return _random(700, lambda random: _random_queens(random, n))


def _reachable(grid: Grid, row: int, col: int) -> int:
    solvers.solve(grid, row, col, goal=None)
    return len(marked(grid, DEAD_END))


def _queens(n: int, *_: Any) -> list[list[int]]:
    found: list[list[int]] = []
    solvers.place(n, [], found)
    return found


def _subsets(numbers: list[int], target: int, *_: Any) -> list[Any]:
    subsets = (subset for size in range(len(numbers) + 1) for subset in combinations(numbers, size))
    return [list(subset) for subset in subsets if sum(subset) == target]


def _orderings(items: list[str], *_: Any) -> list[Any]:
    return [list(ordering) for ordering in sorted(set(permutations(items)))]


DRAWINGS = "& SG GS S/G G/S S#G G#S S/#/G G/#/S S#/#G #S/G# S./.G G.S. .S.G S.#G #G#/.S./#.# S../.../..G"
SMALL = [Maze(drawing.split("/")) for drawing in DRAWINGS.split()]
ROOMS = [(room.grid, *room.start, room.goal) for room in SMALL] + _random(150, partial(_random_maze, most=4))
MAZES = ROOMS + _random(200, partial(_random_maze, most=6))
TEXTS = _random(100, lambda random: ("".join(random.choices("abcAB 1!", k=random.randint(2, 10))),))
WORDS: list[Args] = [(list(word), 0, []) for word in ("A", "AB", "ABC", "DBCA", "STACK", "SEARCH")]
REPEATS = _random(150, lambda random: (random.choices("ABCD", k=random.randint(2, 6)), 0, []))
SUMS = _random(300, lambda r: (r.sample(range(1, 10), r.randint(1, 7)), r.randint(1, 20), 0, [], []))
FULL = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
GRIDS = [(FULL,), ([*FULL[:3], [4, 3, 2, 0]],), ([*FULL[:3], [0] * 4],), ([[0] * 4, *FULL[1:]],)]
DEAR = ([[20_000, 30_000], [40_000, 25_000]],)  # more than a first best such as 999


def _count_subsets(numbers: list[int], target: int, *_: Any) -> int:
    sums = Counter([0])
    for number in numbers:
        sums += Counter({total + number: ways for total, ways in sums.items()})
    return sums[target]


def _best_total(coins: list[int], *_: Any) -> int:
    before, best = 0, 0
    for coin in coins:
        before, best = best, max(best, before + coin)
    return best


def _random_costs(random: Random) -> Args:
    n = random.randint(1, 5)
    return ([random.choices(range(10), k=n) for _ in range(n)],)


def _cheapest(costs: Grid) -> int:
    return min(sum(row[job] for row, job in zip(costs, jobs)) for jobs in permutations(range(len(costs))))


def _fewest_coins(coins: list[int], amount: int) -> int:
    handfuls = (hand for size in range(amount + 1) for hand in combinations_with_replacement(coins, size))
    return next(len(hand) for hand in handfuls if sum(hand) == amount)


Recursive = partial(Exercise, recursive=True)
InMaze = partial(Recursive, state=0, puzzle="maze")
Ordering = partial(Recursive, answer=_orderings, state=0, puzzle="permutations")
Choosing = partial(Recursive, state=3, unordered=True)
EXERCISES = {
    "sum_to": Recursive("sum_to(n)", [(n,) for n in (*range(13), 25, 40)], lambda n: n * (n + 1) // 2),
    "reverse": Recursive("reverse(text)", [("",), ("a",), ("ab",), ("abc",), *TEXTS], lambda t: t[::-1]),
    "maze": InMaze(
        "solve(grid, row, col, goal)",
        MAZES,
        solvers.solve,
        leaves=maze.wanted_marks,
        rules=[maze.bad_move, maze.bad_mark],
    ),
    "reachable": InMaze(
        "reachable(grid, row, col)",
        [case[:3] for case in MAZES],
        _reachable,
        rules=[maze.bad_move, partial(drops_a_count, own=1)],
    ),
    "count_routes": InMaze(
        "count_routes(grid, row, col, goal)",
        ROOMS,
        lambda grid, row, col, goal: len(list(maze.routes(marked(grid, OPEN), [(row, col)], goal))),
        rules=[maze.bad_move, drops_a_count, maze.blocks_other_routes],
    ),
    "safe": Exercise(
        "safe(queens, col)",
        [*product([[], [0], [1], [2], [0, 2], [0, 4, 1]], range(5)), *_some_queens(8), *_some_queens(12)],
        solvers.safe,
        leaves=lambda left, _, queens, col: None if left == queens else "queens to stay as it was",
    ),
    "queens": Recursive(
        "place(n, queens, found)",
        [(n, [], []) for n in range(1, 8)],
        _queens,
        state=1,
        puzzle="queens",
        rules=[keeps_attacked_queen],
    ),
    "count_solutions": Recursive(
        "count_solutions(n)",
        [(n,) for n in range(1, 8)],
        lambda n: len(_queens(n)),
        extra_cases=[(8,), (9,)],
        rules=[drops_a_count],
        slip=(
            lambda n: 2 * sum(2 * queens[0] < n for queens in _queens(n)),
            "When n is odd, the middle column is doubled. It is its own mirror image, so count it once.",
        ),
    ),
    "permutations": Ordering("arrange(items, start, found)", WORDS),
    "distinct": Ordering("arrange_distinct(items, start, found)", WORDS[:3] + REPEATS),
    "combinations": Choosing(
        "choose(items, k, start, chosen, found)",
        [(list("ABCGEDF"[:size]), k, 0, [], []) for size in range(1, 8) for k in (*range(1, size + 2), 0)],
        lambda items, k, *_: [*map(list, combinations(items, k))],
    ),
    "subset_sum": Choosing("subsets(numbers, target, start, chosen, found)", SUMS, _subsets),
    "sudoku": Recursive(
        "fill(grid)",
        GRIDS + _random(200, sudoku.random_grid),
        lambda grid: sudoku.can_fill(sudoku.digits(grid)),
        state=0,
        leaves=sudoku.wanted_digits,
        rules=[sudoku.keeps_a_clash],
        slip=(
            lambda grid: len(marked(grid, 4)) == 4 and sudoku.can_fill(sudoku.digits(grid)),
            "It fails whenever a 4 is needed. range(4) and range(1, 4) stop at 3: use range(1, 5).",
        ),
    ),
    "count_subsets": Recursive(
        "count_subsets(numbers, target, start, memo)",
        _random(200, lambda r: (r.sample(range(1, 9), r.randint(0, 7)), r.randint(0, 15), 0, {}))
        + _random(1, lambda r: (r.sample(range(1, 41), 40), 400, 0, {})),  # out of reach without a memo
        _count_subsets,
    ),
    "best_total": Recursive(
        "best_total(coins, start, memo)",
        [(Random(seed).choices(range(1, 10), k=n), 0, {}) for n in (*range(9), 80) for seed in range(20)],
        _best_total,
    ),
    "cheapest": Recursive("cheapest(costs)", [*_random(150, _random_costs), DEAR], _cheapest),
    "fewest_coins": Recursive(
        "fewest_coins(coins, amount)",
        [(coins, amount) for amount in range(16) for coins in ([1], [4, 3, 1], [5, 2, 1], [9, 6, 5, 1])]
        + [([1], 101)],
        _fewest_coins,
    ),
}
