import itertools
import random

import pytest
from samples import MAZE_A, MAZE_B, digits

from backtrack_lessons import Maze, count_queens, play, trace_maze, trace_permutations, trace_queens

QUEENS = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]  # OEIS A000170
ORDERS = ["".join(order) for order in itertools.permutations("DRUL")]


def test_maze_a():
    trace = trace_maze(MAZE_A, "URDL")
    entered = [step.call.args[1:3] for step in trace if step.kind == "call"]
    assert entered == [(2, 0), (2, 1), (2, 2), (1, 2), (1, 3), (3, 2), (3, 3), (3, 1), (4, 1), (5, 1)]
    assert trace[0].state == MAZE_A.grid
    assert trace[-1].state == digits("11111 11331 22211 12231 12111 12111")
    assert (trace.result, trace.tries, trace.backtracks, trace.stopped) == (True, 30, 3, None)
    assert trace.solutions == [[(2, 0), (2, 1), (2, 2), (3, 2), (3, 1), (4, 1), (5, 1)]]
    assert len(MAZE_A.shortest_path()) == 5


def test_maze_b_never_backtracks():
    trace = trace_maze(MAZE_B)
    assert trace[-1].state == digits("1111111 1200001 1222001 1112001 1002001 1002001 1002221 1111111")
    assert trace.backtracks == 0


def test_start_equal_to_goal():
    assert trace_maze(Maze([[0]])).solutions == [[(0, 0)]]


@pytest.mark.parametrize("seed", range(40))
def test_a_route_is_found_exactly_when_there_is_one(seed):
    chance = random.Random(seed)
    rows, cols = chance.randint(1, 26), chance.randint(2, 26)
    grid = [[int(chance.random() < 0.3) for _ in range(cols)] for _ in range(rows)]
    grid[0][0] = grid[-1][-1] = 0
    maze = Maze(grid)
    trace = trace_maze(maze, chance.choice(ORDERS))
    assert trace.result == (maze.shortest_path() is not None) == bool(trace.solutions)
    assert maze.grid == grid
    marked = {(r, c) for r, row in enumerate(trace[-1].state) for c, mark in enumerate(row) if mark == 2}
    assert marked == set(*trace.solutions)
    assert trace.backtracks == sum(row.count(3) for row in trace[-1].state)
    for route in trace.solutions:
        assert (route[0], route[-1]) == (maze.start, maze.goal)
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in itertools.pairwise(route))


def test_a_corridor_that_fills_255_by_255_plays():
    grid = [[row % 2] * 255 for row in range(255)]
    for row in range(1, 255, 2):
        grid[row][-1 if row % 4 == 1 else 0] = 0
    maze = Maze(grid, goal=(254, 0))
    player = play(trace_maze(maze))
    assert player.trace.solutions == [maze.shortest_path()]
    player.jump("next solution")
    assert player.caption.startswith("(254, 0) is the goal")


def test_every_route_of_a_room():
    def explore(grid, row, col, goal):
        if (row, col) != goal and 0 <= row < 4 and 0 <= col < 4 and grid[row][col] == 0:
            grid[row][col] = 2
            for down, right in (1, 0), (0, 1), (-1, 0), (0, -1):
                explore(grid, row + down, col + right, goal)
            grid[row][col] = 0

    routes = trace_maze([[0] * 4] * 4, solver=explore).solutions
    assert len(set(map(tuple, routes))) == len(routes) == 184  # OEIS A007764


def test_eight_queens():
    trace = trace_queens(8)
    brute_force = [
        list(board)
        for board in itertools.permutations(range(8))
        if len({r + c for r, c in enumerate(board)}) == len({r - c for r, c in enumerate(board)}) == 8
    ]
    assert trace.solutions == brute_force
    assert (brute_force[0], brute_force[-1]) == ([0, 4, 7, 5, 2, 6, 1, 3], [7, 3, 0, 2, 5, 1, 6, 4])
    assert trace.tries == 15_720
    sizes = [len(step.state) for step in trace if step.kind == "call"]
    assert [sizes.count(row) for row in range(9)] == [1, 8, 42, 140, 344, 568, 550, 312, 92]


def test_first_solution():
    trace = trace_queens(8, first=True)
    assert (trace.tries, trace.stopped, trace.solutions) == (876, None, [[0, 4, 7, 5, 2, 6, 1, 3]])
    assert trace[-1].state == trace.solutions[0]


@pytest.mark.parametrize("n", range(1, 10))
def test_traced_counts(n):
    assert len(trace_queens(n).solutions) == QUEENS[n - 1]


@pytest.mark.parametrize("n", range(1, 15))
def test_count_queens(n):
    assert count_queens(n) == QUEENS[n - 1]


def test_a_long_count_shows_progress(capsys):
    assert count_queens(15) == 2_279_184
    assert "Counting" in capsys.readouterr().err


def test_too_large_a_search_suggests_what_to_do():
    trace = trace_queens(12)
    assert "first=True" in trace.stopped
    assert "count_queens" in trace.stopped


def test_swap_order():
    assert ["".join(s) for s in trace_permutations("ABC").solutions] == [
        "ABC",
        "ACB",
        "BAC",
        "BCA",
        "CBA",
        "CAB",
    ]


@pytest.mark.parametrize("items", ["", "A", "AAB", [3, 1, 2, 5], [[1], [2], [3]], range(5)])
def test_permutations_agree_with_itertools(items):
    assert sorted(trace_permutations(items).solutions) == sorted(map(list, itertools.permutations(items)))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: trace_queens(0), "whole number from 1"),
        (lambda: trace_queens(8.5), "whole number from 1"),
        (lambda: trace_queens(True), "whole number from 1"),
        (lambda: count_queens(18), "from 1 to 17"),
        (lambda: trace_maze(MAZE_A, "DDX"), "each of D, R, U and L once"),
        (lambda: trace_maze(MAZE_A, solver=lambda grid: 0), "cannot be called with 4 arguments"),
        (lambda: trace_queens(4, solver=7), "not a function"),
        (lambda: trace_permutations(3), "a string or a list"),
        (lambda: trace_permutations(itertools.count()), "more than 20 items"),
        (lambda: play(MAZE_A), "not a trace"),
    ],
)
def test_bad_arguments_say_what_to_change(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()


def test_an_order_that_the_solver_cannot_take_is_not_dropped_silently():
    with pytest.warns(UserWarning, match="keeps its own order"):
        trace_maze(MAZE_A, "URDL", solver=lambda grid, row, col, goal: False)
