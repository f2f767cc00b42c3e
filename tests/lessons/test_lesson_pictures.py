"""The pictures beside lessons 1a, 1d, 3, 5 and 11, read back from their pixels or from the pen."""

import runpy
from unittest.mock import Mock

import nbformat
import pytest
from samples import triangle
from tasks import NOTEBOOKS

from backtrack_lessons import Maze, check, play, record
from backtrack_lessons.drawing import palette
from backtrack_lessons.drawing.pen import Area
from backtrack_lessons.drawing.raster import render

pictures = runpy.run_path(NOTEBOOKS / "pictures.py")
charts = runpy.run_path(NOTEBOOKS / "charts.py")
queues = runpy.run_path(NOTEBOOKS / "queues.py")
WIDTH, HEIGHT = 330, 284


def hanoi(n, source, target, spare):
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print(source, "to", target)
        hanoi(n - 1, spare, target, source)


def muddled_plan(n, source, target, spare):
    if n == 0:
        return []
    first = muddled_plan(n - 1, source, target, spare)
    return [*first, source + target, *muddled_plan(n - 1, spare, target, source)]


def pixels_of(colour, view, trace, index):
    """Which pixels of a step's picture have a colour."""
    bound = view.bound_to(trace)
    picture = render(lambda pen: bound.draw(pen, Area(0, 0, WIDTH, HEIGHT), index), WIDTH, HEIGHT, 1)
    return (picture == [*bytes.fromhex(colour[1:]), 255]).all(axis=2)


def discs_seen(view, trace, index, colours=(palette.ACTIVE, palette.FAINT)):
    """The discs on each peg from the bottom up, read from the widths of what is drawn, for 3 discs."""
    is_disc = sum(pixels_of(colour, view, trace, index) for colour in colours)
    pegs = []
    for left in range(0, WIDTH, WIDTH // 3):
        rows = [is_disc[y, left : left + WIDTH // 3].nonzero()[0] for y in (207, 181, 155)]
        pegs.append([round((row[-1] - row[0] - 24) / 26) for row in rows if len(row)])
    return pegs


def test_the_pegs_show_each_move():
    trace, pegs = record(hanoi, 3, "A", "C", "B"), [[3, 2, 1], [], []]
    moves = iter([(0, 2), (0, 1), (2, 1), (0, 2), (1, 0), (1, 2), (0, 2)])
    for index, step in enumerate(trace):
        if step.kind == "print":
            old, new = next(moves)
            pegs[new].append(pegs[old].pop())
        assert discs_seen(pictures["PegsView"](), trace, index) == pegs
    assert pegs == [[], [], [3, 2, 1]]


def test_the_running_calls_discs_are_blue():
    trace = record(hanoi, 3, "A", "C", "B")
    assert discs_seen(pictures["PegsView"](), trace, trace.calls[1].last, [palette.ACTIVE]) == [
        [],
        [2, 1],
        [],
    ]


def test_the_pegs_stop_at_a_move_that_breaks_the_rules():
    trace = record(muddled_plan, 2, "A", "C", "B")
    view, last = pictures["PlanView"](), len(trace) - 1
    assert discs_seen(view, trace, 0) == [[2, 1], [], []]
    assert discs_seen(view, trace, last) == [[2], [], [1]]
    assert "disc 2 would lie on a smaller one" in view.bound_to(trace).explain(last)


def test_a_wrong_plan_opens_on_the_pegs():
    assert "disc 2 would lie on a smaller one" in check(pictures["HANOI"], muddled_plan).player.caption


def test_the_fractal_grows_into_sierpinskis_triangle():
    trace = record(triangle, 0, 0, 16, [])
    saves = [index + 1 for index, step in enumerate(trace) if step.kind in ("solution", "change")]
    # The triangle in row r from the top, and place k in it, is there if "r choose k" is odd.
    middles = {
        (r, k): (round(44 + 28.7 * (r + 0.1)), 165 + 33 * k - 33 * r // 2)
        for r in range(8)
        for k in range(r + 1)
    }

    def seen(index):
        is_green = pixels_of(palette.SOLVED, pictures["TrianglesView"](), trace, index)
        return {place for place, pixel in middles.items() if is_green[pixel]}

    assert seen(0) == set()
    assert seen(saves[1]) == {(7, 0), (7, 1)}
    assert seen(len(trace) - 1) == {(r, k) for r, k in middles if r & k == k}


@pytest.mark.parametrize("view", ["PegsView", "TrianglesView", "WaitingView"])
def test_a_picture_refuses_a_run_that_is_not_its_own(view):
    with pytest.raises(ValueError, match=r"needs? a call like"):
        (pictures | queues)[view]().bound_to(record(lambda n: n, 3))


def drawn(draw):
    """The arguments of each call of the pen, by method."""
    pen = Mock()
    draw(pen)
    return {
        name: [call.args for call in getattr(pen, name).call_args_list] for name in ("box", "text", "disc")
    }


def test_the_bars_stand_on_one_line_in_order_and_to_scale():
    chart = charts["bar_chart"]({"DRUL": 30, "LURD": 120, "RUDL": 15}, "order", "tries")
    assert repr(chart) == "<Chart of tries against order>"
    marks = drawn(chart.drawing)
    bars = sorted((x, height, y + height / 2) for (x, y), _, height, _ in marks["box"])
    assert [height / bars[0][1] for _, height, _ in bars] == pytest.approx([1, 2, 8])
    assert len({round(foot) for _, _, foot in bars}) == 1
    words = [{text for at, text, *_ in marks["text"] if at[0] == x} - {"order"} for x, _, _ in bars]
    assert words == [{"RUDL", "15"}, {"DRUL", "30"}, {"LURD", "120"}]


def test_a_time_is_drawn_level_with_its_label_and_one_of_zero_is_left_out():
    chart = charts["growth_chart"]([8, 9, 10], {"sets": [0, 0.01, 1]}, "queens", "seconds")
    marks = drawn(chart.drawing)
    place = {text: at for at, text, *_ in marks["text"]}
    assert marks["disc"][0][0] == [(place["9"][0], place["0.01"][1]), (place["10"][0], place["1"][1])]
    assert place["0.1"][1] == pytest.approx((place["0.01"][1] + place["1"][1]) / 2)


@pytest.fixture
def searches(tmp_path):
    """The two searches of lesson 11, as its cells define them."""
    cells = nbformat.read(NOTEBOOKS / "11_without_recursion.ipynb", 4).cells
    functions = [cell.source.split("\n\n\n")[0] for cell in cells if cell.source.startswith("def ")]
    (tmp_path / "searches.py").write_text("\n".join(functions), encoding="utf-8")
    return runpy.run_path(tmp_path / "searches.py")


def waiting_picture(scene, index):
    """The numbers on the board, its blue squares and the list beneath, found by the rows' own labels."""
    marks = drawn(lambda pen: scene.views[0].draw(pen, scene.areas[0], index))
    labels = [(at, text) for at, text, size, *_ in marks["text"] if size == 11]
    columns = {x: int(text) for (x, y), text in labels if y == min(at[1] for at, _ in labels)}
    rows = {y: int(text) for (x, y), text in labels if x == min(at[0] for at, _ in labels)}
    on_board = [((x, y), text) for (x, y), text, *_ in marks["text"] if x in columns and y in rows]
    numbers = {(rows[y], columns[x]): int(text) for (x, y), text in on_board}
    [blue] = [at for at, _, _, fill, *_ in marks["box"] if isinstance(at, list) and fill == queues["WAITING"]]
    strip = [eval(text) for _, text, *_ in sorted(marks["text"]) if text.startswith("(")]
    return numbers, {(rows[y], columns[x]) for x, y in blue}, strip


LOOP = Maze(["S..", ".#G"])
SHORT_LOOP = {(0, 0): 0, (1, 0): 1, (0, 1): 1, (0, 2): 2, (1, 2): 3}


@pytest.mark.parametrize(
    ("name", "lists"),
    [
        ("with_stack", "00 | 00 10 | 00 | 00 01 | 00 01 02 | 00 01 02 12"),
        ("with_queue", " | 10 | 10 01 | 01 | | 02 | | 12 | "),
    ],
)
def test_the_waiting_squares_and_the_distances_are_those_traced_by_hand(name, lists, searches):
    trace = record(searches[name], LOOP.grid, LOOP.start, LOOP.goal)
    scene = play(trace, queues["WaitingView"]()).scene
    seen = []
    for index in range(1, len(trace)):
        numbers, blue, strip = waiting_picture(scene, index)
        assert blue == set(strip)
        assert numbers.items() <= SHORT_LOOP.items()
        if not seen or seen[-1] != strip:
            seen.append(strip)
    assert seen == [[tuple(map(int, pair)) for pair in one.split()] for one in lists.split("|")]
    assert numbers == SHORT_LOOP


def test_the_captions_say_which_end_of_the_list_changed(searches):
    def captions(name):
        player = play(record(searches[name], LOOP.grid, LOOP.start, LOOP.goal), queues["WaitingView"]())
        return [player.scene.caption(index) for index in range(len(player.trace))]

    assert {
        "From (0, 0), `ways_on` finds (1, 0) and (0, 1).",
        "Add (1, 0) to the end of `waiting`.",
        "From (1, 0), `ways_on` finds nothing new.",
        "Take the newest square, (1, 0), off the end of `waiting`.",
    } <= set(captions("with_stack"))
    assert "Take the oldest square, (1, 0), off the front of `waiting`." in captions("with_queue")


def test_a_long_list_keeps_both_its_ends_in_the_picture(searches):
    trace = record(searches["with_stack"], [[0] * 20], (0, 0), (0, 19))
    _, blue, strip = waiting_picture(play(trace, queues["WaitingView"]()).scene, len(trace) - 1)
    assert len(blue) == 20
    assert strip == [(0, col) for col in [0, 1, 2, 3, 4, 15, 16, 17, 18, 19]]


@pytest.mark.parametrize(
    ("squares", "words"),
    [
        ("00 01 02", "It returns a route of 2 moves. A shortest one has 2 moves."),
        ("00 10 00 01 02", "It returns a route of 4 moves. A shortest one has 2 moves."),
        ("02 01 00", "It returns a list that begins at (0, 2), which is not the start."),
        ("00 10 01 02", "It returns a list that goes from (1, 0) to (0, 1), which is not one move."),
        ("00 10 11 12 02", "It returns a list that goes to (1, 1), which is not an open square."),
        ("00 01", "It returns a list that ends at (0, 1), which is not the goal."),
    ],
)
def test_the_last_caption_says_what_is_wrong_with_a_route(squares, words):
    def search(grid, start, goal):
        waiting = [start]
        waiting.pop()
        return [tuple(map(int, pair)) for pair in squares.split()]

    trace = record(search, LOOP.grid, (0, 0), (0, 2))
    assert play(trace, queues["WaitingView"]()).scene.caption(len(trace) - 1).startswith(words)


def with_another_name(grid, start):
    todo = [start]
    todo.pop()


def with_pairs(grid, start):
    waiting = [(start, 0)]
    waiting.append((start, 1))


@pytest.mark.parametrize(
    ("function", "grid", "words"),
    [
        (with_another_name, [[0]], "a list called `waiting`"),
        (with_pairs, [[0]], "which holds squares"),
        (with_pairs, [[0] * 10_000], "has room for"),
    ],
)
def test_a_search_that_cannot_be_drawn_is_refused(function, grid, words):
    with pytest.raises(ValueError, match=words):
        play(record(function, grid, (0, 0)), queues["WaitingView"]())
