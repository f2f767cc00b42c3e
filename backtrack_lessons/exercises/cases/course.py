"""The course's exercises: chosen inputs, then seeded random ones, and their answers."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations, permutations, product
from random import Random

from ... import solvers
from ...facts.run import Declared
from ...pipeline import Solver, record_with, saving_in_last
from ...puzzles.maze import rules as maze
from ...puzzles.maze.maze import Maze
from ...puzzles.maze.search import record_in_maze
from ...puzzles.maze.squares import OPEN, WALL, Grid, Square, is_floor, marked, neighbours
from ...puzzles.permutations.view import PermutationsView
from ...puzzles.queens.rules import keeps_attacked_queen
from ...puzzles.queens.view import QueensView
from ...reading.trace import Trace
from ...recording.guard import Limits
from ...views.defaults import illustrated
from ...views.lists import ListView
from ..exercise import Args, Puzzle
from ..undoing import leaves_a_choice
from . import sudoku
from .best import follows_the_best


def _random(count: int, make: Callable[[Random], Args]) -> list[Args]:
    """The same cases every time, shortest first."""
    random = Random(0)
    return sorted((make(random) for _ in range(count)), key=lambda case: len(repr(case)))


def _random_maze(random: Random, most: int) -> Args:
    height = random.randint(2, most - 1)
    width = random.randint(2, most)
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


def _sum_to(n: int) -> int:
    if n < 0:
        raise ValueError("The exercise has no negative numbers.")
    return sum(range(n + 1))


def _area(grid: Grid, start: Square) -> set[Square]:
    """The open squares that can be reached from a square."""
    unreached = marked(grid, OPEN)
    if is_floor(grid, start) and start not in unreached:
        raise ValueError("A mark may mean an earlier visit, or that the caller has just chosen this square.")
    reached = [start] if start in unreached else []
    for square in reached:  # the list grows
        reached += [near for near in neighbours(square) if near in unreached and near not in reached]
    return set(reached)


def _count_routes(grid: Grid, row: int, col: int, goal: Square) -> int:
    area = _area(grid, (row, col))
    return len(list(maze.routes(area, [(row, col)], goal))) if goal in area else 0


def _queens(n: int, queens: list[int], found: object = None) -> list[list[int]]:
    if len(queens) > n or not all(
        0 <= col < n and solvers.safe(queens[:row], col) for row, col in enumerate(queens)
    ):
        raise ValueError("These queens are not part of a board on which none is attacked.")
    boards: list[list[int]] = []
    solvers.place(n, queens, boards)
    return boards


def _record_queens(
    solver: Solver, args: tuple[int, list[int], object], limits: Limits, declared: Declared
) -> Trace:
    trace = record_with(saving_in_last(solver, args, 1, declared), solver, args, limits)
    return illustrated(trace, QueensView(args[0]))


def _subsets(numbers: list[int], target: int, *_: object) -> list[list[int]]:
    subsets = (subset for size in range(len(numbers) + 1) for subset in combinations(numbers, size))
    return [list(subset) for subset in subsets if sum(subset) == target]


def _orderings(items: list[str], start: int, found: object) -> list[list[str]]:
    if not 0 <= start <= len(items):
        raise ValueError("There is no such position.")
    return [[*items[:start], *rest] for rest in sorted(set(permutations(items[start:])))]


DRAWINGS = "& SG GS S/G G/S S#G G#S S/#/G G/#/S S#/#G #S/G# S./.G G.S. .S.G S.#G #G#/.S./#.# S../.../..G"
SMALL = [Maze(drawing.split("/")) for drawing in DRAWINGS.split()]
# These have more than ten rows or columns. They are all corridors, so that any right search is quick.
LONG = [
    Maze(["S...........G"]),
    Maze(list("G...........S")),
    Maze(["S...........", *[".##########."] * 10, "..#G........"]),
    Maze(["............", *[".##########."] * 10, "S.#G#......."]),
]
LONG_ROOMS: list[Args] = [(room.grid, *room.start, room.goal) for room in LONG]
ROOMS = [(room.grid, *room.start, room.goal) for room in SMALL] + _random(150, partial(_random_maze, most=4))
MAZES = ROOMS + _random(200, partial(_random_maze, most=6)) + LONG_ROOMS
TEXTS = _random(100, lambda random: ("".join(random.choices("abcAB 1!", k=random.randint(2, 10))),))
TEXTS += [(" Was it a cat, or 12 cats? ",)]
WORDS: list[Args] = [(list(word), 0, []) for word in ("A", "AB", "ABC", "DBCA", "aAz", "STACK", "SEARCH")]
REPEATS = _random(150, lambda random: (random.choices("ABCD", k=random.randint(2, 6)), 0, []))
REPEATS += [(list(word), 0, []) for word in ("aA", "zZz", "Anna")]
SUMS = _random(300, lambda r: (r.sample(range(1, 10), r.randint(1, 7)), r.randint(1, 20), 0, [], []))
# As text, 1 is in 12, and 1 followed by 2 is 12.
WIDE_NUMBERS = [12, 1, 21, 2, 11, 100, 121, 9]
SUMS += [(WIDE_NUMBERS, target, 0, [], []) for target in (3, 12, 13, 23, 33, 121, 133, 277, 1000)]
FULL = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
GRIDS = [(FULL,), ([*FULL[:3], [4, 3, 2, 0]],), ([*FULL[:3], [0] * 4],), ([[0] * 4, *FULL[1:]],)]
DEAR = ([[2_000_000, 3_000_000], [40_000_000, 2_500_000]],)  # more than a first best such as 999


def _onwards(numbers: list[int], start: int) -> list[int]:
    if start < 0:
        raise ValueError("There is no such position.")
    return numbers[start:]


def _count_subsets(numbers: list[int], target: int, start: int, memo: object) -> int:
    sums = Counter([0])
    for number in _onwards(numbers, start):
        sums += Counter({total + number: ways for total, ways in sums.items()})
    return sums[target]


def _best_total(coins: list[int], start: int, memo: object) -> int:
    before, best = 0, 0
    for coin in _onwards(coins, start):
        before, best = best, max(best, before + coin)
    return best


def _coins(count: int, seed: int) -> list[int]:
    return Random(seed).choices(range(1, 10), k=count)


def _random_costs(random: Random, n: int, prices: range) -> Args:
    return ([random.choices(prices, k=n) for _ in range(n)],)


def _cheapest(costs: Grid) -> int:
    if any(len(row) != len(costs) for row in costs):
        raise ValueError("There are as many jobs as workers.")
    least: dict[tuple[int, ...], int] = {(): 0}  # for each set of jobs, given to the first workers
    for size, row in enumerate(costs, 1):
        for jobs in combinations(range(len(costs)), size):
            rests = [tuple(other for other in jobs if other != job) for job in jobs]
            least[jobs] = min(least[rest] + row[job] for job, rest in zip(jobs, rests))
    return least[tuple(range(len(costs)))]


def _fewest_coins(coins: list[int], amount: int) -> int:
    fewest = {0: 0}
    for paid in range(1, amount + 1):
        fewest[paid] = 1 + min(fewest[paid - coin] for coin in coins if coin <= paid)
    return fewest[amount]


def _random_coins(random: Random) -> Args:
    kinds = random.sample(range(2, 13), random.randint(2, 4))
    return [*sorted(kinds, reverse=True), 1], random.randint(8, 16)


COSTS = _random(150, lambda random: _random_costs(random, random.randint(1, 5), range(10)))
# Greed fails on these: after one free choice, with only the two largest coins, and so on.
AWKWARD = [([10, 9, 7, 1], 14), ([9, 7, 1], 21), ([12, 11, 10, 7, 1], 14), ([11, 8, 6, 1], 18), ([1], 101)]
AWKWARD += [([120, 70, 1], 140)]
MANY_COINS = [50, 45, 40, 35, 30, 25, 20, 15, 12, 10, 8, 6, 5, 4, 3, 2, 1]
NEEDS_THE_MEMO = (
    "This long one needs the memo: look each question up before you work on it, store its answer afterwards, "
    "and pass the same `memo` to every inner call."
)


Recursive = partial(Puzzle, recursive=True)
InMaze = partial(Recursive, state=0, search=True, recording=record_in_maze)
Ordering = partial(
    Recursive,
    answer=_orderings,
    state=0,
    view=PermutationsView(),
)
Choosing = partial(Recursive, state=3, unordered=True)
EXERCISES = {
    "sum_to": Recursive("sum_to(n)", [(n,) for n in (*range(13), 25, 40)], _sum_to),
    "reverse": Recursive("reverse(text)", [("",), ("a",), ("ab",), ("abc",), *TEXTS], lambda t: t[::-1]),
    "maze": InMaze(
        "solve(grid, row, col, goal)",
        MAZES,
        lambda grid, row, col, goal: goal in _area(grid, (row, col)),
        leaves=maze.wanted_marks,
        any_truth=True,
        rules=[maze.bad_move, maze.crosses_out_the_route],
    ),
    "reachable": InMaze(
        "reachable(grid, row, col)",
        [case[:3] for case in MAZES],
        lambda grid, row, col: len(_area(grid, (row, col))),
        shares=lambda left, _, grid, *at: (
            _area(grid, at) & marked(left, OPEN) and "a mark on each square that it counted"
        ),
        rules=[maze.bad_move],
    ),
    "count_routes": InMaze(
        "count_routes(grid, row, col, goal)",
        ROOMS + LONG_ROOMS,
        _count_routes,
        shares=lambda left, _, grid, *__: left != grid and f"the grid as it was, {grid}",
        rules=[maze.bad_move],
    ),
    "safe": Puzzle(
        "safe(queens, col)",
        [*product([[], [0], [1], [2], [0, 2], [0, 4, 1]], range(5)), *_some_queens(8), *_some_queens(12)],
        solvers.safe,
    ),
    "queens": Recursive(
        "place(n, queens, found)",
        [(n, [], []) for n in range(1, 8)],
        _queens,
        state=1,
        recording=_record_queens,
        rules=[keeps_attacked_queen],
    ),
    "count_solutions": Recursive(
        "count_solutions(n)",
        [(n,) for n in range(1, 8)],
        lambda n: len(_queens(n, [])),
        extra_cases=[(8,), (9,)],
        search=True,
        rules=[leaves_a_choice],
    ),
    "permutations": Ordering("arrange(items, start, found)", WORDS),
    "distinct": Ordering("arrange_distinct(items, start, found)", WORDS[:3] + REPEATS),
    "combinations": Choosing(
        "choose(items, k, start, chosen, found)",
        [(list("ABCGEDF"[:size]), k, 0, [], []) for size in range(1, 8) for k in (*range(1, size + 2), 0)]
        + [(list("aAzZ"), 2, 0, [], []), (list("ABCDEFGHIJKL"), 2, 0, [], [])],
        lambda items, k, *_: [*map(list, combinations(items, k))],
    ),
    "subset_sum": Choosing("subsets(numbers, target, start, chosen, found)", SUMS, _subsets),
    "sudoku": Recursive(
        "fill(grid)",
        GRIDS + _random(200, sudoku.random_grid),
        sudoku.has_solution,
        state=0,
        search=True,
        leaves=sudoku.wanted_digits,
        recording=sudoku.record_filling,
        view=ListView(boxes=2),
        rules=[sudoku.keeps_a_clash, sudoku.leaves_a_zero, leaves_a_choice],
    ),
    "count_subsets": Recursive(
        "count_subsets(numbers, target, start, memo)",
        _random(200, lambda r: (r.sample(range(1, 9), r.randint(0, 7)), r.randint(0, 15), 0, {}))
        + [([3, 1, 4, 2, 6], 6, start, {}) for start in range(1, 6)]
        + [(WIDE_NUMBERS, target, 0, {}) for target in (12, 23, 133, 1000)]
        + _random(1, lambda r: (r.sample(range(1, 31), 30), 200, 0, {})),
        _count_subsets,
        most_calls=lambda *_: 100_000,
        advice=NEEDS_THE_MEMO,
    ),
    "best_total": Recursive(
        "best_total(coins, start, memo)",
        [(_coins(n, seed), 0, {}) for n in range(9) for seed in range(20)]
        + [(_coins(6, start), start, {}) for start in range(1, 7)]
        + [(WIDE_NUMBERS, 0, {}), ([9, 10], 0, {}), ([500, 2000, 1600], 0, {})]
        + [(_coins(80, seed), 0, {}) for seed in range(20)],
        _best_total,
        most_calls=lambda *_: 10_000,
        advice=NEEDS_THE_MEMO,
    ),
    "cheapest": Recursive(
        "cheapest(costs)",
        [*COSTS, DEAR, _random_costs(Random(0), 8, range(1, 30))],
        _cheapest,
        search=True,
        rules=[leaves_a_choice, follows_the_best],
        most_calls=lambda costs: 40_000,
        advice="This large one needs a cut: go no further once the total is as large as the best so far.",
    ),
    "fewest_coins": Recursive(
        "fewest_coins(coins, amount)",
        [(coins, amount) for amount in range(16) for coins in ([1], [4, 3, 1], [5, 2, 1], [9, 6, 5, 1])]
        + [*_random(100, _random_coins), *AWKWARD, (MANY_COINS, 60)],
        _fewest_coins,
        search=True,
        rules=[leaves_a_choice, follows_the_best],
        most_calls=lambda coins, amount: 200_000,
        advice=(
            "This large one needs a cut: go no further once you have used as many coins as the best so far. "
            "It cuts most if the largest coins are tried first."
        ),
    ),
}
