import _thread
import copy
import functools
import gc
import itertools
import random
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from samples import captions, fib

from backtrack_lessons import Limits, play, record
from backtrack_lessons.facts.history import value_at
from backtrack_lessons.facts.text import show
from backtrack_lessons.recording.guard import Guard
from backtrack_lessons.recording.observer import Observer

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


def test_arguments_are_put_back_and_snapshots_stay_as_they_were():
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


def test_a_generator_is_one_call():
    def bits(n):
        if n == 0:
            yield ""
        else:
            for rest in bits(n - 1):
                yield from (rest + "0", rest + "1")

    trace = record(bits, 2)
    assert calls(trace) == ["bits(2)", "bits(1)", "bits(0)"]
    assert trace.result == ["00", "01", "10", "11"]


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


@pytest.mark.parametrize("seed", range(3))
def test_writes_to_a_wide_grid_are_found_wherever_they_fall(seed):
    truth = []

    def scribble(grid):
        chance = random.Random(seed)
        for number in range(1, 200):
            row, col, other = (chance.randrange(-45, 45) for _ in range(3))
            part = slice(col, col + 1)
            if number % 5 == 0:
                grid[row][col], grid[row][other] = number, -number
            elif number % 5 == 1:
                grid[row][col], col = number, other
            elif number % 5 == 2:
                grid[(row + other) // 2][part] = [number] * len(grid[0][part])
                grid[0][0] = number
            else:
                grid[row][col] = number
            note(copy.deepcopy(grid))

    note = truth.append
    seen = iter(states(record(scribble, [[0] * 45 for _ in range(45)], watch="grid")))
    assert all(grid in seen for grid in truth)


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


def unmarked(n):
    for step in 1, -1:
        try:  # noqa: SIM105
            unmarked(n + step if 0 <= n + step <= 60 else n - step)
        except:  # noqa: E722
            pass


def slow_descent(n):
    return sum(range(20_000)) + slow_descent(n + 1)


def counts_a_global(n):
    global total
    total -= 1
    counts_a_global(n)


def catches_through_any(n):
    try:
        return any(catches_through_any(m) for m in [n + 1])
    except RecursionError:
        return catches_through_any(n + 1)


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
        (unmarked, "called again while it was still running"),
        (slow_descent, "300 deep without coming back"),
        (counts_a_global, "without coming back"),
    ],
)
def test_runaways_end_and_leave_nothing_behind(function, words):
    before = sys.getrecursionlimit(), sys.gettrace(), sys.getprofile(), sys.stdout
    threads, on_interrupt = set(threading.enumerate()), signal.getsignal(signal.SIGINT)
    seconds = 0.3 if words == "loop that never ends" else 20
    player = play(record(function, 60, limits=replace(QUICK, seconds=seconds)))
    assert words in player.trace.stopped
    player.slider.value = player.slider.max
    assert player.caption.startswith("The run stops here")
    assert (sys.getrecursionlimit(), sys.gettrace(), sys.getprofile(), sys.stdout) == before
    assert set(threading.enumerate()) <= threads
    assert (gc.isenabled(), signal.getsignal(signal.SIGINT)) == (True, on_interrupt)
    for total in "result", "tries", "backtracks", "solutions":
        with pytest.raises(ValueError, match=f"cut short.*{words}"):
            getattr(player.trace, total)


def insistent(n):
    while True:
        try:  # noqa: SIM105
            insistent(n + 1)
        except:  # noqa: E722
            pass


@pytest.mark.parametrize("function", [bare_except, insistent])
def test_an_unrecorded_run_that_lives_at_the_recursion_limit_ends(function):
    gc.collect()  # or other tests' widgets would be finalised at the limit, and fail
    limit, guard = sys.getrecursionlimit(), Guard(Limits(seconds=0.1))
    Observer(guard).observe(function, lambda: function(0))
    assert (guard.cause, sys.getrecursionlimit()) == ("time", limit)


def test_a_run_that_catches_pythons_own_cap_is_said_to_be_deep():
    assert "all that Python allows" in record(catches_through_any, 0, limits=Limits(seconds=0.3)).stopped


def test_deep_code_runs_to_its_end_or_is_told_of_the_cap():
    # In a process of its own, because the failure would be a crash.
    program = (
        "import sys; from backtrack_lessons import record\n"
        "def plain(n): return n and 1 + plain(n - 1)\n"
        "def through_any(n): return n == 0 or any(through_any(m) for m in [n - 1])\n"
        "def both(n): return plain(n) and through_any(n)\n"
        "sys.setrecursionlimit(10**6)\n"
        "print(record(plain, 20000).result, record(through_any, 200).result)\n"
        "print('built-ins' in record(both, 20000).stopped)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=Path(__file__).parents[2])
    assert run.stdout.split() == [b"20000", b"True", b"True"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap")
@pytest.mark.parametrize(
    "body",
    [
        "items = [n]\n    while True: items = items + items",
        "text = 'ab'\n    while True: text *= 2",
        "return grow([n] * 2 if n == 1 else n + n)",
        "return [n] * 400_000_000",
    ],
)
def test_memory_cannot_outrun_its_limit(body):
    # In a process of its own, with a ceiling, because the failure would take the whole machine's memory.
    program = (
        "import psutil, resource; from backtrack_lessons import Limits, check, record\n"
        "resource.setrlimit(resource.RLIMIT_DATA, ceiling := (6 * 2**30, 6 * 2**30))\n"
        f"def grow(n):\n    {body}\n"
        "before = psutil.Process().memory_info().rss\n"
        "for again in range(3):\n"
        "    trace = record(grow, 1, limits=Limits(megabytes=40))\n"
        "    assert 'too much memory' in trace.stopped and trace[-1].call is trace.calls[-1]\n"
        "    del trace\n"
        "assert not check('sum_to', grow).passed\n"
        "assert resource.getrlimit(resource.RLIMIT_DATA) == ceiling\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0], before // 1024)"
    )
    peak, before = map(int, subprocess.check_output([sys.executable, "-c", program]).split())
    assert peak - before < 1_100_000  # kilobytes: check's 300 MB, 500 to spare, and what the others left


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
    traces = [weakref.ref(record(fib, 21)) for _ in range(7)]
    assert sum(trace() is not None for trace in traces) <= 4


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


def test_a_descent_that_runs_out_of_time_is_not_blamed_on_a_loop():
    def descend(n):
        return (n > 1200 and sum(range(10**6))) + descend(n + 1)

    stopped = record(descend, 0, limits=Limits(seconds=0.3)).stopped
    assert "taking too long, and the calls went" in stopped
    assert "loop" not in stopped


def test_waiting_is_not_work():
    def nap(n):
        time.sleep(0.04)
        return n and nap(n - 1)

    assert record(nap, 5, limits=Limits(seconds=0.15)).result == 0


BOARD = [-1] * 4


def test_the_run_sees_the_real_objects():
    def clashes(row, col):
        return any(abs(BOARD[above] - col) in (0, row - above) for above in range(row))

    def count(board, row):
        ways = int(row == 4)
        for col in range(4 * (row < 4)):
            if not clashes(row, col):
                board[row] = col
                ways += count(board, row + 1)
        return ways

    def inspect(room, goal, grid):
        return room is goal, type(grid[0]) is list, threading.current_thread()

    assert record(count, BOARD, 0).result == 2
    assert BOARD == [-1] * 4
    room = ["hall"]
    seen = record(inspect, room, room, [[0] * 30 for _ in range(30)]).result
    assert seen == (True, True, threading.current_thread())


@dataclass(slots=True)
class Node:
    val: int
    onward: "Node | None" = None


def test_every_kind_of_argument_is_put_back(tmp_path):
    def wreck(things, file, node):
        for thing in things[:-1]:
            thing.clear()
        things[-1][0] = 9
        node.onward.val, node.onward = 0, None
        return things

    def make():
        return [[1, [2]], {3}, {"a": [4]}, deque([5]), Counter("aab"), np.arange(3)]

    things, node = make(), Node(1, Node(2))
    with open(tmp_path / "log", "w") as file:
        result = record(wreck, things, file, node).result
    assert (repr(things), node) == (repr(make()), Node(1, Node(2)))
    assert (result[0], result[-1][0]) == ([], 9)


def remembering(n, memo={}):  # noqa: B006
    if n not in memo:
        memo[n] = n if n < 2 else remembering(n - 1) + remembering(n - 2)
    return memo[n]


@pytest.mark.parametrize("function", [remembering, lambda n: remembering(n)])
def test_a_default_value_is_put_back(function):
    assert len(record(function, 8)) == len(record(function, 8)) > 20
    assert remembering.__defaults__ == ({},)


def test_keywords():
    def power(base, e=1, function=None):
        return base * power(base, e=e - 1) if e else 1

    assert record(power, 2, e=3, function=7).result == 8
    with pytest.raises(TypeError, match="1 argument and x="):
        record(power, 2, x=3)


def test_a_recording_inside_a_recording_is_refused():
    def indented(n):
        record(indented, n)

    stdout = sys.stdout
    assert "move that line to the left edge" in record(indented, 1).stopped
    assert sys.stdout is stdout


def test_objects_show_their_fields():
    def length(node):
        return 1 + length(node.onward) if node else 0

    assert calls(record(length, Node(4, Node(7)))) == [
        "length(Node(val=4, …))",
        "length(Node(val=7))",
        "length(None)",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_random_changes_to_any_container_are_rebuilt(seed):
    truth = []

    def churn(state):
        chance = random.Random(seed)
        items, members, table = state
        for _ in range(150):
            number, move = chance.randrange(40), chance.randrange(8)
            if move == 0:
                items.append(number)
            elif move == 1:
                items.insert(0, number)
            elif move == 2 and items:
                items.pop()
            elif move == 3:
                items += [number, number]
            elif move == 4:
                members ^= {number}
            elif move == 5:
                table[number % 7] = number
            elif move == 6:
                table.pop(number % 7, None)
            else:
                chance.shuffle(items)
            note(copy.deepcopy(state))

    note = truth.append
    seen = states(record(churn, [[], set(), {}], watch="state"))
    assert seen == [state for state, _ in itertools.groupby([[[], set(), {}], *truth])]


class Tree:
    def __init__(self, val, left=None, right=None):
        self.val, self.left, self.right = val, left, right

    def __repr__(self):
        print("in repr")
        return "a tree"


def changes(trace):
    return [(c.name, c.gone, c.new) for step in trace for c in step.changes]


def test_an_objects_fields_are_followed():
    def insert(node, val):
        if node is None:
            return Tree(val)
        node.right = insert(node.right, val)
        return node

    trace = record(insert, Tree(1, None, Tree(2)), 3)
    [step] = [step for step in trace if step.changes]
    [change] = step.changes
    assert (repr(step.call), change.name) == ("insert(Tree(val=2), 3)", "node")
    assert value_at(change.whole, change.time - 1).fields["right"] is None
    assert repr(value_at(change.whole, change.time).fields["right"]) == "Tree(val=3)"
    assert trace.output == ""


def test_a_change_beyond_a_field_is_seen():
    def poke(tree, forest):
        tree.left.left.val = 7
        forest[1].val += 1
        tree.val, tree.left.val = 8, 9

    trace = record(poke, Tree(1, Tree(2, Tree(3))), [Tree(4), Tree(5)])
    assert changes(trace) == [
        ("tree", [3], [7]),
        ("forest", [5], [6]),
        ("tree", [2], [9]),
        ("tree", [1], [8]),
    ]


def test_lists_inside_a_tuple_are_followed():
    def hanoi(n, pegs, start, end):
        if n:
            hanoi(n - 1, pegs, start, 3 - start - end)
            pegs[end].append(pegs[start].pop())
            hanoi(n - 1, pegs, 3 - start - end, end)

    seen = states(record(hanoi, 2, ([2, 1], [], []), 0, 2, watch="pegs"))
    assert seen == [([2, 1], [], []), ([2], [1], []), ([], [1], [2]), ([], [], [2, 1])]


@pytest.mark.parametrize("y", [2, (2, 3), [2]])
def test_named_tuples_keep_their_field_names(y):
    at = namedtuple("At", "x y")(1, y)
    [call] = record(lambda at: at.x, at).calls
    assert (call.args[0].y, call.shown("at")) == (y, f"At(x=1, y={y})")


def test_equal_values_of_another_type_are_a_change_and_nan_is_none():
    def poke(items, array):
        items[0] = 2.0
        items[1] = (1, True)
        items[2] = float("nan")
        array[1] = 5

    trace = record(poke, [2, (1, 1), float("nan")], np.full(3, np.nan))
    assert repr(changes(trace)) == repr(
        [("items", [2], [2.0]), ("items", [(1, 1)], [(1, True)]), ("array", [np.nan], [5.0])]
    )


@pytest.mark.parametrize(
    ("value", "width", "text"),
    [
        (list(range(100, 110)), 16, "[100, 101, …]"),
        ([(1, 2), (3, 4), (5, 6)], 13, "[(1, 2), …]"),
        (["(((", "((((((("], 12, "['(((', …]"),
        ([1 / 3, 0.1 + 0.2, 2.5, 1e-7 / 3], 60, "[0.3333…, 0.3000…, 2.5, 3.3333…e-08]"),
        (Tree(1, Tree(2)), 60, "Tree(val=1, left=Tree(val=2))"),
        (Tree(1, Tree(2)), 20, "Tree(val=1, …)"),
        ({"b": 1, "a": {}}, 60, "{'b': 1, 'a': {}}"),
        (Tree([1, 2]), 20, "Tree(val=[1, 2])"),
    ],
    ids=range(8),
)
def test_short_text(value, width, text):
    assert show(value, width) == text


def test_an_array_of_lists_is_rebuilt():
    def poke(array):
        array[0] = [1]
        array[1] = [2]

    assert states(record(poke, np.empty(2, object)))[-1] == [[1], [2]]


@pytest.mark.parametrize("kind", [dict, OrderedDict, Counter, functools.partial(defaultdict, int)])
def test_random_writes_to_a_memo_are_rebuilt(kind):
    truth = [{}]

    def same(number):
        return number

    def churn(memo):
        chance = random.Random(1)
        for number in range(1, 200):
            key, other = chance.randrange(40), chance.randrange(40)
            if number % 3 == 0 and type(memo) is defaultdict:
                memo[key] = memo[other] * 0 + number
            elif number % 7 == 0:
                memo[key, other] = number
            elif number % 11 == 0:
                memo[key if other % 2 else other] = number
            elif number % 13 == 0:
                del memo[next(iter(memo))]
            else:
                memo[key] = same(number)
            note(list(memo.items()))

    note = truth.append
    seen = states(record(churn, kind(), watch="memo"))
    assert seen == list(map(dict, truth))


@pytest.mark.parametrize("seed", range(5))
def test_random_changes_to_linked_objects_are_rebuilt(seed):
    truth = []

    def churn(nodes):
        chance = random.Random(seed)
        for number in range(10, 80):
            node, move = chance.choice(nodes), chance.randrange(4)
            if move == 0:
                node.val = number
            elif move == 1:
                node.left = chance.choice([other for other in nodes if other is not node.left])
            elif move == 2:
                node.left.left.val = number
            else:
                nodes[chance.randrange(5)].left.val += 100
            note([(node.val, node.left.val) for node in nodes])

    note, nodes = truth.append, [Tree(val) for val in range(5)]
    for node in nodes:
        node.left = nodes[node.val - 1]
    steps = [step for step in record(churn, nodes, watch="nodes") if step.changes]
    seen = [
        [(node.fields["val"], node.fields["left"].fields["val"]) for node in step.state] for step in steps
    ]
    assert seen == truth
