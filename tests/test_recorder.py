import _thread
import copy
import functools
import itertools
import random
import subprocess
import sys
import threading
import weakref
from pathlib import Path

import numpy as np
import pytest
from samples import captions, fib

from backtrack_lessons import Limits, play, record

QUICK = Limits(events=5000, depth=300, seconds=0.3, megabytes=30, characters=10_000)
total = 0


def calls(trace):
    return [repr(step.call) for index, step in enumerate(trace) if step.call.first == index]


def states(trace):
    return [state for state, _ in itertools.groupby(step.state for step in trace)]


def test_calls_and_results():
    trace = record(fib, 3)
    assert calls(trace) == ["fib(3)", "fib(2)", "fib(1)", "fib(0)", "fib(1)"]
    assert [step.call.result for step in trace if step.kind == "return"] == [1, 0, 1, 1, 2]


def test_arguments_are_copied_and_snapshots_stay_as_they_were():
    def drain(items):
        if items:
            items.pop()
            drain(items)
        return items

    mine = [1, 2]
    trace = record(drain, mine)
    assert mine == [1, 2]
    assert calls(trace) == ["drain([1, 2])", "drain([1])", "drain([])"]
    trace[0].state.clear()
    assert states(trace) == [[1, 2], [1], []]


def test_mutual_recursion_and_comprehensions():
    def even(n):
        return n == 0 or all([odd(m) for m in [n - 1]])  # noqa: C419

    def odd(n):
        return n != 0 and even(n - 1)

    assert calls(record(even, 2)) == ["even(2)", "odd(1)", "even(0)"]


def test_watching_a_global_a_closure_and_an_attribute():
    def add(n):
        global total
        total = 0 if n == 2 else total + 5
        if n:
            add(n - 1)

    def outer():
        path = []

        def inner(n):
            path.append(n)
            if n:
                inner(n - 1)

        inner(1)

    class Walker:
        def __init__(self):
            self.path = []

        def walk(self, n):
            self.path.append(n)
            if n:
                self.walk(n - 1)

    assert states(record(add, 2, watch="total"))[-2:] == [5, 10]
    assert states(record(outer, watch="path"))[-3:] == [[], [1], [1, 0]]
    assert states(record(Walker().walk, 1, watch="self.path")) == [[], [1], [1, 0]]
    with pytest.raises(ValueError, match="no variable called 'paht'"):
        record(outer, watch="paht")


def test_a_generator_is_one_call_and_its_values_are_solutions():
    def bits(n):
        if n == 0:
            yield ""
        else:
            for rest in bits(n - 1):
                yield from (rest + "0", rest + "1")

    trace = record(bits, 2)
    assert calls(trace) == ["bits(2)", "bits(1)", "bits(0)"]
    assert trace.result == trace.solutions == ["00", "01", "10", "11"]


def test_decorated_functions():
    def logged(function):
        def wrapper(*args):
            return function(*args)

        return functools.wraps(function)(wrapper)

    @logged
    def down(n):
        return n and down(n - 1)

    @functools.cache
    def cached(n):
        return n if n < 2 else cached(n - 1) + cached(n - 2)

    assert calls(record(down, 1)) == ["down(1)", "down(0)"]
    assert len(calls(record(cached, 10))) == len(calls(record(cached, 10))) == 11


def test_printed_lines_are_steps(capsys):
    def chat(n):
        print("in", n)
        if n:
            chat(n - 1)
        print("out", end="\n" * (n == 0))

    trace = record(chat, 1)
    assert trace.output == "in 1\nin 0\nout\nout"
    assert "chat(1) prints: in 1" in captions(play(trace))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("shape", [(3, 3), (30, 30), (300,)])
@pytest.mark.parametrize("make", [np.ndarray.tolist, np.copy])
def test_every_state_can_be_rebuilt(shape, make):
    truth = []

    def scribble(board):
        chance = random.Random(1)
        for number in range(1, 150):
            row = board[chance.randrange(len(board))] if len(shape) == 2 else board
            if number % 50 == 0 and len(shape) == 2:
                board[0] = [number] * shape[1]
            elif number % 20 == 0:
                row[:2] = [number, number]
            else:
                row[chance.randrange(-len(row), len(row))] = number
            truth.append(np.array(copy.deepcopy(board)).tolist())

    assert states(record(scribble, make(np.zeros(shape, int)), watch="board"))[1:] == truth


def test_an_error_ends_on_its_line():
    def divide(n):
        share = 1 / n
        return share + divide(n - 1)

    trace = record(divide, 2)
    assert "ZeroDivisionError" in trace.stopped
    assert "line 2 of divide (`share = 1 / n`)" in trace.stopped
    assert (repr(trace[-1].call), trace[-1].line) == ("divide(0)", divide.__code__.co_firstlineno + 1)


def test_a_caught_error_does_not_stop_the_run():
    def risky(n):
        if n == 0:
            raise KeyError(n)
        try:
            return risky(n - 1)
        except KeyError:
            return "caught"

    trace = record(risky, 2)
    assert (trace.stopped, trace.result) == (None, "caught")
    assert [step.kind for step in trace].count("raise") == 1


def no_base_case(n):
    return no_base_case(n + 1)


def no_progress(n):
    return no_progress(n)


def endless(n):
    while True: pass  # noqa: E701  # fmt: skip


def doubling(n):
    items = [n]
    while True:
        items = items + items


def bare_except(n):
    try:
        bare_except(n + 1)
    except:  # noqa: E722
        bare_except(n + 1)


def stubborn(n):
    while True:
        try:
            while True:
                n += 1
        except:  # noqa: E722
            pass


def flood(n):
    while True:
        print("spam" * 10)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (no_base_case, "base case"),
        (no_progress, "called again while it was still running"),
        (endless, "loop that never ends"),
        (fib, "too many steps"),
        (doubling, "too much memory"),
        (bare_except, "base case"),
        (stubborn, "loop that never ends"),
        (flood, "printed too much"),
    ],
)
def test_runaways_end_and_leave_nothing_behind(function, words):
    before = sys.getrecursionlimit(), sys.gettrace(), sys.getprofile(), sys.stdout
    threads = set(threading.enumerate())
    player = play(record(function, 60, limits=QUICK))
    assert words in player.trace.stopped
    player.slider.value = player.slider.max
    assert player.caption.startswith("The run stops here")
    assert (sys.getrecursionlimit(), sys.gettrace(), sys.getprofile(), sys.stdout) == before
    for thread in set(threading.enumerate()) - threads:
        thread.join(5)
        assert not thread.is_alive()


def test_deep_code_runs_to_its_end():
    # In a process of its own, because the failure would be a crash. Newer Pythons cap any() themselves.
    program = (
        "import sys; from backtrack_lessons import record\n"
        "def plain(n): return n and 1 + plain(n - 1)\n"
        "def through_any(n): return n == 0 or any(through_any(m) for m in [n - 1])\n"
        "depth = 10000 if sys.version_info < (3, 12) else 200\n"
        "print(record(plain, 20000).result, record(through_any, depth).result)"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, cwd=Path(__file__).parent.parent
    )
    assert run.stdout.split() == [b"20000", b"True"]


def test_interrupt():
    limit = sys.getrecursionlimit()

    def interrupted():
        _thread.interrupt_main()
        stubborn(0)

    with pytest.raises(KeyboardInterrupt):
        record(interrupted)
    assert sys.getrecursionlimit() == limit
    assert record(fib, 5).result == 5


def test_dropped_traces_do_not_pile_up():
    traces = [weakref.ref(record(fib, 20)) for _ in range(30)]
    assert sum(trace() is not None for trace in traces) < 20


def test_huge_numbers_can_be_shown():
    def power(n):
        return 10**n

    assert "5,001-digit" in play(record(power, 5000)).caption


@pytest.mark.parametrize("side", [3, 30])
def test_every_kind_of_change_to_a_row_is_seen(side):
    def churn(grid):
        row = grid[1]
        row.append(7)
        row.reverse()
        row.insert(1, 8)
        row.extend([5, 6])
        row.sort()
        row.pop()
        row.remove(6)
        del row[0]
        row += [9]
        row *= 2
        row.clear()

    trace = record(churn, [[0] * side for _ in range(side)])
    assert sum(step.edits for step in trace) == 11
    assert trace[-2].state[1] == []
