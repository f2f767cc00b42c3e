"""Which container is drawn, where each call is in it, and how calls are labelled."""

import pytest
from samples import captions
from textbook import TEXTBOOK, At

from backtrack_lessons import ListView, MazeView, play, record
from backtrack_lessons.reading.places import Places
from backtrack_lessons.showing.scene import Scene


def run(name):
    function, args, _ = TEXTBOOK[name]
    return record(function, *args)


@pytest.mark.parametrize("name", TEXTBOOK)
def test_the_container_that_a_lecture_would_draw(name):
    trace = run(name)
    assert trace.watch == TEXTBOOK[name][2]
    assert max(map(len, captions(play(trace)))) <= 175


@pytest.mark.parametrize(
    ("name", "square"),
    [
        ("way_out", lambda args: args[1:3]),
        ("mouse", lambda args: args[1:3]),
        ("seep", lambda args: tuple(args[1])),
        ("ride", lambda args: args[1:3]),
        ("spells", lambda args: args[2:4]),
        ("distance", lambda args: args[2:4]),
    ],
)
def test_each_call_is_placed_on_its_own_square(name, square):
    trace = run(name)
    calls, places = [call for call in trace.calls if call.function.recursive], Places(trace)
    assert [places.square_of(call) for call in calls] == [square(call.args) for call in calls]


def test_a_square_can_be_passed_on_unpacked_or_column_first():
    def passed_on(room, x, y):
        for across, down in (1, 0), (0, 1):
            if x + across < 3 and y + down < 2 and room[y + down][x + across] == ".":
                passed_on(room, x + across, y + down)

    def unpacked(room, at):
        x, y = at
        if x < 3 and y < 2 and room[y][x] == ".":
            unpacked(room, At(x + 1, y))

    for trace, squares in [
        (record(passed_on, ["..#", "#.."], 0, 0), [(0, 0), (0, 1), (1, 1), (1, 2)]),
        (record(unpacked, ["..#", "#.."], (0, 0)), [(0, 0), (0, 1), (0, 2)]),
    ]:
        assert list(map(Places(trace).square_of, trace.calls)) == squares


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("locate", {"lo", "hi", "middle"}),
        ("quicksort", {"lo", "hi", "edge", "scan"}),
        ("mirrored", {"first", "last"}),
        ("heaviest", {"i"}),
    ],
)
def test_a_list_has_its_index_variables_and_no_others(name, names):
    trace = run(name)
    places = Places(trace)
    assert {name for step in trace for name in places.pointers(step)} == names


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("power", ["power(…,10)", "power(…,5)"]),
        ("sudoku", ["sudoku(…)", "fits(…,0,0,1)", "digit=1"]),
        ("census", ["census(Branch(8,…))", "size(Branch(8,…))", "size(Branch(3,…))", "size(Branch(1))"]),
        ("bags", ["[]", "[]", "[]", "[]", "[z]", "[y]"]),
        ("merge_sort", ["merge_sort([38,27,43,3,9,82,10,15])", "merge_sort([38,27,43,3])"]),
    ],
)
def test_labels_tell_calls_apart(name, labels):
    trace = run(name)
    assert list(map(Scene(trace).narrator.label, trace.calls[: len(labels)])) == labels


@pytest.mark.parametrize(
    ("name", "words"),
    [("mouse", "walks on the 1s"), ("seep", "marks of 2 and 3"), ("way_out", "rows of equal length")],
)
def test_a_maze_with_other_meanings_is_refused(name, words):
    with pytest.raises(ValueError, match=words):
        play(run(name), MazeView())


def test_boxes_are_drawn_only_when_asked_for():
    trace = run("sudoku")
    assert play(trace, ListView()).png != play(trace, ListView(boxes=2)).png
    with pytest.raises(ValueError, match="side of one box"):
        ListView(boxes=True)


def test_a_list_view_with_nothing_to_draw_says_so():
    class Words(list):
        def text(self, at, text, *_):
            self.append(text)

    Scene(run("gcd"), ListView()).draw(words := Words(), 0)
    assert "".join(words) == "There is no list or grid to draw."
