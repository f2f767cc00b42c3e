"""What is said of a maze or of queens does not depend on the style in which its solver is written."""

import random
import re

import pytest
from samples import MAZE_A, captions, digits

from backtrack_lessons import ListView, Maze, MazeView, QueensView, play, record, trace_maze, trace_queens

MOVES = (1, 0), (0, 1), (-1, 0), (0, -1)
ROOM = Maze("S..\n...\n#.G")


def test_counting_routes_has_the_same_refusals_with_or_without_the_maze():
    def count(grid, row, col, goal):
        if not inside(3, 3, row, col) or grid[row][col] or (row, col) == goal:
            return int((row, col) == goal)
        grid[row][col] = 2
        total = sum(count(grid, row + r, col + c, goal) for r, c in [(0, 1), (1, 0), (0, -1), (-1, 0)])
        grid[row][col] = 0
        return total

    room = digits("000 000 000")
    plain, as_maze = record(count, room, 0, 0, (2, 2), search=True), trace_maze(room, solver=count)
    assert [call.refused for call in plain.calls] == [call.refused for call in as_maze.calls]


def column_first(grid, row, col, goal):
    def go(x, y):
        if not (0 <= y < len(grid) and 0 <= x < len(grid[0])) or grid[y][x]:
            return False
        grid[y][x] = 2
        return (y, x) == goal or go(x, y - 1) or go(x + 1, y) or go(x, y + 1) or go(x - 1, y)

    return go(col, row)


def with_a_set(grid, row, col, goal):
    def go(steps, square, seen):
        r, c = square
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] or square in seen:
            return False
        seen.add(square)
        nears = (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)
        return square == goal or any(go(steps + 1, near, seen) for near in nears)

    return go(0, (row, col), set())


def asks_first(grid, row, col, goal):
    grid[row][col] = 2
    if (row, col) == goal:
        return True
    for y, x in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
        if inside(len(grid), len(grid[0]), y, x) and not grid[y][x] and asks_first(grid, y, x, goal):
            return True
    return False


def inside(height, width, y, x):
    return 0 <= y < height and 0 <= x < width


@pytest.mark.parametrize("solver", [column_first, with_a_set, asks_first])
def test_a_route_is_the_one_that_was_walked(solver):
    trace = trace_maze(MAZE_A, solver=solver)
    assert trace.solutions == trace_maze(MAZE_A, "URDL").solutions
    for caption in captions(play(trace)):
        if said := re.search(r"\((-?\d), (-?\d)\) is (a wall|off the edge)", caption):
            row, col = int(said[1]), int(said[2])
            assert said[3] == ("a wall" if inside(6, 5, row, col) else "off the edge")
            assert said[3] != "a wall" or MAZE_A.grid[row][col] == 1


def test_a_helper_names_the_square_that_it_was_asked_about():
    said = captions(play(trace_maze("S.\n#G", solver=asks_first)))
    assert [re.findall(r"(\(\S+ \S+\)) is off", text) for text in said if "edge" in text] == [
        ["(-1, 0)"],
        ["(-1, 1)"],
        ["(0, 2)"],
    ]


def steps_from(grid, row, col):
    nears = (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)
    return [near for near in nears if inside(len(grid), len(grid[0]), *near)]


def looks_ahead(grid, row, col, goal):
    grid[row][col] = 2
    nears = steps_from(grid, row, col)
    return any(not grid[r][c] and ((r, c) == goal or looks_ahead(grid, r, c, goal)) for r, c in nears)


def answers_in_words(grid, row, col, goal):
    if grid[row][col]:
        return "no"
    grid[row][col] = 3
    if (row, col) == goal:
        return "yes"
    for r, c in steps_from(grid, row, col):
        if answers_in_words(grid, r, c, goal) == "yes":
            return "yes"
    return "no"


@pytest.mark.parametrize("solver", [looks_ahead, answers_in_words])
@pytest.mark.parametrize("seed", range(10))
def test_routes_and_backtracks_do_not_depend_on_how_a_solver_answers(solver, seed):
    chance = random.Random(seed)
    maze = Maze([[int(0 < r + c < 8 and chance.random() < 0.25) for c in range(5)] for r in range(5)], wall=1)
    trace, lessons = trace_maze(maze, solver=solver), trace_maze(maze, "URDL")
    assert (trace.found, trace.backtracks) == (lessons.solutions, lessons.backtracks)
    for index, caption in enumerate(captions(play(trace))):
        if said := re.search(r"\((\d), (\d)\) is (already on the route|a known dead end)", caption):
            waiting = [call.args[1:3] for call in trace[index].call.parent.stack()]
            assert ((int(said[1]), int(said[2])) in waiting) == ("route" in said[3])


def test_a_solver_that_takes_x_first_is_described_as_it_moves():
    def east(grid, x, y, goal):
        if x < 2:
            grid[y][x] = 2
            east(grid, x + 1, y, goal)

    assert "From (0, 0), try right: (0, 1)." in captions(play(trace_maze("S.\n.G", solver=east)))


def test_a_solver_whose_squares_cannot_be_told_still_plays():
    player = play(trace_maze("S.G", solver=lambda *args: True))
    assert "solution" not in repr(player.trace) + player.caption


def test_a_fill_has_no_goal():
    def fill(grid, row, col):
        if not inside(1, 3, row, col) or grid[row][col]:
            return 0
        grid[row][col] = 1
        return 1 + fill(grid, row, col + 1) + fill(grid, row, col - 1)

    said = " ".join(captions(play(record(fill, [[0, 0, 0]], 0, 0), MazeView())))
    assert "returns 0, because `grid[row][col]`" in said
    assert not re.search("goal|solved|wall|route", said)


def test_a_refused_queen_is_named_whatever_the_order_of_arguments():
    def ok(queens, col, row):
        return all(abs(other - col) not in (0, row - above) for above, other in enumerate(queens))

    def place(n, queens, found):
        if len(queens) == n:
            found.append(queens[:])
            return
        for col in range(n):
            if ok(queens, col, len(queens)):
                queens.append(col)
                place(n, queens, found)
                queens.pop()

    expected = captions(play(trace_queens(5)))
    assert captions(play(trace_queens(5, solver=place))) == expected
    assert captions(play(record(place, 5, [], [], solutions_in="found"), QueensView())) == expected


def safe(queens, col):
    return all(abs(col - other) not in (0, len(queens) - row) for row, other in enumerate(queens))


def attacks(row, col, other_row, other_col):
    return col == other_col or abs(row - other_row) == abs(col - other_col)


def asks_every_queen(n, queens, found):
    if len(queens) == n:
        found.append(queens[:])
        return
    for col in range(n):
        is_free = True
        for row in range(len(queens)):
            if attacks(row, queens[row], len(queens), col):
                is_free = False
        if is_free:
            asks_every_queen(n, [*queens, col], found)


def filters_first(n, queens, found):
    if len(queens) == n:
        found.append(queens[:])
        return
    for col in [free for free in range(n) if safe(queens, free)]:
        filters_first(n, [*queens, col], found)


def says_whether_any(n, queens, found):
    if len(queens) == n:
        found.append(queens[:])
        return True
    any_found = False
    for col in range(n):
        if safe(queens, col):
            queens.append(col)
            any_found = says_whether_any(n, queens, found) or any_found
            queens.pop()
    return any_found


def newest_first(n, queens, found):
    if len(queens) == n:
        found.append(queens[::-1])
        return
    for col in range(n):
        if safe(queens[::-1], col):
            newest_first(n, [col, *queens], found)


def stops_once_found(n, queens, found):
    if len(queens) == n:
        found.append(queens[:])
        return
    for col in range(n):
        if found:
            return
        if safe(queens, col):
            stops_once_found(n, [*queens, col], found)


@pytest.mark.parametrize("solver", [asks_every_queen, filters_first, says_whether_any, newest_first])
@pytest.mark.parametrize(("n", "boards", "solutions"), [(4, 17, 2), (6, 153, 4)])
def test_each_square_of_each_unfinished_board_is_one_try(solver, n, boards, solutions):
    trace = trace_queens(n, solver=solver)
    assert (trace.tries, trace.backtracks) == (n * (boards - solutions), boards - 1)


def test_queens_kept_newest_first_are_not_put_in_the_wrong_row():
    assert "Row 0, column 3 is safe" not in " ".join(
        captions(play(trace_queens(4, solver=newest_first)))[:20]
    )


def test_a_call_that_leaves_early_has_not_run_out_of_columns():
    player = play(trace_queens(4, solver=stops_once_found))
    said, solved_at = captions(player), player.trace.solved_at[0]
    assert "row 2 has no more columns" in " ".join(said[:solved_at])
    assert "row 2 has no more columns" not in " ".join(said[solved_at:])  # it stopped at column 0


def is_open(grid, row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] == 0


def flags_the_goal(grid, row, col, goal):
    done = False

    def go(row, col):
        nonlocal done
        if done or not is_open(grid, row, col):
            return
        grid[row][col] = 2
        if (row, col) == goal:
            done = True
            return
        for down, right in MOVES:
            go(row + down, col + right)
        if not done:
            grid[row][col] = 3

    go(row, col)
    return done


def wraps(grid, row, col, goal):
    def go(row, col):
        if not is_open(grid, row, col):
            return False
        grid[row][col] = 2
        if (row, col) == goal or any(go(row + down, col + right) for down, right in MOVES):
            return True
        grid[row][col] = 3
        return False

    return go(row, col)


def marks_on_the_way_back(grid, row, col, goal):
    if not is_open(grid, row, col):
        return False
    if (row, col) == goal:
        return True
    grid[row][col] = 3
    for down, right in MOVES:
        if marks_on_the_way_back(grid, row + down, col + right, goal):
            grid[row][col] = 2
            return True
    return False


def lists_routes(grid, row, col, goal, path=()):
    if not is_open(grid, row, col) or (row, col) in path:
        return []
    path += ((row, col),)
    if (row, col) == goal:
        return [path]
    return [
        route for down, right in MOVES for route in lists_routes(grid, row + down, col + right, goal, path)
    ]


def remembers(grid, row, col, goal, memo=None):
    memo = {} if memo is None else memo
    if not is_open(grid, row, col) or (row, col) == goal:
        return int((row, col) == goal)
    if (row, col) not in memo:
        memo[row, col] = remembers(grid, row + 1, col, goal, memo) + remembers(grid, row, col + 1, goal, memo)
    return memo[row, col]


def bounds(grid, row, col, goal):
    best = 99

    def go(row, col, length):
        nonlocal best
        if not is_open(grid, row, col) or length >= best:
            return
        if (row, col) == goal:
            best = length
            return
        grid[row][col] = 2
        for down, right in MOVES:
            go(row + down, col + right, length + 1)
        grid[row][col] = 0

    go(row, col, 0)
    return best


@pytest.mark.parametrize("seed", range(5))
def test_the_route_is_not_backtracked_while_a_flag_winds_the_calls_up(seed):
    maze = Maze.random(9, 9, seed)
    assert trace_maze(maze, solver=flags_the_goal).backtracks == trace_maze(maze).backtracks


def test_the_start_returns_to_its_wrapper_and_not_to_itself():
    assert "back to wraps(" in captions(play(trace_maze(MAZE_A, solver=wraps)))[-2]


def test_a_3_on_a_live_route_is_not_drawn_as_a_dead_end():
    player = play(trace_maze(Maze("S..#\n.#..\n.##G"), solver=marks_on_the_way_back))
    assert type(player.scene.narrator) is ListView
    assert player.trace.solutions == [[(0, 0), (0, 1), (0, 2), (1, 2), (1, 3), (2, 3)]]
    with pytest.raises(ValueError, match="3 to mean a dead end"):
        play(player.trace, MazeView())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda grid: grid[0].pop(),
        lambda grid: grid[0].extend([0, 0]),
        lambda grid: grid.__setitem__(0, 2),
        lambda grid: grid[0].__setitem__(0, "x"),
    ],
)
def test_a_grid_that_is_no_longer_a_maze_is_drawn_as_it_is(spoil):
    player = play(trace_maze(ROOM, solver=lambda grid, row, col, goal: spoil(grid)))
    assert type(player.scene.narrator) is ListView
    assert "Undo" not in " ".join(captions(player))


def test_a_refused_square_of_a_board_is_not_mirrored():
    def is_clear(board, row, col):
        return not any(board[r][c] and attacks(r, c, row, col) for r in range(row) for c in range(4))

    def place(board, row):
        for col in range(4) if row < 4 else ():
            if is_clear(board, row, col):
                board[row][col] = 1
                place(board, row + 1)
                board[row][col] = 0

    trace = record(place, [[0] * 4 for _ in range(4)], 0, search=True)
    said = zip(trace, captions(play(trace, QueensView())))
    refusals = [(step.call.args, text) for step, text in said if step.kind == "test"]
    assert len(refusals) == 44
    assert all(text.startswith(f"Row {row}, column {col} is attacked") for (_, row, col), text in refusals)


def test_an_empty_list_of_routes_is_a_refusal():
    trace = trace_maze(ROOM, solver=lists_routes)
    assert trace.backtracks == sum(bool(call.children) for call in trace.calls)
    assert trace.solutions == list(map(list, trace.result))


def test_routes_that_a_memo_answers_for_are_not_counted():
    assert "solution" not in repr(trace_maze(ROOM, solver=remembers))


def test_a_call_that_a_bound_turns_back_at_the_goal_is_no_solution():
    trace = trace_maze(Maze("S.#.G\n.....\n.#...\n....."), solver=bounds)
    assert list(map(len, trace.solutions)) == [11, 9, 7]


def test_a_helper_whose_true_means_no_is_named():
    def is_blocked(grid, row, col):
        return not (0 <= row < len(grid) and 0 <= col < len(grid[0])) or grid[row][col] != 0

    def solve(grid, row, col, goal):
        grid[row][col] = 2
        for down, right in MOVES:
            if not is_blocked(grid, row + down, col + right) and solve(grid, row + down, col + right, goal):
                return True
        return (row, col) == goal

    said = " ".join(captions(play(trace_maze(Maze("S..\n##G"), solver=solve))))
    assert "(1, 0) is a wall, so is_blocked answers True." in said


def test_a_refusal_that_prints_is_still_a_refusal():
    def chatty(grid, row, col, goal):
        if not is_open(grid, row, col):
            print("blocked at", row, col)
            return False
        grid[row][col] = 2
        return (row, col) == goal or any(chatty(grid, row + r, col + c, goal) for r, c in MOVES)

    trace = record(chatty, MAZE_A.grid, *MAZE_A.start, MAZE_A.goal, search=True)
    assert sum(call.refused for call in trace.calls) == trace.output.count("blocked") > 0
    assert trace.backtracks == trace_maze(MAZE_A).backtracks
