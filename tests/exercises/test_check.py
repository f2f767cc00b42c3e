"""Verdicts. What is said about a failure is tested in test_diagnoses.py."""

import functools
import itertools
import re
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
from attempts import RIGHT, SOURCES, attempt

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


@pytest.fixture
def short_limits(monkeypatch):
    monkeypatch.setattr(verdict, "LIMITS", replace(verdict.LIMITS, seconds=0.2))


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


def test_a_teachers_own_exercise():
    double = Exercise("double(n)", [(0,), (2,), (3,)], lambda n: 2 * n)
    assert check(double, lambda n: n + n)
    assert "Expected 6, but it returned 9" in check(double, lambda n: n * n).message
    assert (
        "0.30000000000000004" in check(Exercise("f(n)", [(3,)], lambda n: n / 10), lambda n: n * 0.1).message
    )
    upto = Exercise("upto(n)", [(3,)], lambda n: list(range(n)))
    assert check(upto, lambda n: np.arange(n))
    assert check(upto, lambda n: (number for number in range(n)))


def test_a_solution_may_be_wanted_twice():
    twice = Exercise("twice(move, found)", [("AB", [])], lambda move, found: [move, move])
    assert check(twice, lambda move, found: found.extend([move] * 2))
    assert "'AB' is missing" in check(twice, lambda move, found: found.append(move)).message
    assert "'AB' is repeated" in check(twice, lambda move, found: found.extend([move] * 3)).message


def test_accept_judges_with_the_arguments_as_they_were_given():
    def accept(got, expected, numbers):
        return sorted(got) == sorted(numbers)

    shuffle = Exercise("shuffle(numbers)", [([1, 2, 3],)], sorted, state=0, accept=accept)
    assert check(shuffle, lambda numbers: numbers[::-1])
    assert "is not accepted" in check(shuffle, lambda numbers: numbers.clear() or []).message
    assert "is not accepted" in check(shuffle, lambda numbers: numbers.sort()).message
    assert shuffle.cases == [([1, 2, 3],)]


def test_a_run_too_deep_to_record_is_not_called_endless():
    def down(n):
        return n and down(n - 1)

    assert "base case" not in check(Exercise("down(n)", [(300,)], lambda n: 1), down).message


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


def test_most_calls_counts_the_recursive_function_alone():
    def same(n):
        return n

    def halving(n):
        return 0 if n == 0 else sum(same(2) * half for half in [halving(same(n) // 2)]) + same(n) % 2

    def linear(n):
        return n and 1 + linear(n - 1)

    def endless(n):
        return endless(n - 1)

    cases = [(n,) for n in (0, 1, 2, 5, 500)]
    exercise = Exercise("f(n)", cases, int, most_calls=lambda n: n.bit_length() + 1, advice="Halve it.")
    assert check(exercise, halving)
    assert check(exercise, lambda n: halving(n))
    assert not check(replace(exercise, most_calls=lambda n: n.bit_length() or 1), halving)
    assert "took 6 calls. At most 4 are allowed." in check(exercise, linear).message
    assert "the 3 inputs before this one. Halve it." in check(exercise, linear).message
    assert "base case" in check(exercise, endless).message


def test_only_a_parameter_called_found_holds_solutions():
    def tally(text, n_found):
        return n_found + len(text)

    assert check(Exercise("tally(text, n_found)", [("ab", 0)], tally), tally)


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
