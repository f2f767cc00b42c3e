"""`check` passes every right answer, and only those. What it says of a failure is in test_diagnoses.py."""

import functools
import itertools
import logging
import random
import re
import sys
import time
from dataclasses import replace

import pytest
from attempts import RIGHT, SOURCES, attempt, check_changed

from backtrack_lessons import Exercise, check, solvers
from backtrack_lessons.exercises import verdict

NOT_RECURSIVE = "right, but not recursive yet"
NEARLY_RIGHT = [
    ("sudoku", {"grid[i][col]": "grid[min(i, row)][col]"}),
    ("sudoku", {"grid[row][i]": "grid[row][min(i, 2)]"}),
    ("sudoku", {"    for row in": "    grid = [row[:] for row in grid]\n    for row in"}),
    ("safe", {"in range(row)": "in range(max(0, row - 2), row)"}),
    ("safe", {"in range(row)": "in range(max(0, row - 6), row)"}),
    ("safe", {"    return True": "    queens.append(col)\n    return True"}),
    ("count_solutions", {"    return total\n\n\ndef": "    return total + (n == 7)\n\n\ndef"}),
    ("count_solutions", {"[n // 2]": "[n // 3]"}),
    ("maze", {"DRUL": "DRL"}),
    ("safe", {"return True": "return 'True'"}),
    (
        "fewest_coins",
        {"range(start, len(coins))": "[p for p in range(start, len(coins)) if coins[p] <= left][:2]"},
    ),
    (
        "fewest_coins",
        {"coins[pick] <= left": "coins[pick] <= left and (not used or pick == 0 or coins[pick - 1] > left)"},
    ),
]


@pytest.fixture
def short_limits(monkeypatch):
    monkeypatch.setattr(verdict, "LIMITS", replace(verdict.LIMITS, seconds=0.2))


@pytest.mark.parametrize(("exercise", "changes"), RIGHT)
def test_a_right_attempt_passes(exercise, changes, tmp_path):
    assert check(exercise, attempt(exercise, changes, tmp_path)).passed


@pytest.mark.parametrize(("exercise", "changes"), NEARLY_RIGHT)
def test_a_nearly_right_attempt_fails(exercise, changes, tmp_path):
    assert re.search(
        "Expected|It should leave", check(exercise, attempt(exercise, changes, tmp_path)).message
    )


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


def attacks(board, one, other):
    return abs(board[one] - board[other]) in (0, other - one)


def generate_and_test(n, queens, found):
    if len(queens) < n:
        for col in range(n):
            generate_and_test(n, [*queens, col], found)
    elif not any(attacks(queens, *rows) for rows in itertools.combinations(range(n), 2)):
        found.append(queens)
    return len(found)


def test_a_million_calls_pass():
    assert check("count_solutions", lambda n: generate_and_test(n, [], [])).passed


def test_waiting_is_not_counted(short_limits):
    def sleepy(n):
        time.sleep(0.4 * (n == 40))
        return n and n + sleepy(n - 1)

    assert check("sum_to", sleepy).passed


def test_a_runaway_that_catches_everything_is_stopped(short_limits):
    def stubborn(n):
        while True:
            try:  # noqa: SIM105
                n += 1
            except BaseException:
                pass

    assert "did not finish" in check("sum_to", stubborn).message


def test_right_answers_with_no_recursion_of_their_own_do_not_pass():
    def loop(n):
        return sum(range(n + 1)) if n >= 0 else loop(-n)

    def reverse(text):
        letters = list(text)
        letters.reverse()
        return "".join(letters)

    for exercise, function in [
        ("sum_to", loop),
        ("reverse", reverse),
        ("permutations", lambda items, start, found: found.extend(itertools.permutations(items))),
        ("queens", lambda n, queens, found: solvers.place(n, queens, found)),
    ]:
        feedback = check(exercise, function)
        assert NOT_RECURSIVE in feedback.message
        assert feedback.attempted
        assert not feedback.passed


@functools.cache
def cached(n):
    return n and n + cached(n - 1)


def test_recursion_is_seen_through_helpers_and_full_memos():
    def remembers(n, memo={0: 0}):  # noqa: B006
        if n not in memo:
            memo[n] = n + remembers(n - 1)
        return memo[n]

    def ping(n):
        return n and n + pong(n - 1)

    def pong(n):
        return ping(n)

    for function in [remembers, ping, cached, lambda n: cached(n), solvers.place]:
        exercise = "queens" if function is solvers.place else "sum_to"
        remembers(50), cached(50)
        assert check(exercise, function).passed


def test_checking_changes_nothing(capsys):
    def noisy(text, seen=[]):  # noqa: B006
        seen.append(text)
        print(text)
        return text and noisy(text[1:]) + text[0]

    before = sys.gettrace(), sys.stdout
    assert check("reverse", noisy).passed
    assert (sys.gettrace(), sys.stdout) == before
    assert noisy.__defaults__ == ([],)
    assert not capsys.readouterr().out


def test_a_check_inside_its_own_function_is_explained():
    def sum_to(n):
        check("sum_to", sum_to)

    assert "inside the function" in check("sum_to", sum_to).message


def test_blanks_and_wrong_signatures_do_not_raise():
    def untouched(n, queens, found):
        pass  # your code here

    def described(n, queens, found):
        """To do."""
        ...

    def refuses(n, queens, found):
        raise NotImplementedError

    assert not any(check("queens", blank).attempted for blank in (untouched, described, refuses, None))
    assert check("sum_to", lambda n: 0).attempted
    assert "place(n, queens, found)" in check("queens", lambda n: n).message
    assert "no brackets" in check("sum_to", 15).message
    with pytest.raises(ValueError, match="choose from"):
        check("kings", untouched)


def cells(tmp_path, *sources):
    """Each cell is a file of its own, as in a kernel."""
    names = {}
    for number, source in enumerate(sources):
        (tmp_path / f"cell{number}.py").write_text(source)
        exec(compile(source, str(tmp_path / f"cell{number}.py"), "exec"), names)
    return names


@pytest.mark.parametrize(
    "line", ["return solve(grid, row, col, goal)", "return not solve(grid, row, col, goal)"]
)
def test_the_lessons_recursion_is_not_the_students(line, tmp_path):
    mine = f"\ndef my_solve(grid, row, col, goal):\n    {line}\n"
    feedback = check("maze", cells(tmp_path, SOURCES["maze"], mine)["my_solve"])
    assert not feedback.passed
    assert "If `solve` is your own helper, move it into this cell" in feedback.message
    assert check("maze", cells(tmp_path, SOURCES["maze"] + mine)["my_solve"]).passed == ("not" not in line)


def test_recursion_behind_a_cache_counts():
    @functools.cache
    def sum_to(n):
        return n and sum([n, *(sum_to(less) for less in [n - 1])])

    @functools.cache
    def by_formula(n):
        return n * (n + 1) // 2

    ascending = Exercise("sum_to(n)", [(n,) for n in range(9)], lambda n: sum(range(n + 1)), recursive=True)
    assert check(ascending, sum_to).passed
    assert "not recursive yet" in check(ascending, by_formula).message


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("holds", {"    return False": ""}, "Expected False, but it returned None"),
        ("is_palindrome", {"return False": "return"}, "Expected False, but it returned None"),
        ("is_sorted", {"return False": "return 0"}, "Expected False, but it returned 0"),
        ("multiply", {"return half + half\n": "return 2 * half\n"}, "allows no `*`"),
        ("count_files", {"    return total": ""}, "Is a `return` missing"),
        ("sum_to", {"return n + ": "n + "}, "Is a `return` missing"),
        ("flatten", {"found.append(thing)": "found = found + [thing]"}, "change the list that they share."),
    ],
)
def test_a_wrong_answer_is_refused(name, changes, words, tmp_path):
    feedback = check_changed(name, changes, tmp_path)
    assert not feedback.passed
    assert words in feedback.message


def test_a_self_call_that_never_runs_is_no_recursion():
    def sum_to(n, memo={}):  # noqa: B006
        return sum_to(n) if n < 0 else sum(range(n + 1))

    assert "not recursive yet" in check("sum_to", sum_to).message


def paints_for_good(neighbours, k):
    colours = [None] * len(neighbours)

    def paint(country):
        if country == len(neighbours):
            return True
        for colour in range(k):
            if all(colours[other] != colour for other in neighbours[country]):
                colours[country] = colour
                if paint(country + 1):
                    return True
        return False

    return paint(0)


def never_frees_a_square(grid, word):
    def spell(row, col, rest, used):
        if not rest:
            return True
        if (row, col) in used or row not in range(len(grid)) or col not in range(len(grid[0])):
            return False
        if grid[row][col] != rest[0]:
            return False
        used.add((row, col))
        return any(spell(row + r, col + c, rest[1:], used) for r, c in ways)

    ways = random.Random(len(grid)).sample([(0, 1), (1, 0), (0, -1), (-1, 0)], 4)
    return any(spell(row, col, word, set()) for row in range(len(grid)) for col in range(len(grid[0])))


def from_home(folders, name, wanted):
    def down(name):
        paths = [down(inner) for inner in folders.get(name, [])]
        return [name] if name == wanted else next(([name, *path] for path in paths if path), [])

    return down("home")


def counts_from_home(folders, name):
    def down(name):
        return sum(map(down, folders[name])) if name in folders else 1

    return down("home") if name in folders else 1


def ignores_start(coins, start, memo):
    if len(coins) not in memo:
        take = coins and coins[0] + ignores_start(coins[2:], 0, memo)
        memo[len(coins)] = max(take, ignores_start(coins[1:], 0, memo)) if coins else 0
    return memo[len(coins)]


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("can_colour", paints_for_good),
        ("has_word", never_frees_a_square),
        ("path_to", from_home),
        ("count_files", counts_from_home),
        ("best_total", ignores_start),
    ],
)
def test_the_cases_expose_a_missing_undo_or_an_ignored_argument(name, function):
    assert "Expected" in check(name, function).message


def test_nothing_reaches_stderr_and_logging_works_afterwards(capsys):
    def sum_to(n):
        log.warning("at %s", n)
        print(n, file=sys.stderr)
        return n and n + sum_to(n - 1)

    log = logging.Logger("mine")
    log.manager = logging.root.manager
    log.addHandler(logging.StreamHandler())
    assert check("sum_to", sum_to).passed
    assert capsys.readouterr().err == ""
    log.error("later")
    assert capsys.readouterr().err == "later\n"


def test_old_answers_do_not_pass_a_wrong_function_where_the_memos_cell_is_not_known(tmp_path):
    right = """
def count_paths(down, right):
    if down and right and (down, right) not in memo:
        memo[down, right] = count_paths(down - 1, right) + count_paths(down, right - 1)
    return memo.get((down, right), 1)
"""
    names = cells(tmp_path, "memo = {}", right, "count_paths(12, 12)", right.replace(") + ", ") * "))
    assert not check("count_paths", names["count_paths"]).passed
