"""`check` passes only what a task asks for, and blames only what it saw."""

import logging
import random
import re
import runpy
import sys
from dataclasses import fields

import pytest
from attempts import ANSWERS, attempt

from backtrack_lessons import Exercise, check
from backtrack_lessons.exercises.comparing import first_difference
from backtrack_lessons.facts.text import show


def changed(name, changes, folder, monkeypatch):
    """The feedback on a worked answer with a few words changed."""
    source = (ANSWERS / f"{name}.py").read_text(encoding="utf-8").replace("\ncheck(", "\nfeedback = check(")
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    monkeypatch.syspath_prepend(ANSWERS.parent)
    (folder / "attempt.py").write_text(source, encoding="utf-8")
    return runpy.run_path(folder / "attempt.py")["feedback"]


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
def test_a_wrong_answer_is_refused(name, changes, words, tmp_path, monkeypatch):
    feedback = changed(name, changes, tmp_path, monkeypatch)
    assert not feedback.passed
    assert words in feedback.message
    assert "empty" not in feedback.message


def empties(numbers):
    return [2 * numbers.pop(0), *empties(numbers)] if numbers else []


def in_place(numbers, at=0):
    if at < len(numbers):
        numbers[at] *= 2
        in_place(numbers, at + 1)
    return numbers


@pytest.mark.parametrize("function", [empties, in_place])
def test_an_argument_must_be_left_as_it_was(function):
    assert re.search("changes `numbers.*It should leave it as it was", check("doubled", function).message)
    cases, twice = [([1, 2],)], lambda numbers: [2 * number for number in numbers]
    assert check(Exercise("doubled(numbers)", cases, twice, may_change=["numbers"]), function)
    assert check(Exercise("doubled(numbers)", cases, in_place), function)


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


class Node:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right


def grown(keys):
    return Node(keys[0], grown(keys[1::2]), grown(keys[2::2])) if keys else None


def mirror(tree):
    return tree and Node(tree.key, mirror(tree.right), mirror(tree.left))


def test_objects_compare_by_their_fields():
    def top_only(tree):
        return tree and Node(tree.key, tree.right, tree.left)

    exercise = Exercise("mirror(tree)", [(grown(range(size)),) for size in (1, 3, 7)], mirror)
    assert check(exercise, mirror).passed
    assert (
        "it returned Node(key=0, …). At `.left.left.key` it has 4, in place of 6."
        in check(exercise, top_only).message
    )


def test_a_long_chain_and_a_ring_can_be_compared():
    def ring(size, last):
        nodes = [Node(key) for key in [*range(size - 1), last]]
        for node, onward in zip(nodes, nodes[1:] + nodes[:1]):
            node.left = onward
        return nodes[0]

    assert first_difference(ring(5000, 0), ring(5000, 0)) is None
    assert first_difference(ring(5000, 0), ring(5000, 1))[1:] == (0, 1)


def test_a_short_text_shows_that_it_leaves_fields_out():
    assert (show(grown(range(7)), 30), show(Node(1), 30)) == ("Node(key=0, …)", "Node(key=1)")


def test_a_crash_in_the_comparison_is_not_the_students():
    class Touchy:
        def __eq__(self, other):
            raise TypeError("no")

    feedback = check(Exercise("make()", [()], lambda: Touchy()), lambda: Touchy())
    assert not feedback.passed
    assert "could not judge" in feedback.message


def opened_at(feedback):
    return feedback.trace[feedback.step].call


def test_a_call_that_leaves_the_goal_marked_is_the_wrong_one(tmp_path):
    marks_it = {"== goal:\n": "== goal:\n        grid[row][col] = 2\n"}
    feedback = check("count_routes", attempt("count_routes", marks_it, tmp_path))
    _, row, col, goal = opened_at(feedback).args
    assert (row, col) == goal
    assert "It should leave the grid as it was" in feedback.message


def test_a_call_that_rubs_out_its_mark_is_the_wrong_one(tmp_path):
    rubs_out = {"    return total": "    grid[row][col] = 0\n    return total"}
    feedback = check("reachable", attempt("reachable", rubs_out, tmp_path))
    assert "It should leave a mark on each square that it counted" in feedback.message
    assert "inner calls were right" not in feedback.message


def test_a_call_that_asks_a_question_with_no_answer_is_the_wrong_one(tmp_path, monkeypatch):
    feedback = changed(
        "hanoi", {"n == 0:": "n == 1:", "return []": "return [source + target]"}, tmp_path, monkeypatch
    )
    assert opened_at(feedback).args[0] == 0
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


def test_every_option_of_an_exercise_is_in_the_docs():
    docs = (ANSWERS.parent.parent / "docs/checking.md").read_text(encoding="utf-8")
    assert [field.name for field in fields(Exercise)[3:] if f"`{field.name}=" not in docs] == []


def test_an_exercise_that_works_in_place_is_judged_by_what_it_leaves():
    exercise = Exercise("order(items)", [([2, 1],)], lambda items: items.sort(), state=0)
    assert check(exercise, lambda items: items.reverse())
    assert (
        "leaves `items` as [2, 1]. It should be [1, 2]" in check(exercise, lambda items: print(items)).message
    )
