"""A verdict does not depend on what ran before it, and a check leaves the student's data as it was."""

import copy
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from backtrack_lessons import check

BODY = """
    if down == 0 or right == 0:
        return 1
    if (down, right) not in {memo}:
        {memo}[down, right] = count_paths(down - 1, right) + count_paths(down, right - 1)
    return {memo}[down, right]
"""
HEAD = "def count_paths(down, right):"
GLOBAL = HEAD + BODY.format(memo="memo")
PLAIN = """
def count_paths(down, right):
    if down == 0 or right == 0:
        return 1
    return count_paths(down - 1, right) + count_paths(down, right - 1)
"""
AS_A_CLASS = """
class Memoize:
    def __init__(self, function):
        self.function = function
        self.answers = {}

    def __call__(self, *args):
        if args not in self.answers:
            self.answers[args] = self.function(*args)
        return self.answers[args]
"""
AS_A_DICT = """
class Memoize(dict):
    def __init__(self, function):
        self.function = function

    def __call__(self, *args):
        return self[args]

    def __missing__(self, args):
        self[args] = self.function(*args)
        return self[args]
"""
AS_A_FUNCTION = """
answers = {}

def memoize(function):
    def wrapper(*args):
        if args not in answers:
            answers[args] = function(*args)
        return answers[args]
    return wrapper
"""
IN_A_TABLE = """
def count_paths(down, right):
    if down == 0 or right == 0:
        return 1
    if table[down][right] is None:
        table[down][right] = count_paths(down - 1, right) + count_paths(down, right - 1)
    return table[down][right]
"""
PASSED_ON = """
def walk(down, right, known):
    if down == 0 or right == 0:
        return 1
    if (down, right) not in known:
        known[down, right] = walk(down - 1, right, known) + walk(down, right - 1, known)
    return known[down, right]

def count_paths(down, right):
    return walk(down, right, memo)
"""
AS_A_METHOD = """
class Walker:
    def __init__(self):
        self.memo = {}

    def paths(self, down, right):
        if down == 0 or right == 0:
            return 1
        if (down, right) not in self.memo:
            self.memo[down, right] = self.paths(down - 1, right) + self.paths(down, right - 1)
        return self.memo[down, right]

count_paths = Walker().paths
"""
# A cell that is run once, and the cell of the function.
WAYS_TO_REMEMBER = {
    "a global": ("memo = {}", GLOBAL),
    "a global with a type": ("memo: dict = dict()", GLOBAL),
    "a defaultdict": ("from collections import defaultdict\nmemo = defaultdict(int)", GLOBAL),
    "a global that is passed on": ("memo = {}", PASSED_ON),
    "a table": ("table = [[None] * 13 for _ in range(13)]", IN_A_TABLE),
    "an array of zeros": (
        "import numpy\ntable = numpy.zeros((13, 13), int)",
        IN_A_TABLE.replace("is None", "== 0"),
    ),
    "an array of -1": (
        "import numpy as np\ntable = np.full((13, 13), -1)",
        IN_A_TABLE.replace("is None", "< 0"),
    ),
    "a default": ("", "def count_paths(down, right, memo={}):" + BODY.format(memo="memo")),
    "an attribute": ("", HEAD + BODY.format(memo="count_paths.memo") + "count_paths.memo = {}"),
    "a class": (AS_A_CLASS, "@Memoize" + PLAIN),
    "a class that is a dict": ("", AS_A_DICT + "@Memoize" + PLAIN),
    "a table from two loops": ("table = [[None for _ in range(13)] for _ in range(13)]", IN_A_TABLE),
    "a decorator": (AS_A_FUNCTION, "@memoize" + PLAIN),
    "functools.cache": ("from functools import cache", "@cache" + PLAIN),
    "a method": ("", AS_A_METHOD),
}
SUM_TO = """
def sum_to(n):
    if n == 0:
        memo[n] = 0
    if n not in memo:
        memo[n] = n + sum_to(n - 1)
    return memo[n]
"""
NO_BASE_CASE = SUM_TO.replace("    if n == 0:\n        memo[n] = 0\n", "")


@pytest.fixture
def run(monkeypatch):
    """Runs cells as a kernel does, and gives the variables."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # A shell puts its own there.
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))

    def run(*cells):
        for cell in cells:
            shell.run_cell(cell, store_history=True).raise_error()
        return shell.user_ns

    return run


@pytest.mark.parametrize("way", WAYS_TO_REMEMBER)
def test_old_answers_neither_pass_a_wrong_function_nor_fail_a_right_one(way, run):
    first, right = WAYS_TO_REMEMBER[way]
    wrong = right.replace(") + ", ") * ")
    names = run(first, right, "count_paths(12, 12)")
    assert check("count_paths", names["count_paths"]).passed
    assert check("count_paths", names["count_paths"]).passed
    run(wrong)
    assert "Expected 2, but it returned 1" in check("count_paths", names["count_paths"]).message
    run(first, wrong, "count_paths(12, 12)", right)
    assert check("count_paths", names["count_paths"]).passed


@pytest.mark.parametrize(
    "made",
    [
        "memo = {0: 0}",
        "memo = {\n    0: 0,\n    1: 1,\n}",
        "memo = {}\nmemo[0] = 0",
        "memo = {}\nfor n in range(2):\n    memo[n] = n",
        "memo = {n: n for n in range(2)}",
        "memo = dict([(0, 0)])",
    ],
)
def test_a_memo_keeps_the_base_cases_that_it_was_made_with(made, run):
    names = run(made, NO_BASE_CASE)
    assert check("sum_to", names["sum_to"]).passed
    run("sum_to(50)")
    assert check("sum_to", names["sum_to"]).passed
    run(NO_BASE_CASE.replace("n +", "n *"))
    assert not check("sum_to", names["sum_to"]).passed


def test_a_base_case_that_was_added_to_a_memo_is_kept_though_nothing_would_crash(run):
    function = GLOBAL.replace(
        "down == 0 or right == 0:\n        return 1", "min(down, right) < 0:\n        return 0"
    )
    names = run("memo = {}\nmemo[0, 0] = 1", function, "count_paths(12, 12)")
    assert check("count_paths", names["count_paths"]).passed
    run(function.replace(") + ", ") * "))
    assert not check("count_paths", names["count_paths"]).passed


def test_old_answers_do_not_stand_in_for_a_base_case(run):
    names = run("memo = {}", SUM_TO, "sum_to(50)", NO_BASE_CASE)
    assert "RecursionError" in check("sum_to", names["sum_to"]).message


def test_a_list_of_answers_is_a_memo(run):
    right = (
        "def sum_to(n):\n    if n >= len(sums):\n        sums.append(n + sum_to(n - 1))\n    return sums[n]"
    )
    names = run("sums = [0]", right, "sum_to(50)")
    assert check("sum_to", names["sum_to"]).passed
    run(right.replace("n +", "n *"))
    assert "Expected 1, but it returned 0" in check("sum_to", names["sum_to"]).message


def test_a_set_of_dead_ends_is_a_memo(run):
    right = """
def can_share(numbers, gap=0):
    if not numbers or (tuple(numbers), gap) in dead_ends:
        return not numbers and gap == 0
    if can_share(numbers[1:], gap + numbers[0]) or can_share(numbers[1:], gap - numbers[0]):
        return True
    dead_ends.add((tuple(numbers), gap))
    return False
"""
    wrong = right.replace("gap - ", "gap + ")
    names = run("dead_ends = set()", wrong, "[can_share([n, n]) for n in range(13)]", right)
    assert check("can_share", names["can_share"]).passed


def test_a_table_that_is_only_read_is_left_whole(run):
    names = run("""
DIGITS = {}
for digit in range(2):
    DIGITS[digit] = str(digit)

def spell(n, digits):
    return digits.get(n) or spell(n // 2, digits) + digits.get(n % 2)

def binary(n):
    return spell(n, DIGITS)
""")
    assert check("binary", names["binary"]).passed


@pytest.mark.parametrize("sign", "+*")
def test_the_students_data_is_as_it_was_afterwards(sign, run):
    noting = "(n):\n    global calls\n    calls += 1\n    notes.append(n)\n    seen.add(n)"
    function = SUM_TO.replace("(n):", noting).replace("n +", f"n {sign}")
    names = run("memo = {'mine': [1]}\nnotes = []\nseen = set()\ncalls = 0", function, "sum_to(5)")
    data = {name: names[name] for name in ["memo", "notes", "seen", "calls"]}
    before = copy.deepcopy(data)
    assert check("sum_to", names["sum_to"]).passed == (sign == "+")
    assert data == before
    assert all(names[name] is data[name] for name in data)
