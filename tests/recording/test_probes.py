"""A function with probes in it does what it does in plain Python, and all that it does is seen."""

import contextlib
import heapq
import inspect
import operator
import runpy
import subprocess
import sys
from collections import deque

import numpy as np
import pytest
from samples import MAZE_A, captions, digits

from backtrack_lessons import Limits, check, play, record, solvers, trace_maze, trace_queens
from backtrack_lessons.wording.reasons import reason
from backtrack_lessons.wording.stack import shared_variables


def said(function, *args, **options):
    return captions(play(record(function, *args, **options)))


class Counted:
    def __init__(self, asked, value):
        self.asked, self.value = asked, value

    def __bool__(self):
        self.asked.append(self.value)
        return self.value


def asks_once(asked):
    yes, no = Counted(asked, True), Counted(asked, False)
    if no and yes:
        return None
    while not (yes or no):
        pass
    return len(asked) if (no or yes) and yes else 0


def echo():
    try:
        while True:
            yield (yield "ready")
    except KeyError:
        return "done"


def delegates():
    def outer():
        yield (yield from echo())

    talk = outer()
    return [next(talk), talk.send(5), next(talk), talk.throw(KeyError)]


def overruled():
    with contextlib.suppress(KeyError):
        try:
            return 1
        finally:
            raise KeyError


def own_names(a):
    b = [a for _ in range(2)]
    return sorted(locals()), dir(), (lambda a: (a := a + 1) * a)(a), b


def only_a_docstring():
    """Nothing yet."""


@pytest.mark.parametrize("by_line", [False, True])
@pytest.mark.parametrize(
    ("function", "args"),
    [(asks_once, list), (delegates, None), (overruled, None), (own_names, int), (only_a_docstring, None)],
)
def test_a_recorded_function_gives_what_plain_python_gives(function, args, by_line):
    def arguments():
        return [args()] if args else []

    trace = record(function, *arguments(), by_line=by_line)
    assert trace[0].call.function.source.lines
    assert trace.result == trace[0].call.result == function(*arguments())


def maker(n):
    def made():
        return 1 // n

    escaped.append(made)
    while n < 0:
        pass
    return made()


escaped = []


@pytest.mark.parametrize("n", [1, 0, -1], ids=["returns", "fails", "is stopped"])
def test_each_function_has_its_own_code_back(n):
    own = maker.__code__
    record(maker, n, limits=Limits(seconds=0.05))
    assert maker.__code__ is own
    assert escaped[-1].__code__ in own.co_consts


def test_a_generator_that_outlives_its_run_still_works():
    def naturals():
        yield from range(5)

    def started():
        numbers = naturals()
        return [next(numbers), numbers]

    trace = record(started)
    steps = len(trace)
    assert (list(trace.result[1]), len(trace)) == ([1, 2, 3, 4], steps)


def test_an_edited_file_is_never_run(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("def down(n):\n    return n and down(n - 1)\n")
    down = runpy.run_path(file)["down"]
    file.write_text("def down(n):\n    return 'edited since it was run'\n")
    assert [call.result for call in record(down, 2).calls] == [0, 0, 0]


def test_looking_at_an_object_runs_none_of_its_code():
    asked = []

    class Nosy:
        def __getattr__(self, name):
            asked.append(name)
            raise AttributeError(name)

    def mark(thing, n):
        thing.n = n
        return n and mark(thing, n - 1)

    said(mark, Nosy(), 2)
    assert asked == []


class Bag:
    def __init__(self):
        self.items = {1, 2}


def set_row(row):
    row[1] = 8


def flip(state):
    state ^= {1, 3}


def flip_a_part(state):
    state[0] ^= {1, 3}


def flip_a_field(bag):
    bag.items ^= {1, 3}


def through_a_name(state):
    turn = state.reverse
    turn()


@pytest.mark.parametrize(
    ("make", "write", "after"),
    [
        (lambda: [1, 5], lambda heap: heapq.heappushpop(heap, 8), [5, 8]),
        (lambda: {1, 2}, flip, {2, 3}),
        (lambda: [{1, 2}], flip_a_part, [{2, 3}]),
        (lambda: [1, 2], through_a_name, [2, 1]),
        (lambda: [1, 2], lambda items: operator.setitem(items, 0, 7), [7, 2]),
        (lambda: [[1, 2]], lambda rows: list(map(list.reverse, rows)), [[2, 1]]),
        (lambda: deque([1, 2]), lambda items: items.rotate(), [2, 1]),
        (lambda: np.zeros((2, 2), int), lambda grid: np.fill_diagonal(grid, 1), [[1, 0], [0, 1]]),
        (lambda: np.arange(4).reshape(2, 2), lambda grid: set_row(grid[1]), [[0, 1], [2, 8]]),
        (lambda: np.arange(4).reshape(2, 2), lambda grid: set_row(grid.flat), [[0, 8], [2, 3]]),
        (lambda: np.arange(2), lambda row: np.add(1, row, out=row), [1, 2]),
    ],
)
def test_every_write_is_a_step_when_it_is_made(make, write, after):
    def run(state):
        write(state)

    [step] = [step for step in record(run, make(), watch="state") if step.changes]
    assert (step.state, step.edits) == (after, True)


def test_a_field_that_changes_in_place():
    assert "bag.items is now {2, 3}." in said(flip_a_field, Bag())


def test_a_working_has_the_value_that_a_library_wrote():
    def swap_in(heap, n):
        heapq.heapreplace(heap, 8)
        return heap[0] + n

    assert "returns 5 + 1 = 6" in said(swap_in, [1, 5], 1)[-1]


class Family:
    def __init__(self, key, parent=None):
        self.key, self.parent, self.left = key, parent, None


def test_only_the_field_that_was_written_is_said_to_change():
    def double(node):
        if node:
            node.key = node.key * 2
            double(node.left)

    root = Family(1)
    root.left = Family(3, root)
    assert [text for text in said(double, root) if " now " in text] == [
        "node.key is now 2.",
        "node.key is now 6.",
    ]


def even(n):
    if n == 0:
        return True
    return odd(n - 1)


def odd(n):
    if n == 0:
        return False
    return even(n - 1)


def guarded(n):
    if n < 0:
        return None
    return even(n)


def skips(items, at):
    while at + 1 < len(items) and items[at] == items[at + 1]:
        at += 1
    return at


def adds_up(xs, total):
    if not xs:
        return total == 0
    return adds_up(xs[1:], total) or adds_up(xs[1:], total - xs[0])


def test_a_test_that_only_let_a_call_go_on_is_no_reason():
    assert list(map(reason, record(guarded, 2).calls)) == [None, None, None, "because `n == 0`"]
    assert reason(record(skips, [1, 1, 2], 0).calls[0]) is None


def test_a_returned_comparison_is_part_of_the_reason():
    assert list(map(reason, record(adds_up, [3], 3).calls[1:])) == [
        "because `not xs`, and `total == 0` is false: total is 3",
        "because `not xs`, and `total == 0`",
    ]


def test_a_print_in_a_helper_changes_no_count():
    def safe(queens, col):
        print("is", col, "safe?")
        return solvers.safe(queens, col)

    def place(n, queens, found):
        if len(queens) == n:
            found.append(queens[:])
            return
        for col in range(n):
            if safe(queens, col):
                place(n, [*queens, col], found)

    trace = trace_queens(4, solver=place)
    assert (trace.tries, trace.backtracks, trace.output.count("safe?")) == (60, 16, 60)
    assert "no more columns" in captions(play(trace))[-1]


def test_a_solution_that_is_built_on_the_way_back_is_given_whole():
    def first(left):
        if left == 0:
            return []
        for coin in 3, 2:
            if coin <= left and (rest := first(left - coin)) is not None:
                return [coin, *rest]
        return None

    def every(left):
        if left == 0:
            return [[]]
        return [[coin, *rest] for coin in (3, 2) if coin <= left for rest in every(left - coin)]

    assert record(first, 4, search=True).solutions == [[2, 2]]
    assert record(every, 7, search=True).solutions == [[3, 2, 2], [2, 3, 2], [2, 2, 3]]


SQUARES = [(row, col) for row in range(9) for col in range(9)]
PEERS = {
    (r, c): [
        (y, x)
        for y, x in SQUARES
        if (y, x) != (r, c) and (y == r or x == c or (y // 3, x // 3) == (r // 3, c // 3))
    ]
    for r, c in SQUARES
}


def strike(options, square, digit):
    if digit not in options[square]:
        return True
    options[square] = left = options[square].replace(digit, "")
    return bool(left) and (len(left) > 1 or all(strike(options, peer, left) for peer in PEERS[square]))


def fix(options, square, digit):
    return all(strike(options, square, other) for other in options[square].replace(digit, ""))


def guess(options):
    square = min(SQUARES, key=lambda square: len(options[square]) % 10 if options[square][1:] else 10)
    if len(options[square]) == 1:
        return options
    for digit in options[square]:
        tried = dict(options)
        if fix(tried, square, digit) and (solved := guess(tried)):
            return solved
    return None


def propagate_and_guess(grid):
    options = dict.fromkeys(SQUARES, "123456789")
    for row, col in SQUARES:
        if grid[row][col]:
            fix(options, (row, col), str(grid[row][col]))
    return guess(options)


def test_a_search_whose_helpers_recurse_has_its_own_solutions():
    grid = digits("530070000 600195000 098000060 800060003 400803001 700020006 060000280 000000000 000000000")
    trace = record(propagate_and_guess, grid, search=True)
    assert (trace.main.name, trace.solutions) == ("guess", [trace.result])
    assert next(at for at, call in enumerate(trace.calls) if call.function is trace.main) > 400
    play(trace).jump("next solution")


def test_two_lambdas_that_call_each_other():
    is_even = lambda n: n == 0 or is_odd(n - 1)  # noqa: E731
    is_odd = lambda n: n != 0 and is_even(n - 1)  # noqa: E731
    assert list(map(repr, record(is_even, 2).calls)) == ["is_even(2)", "is_odd(1)", "is_even(0)"]


class Private:
    everything = []  # noqa: RUF012

    def __init__(self):
        self.__grid = [0, 0]

    def fill(self, at):
        self.__grid[at] = 1
        self.everything.append(at)


def test_a_private_field_and_a_list_of_the_class_can_be_named():
    assert said(Private().fill, 1, watch="self.__grid")[1:3] == [
        "self.__grid[1] changes from 0 to 1.",
        "Save 1 in self.everything.",
    ]


def test_an_endless_while_round_an_inner_call_is_named():
    def count(n):
        total = 1
        while n > 0:
            for _ in range(2):
                total += count(n - 1)
        return total

    assert (
        "in the loop at line 3 of count (`while n > 0:`)"
        in record(count, 3, limits=Limits(events=3000)).stopped
    )


def without_source(text):
    exec(text, names := {"MOVES": solvers.MOVES})
    return names["run"]


def test_with_no_source_the_steps_are_the_same():
    text = inspect.getsource(solvers.solve).replace("solve(", "run(")
    plain, ours = trace_maze(MAZE_A, solver=without_source(text)), trace_maze(MAZE_A)
    assert [(step.kind, step.state) for step in plain] == [(step.kind, step.state) for step in ours]
    assert (plain.tries, plain.backtracks, plain.solutions) == (ours.tries, ours.backtracks, ours.solutions)


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "return [n for _ in iter(int, 1) if n < 0]",
        "while True:\n        try:\n            while True: n += 1\n        except: pass",
        "while True:\n        try: any(map(run, [n]))\n        except: pass",
    ],
)
def test_with_no_source_a_runaway_is_stopped(body, monkeypatch):
    monkeypatch.setattr("backtrack_lessons.exercises.verdict.LIMITS", Limits(seconds=0.1))
    function, before = without_source(f"def run(n):\n    {body}"), sys.gettrace()
    assert record(function, 1, limits=Limits(seconds=0.1)).stopped
    assert not check("sum_to", function).passed
    assert sys.gettrace() is before


def test_from_standard_input():
    program = (
        "from backtrack_lessons import check, record\n"
        "def tosses(n, row):\n"
        "    for side in 'HT' * (len(row) < n):\n"
        "        row.append(side)\n"
        "        yield from tosses(n, row)\n"
        "        row.pop()\n"
        "    if len(row) == n: yield ''.join(row)\n"
        "trace = record(tosses, 2, [], search=True)\n"
        "print(*trace.solutions, trace.tries, sum(step.undoes for step in trace))\n"
        "sum_to = lambda n: n and n + sum_to(n - 1)\n"
        "print(check('sum_to', sum_to).passed, record(sum_to, 2).calls[-1])"
    )
    printed = subprocess.check_output([sys.executable], input=program, text=True)
    assert printed.split() == ["HH", "HT", "TH", "TT", "6", "6", "True", "sum_to(0)"]


def test_an_undo_has_the_loop_variable_of_its_own_turn():
    undos = [step for step in trace_queens(4) if step.undoes]
    assert [step.value("col") for step in undos] == [step.changes[0].gone[0] for step in undos] != []


def test_a_change_is_named_as_its_line_names_it_and_a_calls_own_node_is_not_shared():
    def reverse(node):
        if node.left is None:
            return node
        first = reverse(node.left)
        node.left.left = node
        node.left = None
        return first

    root = Family(1)
    root.left = Family(2)
    trace = record(reverse, root)
    assert "node.left.left is now Family(key=1, …)." in captions(play(trace))
    assert [shared_variables(trace, step) for step in trace] == [[]] * len(trace)


def test_a_slice_of_an_array_is_no_square():
    def fill(grid, col):
        grid[:, col] = 1
        return col and grid[0, col] and fill(grid, col - 1)

    assert len(said(fill, np.zeros((2, 2), int), 1)) == 6


def test_a_guard_is_the_reason_for_its_case():
    def down(n):
        match n:
            case size if size < 1:
                return 0
        return down(n - 1)

    assert reason(record(down, 1).calls[1]) == "because `size < 1` is true"


def test_a_library_function_with_the_same_name_is_no_inner_call():
    def heapify(items):
        heapq.heapify(items)
        return items

    assert record(heapify, [2, 1]).calls[0].result == [1, 2]


def test_no_working_is_given_if_an_inner_call_changed_a_part_of_it():
    def grow(path, n):
        if n == 0:
            path.append(9)
            return [0]
        return path + grow(path, n - 1)

    assert "returns [9, 0]." in said(grow, [], 1)[-1]


def test_a_new_objects_own_fields_are_no_steps_whatever_self_is_called():
    class Box:
        def __init__(me, size):
            me.size = size

    assert len(record(lambda: Box(1).size)) == 1


def test_a_test_is_no_reason_for_a_return_that_comes_later():
    def double(n):
        if n < 0:
            return 0
        twice = n + n
        return twice

    assert reason(record(double, 1).calls[0]) is None
