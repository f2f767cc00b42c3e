"""Each attempt is a right function with a few words changed. What is said of it must be true, or absent."""

import itertools
import re
from dataclasses import replace

import pytest
from attempts import CALL, EDGE, RIGHT, SWAP_BACK, attempt, check_changed

from backtrack_lessons import Exercise, check
from backtrack_lessons.exercises import verdict
from backtrack_lessons.exercises.cases import EXERCISES
from backtrack_lessons.exercises.cases.best import follows_the_best
from backtrack_lessons.exercises.judging import explain
from backtrack_lessons.exercises.memory import Memory
from backtrack_lessons.exercises.verdict import Verdict

WRAPS = {EDGE: "row >= len(grid) or col >= len(grid[0])"}
USE_RESULT = f"if {CALL}:\n            return True"
GIVE_UP = "3  # mark: a dead end\n    return False"
BUMP = "    if grid[row][col] == 2:\n        grid[row][col] = 3\n    if grid[row][col] != 0:"
NO_DIGIT = "\n                return False  # no digit"
UPWARDS = {"grid[i][col]": "grid[min(i, row)][col]"}
GLOBAL_MEMO = {"import check": "import check\nseen = {}", "in memo": "in seen", "memo[": "seen["}
GLOBAL_BEST = {'    best = [float("inf")]\n': "", "import check": "import check\nbest = [99]"}
NAMED = [
    ("maze", WRAPS, "negative index wraps round"),
    ("maze", {EDGE: f"grid[row][col] or {EDGE}"}, "A bounds test must refuse it first"),
    ("maze", {"row < len": "row <= len"}, "A bounds test must refuse it first"),
    ("maze", {"grid[row][col] = 2": "pass"}, "entered again and again: by then nothing marks it"),
    ("maze", {"!= 0": "== 1"}, "its mark does not stop the search"),
    ("maze", {USE_RESULT: CALL, GIVE_UP: "2"}, "does nothing with its answer"),
    ("maze", {USE_RESULT: CALL}, "does nothing with its answer"),
    ("maze", {GIVE_UP: "2\n    return True"}, "should have returned False, but returned True"),
    (
        "maze",
        {"    if grid[row][col] != 0:": BUMP, "3  # mark: a dead end": "grid[row][col]"},
        "still on the route",
    ),
    ("maze", {"!= 0": "> 1"}, "enters a wall at (0, 1)"),
    ("maze", {"= 3": "= 2"}, "3 or 0 on (0, 3), which is a dead end"),
    ("maze", {"= 3": "= 1"}, "should leave the same walls"),
    ("maze", {"    grid[row][col] = 3": "        return False\n    grid[row][col] = 3"}, "inside the loop"),
    ("reachable", {"total = 1": "total = 0"}, "from line 7, `reachable([[2]], 1, 0)` returned 0"),
    ("reachable", {"total += ": ""}, "should have returned 2, but returned 1"),
    ("reachable", {"return 0": "return 1"}, "base case"),
    (
        "reachable",
        {
            "col):": "col, seen=set()):",
            "grid[row][col] != 0": "grid[row][col] or (row, col) in seen",
            "grid[row][col] = 2": "seen.add((row, col))",
        },
        "`seen` kept a value",
    ),
    ("count_routes", {"grid[row][col] = 0": "pass"}, "should leave the grid as it was"),
    ("count_routes", {"total += ": ""}, "Line 9 makes a call, but does nothing with its answer"),
    (
        "count_routes",
        {"    grid[row][col] = 0 ": "        return total\n    grid[row][col] = 0 "},
        "inside the loop",
    ),
    ("count_routes", {"return 1": "return 0"}, "base case"),
    ("safe", {"    return True": ""}, "Python gave None"),
    ("queens", {"gap == 0 or ": ""}, "two queens share a column"),
    ("queens", {" or gap == row - other_row": ""}, "two queens share a diagonal"),
    ("queens", {"queens[:]": "queens"}, "changed afterwards"),
    ("queens", {"queens.pop()": "pass"}, "a choice is still there"),
    ("queens", {"queens.pop()": "queens.pop()\n            return"}, "return is inside the loop"),
    ("queens", {"in range(n)": "in range(n + 1)"}, "[1] is saved here, but is not a solution"),
    ("queens", {"== n": "== n - 1"}, "[] is saved here"),
    ("queens", {"found.append(queens[:])": "print(queens)"}, "never saves it"),
    ("queens", {"    return True": ""}, "has no `return True`"),
    ("queens", {"place(n, queens, found)  #": "place(n, queens.sort(), found)  #"}, "TypeError"),
    ("permutations", {SWAP_BACK: ""}, "It holds 6:"),
    ("permutations", {SWAP_BACK: ""}, "a choice is still there"),
    ("permutations", {"start + 1": "start"}, "nothing got smaller"),
    ("permutations", {"range(start, ": "range("}, "should have saved [['A', 'B']], but"),
    ("permutations", {"        return\n": "        while True:\n            pass\n"}, "loop that never ends"),
    ("sum_to", {"return 0": "return 1"}, "Expected 0, but it returned 1"),
    ("sum_to", {"return 0": "return 1"}, "base case"),
    ("sum_to", {"return 0": "return print(0)"}, "ends on `return print(0)`"),
    ("sum_to", {"n == 0": "n == 1"}, "base case"),
    ("reverse", {"return reverse": "reverse"}, "Python gave None"),
    (
        "combinations",
        {"    if len(chosen) ==": "    if start == len(items):\n        return\n    if len(chosen) =="},
        "never saves it",
    ),
    ("subset_sum", {"chosen.pop()": "pass"}, "a choice is still there"),
    ("sudoku", {"grid[row][col] = 0": "pass"}, "a choice is still there"),
    ("sudoku", {"[1, 2, 3, 4]": "range(4)"}, "its loop over `range(4)` has nothing left"),
    ("queens", {"place(n, queens, found)  #": "return place(n, queens, found)  #"}, "on `return place("),
    ("cheapest", {'float("inf")': "9999"}, "Expected 4500000"),
    ("sudoku", {NO_DIGIT: NO_DIGIT.replace("\n", "\n    ")}, "inside the loop"),
    ("sudoku", {NO_DIGIT: NO_DIGIT.replace("\n", "\n        ")}, "still holds 0"),
    ("sudoku", {"    return True\n\n": "\n"}, "has no `return True`"),
    ("sudoku", UPWARDS, "s in column"),
    ("sudoku", {"grid[row][i], ": ""}, "s in row"),
    ("sudoku", {", grid[top + i // 2][left + i % 2]": ""}, "s in one box"),
    ("sudoku", {NO_DIGIT: "  # no digit"}, "returns True while (0, 3) still holds 0"),
    ("count_subsets", {"(target, start)  #": "target  #"}, "hands back a stored answer"),
    ("count_subsets", {"(target, start)  #": "[target]  #"}, "line 7 of count_subsets (`if question not in"),
    (
        "count_subsets",
        {"1, memo)": "1, {})"},
        "right for the 209 inputs before this one. This long one needs",
    ),
    ("count_subsets", {"target == 0": "target <= 0"}, "-1, 1, memo)` should have returned 0, but returned 1"),
    ("count_subsets", {"    return memo": "        return memo"}, "returned nothing, so Python gave None"),
    ("count_subsets", GLOBAL_MEMO, "`seen` kept a value from an earlier input"),
    ("best_total", GLOBAL_MEMO, "`seen` kept a value from an earlier input"),
    ("best_total", {"start not in memo": "True"}, "needs the memo"),
    ("best_total", {">=": "=="}, "with IndexError: list index out of range"),
    ("best_total", {"max(": "min("}, "`best_total([8], 2, memo)` returned 0"),
    ("flatten", {"    if not": "    found = []\n    if not"}, "gives its own `found` a new value"),
    (
        "largest",
        {"(numbers) - 1": "(numbers)", "numbers[start]  #": "0  #"},
        "The exercise has no answer for `largest([-8], 1)`",
    ),
    ("count_files", {"    return total": "        return total"}, "Is a `return` missing"),
    ("best_total", {">=": "=="}, "where `coins` is [8], `start` is 2"),
    ("sum_to", {"return n + ": ""}, "Is a `return` missing"),
    ("sum_to", {"return 0": "return n", "return n + sum_to(n - 1)": "print(n + sum_to(n - 1))"}, "Printing"),
    ("cheapest", GLOBAL_BEST, "`best` kept a value from an earlier input"),
    ("cheapest", {"    return best[0]": ""}, "Is a `return` missing"),
    (
        "cheapest",
        {"    assign(costs, []": "    return assign(costs, []"},
        "ends on `return assign(",
    ),
    ("cheapest", {"assign(costs, taken + [job]": "taken += [job]; assign(costs, taken"}, "still there"),
    ("cheapest", {"assign(costs, taken + ": "return assign(costs, taken + "}, "inside the loop"),
    ("cheapest", {"best[0] = total": "best = total"}, "gives its own `best` a new value"),
    ("cheapest", {"total >= best[0]": "False"}, "has held the right answer, 8, but here it becomes 15"),
    ("cheapest", {"total >= best[0]": "False", "= total": "= min(total, *best)"}, "needs a cut"),
    ("cheapest", {"job not in taken": "True"}, "the least that is possible is 5"),
    ("cheapest", {'float("inf")': "0"}, "ends in its first call"),
    ("fewest_coins", {"pick, used": "pick + 1, used"}, "`best[0]` is never set to 2"),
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
        "still there",
    ),
    (
        "permutations",
        {
            SWAP_BACK: "",
            "arrange(items, start + 1": "arrange(items[:], start + 1",
            "start, len(items))": "start, min(2, len(items)))",
        },
        "still there",
    ),
    (
        "subset_sum",
        {"        if sum(chosen) + ": "        if pick > 2:\n            return\n        if sum(chosen) + "},
        "loop",
    ),
    ("sudoku", {"digit):\n    top": "digit):\n    if digit == 2:\n        return False\n    top"}, "Likely"),
    ("maze", {"= 2": "= 9"}, "base case"),
    ("count_subsets", GLOBAL_MEMO, "base case"),
    ("flatten", {"    if not": "    found = []\n    if not"}, "base case"),
    ("count_subsets", {"(target, start)  #": "target  #"}, "base case"),
    ("cheapest", {"    return best[0]": "", "return  # the cut": "return True  #"}, "recursive call"),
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
def test_a_usual_mistake_is_named(exercise, changes, words, tmp_path, monkeypatch):
    if "never ends" in words:
        monkeypatch.setattr(verdict, "LIMITS", replace(verdict.LIMITS, seconds=0.2))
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
def test_a_right_function_breaks_no_rule(name, changes, tmp_path):
    function, exercise = attempt(name, changes, tmp_path), EXERCISES[name]
    exercise = replace(exercise, rules=[rule for rule in exercise.rules if rule is not follows_the_best])
    for args in exercise.cases[:: 1 + len(exercise.cases) // 6][:5]:
        right = Verdict(replace(exercise, cases=[args], extra_cases=()), function)
        assert not re.search("Likely mistake|should have", explain(right, Memory(function)).message)


@pytest.mark.parametrize("order", ["".join(order) for order in itertools.permutations("DRUL")][::3])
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


@pytest.mark.parametrize("exercise", [*EXERCISES][:20])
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
    assert not feedback.trace.knows_solutions
    feedback.player.slider.value = [step.kind for step in feedback.trace].index("solution")
    assert feedback.player.caption.startswith("Save")


def test_a_square_with_a_way_untried_is_not_called_a_dead_end():
    def hasty(grid, row, col, goal):
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])) or grid[row][col]:
            return False
        grid[row][col] = 2
        return (row, col) == goal or hasty(grid, row + 1, col, goal)

    message = check("maze", hasty).message
    assert "should have returned True" in message
    assert "dead end" not in message


def call_shown(feedback):
    return feedback.trace[feedback.step].call


def test_a_memo_with_half_a_key_opens_on_the_lookup(tmp_path):
    call = call_shown(
        check("count_subsets", attempt("count_subsets", {"(target, start)  #": "target  #"}, tmp_path))
    )
    numbers, target, start, memo = call.args
    subsets = [c for size in range(9) for c in itertools.combinations(numbers[start:], size)]
    assert not call.inner
    assert call.result == memo[target] != [*map(sum, subsets)].count(target)


def total(numbers, start):
    if start == len(numbers):
        return 0
    return abs(numbers[start]) + total(numbers, start + 1)


SUMS = [([1, 2], 0), ([1, 2, -3, 4], 0)]


def test_an_answer_that_ignores_an_argument_is_not_asked_about_inner_calls():
    for answer in [lambda numbers, start: sum(numbers), lambda numbers, *_: sum(numbers)]:
        feedback = check(Exercise("total(numbers, start)", SUMS, answer), total)
        assert not call_shown(feedback).parent
        assert " right" not in feedback.message
    for answer in [lambda numbers, start: sum(numbers[start:]), lambda *args: sum(args[0][args[1] :])]:
        assert call_shown(check(Exercise("total(numbers, start)", SUMS, answer), total)).args[1] == 2


def test_calls_that_ask_another_question_are_passed_over():
    def accumulating(n, so_far=0):
        return so_far if n == 0 else accumulating(n - 1, so_far + min(n, 2))

    def overshooting(n):
        return -1 if n < 0 else n + overshooting(n - 1)

    def marks_before_it_calls(grid, row, col, goal):  # and so never marks the start
        routes = int((row, col) == goal)
        for r, c in [] if routes else [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)]:
            if r in range(len(grid)) and c in range(len(grid[0])) and grid[r][c] == 0:
                grid[r][c] = 2
                routes += marks_before_it_calls(grid, r, c, goal)
                grid[r][c] = 0
        return routes

    for name, function in [
        ("sum_to", accumulating),
        ("sum_to", overshooting),
        ("count_routes", marks_before_it_calls),
    ]:
        feedback = check(name, function)
        assert not call_shown(feedback).parent
        assert " right" not in feedback.message


class Node:
    def __init__(self, *children):
        self.children = children

    def count(self):
        return 1 + sum(child.count() for child in self.children)


def test_the_answer_is_given_real_objects_as_they_were_when_the_call_began():
    def count(node):
        children, node.children = node.children, ()
        return 1 + max(map(count, children), default=0)

    feedback = check(Exercise("count(node)", [(Node(Node(Node(), Node())),)], Node.count), count)
    assert "should have returned 3, but returned 2." in feedback.message
    assert call_shown(feedback).depth == 1


def test_an_answer_is_not_misled_by_the_students_memo():
    def right(n, memo):
        if n not in memo:
            memo[n] = n if n < 2 else right(n - 1, memo) + right(n - 2, memo)
        return memo[n]

    def fib(n, table):
        if n not in table:
            table[n] = n if n < 2 else fib(n - 1, table) + fib(n - 2, table)
            table[n] += 1
            return table[n] - 1
        return table[n]

    call = call_shown(check(Exercise("fib(n, memo)", [(4, {})], right), fib))
    assert (call.args[0], call.result, call.inner) == (1, 2, [])


def test_only_the_variable_that_changes_the_answer_is_blamed(tmp_path):
    counting = {
        "import check": "import check\ncalls = []\nseen = {}",
        "    if start >=": "    calls.append(1)\n    if start >=",
    }
    assert (
        "`seen` kept" in check("best_total", attempt("best_total", GLOBAL_MEMO | counting, tmp_path)).message
    )
    function = attempt("best_total", counting | {"max(": "min("}, tmp_path)
    assert "kept" not in check("best_total", function).message
    assert function.__globals__["calls"] == []


def test_a_global_that_was_filled_before_the_check_is_named(tmp_path):
    cheapest = attempt("cheapest", GLOBAL_BEST, tmp_path)
    best_total = attempt("best_total", GLOBAL_MEMO, tmp_path)
    cheapest([[1]]), best_total([5, 1, 2, 6], 0, {})
    assert "The global `best[0]` held 1 before" in check("cheapest", cheapest).message
    assert "`seen` kept a value from an earlier input" in check("best_total", best_total).message


def test_a_decorator_that_remembers_is_emptied_before_the_run_is_recorded():
    def remembering(function):
        seen = {}
        return lambda *args: seen[args] if args in seen else seen.setdefault(args, function(*args))

    @remembering
    def sum_to(n):
        return 0 if n == 0 else n * sum_to(n - 1)

    assert check("sum_to", sum_to).player.caption


def test_endless_recursion_is_not_blamed_on_a_kept_value():
    def wanders(grid, row, col, goal):
        is_open = row in range(len(grid)) and col in range(len(grid[0])) and grid[row][col] == 0
        return is_open and ((row, col) == goal or any(wanders(grid, row, col + c, goal) for c in (-1, 1)))

    def at_depth(depth):  # where the stack runs out changes the error's words
        return at_depth(depth - 1) if depth else check(exercise, wanders).message

    exercise = replace(EXERCISES["maze"], cases=[([[0, 0, 0]], 0, 0, (0, 2))])
    assert all("again and again" in at_depth(depth) for depth in range(4))


def test_a_run_too_deep_to_record_is_not_called_endless():
    def down(n):
        return n and down(n - 1)

    assert "base case" not in check(Exercise("down(n)", [(300,)], lambda n: 1), down).message


def test_a_save_at_the_front_is_not_mistaken_for_another_value():
    def flatten(thing, found):
        if not isinstance(thing, list):
            found.insert(0, thing)
            return
        for part in thing:
            flatten(part, found)

    feedback = check("flatten", flatten)
    assert not feedback.passed
    assert not re.search(r"`flatten\(\d+, found\)` should have saved", feedback.message)


def test_a_helper_that_answers_through_a_list_is_not_told_to_return():
    def sum_to(n):
        def add(n, total):
            if n:
                total[0] += n
                add(n - 1, total)

        return add(n, [0])

    assert "missing" not in check("sum_to", sum_to).message


def test_a_call_that_leaves_the_goal_marked_is_the_wrong_one(tmp_path):
    marks_it = {"== goal:\n": "== goal:\n        grid[row][col] = 2\n"}
    feedback = check("count_routes", attempt("count_routes", marks_it, tmp_path))
    _, row, col, goal = call_shown(feedback).args
    assert (row, col) == goal
    assert "It should leave the grid as it was" in feedback.message


def test_a_call_that_rubs_out_its_mark_is_the_wrong_one(tmp_path):
    rubs_out = {"    return total": "    grid[row][col] = 0\n    return total"}
    feedback = check("reachable", attempt("reachable", rubs_out, tmp_path))
    assert "It should leave a mark on each square that it counted" in feedback.message


def test_a_call_that_asks_a_question_with_no_answer_is_the_wrong_one(tmp_path):
    feedback = check_changed(
        "hanoi", {"n == 0:": "n == 1:", "return []": "return [source + target]"}, tmp_path
    )
    assert call_shown(feedback).args[0] == 0
    assert "should have returned []. It calls `plan(-1," in feedback.message


@pytest.mark.parametrize("when", ["True", "len(costs) == 5"])
def test_a_runaway_is_not_told_that_it_needs_a_cut(when, tmp_path):
    again = {
        "    assign(costs, []": f"    while {when}:\n        assign(costs, [], 0, [99])\n    assign(costs, []"
    }
    message = check("cheapest", attempt("cheapest", again, tmp_path)).message
    assert "needs a cut" not in message
    assert "(`while True:`)" in message or "Does every loop end?" in message


def test_the_item_that_a_long_list_lacks_is_named():
    def brackets(n):
        ways = [
            f"({inside}){after}" for k in range(n) for inside in brackets(k) for after in brackets(n - 1 - k)
        ]
        return sorted(ways)[: 41 if n == 5 else None] or [""]

    assert "The first item missing is '()()()()()'." in check("brackets", brackets).message
