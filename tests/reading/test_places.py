"""Which container is drawn, and where each call is in it."""

import numpy as np
import pytest
from samples import captions
from textbook import TEXTBOOK, At

from backtrack_lessons import ListView, MazeView, QueensView, play, record, trace_queens
from backtrack_lessons.drawing import palette
from backtrack_lessons.reading.places import Places
from backtrack_lessons.showing.scene import Scene


def test_a_view_refuses_what_it_would_draw_falsely():
    def place(n, queens, found):
        for col in range(n) if len(queens) < 2 else ():
            queens.append((len(queens), col))
            place(n, queens, found)
            queens.pop()

    trace = trace_queens(3, solver=place)
    assert type(Scene(trace).narrator) is ListView
    with pytest.raises(ValueError, match="list of columns from 0 to 2"):
        play(trace, QueensView())
    with pytest.raises(ValueError, match="0 for an open square"):
        play(record(lambda grid: grid[0].reverse(), [["#", "."]]), MazeView())


def test_a_list_view_draws_its_items_and_marks_a_change():
    class Notes:
        def __init__(self):
            self.texts, self.edged = [], []

        def text(self, at, text, *_, **__):
            self.texts.append((text, at))

        def box(self, at, width, height, fill, edge=None, **_):
            self.edged += list(np.reshape(at, (-1, 2))) if fill == palette.FOCUS_TINT else []

    def rename(items):
        items[1] = "y"

    for items in ["a", "b", "c"], [["a", "b"], ["c", "d"]]:
        function = rename if isinstance(items[0], str) else lambda grid: grid[1].reverse()
        scene, pen = Scene(record(function, items), ListView()), Notes()
        scene.draw(pen, 1)
        letters = {text: tuple(at) for text, at in pen.texts if len(text) == 1 and text.isalpha()}
        assert "".join(letters) in ("ayc", "abdc")
        assert [tuple(at) for at in pen.edged] == [
            letters[text] for text in ("y" if "y" in letters else "dc")
        ]


def textbook_trace(name):
    function, args, _ = TEXTBOOK[name]
    return record(function, *args)


@pytest.mark.parametrize("name", TEXTBOOK)
def test_the_container_that_a_lecture_would_draw(name):
    trace = textbook_trace(name)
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
    trace = textbook_trace(name)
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
    trace = textbook_trace(name)
    places = Places(trace)
    assert {name for step in trace for name in places.pointers(step)} == names


@pytest.mark.parametrize(
    ("name", "words"),
    [("mouse", "walks on the 1s"), ("seep", "marks of 2 and 3"), ("way_out", "rows of equal length")],
)
def test_a_maze_with_other_meanings_is_refused(name, words):
    with pytest.raises(ValueError, match=words):
        play(textbook_trace(name), MazeView())


def test_boxes_are_drawn_only_when_asked_for():
    trace = textbook_trace("sudoku")
    assert play(trace, ListView()).png != play(trace, ListView(boxes=2)).png
    with pytest.raises(ValueError, match="side of one box"):
        ListView(boxes=True)


def test_a_list_view_with_nothing_to_draw_says_so():
    class Words(list):
        def text(self, at, text, *_):
            self.append(text)

    Scene(textbook_trace("gcd"), ListView()).draw(words := Words(), 0)
    assert "".join(words) == "There is no list or grid to draw."
