"""The course's exercises: chosen inputs, then seeded random ones, and independent answers."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations, combinations_with_replacement, permutations, product
from random import Random
from typing import Any

from ..puzzles.maze import rules as maze
from ..puzzles.maze.squares import OPEN, WALL, Grid, Square, marked, neighbours
from ..puzzles.queens.attacks import attack
from ..puzzles.queens.rules import keeps_attacked_queen
from . import sudoku
from .exercise import Args, Exercise
from .rules import drops_a_count


def _random(count: int, make: Callable[[Random], Args]) -> list[Args]:
    """The same cases every time, shortest first."""
    random = Random(0)
    return sorted((make(random) for _ in range(count)), key=lambda case: len(repr(case)))


def _maze(drawing: str) -> Args:
    rows = drawing.split("/")
    places = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    grid = [[WALL if mark == "#" else OPEN for mark in row] for row in rows]
    return grid, *places["S"], places.get("G", places["S"])


def _random_maze(random: Random, most: int) -> Args:
    height, width = random.randint(2, most - 1), random.randint(2, most)
    grid = [random.choices([OPEN, WALL], [2, 1], k=width) for _ in range(height)]
    start, goal = random.sample(list(product(range(height), range(width))), 2)
    grid[start[0]][start[1]] = grid[goal[0]][goal[1]] = OPEN
    return grid, *start, goal


SMALL = "S SG GS S/G G/S S#G G#S S/#/G G/#/S S#/#G #S/G# S./.G G.S. .S.G S.#G #G#/.S./#.# S../.../..G"
ROOMS = [*map(_maze, SMALL.split()), *_random(150, partial(_random_maze, most=4))]
MAZES = ROOMS + _random(150, partial(_random_maze, most=6))


def _reach(grid: Grid, row: int, col: int) -> set[Square]:
    squares, reached = marked(grid, OPEN), {(row, col)}
    while more := {near for old in reached for near in neighbours(old)} & squares - reached:
        reached |= more
    return reached


def _is_safe(queens: list[int], col: int) -> bool:
    return not attack([*enumerate(queens)], (len(queens), col))


def _random_queens(random: Random) -> Args:
    """Some queens, and a square that at most one of them attacks."""
    queens: list[int] = []
    for col in random.sample(range(10), random.randint(1, 10)):
        if _is_safe(queens, col):
            queens.append(col)
    attacks = [
        sum(bool(attack([queen], (len(queens), col))) for queen in enumerate(queens)) for col in range(10)
    ]
    return queens, random.choice([col for col in range(10) if attacks[col] < 2] or [0])


def _queens(n: int, *_: Any) -> list[list[int]]:
    boards: list[list[int]] = [[]]
    for _row in range(n):
        boards = [[*board, col] for board in boards for col in range(n) if _is_safe(board, col)]
    return boards


def _subsets(numbers: list[int], target: int, *_: Any) -> list[Any]:
    subsets = (subset for size in range(len(numbers) + 1) for subset in combinations(numbers, size))
    return [list(subset) for subset in subsets if sum(subset) == target]


def _orderings(items: list[str], *_: Any) -> list[Any]:
    return [list(ordering) for ordering in sorted(set(permutations(items)))]


def _words(words: str) -> list[Args]:
    return [(list(word), 0, []) for word in words.split()]


def _sudokus(grids: str) -> list[Args]:
    return [([[int(digit) for digit in row] for row in grid.split("/")],) for grid in grids.split()]


def _without_new_fours(grid: Grid) -> list[Grid]:
    return sudoku.solutions(grid) if len(marked(grid, 4)) == 4 else []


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
EXERCISES = {
    "sum_to": Recursive("sum_to(n)", [(n,) for n in (*range(13), 25, 40)], lambda n: n * (n + 1) // 2),
    "reverse": Recursive(
        "reverse(text)",
        [(text,) for text in ("", "a", "ab", "abc", "stack", "recursion")]
        + _random(100, lambda random: ("".join(random.choices("abcAB 1!", k=random.randint(2, 10))),)),
        lambda text: text[::-1],
    ),
    "maze": Recursive(
        "solve(grid, row, col, goal)",
        MAZES,
        lambda grid, row, col, goal: goal in _reach(grid, row, col),
        state=0,
        puzzle="maze",
        leaves=maze.wanted_marks,
        rules=[*maze.MAZE_RULES, maze.bad_mark],
    ),
    "reachable": Recursive(
        "reachable(grid, row, col)",
        [case[:3] for case in MAZES],
        lambda grid, row, col: len(_reach(grid, row, col)),
        state=0,
        puzzle="maze",
        rules=[*maze.MAZE_RULES, maze.miscounts_squares],
    ),
    "count_routes": Recursive(
        "count_routes(grid, row, col, goal)",
        ROOMS,
        lambda grid, row, col, goal: len(list(maze.routes(marked(grid, OPEN), [(row, col)], goal))),
        state=0,
        puzzle="maze",
        rules=[*maze.MAZE_RULES, drops_a_count, maze.blocks_other_routes],
    ),
    "safe": Exercise(
        "safe(queens, col)",
        [(queens, col) for queens in ([], [0], [1], [2], [0, 2], [0, 4, 1]) for col in range(5)]
        + _random(500, _random_queens),
        _is_safe,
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
        rules=[drops_a_count],
        slips={
            "When n is odd, the middle column is counted twice. It is its own mirror image.": (
                lambda n: 2 * sum(2 * board[0] < n for board in _queens(n))
            )
        },
    ),
    "permutations": Recursive(
        "arrange(items, start, found)",
        _words("A AB ABC DBCA STACK SEARCH"),
        _orderings,
        state=0,
        puzzle="permutations",
    ),
    "distinct": Recursive(
        "arrange_distinct(items, start, found)",
        _words("A AA AB AAB ABA ABB ABC AABB ABAB LEVEL BANANA")
        + _random(100, lambda random: (random.choices("ABCD", k=random.randint(3, 5)), 0, [])),
        _orderings,
        state=0,
        puzzle="permutations",
    ),
    "combinations": Recursive(
        "choose(items, k, start, chosen, found)",
        [(list("ABCGEDF"[:size]), k, 0, [], []) for size in range(1, 8) for k in (*range(1, size + 2), 0)],
        lambda items, k, *_: [*map(list, combinations(items, k))],
        state=3,
        unordered=True,
    ),
    "subset_sum": Recursive(
        "subsets(numbers, target, start, chosen, found)",
        [(numbers, target, 0, [], []) for numbers in ([2], [1, 2], [3, 1, 2]) for target in (2, 1, 3, 6)]
        + _random(200, lambda r: (r.sample(range(1, 13), r.randint(2, 7)), r.randint(1, 30), 0, [], [])),
        _subsets,
        state=3,
        unordered=True,
    ),
    "sudoku": Recursive(
        "fill(grid)",
        _sudokus("1234/3412/2143/4321 1234/3412/2143/4320 0234/3012/2103/4320 0000/0000/1234/3412")
        + _random(200, lambda random: (sudoku.random_grid(random),)),
        sudoku.solutions,
        state=0,
        fills_state=True,
        rules=[sudoku.keeps_a_clash],
        slips={"It never writes a 4. range(4) is 0 to 3; the digits are range(1, 5).": _without_new_fours},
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
    "cheapest": Recursive("cheapest(costs)", _random(150, _random_costs), _cheapest),
    "fewest_coins": Recursive(
        "fewest_coins(coins, amount)",
        [(coins, amount) for amount in range(16) for coins in ([1], [4, 3, 1], [5, 2, 1], [9, 6, 5, 1])],
        _fewest_coins,
    ),
}
