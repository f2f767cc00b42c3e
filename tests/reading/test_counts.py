"""Tries, backtracks and solutions do not depend on the style in which a search is written."""

import pytest
from samples import MAZE_A, captions

from backtrack_lessons import ListView, Maze, MazeView, QueensView, play, record, trace_maze, trace_queens

MOVES = (1, 0), (0, 1), (-1, 0), (0, -1)
ROOM = Maze("S..\n...\n#.G")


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


@pytest.mark.parametrize(("length", "faces"), [(2, 2), (4, 2), (2, 3), (3, 3)])
def test_a_list_that_is_overwritten_backtracks_from_every_try(length, faces):
    def roll(dice, place, found):
        if place == len(dice):
            found.append(dice[:])
            return
        for face in range(faces):
            dice[place] = face
            roll(dice, place + 1, found)

    trace = record(roll, [0] * length, 0, [], solutions_in="found")
    assert trace.tries == trace.backtracks == sum(faces**depth for depth in range(1, length + 1))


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


def test_a_no_that_is_true_to_python_gives_no_count():
    def pay(left):
        if left <= 0:
            return left == 0, []
        for coin in 4, 3:
            paid, coins = pay(left - coin)
            if paid:
                return True, [coin, *coins]
        return False, []

    trace = record(pay, 6, search=True)
    assert trace.tally(len(trace)) == "6 tries"
    with pytest.raises(ValueError, match="which calls failed"):
        _ = trace.backtracks


def test_a_flag_with_no_undo_gives_no_count_of_backtracks():
    def walk(row, col):
        nonlocal done
        if not done and row < 2 and col < 2:
            done = (row, col) == (0, 1)
            walk(row + 1, col)
            walk(row, col + 1)

    done = False
    assert "backtrack" not in repr(record(walk, 0, 0, search=True))


def test_overwriting_without_a_loop_is_not_taken_for_a_stop():
    def bits(row, place):
        if place == len(row):
            print(row)
            return
        row[place] = 0
        bits(row, place + 1)
        row[place] = 1
        bits(row, place + 1)

    assert record(bits, [0, 0], 0, search=True).backtracks == 6


def test_the_call_where_a_true_answer_begins_is_called_a_solution():
    def reach(n):
        return n == 0 or (n > 0 and (reach(n - 4) or reach(n - 3)))

    said = captions(play(record(reach, 6, search=True)))
    assert [text for text in said if "solution" in text] == [
        "A solution! reach(3) calls reach(0), which returns True straight away, because `n == 0`."
    ]


def test_a_line_that_overwrites_its_own_choice_undoes_nothing():
    def roll(dice, place):
        for face in range(2 * (place < len(dice))):
            dice[place] = face
            roll(dice, place + 1)

    assert not any(step.undoes for step in record(roll, [0, 0, 0], 0))


def test_a_no_is_a_backtrack_if_its_choice_had_to_be_undone():
    def pay(purse):
        if sum(purse) >= 6:
            return sum(purse) == 6
        for coin in 4, 3:
            purse.append(coin)
            if pay(purse):
                return True
            undone.append(purse.pop())
        return False

    undone = []
    trace = record(pay, [], search=True)
    assert (trace.backtracks, any(call.refused for call in trace.calls)) == (len(undone), False) == (4, False)


def splits(text, memo):
    if not text:
        return [[]]
    if memo is not None and text in memo:
        return memo[text]
    ways = [
        [word, *rest]
        for word in ("a", "aa")
        if text.startswith(word)
        for rest in splits(text[len(word) :], memo)
    ]
    if memo is not None:
        memo[text] = ways
    return ways


def shapes(size):
    if size == 0:
        return [None]
    return [(a, b) for left in range(size) for a in shapes(left) for b in shapes(size - 1 - left)]


def test_lists_of_answers_are_counted_only_if_they_add_up():
    assert len(record(splits, "aaaaa", None, search=True).solutions) == 8
    for trace in record(splits, "aaaaa", {}, search=True), record(shapes, 3, search=True):
        assert "solution" not in repr(trace)


def test_a_solution_that_begins_as_an_empty_list_is_not_refused():
    def pay(left):
        if left <= 0:
            return [] if left == 0 else None
        for coin in 4, 3:
            if (coins := pay(left - coin)) is not None:
                return [coin, *coins]
        return None

    trace = record(pay, 6, search=True)
    assert (len(trace.solutions), trace.backtracks) == (1, 1)
    assert [call.args[0] for call in trace.calls if call.refused] == [-2, -1, -1]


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


def yields_boards(n, queens=()):
    for col in range(n):
        if safe(queens, col):
            if len(queens) == n - 1:
                yield (col,)
            else:
                for rest in yields_boards(n, (*queens, col)):
                    yield (col, *rest)


def lists_boards(n, queens=()):
    if len(queens) == n:
        return [queens]
    return [board for col in range(n) if safe(queens, col) for board in lists_boards(n, (*queens, col))]


@pytest.mark.parametrize(("search", "inner_calls"), [(yields_boards, 14), (lists_boards, 16)])
def test_a_loop_over_an_inner_calls_answers_is_not_the_loop_that_chooses(search, inner_calls):
    assert record(search, 4, search=True).tries == 44 + inner_calls  # of 60 squares, 44 are attacked


def test_a_comprehension_that_finds_no_choice_is_a_dead_end():
    def splits(text):
        if text == "":
            return True
        return any(text.startswith(word) and splits(text[len(word) :]) for word in ("a", "ab"))

    trace = record(splits, "ab", search=True)
    assert trace.backtracks == 1
    assert "is false" not in " ".join(captions(play(trace)))


def test_the_question_is_never_given_as_its_own_solution():
    def clashes(borders, colours, at):
        return any(borders[at][other] and colours[other] == colours[at] for other in range(at))

    def paint(borders, colours, at):
        for colour in (1, 2) if at < len(borders) else ():
            colours[at] = colour
            if not clashes(borders, colours, at) and paint(borders, colours, at + 1):
                return True
        return at == len(borders)

    args = [[0, 1], [1, 0]], [0, 0], 0
    assert record(paint, *args, search=True).solutions == [[1, 2]]
    assert record(paint, *args, search=True, watch="borders").solutions == [True]


def test_true_parts_of_a_false_whole_are_no_solutions():
    def all_even(items):
        return items[0] % 2 == 0 if len(items) == 1 else all_even(items[:1]) and all_even(items[1:])

    assert "solution" not in repr(record(all_even, [2, 4, 5], search=True))
