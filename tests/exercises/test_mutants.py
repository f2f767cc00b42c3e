"""Makes one small change to a worked answer. A mutant that passes must really be right,
and the first wrong call of one that fails must really be wrong.

The judges here share no code and no inputs with the package. MUTANTS=1000 tries every mutant.
"""

import bisect
import copy
import itertools
import os
import random
import re
import runpy
from dataclasses import replace
from types import SimpleNamespace

import pytest
import week_one_judges
from mutants import mutants
from tasks import NOTEBOOKS, tasks_in

from backtrack_lessons import check, record
from backtrack_lessons.exercises import failing_run, verdict
from backtrack_lessons.exercises.exercise import Puzzle
from backtrack_lessons.facts.history import ObjectCopy, value_at
from backtrack_lessons.facts.text import show

TASKS = [task for lesson in sorted(NOTEBOOKS.glob("*.ipynb")) for task in tasks_in(lesson)]
MOST = int(os.environ.get("MUTANTS", "30"))  # for each worked answer


def mazes(dice, count, side):
    for _ in range(count):
        squares = list(itertools.product(range(dice.randint(1, side)), range(dice.randint(1, side))))
        start, goal = dice.choice(squares), dice.choice(squares)
        floor = {square for square in squares if dice.random() < 0.75} | {start, goal}
        height, width = squares[-1]
        yield (
            [[int((r, c) not in floor) for c in range(width + 1)] for r in range(height + 1)],
            floor,
            start,
            goal,
        )


def beside(square, floor):
    return [other for other in floor if abs(other[0] - square[0]) + abs(other[1] - square[1]) == 1]


def flood(start, floor):
    reached = [start]
    for square in reached:
        reached += [near for near in beside(square, floor) if near not in reached]
    return reached


def walks(start, goal, floor):
    found = [[start]]
    for walk in found:
        if walk[-1] != goal:
            found += [[*walk, near] for near in beside(walk[-1], floor) if near not in walk]
    return [walk for walk in found if walk[-1] == goal]


def is_peaceful(board):
    pairs = itertools.combinations(enumerate(board), 2)
    return all(abs(a - b) not in (0, j - i) for (i, a), (j, b) in pairs)


def saved(function, *args):
    function(*copy.deepcopy(args), found := [])
    return sorted(map(tuple, found))


def judge_maze(solve, dice):
    for grid, floor, start, goal in mazes(dice, 600, 6):
        before = copy.deepcopy(grid)
        assert bool(solve(grid, *start, goal)) == (goal in flood(start, floor))
        assert [[{2: 0, 3: 0}.get(mark, mark) for mark in row] for row in grid] == before
        route = {(r, c) for r, c in floor if grid[r][c] == 2}
        if goal in flood(start, floor):
            assert route | {goal} in map(set, walks(start, goal, route | {goal}))
        else:
            assert not route


def judge_reachable(reachable, dice):
    for grid, floor, start, _ in mazes(dice, 300, 8):
        assert reachable(grid, *start) == len(flood(start, floor))


def judge_count_routes(count, dice):
    for grid, floor, start, goal in mazes(dice, 300, 4):
        assert count(grid, *start, goal) == len(walks(start, goal, floor))


def judge_safe(safe, dice):
    for *queens, col in (board for rows in range(1, 6) for board in itertools.product(range(7), repeat=rows)):
        if is_peaceful(queens):
            assert bool(safe(queens, col)) == is_peaceful([*queens, col])


def judge_queens(place, dice):
    for n in range(1, 9):
        assert saved(place, n, []) == list(filter(is_peaceful, itertools.permutations(range(n))))


def judge_count_solutions(count, dice):
    assert list(map(count, range(1, 10))) == [1, 0, 0, 2, 10, 4, 40, 92, 352]  # OEIS A000170


def judge_sum_to(sum_to, dice):
    assert list(map(sum_to, range(200))) == list(itertools.accumulate(range(200)))


def judge_reverse(reverse, dice):
    for size in range(200):
        letters = dice.choices("abxyz", k=size % 20)
        assert reverse("".join(letters)) == "".join(reversed(letters))


def judge_permutations(arrange, dice):
    for size in range(1, 8):
        items = dice.sample("PQRSTUVW", size)
        assert saved(arrange, items, 0) == sorted(itertools.permutations(items))


def judge_distinct(arrange, dice):
    for items in (word for size in range(1, 6) for word in itertools.product("XYZ", repeat=size)):
        assert saved(arrange, list(items), 0) == sorted(set(itertools.permutations(items)))


def judge_combinations(choose, dice):
    for size, k in itertools.product(range(1, 9), range(10)):
        items = dice.sample("PQRSTUVW", size)
        got = saved(choose, items, k, 0, [])
        assert sorted(map(sorted, got)) == sorted(map(sorted, itertools.combinations(items, k)))


def judge_subset_sum(subsets, dice):
    for _ in range(300):
        numbers, target = dice.sample(range(1, 15), dice.randint(1, 8)), dice.randint(1, 35)
        every = map(sorted, selections(numbers))
        got = saved(subsets, numbers, target, 0, [])
        assert sorted(map(sorted, got)) == sorted(subset for subset in every if sum(subset) == target)


def sudokus():
    rows = list(itertools.permutations(range(1, 5)))
    halves = [(a, b) for a in rows for b in rows if len({*a[:2], *b[:2]}) == 4]
    grids = [top + bottom for top in halves for bottom in halves]
    return [sum(grid, ()) for grid in grids if all(len(set(column)) == 4 for column in zip(*grid))]


def judge_sudoku(fill, dice):
    full = sudokus()
    assert len(full) == 288
    for _ in range(500):
        # Some of one solution's digits and the rest of another's, so that it may have none.
        one, other = dice.sample(full, 2)
        digits = [dice.choices([0, a, b], [8, 4, 1])[0] for a, b in zip(one, other)]
        given = [(place, digit) for place, digit in enumerate(digits) if digit]
        if all(
            any(f[p] == a and f[q] == b for f in full) for (p, a), (q, b) in itertools.combinations(given, 2)
        ):
            fits = [f for f in full if all(f[place] == digit for place, digit in given)]
            grid = [digits[start : start + 4] for start in (0, 4, 8, 12)]
            assert bool(fill(grid)) == bool(fits)
            assert not fits or tuple(itertools.chain(*grid)) in fits


def selections(items):
    return [list(itertools.compress(items, mask)) for mask in itertools.product([0, 1], repeat=len(items))]


def judge_count_subsets(count, dice):
    for _ in range(300):
        numbers, target = dice.sample(range(1, 15), dice.randint(0, 9)), dice.randint(0, 30)
        assert count(numbers, target, 0, {}) == [*map(sum, selections(numbers))].count(target)


def judge_best_total(best, dice):
    for _ in range(300):
        coins = dice.choices(range(1, 30), k=dice.randint(0, 9))
        apart = [s for s in selections(range(len(coins))) if not any(place + 1 in s for place in s)]
        assert best(coins, 0, {}) == max(sum(coins[place] for place in places) for places in apart)


def judge_cheapest(cheapest, dice):
    for _ in range(300):
        n = dice.randint(1, 6)
        costs, totals = [dice.choices(range(30), k=n) for _ in range(n)], {(): 0}
        for row in costs:
            totals = {(*t, j): total + row[j] for t, total in totals.items() for j in range(n) if j not in t}
        assert cheapest(costs) == min(totals.values())


def judge_fewest_coins(fewest, dice):
    for _ in range(300):
        coins, table = [*sorted(dice.sample(range(2, 15), dice.randint(0, 4)), reverse=True), 1], [0]
        for amount in range(1, dice.randint(1, 30)):
            table.append(1 + min(table[amount - coin] for coin in coins if coin <= amount))
        assert fewest(coins, len(table) - 1) == table[-1]


def chain_of(keys):
    return SimpleNamespace(key=keys[0], next=chain_of(keys[1:])) if keys else None


def judge_total(total, dice):
    for size in range(200):
        keys = dice.choices(range(-5, 6), k=size % 25)
        assert total(chain_of(keys)) == sum(keys)


def judge_contains(contains, dice):
    def tree_of(keys):
        if not keys:
            return None
        root = dice.randrange(len(keys))
        return SimpleNamespace(key=keys[root], left=tree_of(keys[:root]), right=tree_of(keys[root + 1 :]))

    for size in range(100):
        keys = sorted(dice.sample(range(-15, 15), size % 25))
        tree = tree_of(keys)
        assert all(contains(tree, key) is (key in keys) for key in range(-16, 16))


def judge_add(add, dice):
    for size in range(400):
        keys, key = sorted(dice.choices(range(-12, 12), k=size % 20)), dice.randint(-13, 13)
        node = add(chain_of(keys), key)
        bisect.insort(keys, key)
        for expected in keys:
            assert node.key == expected
            node = node.next
        assert node is None


JUDGES = week_one_judges.JUDGES | {
    name.removeprefix("judge_"): judge for name, judge in globals().items() if name.startswith("judge_")
}


def revived(exercise, recorded):
    """A recorded value, with a real object of the exercise's own class for each copy of one."""
    copy.deepcopy(exercise.cases, parts := {})
    classes, made = {type(part).__name__: type(part) for part in parts.values()}, {}

    def revive(value):
        if type(value) in (list, tuple):
            return type(value)(map(revive, value))
        if type(value) is dict:
            return {key: revive(item) for key, item in value.items()}
        if type(value) is ObjectCopy and value not in made:
            name = value._history.name
            made[value] = object.__new__(classes.get(name) or type(name, (), {}))
            for field in value.fields:
                object.__setattr__(made[value], field, revive(getattr(value, field)))
        return made[value] if type(value) is ObjectCopy else value

    return revive(recorded)


def spelled_out(value, outer=()):
    """The same for two objects that have the same fields and no `__eq__`."""
    if id(value) in outer:
        return "a cycle"
    outer = (*outer, id(value))
    if type(value) in (list, tuple):
        return type(value)(spelled_out(item, outer) for item in value)
    if type(value) is dict:
        return {key: spelled_out(item, outer) for key, item in value.items()}
    if value is None or type(value).__eq__ is not object.__eq__:
        return value
    return type(value).__name__, spelled_out(object.__getstate__(value), outer)


def outcome(exercise, function, args):
    """What a function returns or saves, given an empty memo and an empty `found`."""
    empty = {"memo": {}, "found": []}
    args = [empty.get(name, arg) for name, arg in zip(exercise.parameters, copy.deepcopy(args))]
    result = function(*args)
    return args[-1] if exercise.saves else result


def agree(exercise, got, right):
    if isinstance(right, bool):
        return (bool(got) if getattr(exercise, "any_truth", False) else got) is right
    got, right = spelled_out(got), spelled_out(right)
    is_in_any_order = isinstance(got, list) and exercise.accept and not exercise.saves
    return sorted(got, key=repr) == sorted(right, key=repr) if is_in_any_order else got == right


def judge_by_inner_calls(exercise, worked, function):
    """For a lesson with no judge of its own: the questions that its worked answer asks on the way."""
    trace = record(worked, *copy.deepcopy(exercise.cases[-1]))
    for call in [call for call in trace.calls if call.function.code is worked.__code__][:200]:
        args = revived(exercise, call.args)
        try:
            right = outcome(exercise, exercise.answer, args)
        except Exception:
            continue
        if (
            not exercise.accept
            and not exercise.saves
            and agree(exercise, outcome(exercise, worked, args), right)
        ):
            assert agree(exercise, outcome(exercise, function, args), right)


def test_a_lesson_with_objects_needs_no_judge_of_its_own():
    [task] = [task for task in TASKS if task.name == "add"]
    exercise, worked = task.exercise(), task.worked_answer()
    judge_by_inner_calls(exercise, worked, worked)
    with pytest.raises(AssertionError):
        judge_by_inner_calls(exercise, worked, lambda node, key: node)


def confirm_the_wrong_call(exercise, worked, feedback):
    """The message comes from the exercise's answer and its own copies. This asks the worked answer instead,
    about the recorder's copies. It says whether there was a claim that the worked answer could confirm."""

    def got_and_right(call):
        got, right = call.result, outcome(exercise, worked, revived(exercise, call.args))
        if exercise.saves:
            found = call.given[call.function.parameters[-1]]
            got = value_at(found, call.ended)[len(value_at(found, call.began)) :]
        return revived(exercise, got), right

    if not re.search(" should have | what it should", feedback.message):
        return False
    call = feedback.trace[feedback.step].call
    if "the run ends inside" in feedback.message:
        assert call.last > len(feedback.trace)
        return False
    assert call.last == feedback.step
    try:
        got, right = got_and_right(call)
    except (IndexError, RecursionError):  # the worked answer never asks this, and need not bear it
        return False
    if exercise.saves and not exercise.accept:  # its solutions may come in any order
        return True
    assert not agree(exercise, got, right)
    if " should have " in feedback.message and not exercise.accept:
        assert f"should have returned {show(right)}," in feedback.message
    return True


@pytest.fixture
def short_limits(monkeypatch):
    """A mutant that is stopped sooner fails just the same."""
    monkeypatch.setattr(verdict, "LIMITS", replace(verdict.LIMITS, seconds=0.1))
    monkeypatch.setattr(
        failing_run, "LIMITS", replace(failing_run.LIMITS, events=2000, depth=40, seconds=0.1)
    )


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_a_mutant_passes_only_if_it_is_right_and_is_told_the_truth(task, short_limits, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(task.lesson.parent)
    exercise, worked = task.exercise(), task.worked_answer()
    sources = [mutant.source for mutant in mutants(task.answer_file.read_text(encoding="utf-8"))]
    first_cases = Puzzle(
        **vars(exercise) | {"cases": exercise.cases[:30], "extra_cases": (), "recursive": False}
    )
    failures = confirmed = 0
    for number, source in enumerate(random.Random(1).sample(sources, min(MOST, len(sources)))):
        (tmp_path / f"{number}.py").write_text(source)
        function = runpy.run_path(tmp_path / f"{number}.py")[task.check["function"]]
        feedback = check(first_cases, function) and check(exercise, function)  # most need only a few
        print(source, feedback.message, sep="\n")  # shown if the test fails
        if not feedback.passed:
            failures += 1
            confirmed += confirm_the_wrong_call(exercise, worked, feedback)
        elif task.name in JUDGES:
            JUDGES[task.name](function, random.Random(2))
        else:
            judge_by_inner_calls(exercise, worked, function)
    assert failures
    if task.name in ("sum_to", "maze", "count_subsets", "best_total", "hanoi", "flatten", "position", "add"):
        assert confirmed
