"""Each attempt is a right solver with a few words changed."""

import inspect
import itertools
import runpy
from pathlib import Path

import pytest

from backtrack_lessons import Exercise, check, solvers

ANSWERS = Path(__file__).parent.parent / "notebooks/solutions"
SOURCES = {path.stem: path.read_text() for path in ANSWERS.glob("*.py")} | {
    "maze": "from backtrack_lessons.puzzles.maze.maze import MOVES\n" + inspect.getsource(solvers.solve),
    "queens": inspect.getsource(solvers.safe) + inspect.getsource(solvers.place),
    "permutations": inspect.getsource(solvers.arrange),
}
EDGE = "not (0 <= row < len(grid) and 0 <= col < len(grid[0]))"
WRAPS = {EDGE: "row >= len(grid) or col >= len(grid[0])"}
CALL = "solve(grid, row + down, col + right, goal, order)"
USE_RESULT = f"if {CALL}:\n            return True"
SWAP_BACK = "items[start], items[pick] = items[pick], items[start]  # undo"
BUMP = "    if grid[row][col] == 2:\n        grid[row][col] = 3\n    if grid[row][col] != 0:"

WRONG = [
    ("maze", WRAPS, "negative index wraps round"),
    ("maze", {EDGE: f"grid[row][col] or {EDGE}"}, "read before a bounds test"),
    ("maze", {"grid[row][col] = 2": "pass"}, "entered again and again: nothing marks it"),
    ("maze", {"!= 0": "== 1"}, "its mark does not stop the search"),
    ("maze", {USE_RESULT: CALL, "3  # mark: a dead end\n    return False": "2"}, "its caller returned None"),
    (
        "maze",
        {"3  # mark: a dead end\n    return False": "2\n    return True"},
        "answers True where it has found no",
    ),
    (
        "maze",
        {"    if grid[row][col] != 0:": BUMP, "3  # mark: a dead end": "grid[row][col]"},
        "still on the route",
    ),
    ("maze", {"!= 0": "> 1"}, "enters a wall at (0, 1)"),
    ("maze", {"MOVES[direction]": "MOVES.get(direction, (1, 1))", "DRUL": "DRULX"}, "jumps from"),
    ("maze", {"in order": "in 'DRU'"}, "without trying left"),
    ("maze", {"= 3": "= 2"}, "left marked 2"),
    ("maze", {"= 3": "= 1"}, "turns it into a wall"),
    ("maze", {"== goal": "== list(goal)"}, "is the goal, but"),
    ("queens", {"gap == 0 or ": ""}, "two queens share a column"),
    ("queens", {" or gap == row - other_row": ""}, "two queens share a diagonal"),
    ("queens", {"queens[:]": "queens"}, "changed afterwards"),
    ("queens", {"queens.pop()": "pass"}, "a queen is still on the board"),
    ("queens", {"queens.pop()": "queens.pop()\n            return"}, "return is inside the loop"),
    ("queens", {"found.append(queens[:])": "print(queens)"}, "never saves it"),
    ("queens", {"place(n, queens, found)  #": "place(n, queens.sort(), found)  #"}, "TypeError"),
    ("permutations", {SWAP_BACK: ""}, "only the count is right"),
    ("permutations", {SWAP_BACK: ""}, "a swap was not undone"),
    ("permutations", {"start + 1": "start"}, "nothing got smaller"),
    ("permutations", {"range(start, ": "range("}, "saved a second time"),
    ("permutations", {"        return\n": "        while True:\n            pass\n"}, "loop that never ends"),
    ("sum_to", {"return 0": "return 1"}, "Expected 0, but it returned 1"),
    ("reverse", {"return reverse": "reverse"}, "Python gave None"),
    ("count_routes", {"grid[row][col] = 0": "pass"}, "no other route can use it"),
    ("count_routes", {"total +=": "total ="}, "inner calls found"),
    ("subset_sum", {"chosen.pop()": "pass"}, "a choice is still there"),
    ("sudoku", {"grid[row][col] = 0": "pass"}, "a choice is still there"),
]
RIGHT = [
    ("maze", {}),
    ("maze", {"= 3": "= 0", "DRUL": "LURD"}),
    ("maze", {"return True": "return 1", "return False": "return None"}),
    (
        "maze",
        {
            "    grid[row][col] = 2  # mark: on the route\n": "",
            "    for d": "    grid[row][col] = 2\n    for d",
        },
    ),
    ("maze", {"grid": "rooms", "    for d": "    print(row, col)\n    for d"}),
    ("queens", {}),
    ("queens", {"queens[:]": "tuple(queens)", "in range(n)": "in reversed(range(n))"}),
    (
        "queens",
        {
            "queens.append(col)": "pass",
            "queens.pop()": "pass",
            "found)  #": "found)#",
            " queens, found)#": " [*queens, col], found)#",
        },
    ),
    ("permutations", {}),
    ("permutations", {"items[:]": "''.join(items)"}),
]


def attempt(exercise, changes, folder):
    source = SOURCES[exercise]
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    (folder / "attempt.py").write_text(source)
    return runpy.run_path(folder / "attempt.py")[source.rsplit("def ", 1)[1].split("(")[0]]


@pytest.mark.parametrize(("exercise", "changes", "words"), WRONG, ids=[words for *_, words in WRONG])
def test_a_wrong_attempt_is_explained(exercise, changes, words, tmp_path):
    feedback = check(exercise, attempt(exercise, changes, tmp_path))
    assert not feedback.passed
    assert words in feedback.message
    assert feedback.player.slider.value == feedback.step
    assert feedback._repr_mimebundle_()["text/plain"] == feedback.message


@pytest.mark.parametrize(("exercise", "changes"), RIGHT)
def test_a_right_attempt_passes(exercise, changes, tmp_path):
    assert check(exercise, attempt(exercise, changes, tmp_path)).passed


@pytest.mark.parametrize("order", ["".join(order) for order in itertools.permutations("DRUL")])
def test_wrapping_round_is_caught_in_every_order(order, tmp_path):
    assert "wraps round" in check("maze", attempt("maze", WRAPS | {"DRUL": order}, tmp_path)).message


def test_the_player_opens_at_the_step_that_breaks_the_rule(tmp_path):
    feedback = check("queens", attempt("queens", {"gap == 0 or ": ""}, tmp_path))
    assert "place(2, [], found)" in feedback.message
    assert [feedback.trace[feedback.step + shift].state for shift in (-1, 0)] == [[0], [0, 0]]


def test_a_solver_that_looks_before_it_moves_passes():
    def careful(grid, row, col, goal):
        grid[row][col] = 2
        around = [(row + 1, col), (row, col - 1), (row - 1, col), (row, col + 1)]
        floor = [(r, c) for r, c in around if r in range(len(grid)) and c in range(len(grid[0]))]
        if (row, col) == goal or any(careful(grid, r, c, goal) for r, c in floor if not grid[r][c]):
            return True
        grid[row][col] = 0
        return False

    assert check("maze", careful).passed


def test_brute_force_is_right_but_not_recursive():
    def every_board(n, queens, found):
        for board in itertools.product(range(n), repeat=n):
            if all(solvers.safe(board[:row], board[row]) for row in range(n)):
                found.append(board)

    assert "right, but not recursive yet" in check("queens", every_board).message


def test_blanks_and_wrong_signatures_do_not_raise():
    def dots(n, queens, found):
        """To do."""

    def refuses(n, queens, found):
        raise NotImplementedError

    assert not any(check("queens", blank).attempted for blank in (dots, refuses, None))
    assert "place(n, queens, found)" in check("queens", lambda n: n).message
    with pytest.raises(ValueError, match="choose from"):
        check("kings", dots)


def test_a_teachers_own_exercise():
    double = Exercise("double(n)", [(0,), (2,), (3,)], lambda n: 2 * n)
    assert check(double, lambda n: n + n)
    assert "Expected 6, but it returned 9" in check(double, lambda n: n * n).message
