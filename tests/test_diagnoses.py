"""Each attempt is a right function with a few words changed. What is said of it must be true, or absent."""

import itertools
from dataclasses import replace

import pytest
from attempts import CALL, EDGE, RIGHT, SWAP_BACK, attempt

from backtrack_lessons import check
from backtrack_lessons.exercises import feedback as explaining
from backtrack_lessons.exercises import rules
from backtrack_lessons.exercises.cases import EXERCISES
from backtrack_lessons.exercises.verdict import Verdict

WRAPS = {EDGE: "row >= len(grid) or col >= len(grid[0])"}
USE_RESULT = f"if {CALL}:\n            return True"
GIVE_UP = "3  # mark: a dead end\n    return False"
BUMP = "    if grid[row][col] == 2:\n        grid[row][col] = 3\n    if grid[row][col] != 0:"
NO_DIGIT = "\n                return False  # no digit"
UPWARDS = {"grid[i][col]": "grid[min(i, row)][col]"}

NAMED = [
    ("maze", WRAPS, "negative index wraps round"),
    ("maze", {EDGE: f"grid[row][col] or {EDGE}"}, "A bounds test must refuse it first"),
    ("maze", {"row < len": "row <= len"}, "A bounds test must refuse it first"),
    ("maze", {"grid[row][col] = 2": "pass"}, "entered again and again: by then nothing marks it"),
    ("maze", {"!= 0": "== 1"}, "its mark does not stop the search"),
    ("maze", {USE_RESULT: CALL, GIVE_UP: "2"}, "its caller returned None"),
    ("maze", {USE_RESULT: CALL}, "its caller returned False"),
    ("maze", {GIVE_UP: "2\n    return True"}, "answers True where it has found no"),
    (
        "maze",
        {"    if grid[row][col] != 0:": BUMP, "3  # mark: a dead end": "grid[row][col]"},
        "still on the route",
    ),
    ("maze", {"!= 0": "> 1"}, "enters a wall at (0, 1)"),
    ("maze", {"= 3": "= 2"}, "left marked 2"),
    ("maze", {"= 3": "= 1"}, "Expected the same walls"),
    ("maze", {"    grid[row][col] = 3": "        return False\n    grid[row][col] = 3"}, "inside the loop"),
    ("reachable", {"total = 1": "total = 0"}, "Start the total at 1"),
    ("reachable", {"total += ": ""}, "with `+=`"),
    ("reachable", {"total +=": "total ="}, "with `+=`"),
    ("reachable", {"return 0": "return 1"}, "base case"),
    (
        "reachable",
        {
            "col):": "col, seen=set()):",
            "grid[row][col] != 0": "grid[row][col] or (row, col) in seen",
            "grid[row][col] = 2": "seen.add((row, col))",
        },
        "seen=set()",
    ),
    ("count_routes", {"grid[row][col] = 0": "pass"}, "no other route can use it"),
    ("count_routes", {"total +=": "total ="}, "with `+=`"),
    ("count_routes", {"total += ": ""}, "with `+=`"),
    ("count_routes", {"return 1": "return 0"}, "base case"),
    ("safe", {"    return True": ""}, "Python gave None"),
    ("queens", {"gap == 0 or ": ""}, "two queens share a column"),
    ("queens", {" or gap == row - other_row": ""}, "two queens share a diagonal"),
    ("queens", {"queens[:]": "queens"}, "changed afterwards"),
    ("queens", {"queens.pop()": "pass"}, "a queen is still on the board"),
    ("queens", {"queens.pop()": "queens.pop()\n            return"}, "return is inside the loop"),
    ("queens", {"in range(n)": "in range(n + 1)"}, "[1] is saved here, but is not a solution"),
    ("queens", {"== n": "== n - 1"}, "base case"),
    ("queens", {"found.append(queens[:])": "print(queens)"}, "never saves it"),
    ("queens", {"    return True": ""}, "has no `return True`"),
    ("queens", {"place(n, queens, found)  #": "place(n, queens.sort(), found)  #"}, "TypeError"),
    ("count_solutions", {"total += count_below(n, [n": "total += 2 * count_below(n, [n"}, "middle column"),
    ("count_solutions", {"range(n // 2)": "range((n + 1) // 2)", "n % 2 == 1": "False"}, "middle column"),
    ("count_solutions", {"total += count_below(n, q": "count_below(n, q"}, "with `+=`"),
    ("permutations", {SWAP_BACK: ""}, "only the count is right"),
    ("permutations", {SWAP_BACK: ""}, "a swap was not undone"),
    ("permutations", {"start + 1": "start"}, "nothing got smaller"),
    ("permutations", {"range(start, ": "range("}, "saved a second time"),
    ("permutations", {"        return\n": "        while True:\n            pass\n"}, "loop that never ends"),
    ("sum_to", {"return 0": "return 1"}, "Expected 0, but it returned 1"),
    ("sum_to", {"return 0": "return 1"}, "base case"),
    ("sum_to", {"return 0": "return print(0)"}, "Python gave None"),
    ("sum_to", {"n == 0": "n == 1"}, "base case"),
    ("reverse", {"return reverse": "reverse"}, "Python gave None"),
    ("subset_sum", {"chosen.pop()": "pass"}, "a choice is still there"),
    ("sudoku", {"grid[row][col] = 0": "pass"}, "a choice is still there"),
    ("sudoku", {"[1, 2, 3, 4]": "range(4)"}, "range(4) and range(1, 4) stop at 3"),
    ("sudoku", {"[1, 2, 3, 4]": "range(1, 4)"}, "range(4) and range(1, 4) stop at 3"),
    ("queens", {"place(n, queens, found)  #": "return place(n, queens, found)  #"}, "inside the loop"),
    ("cheapest", {'float("inf")': "9999"}, "Expected 45000"),
    ("sudoku", {NO_DIGIT: NO_DIGIT.replace("\n", "\n    ")}, "inside the loop"),
    ("sudoku", {NO_DIGIT: NO_DIGIT.replace("\n", "\n        ")}, "inside the loop"),
    ("sudoku", {"    return True\n\n": "\n"}, "has no `return True`"),
    ("sudoku", UPWARDS, "s in column"),
    ("sudoku", {"grid[row][i], ": ""}, "s in row"),
    ("sudoku", {", grid[top + i // 2][left + i % 2]": ""}, "s in one box"),
]
AFTER_LOOP = "            queens.pop()  # undo\n    if n:\n        return\n"
NOT_TO_BLAME = [
    ("reachable", {"= 2": "= 1", "total = 1": "total = 0"}, "wall"),
    ("reachable", {"col):": "col, moves=[(1, 0)]):", "total = 1": "total = 2"}, "default"),
    ("maze", {"= 3": "= 0", "DRUL": "DRU"}, "mark"),
    ("queens", {"            queens.pop()  # undo\n": AFTER_LOOP, "in range(n)": "in range(1, n)"}, "loop"),
    ("queens", {"in range(n)": "in range(1, n)"}, "base case"),
    ("queens", {"in range(n)": "in range(n + 1)"}, "base case"),
    (
        "queens",
        {
            "queens.append(col)": "del queens[row:]; queens.append(col)",
            "queens.pop()": "pass",
            "    for col in range(n)": "    row = len(queens)\n    for col in range(n - n // 4)",
            "safe(queens, col):\n            del": "safe(queens[:row], col):\n            del",
        },
        "still on the board",
    ),
    (
        "permutations",
        {
            SWAP_BACK: "",
            "arrange(items, start + 1": "arrange(items[:], start + 1",
            "start, len(items))": "start, min(2, len(items)))",
        },
        "undone",
    ),
    ("count_solutions", {"return 1": "return 2"}, "middle"),
    (
        "subset_sum",
        {"        if sum(chosen) + ": "        if pick > 2:\n            return\n        if sum(chosen) + "},
        "loop",
    ),
    ("sudoku", {"digit):\n    top": "digit):\n    if digit == 2:\n        return False\n    top"}, "Likely"),
    ("maze", {"= 2": "= 9"}, "base case"),
    ("sum_to", {"return n + ": "return n * "}, "base case"),
]


def test_returning_a_forced_move_from_a_loop_is_not_blamed():
    def options(grid, row, col):  # it forgets the box, and fill never undoes a forced move
        return sorted({1, 2, 3, 4} - {*grid[row], *(line[col] for line in grid)})

    def fill(grid):
        empty = [(row, col) for row in range(4) for col in range(4) if not grid[row][col]]
        if not empty:
            return True
        row, col = empty[0]
        if len(options(grid, row, col)) > 1:
            for digit in options(grid, row, col):
                grid[row][col] = digit
                if fill(grid):
                    return True
            grid[row][col] = 0
            return False
        for row in range(4):
            for col in range(4):
                if not grid[row][col] and len(options(grid, row, col)) == 1:
                    grid[row][col] = options(grid, row, col)[0]
                    return fill(grid)
        return False

    feedback = check("sudoku", fill)
    assert not feedback.passed
    assert "inside the loop" not in feedback.message


@pytest.mark.parametrize(("exercise", "changes", "words"), NAMED, ids=[f"{e}: {w}" for e, _, w in NAMED])
def test_a_usual_mistake_is_named(exercise, changes, words, tmp_path):
    feedback = check(exercise, attempt(exercise, changes, tmp_path))
    assert not feedback.passed
    assert words in feedback.message
    assert feedback.player.slider.value == feedback.step
    assert feedback._repr_mimebundle_()["text/plain"] == feedback.message


@pytest.mark.parametrize(("exercise", "changes", "words"), NOT_TO_BLAME)
def test_what_is_harmless_is_not_blamed(exercise, changes, words, tmp_path):
    feedback = check(exercise, attempt(exercise, changes, tmp_path))
    assert feedback.trace
    assert words not in feedback.message


@pytest.mark.parametrize(("name", "changes"), RIGHT)
def test_a_right_function_breaks_no_rule(name, changes, tmp_path, monkeypatch):
    monkeypatch.setattr(rules, "whole_run", lambda *_: [])  # it takes a wrong answer as given
    function, exercise = attempt(name, changes, tmp_path), EXERCISES[name]
    for args in exercise.cases[:: 1 + len(exercise.cases) // 12][:12]:
        verdict = Verdict(replace(exercise, cases=[args], extra_cases=()), function)
        assert "Likely mistake" not in explaining._explain(verdict).message


@pytest.mark.parametrize("order", ["".join(order) for order in itertools.permutations("DRUL")])
def test_wrapping_round_is_caught_in_every_order(order, tmp_path):
    assert "wraps round" in check("maze", attempt("maze", WRAPS | {"DRUL": order}, tmp_path)).message


def test_the_player_opens_where_the_attacked_queen_is_placed(tmp_path):
    feedback = check("queens", attempt("queens", {"gap == 0 or ": ""}, tmp_path))
    assert "place(2, [], found)" in feedback.message
    assert [feedback.trace[feedback.step + shift].state for shift in (-1, 0)] == [[0], [0, 0]]


def test_the_player_opens_at_the_digit_that_clashes_and_announces_no_solution(tmp_path):
    feedback = check("sudoku", attempt("sudoku", UPWARDS, tmp_path))

    def repeats(step):
        columns = [[digit for digit in column if digit] for column in zip(*feedback.trace[step].state)]
        return any(len(set(column)) < len(column) for column in columns)

    assert repeats(feedback.step)
    assert not repeats(feedback.step - 1)
    assert not feedback.trace.solved_at


def test_a_count_is_captioned_as_what_it_is(tmp_path):
    def story(exercise, changes):
        scene = check(exercise, attempt(exercise, changes, tmp_path)).player.scene
        return " ".join(scene.caption(step) + scene.progress(step) for step in range(len(scene.trace)))

    assert not {"goal", "solved", "solution"} & set(
        story("reachable", {"total += ": ""}).replace(".", " ").split()
    )
    assert story("count_routes", {"total += ": ""}).endswith("1 solution")


def test_a_wrong_solution_is_not_announced_as_one(tmp_path):
    player = check("subset_sum", attempt("subset_sum", {"pick + 1": "pick"}, tmp_path)).player
    assert player.caption.startswith("Save [")
    assert "solution" not in player.scene.progress(player.slider.value)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_function_that_names_no_argument_is_explained(exercise):
    assert check(exercise, lambda *args: "nonsense").player.caption


def test_a_wrong_solution_gets_no_tick():
    def careless(n, queens, found):
        if len(queens) == n:
            found.append(queens)
        for col in range(n) if len(queens) < n else ():
            careless(n, [*queens, col], found)

    feedback = check("queens", careless)
    assert "is not a solution" in feedback.message
    assert not feedback.trace.solved_at
    feedback.player.slider.value = [step.kind for step in feedback.trace].index("solution")
    assert feedback.player.caption.startswith("Save")


def test_a_square_with_a_way_untried_is_not_called_a_dead_end():
    def hasty(grid, row, col, goal):
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])) or grid[row][col]:
            return False
        grid[row][col] = 2
        return (row, col) == goal or hasty(grid, row + 1, col, goal)

    message = check("maze", hasty).message
    assert "without trying right" in message
    assert "dead end" not in message
