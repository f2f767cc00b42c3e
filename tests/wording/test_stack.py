"""The stack, the shared variables and the printed text beside the picture."""

import inspect
import re

import pytest
from programs import run
from samples import fib
from textbook import TEXTBOOK

from backtrack_lessons import record, trace_permutations, trace_queens
from backtrack_lessons.showing.readout import readout
from backtrack_lessons.showing.scene import Scene
from backtrack_lessons.wording.reasons import work_left
from backtrack_lessons.wording.stack import stack_at


def test_each_call_shows_its_own_variables():
    trace = trace_queens(4)
    html = readout(Scene(trace), trace.solved_at[0])
    assert re.findall(r"col = (\d)", html) == ["2", "0", "3", "1"]
    assert "found = [[1, 3, 0, 2]]" in html


def test_all_three_pegs_are_shown():
    def hanoi(n, source, spare, target):
        if n:
            hanoi(n - 1, source, target, spare)
            target.append(source.pop())
            hanoi(n - 1, spare, source, target)

    trace = record(hanoi, 2, [2, 1], [], [])
    html = readout(Scene(trace), len(trace) - 1).split("Shared")[1]
    assert re.findall(r"<div>(.*?)</div>", html) == ["source = []", "spare = []", "target = [2, 1]"]


@pytest.mark.parametrize(("lines", "shown"), [(7, 7), (250, 200)])
def test_printed_lines_are_never_cut_silently(lines, shown):
    def chatter(n):
        for number in range(n):
            print(f"line-{number}")

    trace = record(chatter, lines)
    html = readout(Scene(trace), len(trace) - 1).split("Printed so far")[1]
    assert html.count("line-") == shown
    assert ("50 earlier" in html) == (shown < lines)


def factorial(n):
    if n == 0:
        return 1
    return n * factorial(n - 1)


def stacks(trace):
    return [[row.call for row in stack_at(trace, index, 9).rows[1:]] for index in range(len(trace))]


def test_a_waiting_call_shows_the_work_that_it_has_left():
    assert stacks(record(factorial, 3))[2] == ["factorial(2) → 2 * ▢", "factorial(3) → 3 * ▢"]
    assert stacks(record(fib, 2))[1:3] == [["fib(2) → ▢ + fib(n - 2)"], ["fib(2) → 1 + ▢"]]


@pytest.mark.parametrize(
    ("name", "first_few"),
    [
        ("gcd", [None]),
        ("merge_sort", ["merge(▢, merge_sort(items[half:]))"] * 3 + ["merge([38], ▢)", None]),
        (
            "heaviest",
            ["max(▢, weights[i] + heaviest(weights, i - 1, room - weights[i]))"] * 4 + ["max(0, 3 + ▢)"],
        ),
        ("census", [None, None]),
    ],
)
def test_other_shapes_of_work(name, first_few):
    function, args, _ = TEXTBOOK[name]
    assert list(map(work_left, record(function, *args).calls[1:]))[: len(first_few)] == first_few


def test_the_work_left_gives_the_callers_answer():
    def mixed(n):
        return -2 if n < 1 else (n % 2 and mixed(n - 2)) or 3 - max(mixed(n - 1), -n) * mixed(n - 3)

    done = 0
    for call in record(mixed, 8).calls[1:]:
        if work := work_left(call):
            (n,), done = call.parent.args, done + 1
            assert eval(re.sub("▢", f"({call.result})", work), {"n": n, "mixed": mixed}) == call.parent.result
    assert done > 5


def every_stack(trace):
    return [stack_at(trace, index, 9) for index in range(len(trace))]


def test_each_waiting_call_has_the_line_that_python_will_go_on_from():
    def hanoi(n):
        if n == 0:
            frames = [frame for frame in inspect.stack(0) if frame.function == "hanoi"]
            print(*[f"line {frame.lineno - hanoi.__code__.co_firstlineno + 1}" for frame in frames[1:]])
            return
        hanoi(n - 1)
        hanoi(n - 1)

    trace = record(hanoi, 3)
    said = [" ".join(row.line for row in stack_at(trace, at, 9).rows) for at in trace.printed_at]
    assert said == [f" {line}" for line in trace.output.splitlines()]
    assert said[3] == " line 7 line 7 line 6"


def test_no_line_is_given_where_it_is_not_known():
    def pair():
        yield from "ab"

    def take():
        letters = pair()
        first = next(letters)
        return first + next(letters)

    exec("def down(n):\n    return n and down(n - 1)", names := {})
    for trace in record(take), record(names["down"], 2):
        assert {row.line for stack in every_stack(trace) for row in stack.rows} == {""}


def test_a_fresh_list_for_each_call_is_its_own_and_not_shared():
    def down(n, notes):
        notes.append(n)
        if n:
            down(n - 1, [])

    stacks = every_stack(record(down, 2, []))
    assert not any(stack.shared for stack in stacks)
    assert [row.variables for row in stacks[4].rows] == ["", "notes = [1]", "notes = [2]"]


def test_a_global_is_not_shared_for_having_the_name_of_a_comprehensions_variable():
    source = "i = 99\ncalls = 0\ndef run(n=2):\n    global calls\n    calls += 1\n"
    source += "    return [run(i) for i in range(n)]\n"
    names = {line.split()[0] for stack in every_stack(run(source)) for line in stack.shared}
    assert names == {"calls"}


def test_a_long_list_of_saves_shows_the_newest():
    trace = trace_permutations([1, 2, 3, 4])
    for index, solution in zip(trace.solved_at, trace.solutions):
        (line,) = [line for line in stack_at(trace, index, 9).shared if line.startswith("found")]
        assert line.endswith(f"{list(solution)}]")
        assert line.startswith("found = […, ") == (trace.solved_at.index(index) >= 5)


def test_nor_is_a_global_list_that_changes():
    source = "grid = [[0], [0]]\nrow = grid[1]\ndef run(n=1):\n    grid[n][0] = 1\n"
    source += "    return run(n - 1) if n else [sum(row) for row in grid]\n"
    assert not any("row" in step.variables for step in run(source))


def test_a_waiting_call_shows_no_old_value_of_a_variable_that_an_inner_function_assigns():
    def count(n):
        calls, label = 0, "down"

        def down(n):
            nonlocal calls
            calls += 1
            return down(n - 1) if n else label

        down(n)

    stacks = every_stack(record(count, 2))
    assert {stack.rows[-1].variables for stack in stacks[1:-1]} == {"label = 'down'"}
    assert stacks[-2].shared == ["calls = 3"]
    assert "calls = 3" in stacks[-1].rows[0].variables
