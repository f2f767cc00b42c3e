"""The exercises that the lessons set: their inputs, small to large, and independent answers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product
from typing import Any

from ..puzzles.maze.maze import OPEN, Maze, Square
from ..puzzles.maze.squares import marked, neighbours
from ..puzzles.queens.attacks import attack, attacked_queen
from ..values import show

Args = tuple[Any, ...]


@dataclass(frozen=True)
class Exercise:
    """`answer(*args)` is what the function should return, or save in its last argument, `found`."""

    signature: str
    cases: Sequence[Args]
    answer: Callable[..., Any]
    state: int | None = None  # which argument the player follows
    fills_state: bool = False  # `answer` lists the ways to fill the state, and the function finds one
    unordered: bool = False  # whether [1, 2] and [2, 1] are one solution
    puzzle: str | None = None
    extra_cases: Sequence[Args] = ()  # larger ones, which a slow but right function need not finish

    @property
    def found(self) -> int | None:
        return self.signature.count(",") if self.signature.endswith("found)") else None

    def describe(self, name: str, args: Args) -> str:
        shown = [show(arg, 160) for arg in args]
        if self.found is not None:
            shown[-1] = "found"
        return f"{name}({', '.join(shown)})"


def _mazes(*drawings: str) -> list[Args]:
    mazes = [Maze(drawing.replace("/", "\n")) for drawing in drawings]
    mazes.sort(key=lambda maze: sum(map(len, maze.grid)))
    return [(maze.grid, *maze.start, maze.goal) for maze in mazes]


MAZES = _mazes(
    *(
        "&",
        "SG",
        "GS",
        "S/G",
        "G/S",
        "S#G",
        "G#S",
        "S/#/G",
        "G/#/S",
        "S#/#G",
        "#S/G#",
        "G.S.",
        ".S.G",
        "S.#G",
    ),
    *(
        "#G#/.S./#.#",
        "#.#/.S./#G#",
        "S../.../..G",
        "S.#/..#/##G",
        "S../##./G..",
        "..S/.##/..G",
        "S#G/###/...",
        "S#./##./G#.",
    ),
    *("G#../.#.#/...S/#.#.", "..#.G/.#..#/S..#./.#...", "#####/##..#/S..##/#...#/#.###/#G###"),
    *("S...#./.##.#./....#G/#.#.#.", "G....#./#.##.../..#..#./.##.#../..#...S/#.#.##."),
)
ROOMS = _mazes("&", "SG", "S#G", "G.S.", "S./.G", "S#/#G", "S../.#./..G", "S../.../..G", "S.#./...G/.#..")


def _reach(grid: list[list[int]], square: Square) -> int:
    squares, reached = marked(grid, OPEN), {square}
    while more := {near for old in reached for near in neighbours(old)} & squares - reached:
        reached |= more
    return len(reached)


def routes(squares: set[Square], route: list[Square], goal: Square) -> Iterator[list[Square]]:
    """Every way to carry a route on to the goal through the given squares."""
    if route[-1] == goal:
        yield route
        return
    for near in neighbours(route[-1]):
        if near in squares and near not in route:
            yield from routes(squares, [*route, near], goal)


def _count_routes(grid: list[list[int]], row: int, col: int, goal: Square) -> int:
    return sum(1 for _ in routes(marked(grid, OPEN), [(row, col)], goal))


def _queens(n: int, *_: Any) -> list[list[int]]:
    boards: list[list[int]] = [[]]
    for row in range(n):
        boards = [[*b, col] for b in boards for col in range(n) if not attack([*enumerate(b)], (row, col))]
    return boards


def _subsets(numbers: list[int], target: int, *_: Any) -> list[Any]:
    sizes = range(len(numbers) + 1)
    return [subset for size in sizes for subset in combinations(numbers, size) if sum(subset) == target]


def _sudokus(grid: list[list[int]]) -> list[Any]:
    def is_right(rows: Any) -> bool:
        boxes = [rows[r][c : c + 2] + rows[r + 1][c : c + 2] for r in (0, 2) for c in (0, 2)]
        return all(len(set(group)) == 4 for group in [*zip(*rows), *boxes])

    choices = [
        [list(row) for row in permutations(range(1, 5)) if all(g in (0, d) for g, d in zip(given, row))]
        for given in grid
    ]
    return [list(rows) for rows in product(*choices) if is_right(rows)]


def _grids(*drawings: str) -> list[Args]:
    return [([[int(digit) for digit in row] for row in drawing.split()],) for drawing in drawings]


def _words(*words: str) -> list[Args]:
    return [(list(word), 0, []) for word in words]


EXERCISES = {
    "sum_to": Exercise("sum_to(n)", [(n,) for n in (0, 1, 2, 3, 5, 10, 40)], lambda n: n * (n + 1) // 2),
    "reverse": Exercise(
        "reverse(text)", [(text,) for text in ("", "a", "ab", "abc", "stack", "recursion")], lambda t: t[::-1]
    ),
    "maze": Exercise(
        "solve(grid, row, col, goal)",
        MAZES,
        lambda grid, row, col, goal: Maze(grid, (row, col), goal).shortest_path() is not None,
        state=0,
        puzzle="maze",
    ),
    "reachable": Exercise(
        "reachable(grid, row, col)",
        [case[:3] for case in MAZES],
        lambda g, r, c: _reach(g, (r, c)),
        0,
        puzzle="maze",
    ),
    "count_routes": Exercise("count_routes(grid, row, col, goal)", ROOMS, _count_routes, 0, puzzle="maze"),
    "safe": Exercise(
        "safe(queens, col)",
        [
            (list(queens), col)
            for rows in range(4)
            for queens in permutations(range(4), rows)
            if not attacked_queen([*enumerate(queens)])
            for col in range(4)
        ],
        lambda queens, col: not attack([*enumerate(queens)], (len(queens), col)),
    ),
    "queens": Exercise(
        "place(n, queens, found)",
        [(n, [], []) for n in range(1, 6)],
        _queens,
        state=1,
        puzzle="queens",
        extra_cases=[(6, [], []), (7, [], [])],
    ),
    "count_solutions": Exercise(
        "count_solutions(n)", [(n,) for n in range(1, 6)], lambda n: len(_queens(n)), extra_cases=[(6,), (7,)]
    ),
    "permutations": Exercise(
        "arrange(items, start, found)",
        _words("A", "AB", "ABC", "DBCA", "STACK"),
        lambda items, *_: list(permutations(items)),
        state=0,
        puzzle="permutations",
    ),
    "distinct": Exercise(
        "arrange_distinct(items, start, found)",
        _words("A", "AA", "AB", "AAB", "ABA", "ABB", "ABC", "AABB", "ABAB", "LEVEL"),
        lambda items, *_: sorted(set(permutations(items))),
        state=0,
        puzzle="permutations",
    ),
    "combinations": Exercise(
        "choose(items, k, start, chosen, found)",
        [(list("ABCDE"[:size]), k, 0, [], []) for size in range(1, 6) for k in (*range(1, size + 2), 0)],
        lambda items, k, *_: list(combinations(items, k)),
        state=3,
        unordered=True,
    ),
    "subset_sum": Exercise(
        "subsets(numbers, target, start, chosen, found)",
        [
            (numbers, target, 0, [], [])
            for numbers in ([2], [1, 2], [3, 1, 2], [5, 2, 4, 1], [6, 1, 5, 2, 4, 3])
            for target in (2, 3, 6, 7)
        ],
        _subsets,
        state=3,
        unordered=True,
    ),
    "sudoku": Exercise(
        "fill(grid)",
        _grids(
            *("1234 3412 2143 4321", "1234 3412 2143 4320", "0234 3012 2103 4320", "1230 0004 0000 0000"),
            *("1000 0002 0300 0040", "0040 1000 0003 0100", "0000 2104 0410 0000", "0003 0400 0032 0000"),
            *("1000 0010 0000 0234", "1200 0000 0021 0000", "0400 1004 0301 0040", "0130 3001 1020 0300"),
        ),
        _sudokus,
        state=0,
        fills_state=True,
    ),
}
