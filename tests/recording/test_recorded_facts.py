"""What the recorder makes of lambdas, special methods and decorators, of results, and of runs that stop."""

import functools
import gc
import os
import subprocess
import sys
import threading
from dataclasses import dataclass

import numpy as np
import pytest
from samples import fib

from backtrack_lessons import Limits, check, record
from backtrack_lessons.facts.text import show


def calls(trace):
    return [(call.function.name, call.depth, *call.args) for call in trace.calls]


def changes(trace):
    return [(change.name, change.gone, change.new) for step in trace for change in step.changes]


class Link:
    def __init__(self, val, onward=None):
        self.val, self.onward = val, onward

    def __len__(self):
        return 1 if self.onward is None else 1 + len(self.onward)

    def __iter__(self):
        yield self.val
        if self.onward is not None:
            yield from self.onward

    def __lt__(self, other):
        return self.val < other.val


def chain(length):
    return functools.reduce(lambda onward, val: Link(val, onward), reversed(range(length)), None)


def test_a_library_is_known_by_the_folder_that_it_really_loads_from(tmp_path):
    # As on Homebrew, where sys.base_prefix is a link.
    os.symlink(sys.base_prefix, tmp_path / "link")
    program = (
        f"import sys; sys.base_prefix = sys.base_exec_prefix = {str(tmp_path / 'link')!r}\n"
        "from backtrack_lessons import record\n"
        "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
        "print(len(record(fib, 5).calls))"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"15"]


def test_recursion_in_a_lambda_is_recorded():
    def main():
        fact = lambda n: n * fact(n - 1) if n else 1  # noqa: E731
        return fact(2)

    trace = record(main)
    assert calls(trace) == [("main", 0), ("fact", 1, 2), ("fact", 2, 1), ("fact", 3, 0)]
    assert [call.result for call in trace.calls] == [2, 2, 1, 1]


@pytest.mark.parametrize(("use", "name"), [(len, "__len__"), (sum, "__iter__")])
def test_recursion_in_a_special_method_is_recorded(use, name):
    trace = record(lambda links: use(links), chain(3))
    assert [(call.function.name, call.depth, call.args[0].fields["val"]) for call in trace.calls[1:]] == [
        (name, val + 1, val) for val in range(3)
    ]


class Eater:
    def __init__(self, items):
        self.first = items.pop()
        self.rest = Eater(items) if items else None


@pytest.mark.parametrize("function", [Eater, lambda items: Eater(items[:])])
def test_a_recursive_constructor_shows_its_arguments_as_they_began(function):
    trace = record(function, [1, 2, 3])
    assert [call.args[1] for call in trace.calls[-3:]] == [[1, 2, 3], [1, 2], [1]]


def test_an_endless_special_method_is_as_deep_as_it_went():
    ring = Link(0)
    ring.onward = ring
    trace = record(lambda: len(ring), limits=Limits(depth=100))
    assert "the calls went 100 deep" in trace.stopped


def test_ordinary_lambdas_and_special_methods_make_no_steps():
    @dataclass
    class Pair:
        rest: object

    def height(tree):
        return 1 + max(map(lambda branch: height(branch), tree), default=0)  # noqa: C417

    def main(numbers):
        links = sorted(Link(number) for number in sorted(numbers, key=lambda number: -number))
        return links[0].val, Pair(Pair(None)) == Pair(Pair(None)), height([[[]]])

    trace = record(main, list(range(500)), limits=Limits(events=20))
    assert (trace.result, changes(trace)) == ((0, True, 3), [])
    assert [call.function.name for call in trace.calls] == ["main", "height", "height", "height"]


def test_a_list_is_not_empty_while_it_is_sorted():
    def negative(number):
        return -number

    assert changes(record(lambda items: items.sort(key=negative), [1, 2])) == [("items", [1, 2], [2, 1])]


def test_changes_through_a_students_setitem():
    class Grid:
        def __init__(self):
            self.cells, self.used = [[0, 0], [0, 0]], set()

        def __setitem__(self, at, digit):
            self.cells[at[0]][at[1]] = digit
            self.used.add(digit)

    def fill(grid):
        grid[1, 0] = 7

    trace = record(fill, Grid())
    assert changes(trace) == [("grid.cells", [0], [7]), ("grid.used", [], [7])]
    assert {step.line for step in trace if step.changes} == {fill.__code__.co_firstlineno + 1}


def test_what_the_recorder_makes_a_method_print_is_not_output():
    class Noisy(list):
        def __len__(self):
            print("in len")
            return super().__len__()

    assert record(lambda items: print(items[0]), Noisy([4])).output == "4\n"


def passing(function):
    def wrapper(*args, **keywords):
        return function(*args, **keywords)

    return wrapper


def remembering(function):
    memo = {}

    def helper(n):
        if n not in memo:
            memo[n] = function(n)
        return memo[n]

    return helper


def announcing(function):
    def wrapper(*args):
        print("in", *args)
        answer = function(*args)
        print("out", *args)
        return answer

    return wrapper


class Passing:
    def __init__(self, function):
        self.function = function

    def __call__(self, *args):
        return self.function(*args)


@pytest.mark.parametrize("wraps", [False, True])
@pytest.mark.parametrize(
    "decorator", [passing, remembering, announcing, Passing, lambda f: passing(passing(f))]
)
def test_a_decorated_function_is_shown_as_itself(decorator, wraps):
    def decorate(function):
        return functools.wraps(function)(decorator(function)) if wraps else decorator(function)

    @decorate
    def down(n):
        return n and down(n - 1)

    for _ in range(2):
        trace = record(down, 2)
        assert [repr(call) for call in trace.calls] == ["down(2)", "down(1)", "down(0)"]
    assert trace.output == ("in 2\nin 1\nin 0\nout 0\nout 1\nout 2\n" if decorator is announcing else "")


def test_a_helper_that_is_handed_a_function_is_no_wrapper():
    def count(is_wanted, items):
        def score(item):
            return is_wanted(item)

        return score(items[0])

    assert [call[0] for call in calls(record(count, lambda item: item, [1]))] == ["count", "score"]


def test_a_base_case_keeps_its_local_variables():
    def halve(low, high):
        middle = (low + high) // 2
        return middle if middle == low else halve(low, middle)

    assert [step.variables["middle"] for step in record(halve, 0, 4) if step.kind == "return"] == [0, 1, 2]


@pytest.mark.parametrize(
    ("make", "wanted"),
    [
        (lambda memo, items, array: memo.values(), [2]),
        (lambda memo, items, array: memo.items(), [(1, 2)]),
        (lambda memo, items, array: reversed(items), [4, 3]),
        (lambda memo, items, array: (memo, [items]), [{1: 2}, [[3, 4]]]),
        (lambda memo, items, array: array[1:], [5]),
    ],
)
def test_a_result_is_as_the_run_left_it(make, wanted):
    def fill(memo, items, array):
        memo[1], array[1] = 2, 5
        items.append(4)
        return make(memo, items, array)

    memo, items, array = {}, [3], np.zeros(2)
    assert list(record(fill, memo, items, array).result) == wanted
    assert (memo, items, list(array)) == ({}, [3], [0, 0])


def values(link):
    found = []
    while link is not None:
        found.append(link.val)
        link = link.onward
    return found


def test_a_long_chain_comes_back_reversed():
    def reverse(link, done=None):
        if link is None:
            return done
        onward, link.onward = link.onward, done
        return reverse(onward, link)

    links = chain(1000)
    assert values(record(reverse, links).result) == list(range(1000))[::-1]
    assert values(links) == list(range(1000))


@pytest.mark.parametrize("marks", [False, True])
def test_a_node_that_was_found_equals_the_original(marks):
    def find(link, seen):
        seen.append(link.val)
        if marks:
            link.is_seen = True
        return link if link.val == 2 else find(link.onward, seen)

    links = chain(4)
    found, wanted = record(find, links, []).result, links.onward.onward
    assert wanted == found != links
    assert found in {wanted}
    assert show(found, 30).startswith("Link(val=2")
    assert (found is wanted, hasattr(found, "is_seen"), hasattr(wanted, "is_seen")) == (
        not marks,
        marks,
        False,
    )


def test_a_right_but_large_run_is_not_asked_for_a_base_case():
    def bubble(items, end):
        for at in range(end - 1):
            if items[at] > items[at + 1]:
                items[at], items[at + 1] = items[at + 1], items[at]
        if end:
            bubble(items, end - 1)

    nearly_sorted = [*range(20, 400), *range(20)]
    trace = record(bubble, nearly_sorted, 400, limits=Limits(events=6000))
    assert trace[-1].call.depth > 250
    assert "too many steps to record. Try a smaller input" in trace.stopped


@pytest.mark.parametrize("depth", [0, 250, 1500])
@pytest.mark.parametrize("grows", [False, True])
def test_an_endless_loop_is_named_at_any_depth(depth, grows):
    def dig(n, items):
        while n == 0:
            if grows:
                items.append(1)
        dig(n - 1, items)

    stopped = record(dig, depth, [], limits=Limits(events=5000, seconds=20 if grows else 0.1)).stopped
    assert "in the loop at line 2 of dig (`while n == 0:`)" in stopped
    assert "base case" not in stopped


def test_what_another_thread_prints_is_not_swallowed(capsys):
    def work():
        other.start()
        other.join()
        print("mine")

    other = threading.Thread(target=print, args=["theirs"])
    assert (record(work).output, capsys.readouterr().out) == ("mine\n", "theirs\n")


def test_lists_that_are_too_large_to_follow_make_no_repeat():
    def down(items):
        down(items[1:])

    assert "called again" not in record(down, [0] * 200_100, limits=Limits(depth=5)).stopped


def test_a_list_that_outgrows_the_recorder_still_counts_towards_the_limit():
    def grow(items):
        while True:
            items.append(1)

    trace = record(grow, [0] * 199_990, limits=Limits(events=500, seconds=60))
    assert "too many steps to record, in the loop at line 2" in trace.stopped


@pytest.mark.parametrize(
    "job",
    [lambda: record(fib, 5).result == 5, lambda: check("sum_to", lambda n: n).passed is False],
    ids=["record", "check"],
)
def test_another_thread_waits_for_its_turn(job):
    """JupyterLab can send a click on the editor to another thread while a cell is recording."""
    outcomes = []
    other = threading.Thread(target=lambda: outcomes.append(job()))

    def busy_cell():
        other.start()
        other.join(0.2)
        return fib(3)

    trace = record(busy_cell)
    other.join()
    assert (trace.result, len(trace.calls), outcomes) == (2, 6, [True])
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("first", "double", "last"),
    [
        ("ab", lambda text: text * 2, "a text of 2,097,152 characters"),
        (["ab"], lambda texts: [texts[0] * 2], "[a text of 2,097,152 characters]"),
        (("ab",), lambda texts: (texts[0] * 2,), "(a text of 2,097,152 characters,)"),
        ([1], lambda items: items * 2, "(too large to follow)"),
        ((1,), lambda items: items * 2, "(too large to follow)"),
        (([1],), lambda items: items * 2, "(too large to follow)"),
    ],
)
def test_a_trace_does_not_keep_a_value_that_has_doubled_and_doubled(first, double, last):
    def grow(value, times):
        return grow(double(value), times - 1) if times else value

    trace = record(grow, first, 20)
    deepest = trace.calls[-1]
    assert (deepest.shown("value"), show(deepest.result)) == (last, last)
    assert trace.calls[1].args[0] == double(first)
    assert trace.result == functools.reduce(lambda value, _: double(value), range(20), first)


def test_a_generators_caller_is_shown_as_it_is_each_time_that_it_asks_for_more():
    def count(n):
        if n:
            yield from count(n - 1)
            yield n

    def add_up():
        total = 0
        for number in count(3):
            total += number
        return total

    totals = {}
    for step in record(add_up):
        if step.kind == "yield":
            *_, (_, outermost) = step.frames()
            totals.setdefault(step.detail, set()).add(outermost["total"])
    assert totals == {1: {0}, 2: {1}, 3: {3}}
