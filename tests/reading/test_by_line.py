"""Each test and assignment as a step, which changes no count."""

import pytest
from programs import SEARCHES, declared, run
from samples import MAZE_A, captions
from textbook import TEXTBOOK

from backtrack_lessons import play, predict, record, trace_maze, trace_permutations, trace_queens
from backtrack_lessons.reading.places import Places


def factorial(n):
    if n == 0:
        return 1
    return n * factorial(n - 1)


def test_the_steps_of_a_factorial():
    player = play(record(factorial, 1, by_line=True))
    assert captions(player)[:4] == [
        "Start by calling factorial(1).",
        "`n == 0` is false: n is 1.",
        "factorial(1) calls factorial(0), and waits for it.",
        "`n == 0` is true: n is 0.",
    ]
    assert [step.line - factorial.__code__.co_firstlineno for step in player.trace] == [0, 1, 0, 1, 2, 3]


def test_assignments_and_loops():
    def add(numbers):
        total = 0
        for number in numbers:
            total += number
        return total

    assert captions(play(record(add, [4], by_line=True)))[1:-1] == [
        "total is now 0.",
        "number is now 4.",
        "total is now 4.",
        "The loop over `numbers` has nothing left.",
    ]

    def count(digits):
        for _ in digits:
            pass

    assert captions(play(record(count, [], by_line=True)))[1] == "`digits` is empty."


def counts(trace):
    marked = [
        [(trace[at].kind, repr(trace[at].call)) for at in steps]
        for steps in (trace.backtracked_at, trace.solved_at)
    ]
    return trace.tally(len(trace)), trace.found, [call.refused for call in trace.calls], marked


@pytest.mark.parametrize(
    "make",
    [
        lambda **options: trace_maze(MAZE_A, "URDL", **options),
        lambda **options: trace_queens(4, **options),
        lambda **options: trace_queens(5, first=True, **options),
        lambda **options: trace_permutations("ABC", **options),
        *[
            lambda name=name, **options: run(SEARCHES[name][0], **declared(name), **options)
            for name in SEARCHES
        ],
    ],
)
def test_no_count_changes(make):
    plain, by_line = make(), make(by_line=True)
    assert counts(by_line) == counts(plain)
    assert len(by_line) > len(plain)
    assert [repr(by_line[at].call) for at in by_line.tried_at] == [
        repr(plain[at].call) for at in plain.tried_at
    ]
    player = play(by_line)
    for index in range(min(len(by_line), 60)):
        player.slider.value = index
    predict(by_line)


def test_no_index_is_drawn_before_it_has_its_value():
    function, args, _ = TEXTBOOK["locate"]
    trace = record(function, *args, by_line=True)
    pointers = [Places(trace).pointers(step) for step in trace.steps[:3]]
    assert ["middle" in names for names in pointers] == [False, False, True]


def test_a_comprehensions_variable_is_not_assigned():
    def evens(n):
        found = [x for x in range(n) if x % 2 == 0]
        return found

    assert captions(play(record(evens, 3, by_line=True)))[1] == "found is now [0, 2]."
