"""A label in the tree tells its call from the others, and leaves out only what never changes."""

import pytest
from textbook import TEXTBOOK

from backtrack_lessons import ListView, record
from backtrack_lessons.showing.scene import Scene


def labels(trace, *views):
    narrator = Scene(trace, *views).narrator
    return [narrator.label(call) for call in trace.calls]


def test_a_label_leaves_out_only_what_never_changes():
    def lattice(r, c, unit):
        return unit if not r or not c else lattice(r - 1, c, unit) + lattice(r, c - 1, unit)

    assert labels(record(lattice, 2, 1, 1)) == [
        f"lattice({at},…)" for at in ("2,1", "1,1", "0,1", "1,0", "2,0")
    ]


def test_a_call_that_marks_on_entry_is_not_labelled_with_its_callers_square():
    def roam(grid, r, c):
        if r < 2 and c < 2:
            grid[r][c] = 1
            roam(grid, r + 1, c)
            roam(grid, r, c + 1)
            grid[r][c] = 0

    def slide(grid, r, c):
        grid[r][c] = 1
        if c == 1 or slide(grid, r + 1, c + 1):
            return True
        grid[r][c] = 0

    for function in roam, slide:
        trace = record(function, [[0, 0], [0, 0]], 0, 0)
        expected = [f"{function.__name__}(…,{call.args[1]},{call.args[2]})" for call in trace.calls]
        assert labels(trace, ListView()) == expected


def textbook_trace(name):
    function, args, _ = TEXTBOOK[name]
    return record(function, *args)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("power", ["power(…,10)", "power(…,5)"]),
        ("sudoku", ["sudoku(…)", "fits(…,0,0,1)", "digit=1"]),
        ("census", ["census(Branch(8,…))", "size(Branch(8,…))", "size(Branch(3,…))", "size(Branch(1))"]),
        ("bags", ["[]", "[]", "[]", "[]", "[z]", "[y]"]),
        ("merge_sort", ["merge_sort([38,27,43,3,9,82,10,15])", "merge_sort([38,27,43,3])"]),
    ],
)
def test_labels_tell_calls_apart(name, expected):
    trace = textbook_trace(name)
    assert list(map(Scene(trace).narrator.label, trace.calls[: len(expected)])) == expected


def test_any_number_of_arguments_is_written_as_it_was_given():
    def add(*numbers):
        return numbers[0] + add(*numbers[1:]) if numbers else 0

    assert labels(record(add, 1, 2)) == ["add(1,2)", "add(2)", "add()"]


def test_any_keywords_are_written_as_they_were_given():
    def down(n, *rest, scale=2, **options):
        return n and down(n - 1, [n], scale=3, base=n)

    assert str(record(down, 1).calls) == "[down(1, scale=2), down(0, [1], scale=3, base=1)]"


def test_an_empty_list_that_is_not_passed_on_is_spelled_out():
    def depth(thing):
        return 1 + max(map(depth, thing), default=0)

    trace = record(depth, [])
    assert (repr(trace.calls[0]), labels(trace)) == ("depth([])", ["depth([])"])
