import io
import random
import re
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgb
from samples import MAZE_A, fib

from backtrack_lessons import (
    CallTree,
    Limits,
    MazeView,
    View,
    compare,
    filmstrip,
    predict,
    record,
    trace_maze,
    trace_queens,
)
from backtrack_lessons.drawing import palette
from backtrack_lessons.drawing.matplotlib_pen import MatplotlibPen
from backtrack_lessons.drawing.pen import Area
from backtrack_lessons.drawing.raster import render
from backtrack_lessons.showing.scene import Scene
from backtrack_lessons.solvers import place

AREA = Area(0, 0, 600, 284)
LARGE = Limits(events=10**6, depth=40_000, seconds=60, megabytes=1000)


class Notes:
    """A pen that notes what it is asked to draw, by colour."""

    def __init__(self):
        self.texts, self.boxes, self.discs, self.lines = [], [], [], []

    def text(self, at, text, *style, **more):
        self.texts.append((text, *at))

    def box(self, at, width, height, fill, edge=None, radius=0):
        self.boxes.append((*at, width, height, fill, edge))

    def disc(self, at, size, fill, edge=None):
        self.discs += [(tuple(point), fill) for point in np.reshape(at, (-1, 2))]

    def line(self, points, colour, width=1, joined=True):
        ends = [tuple(point) for point in np.reshape(points, (-1, 2)).round(1)]
        pairs = pairwise(ends) if joined else zip(ends[::2], ends[1::2])
        self.lines += [(start, end, colour) for start, end in pairs]

    def shape(self, at, shape, fill, edge, width):
        self.line(shape.vertices + at, edge, joined=False)

    def words(self):
        return [text for text, *_ in self.texts]

    def edges(self, colour):
        return [(start, end) for start, end, c in self.lines if c == colour and end[1] - start[1] > 0.5]

    def dots(self, colour):
        return [start for start, end, c in self.lines if c == colour and np.allclose(start, end, atol=0.2)]


def tree_of(trace):
    return Scene(trace).views[-1]


def notes(tree, index, area=AREA):
    tree.draw(pen := Notes(), area, index % len(tree.trace))
    return pen


def sheet_notes(sheet):
    pen = Notes()
    sheet.drawing(pen)
    return pen


def nested(edges):
    """The tree that some lines make, as nested lists read from left to right."""

    def below(point):
        ends = sorted((x, round(y)) for start, (x, y) in edges if start == point)
        return [below(end) for end in ends]

    return below(min((start for start, _ in edges), key=lambda point: point[1]))


def walk(branches):
    for branch in branches:
        walk(branch)


def down(n):
    return 0 if n == 0 else down(n - 1)


def test_a_small_tree_has_every_label_in_its_place():
    tree = tree_of(record(fib, 3))
    boxes = sorted((y, x, text) for text, x, y in notes(tree, -1).texts if text.startswith("fib"))
    assert [text for *_, text in boxes] == [
        "fib(3) → 2",
        "fib(2) → 1",
        "fib(1) → 1",
        "fib(1) → 1",
        "fib(0) → 0",
    ]
    assert len({y for y, *_ in boxes}) == 3
    assert len(notes(tree, -1).lines) == 4
    assert [text for text in notes(tree, 1).words() if text.startswith("fib")] == ["fib(3)", "fib(2)"]
    assert [box[-2:] for box in notes(tree, 1).boxes] == [
        (palette.ACTIVE, None),
        (palette.ACTIVE, palette.FOCUS),
    ]


def merge(left, right):
    return sorted(left + right)


def merge_sort(items):
    half = len(items) // 2
    return merge(merge_sort(items[:half]), merge_sort(items[half:])) if half else items


def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        hanoi(n - 1, spare, target, source)


def random_tree(seed):
    """Up to 10 calls in any shape, from a chain to a fan. Each one's label starts with its number."""
    chance = random.Random(seed)
    reach, words = chance.choice([1, 2, 5, 99]), chance.choice([0, 0, 1])
    parents = {n: 0 if seed == 0 else chance.randrange(max(0, n - reach), n) for n in range(1, 10 - seed % 4)}

    def visit(n, text):
        for child in [child for child in parents if parents[child] == n]:
            visit(child, "word" * words)
        return text or None

    return record(visit, 0, ""), parents


class WholeCalls(View):
    def label(self, call):
        return repr(call)


def touches(point, box):
    x, y, width, height, *_ = box
    return abs(point[0] - x) <= width / 2 + 2 and abs(point[1] - y) <= height / 2 + 2


@pytest.mark.parametrize("width", [580, 880])
def test_a_small_tree_of_any_shape_is_labelled_and_joins_each_call_to_its_caller(width):
    for seed in range(20):
        trace, parents = random_tree(seed)
        tree = CallTree().bound_to(trace, WholeCalls().bound_to(trace))
        pen = notes(tree, -1, Area(0, 0, width, 284))
        box_of = {}
        for text, *at in pen.texts:
            if number := re.match(r"(visit\()?(\d+)", text):
                box_of[int(number[2])] = next(box for box in pen.boxes if touches(at, box))
        assert sorted(box_of) == [0, *parents]
        assert_tidy(pen.boxes, width)
        links = []  # each begins where the line before it did not end
        for start, end, _ in pen.lines:
            if links and links[-1][1] == start:
                links[-1][1] = end
            else:
                links.append([start, end])
        for child, parent in parents.items():
            assert any(touches(start, box_of[parent]) and touches(end, box_of[child]) for start, end in links)
        assert len(links) == len(parents)


def assert_tidy(boxes, width):
    assert all(w / 2 <= x <= width - w / 2 and h / 2 <= y <= 268 - h / 2 for x, y, w, h, *_ in boxes)
    for a, b in combinations(boxes, 2):
        assert abs(a[0] - b[0]) >= (a[2] + b[2]) / 2 or abs(a[1] - b[1]) >= (a[3] + b[3]) / 2


def test_the_name_goes_before_the_labels_do():
    trace = record(hanoi, 4, "A", "C", "B")
    wide, narrow = (notes(tree_of(trace), -1, Area(0, 0, width, 284)).words() for width in (880, 580))
    assert sum(text.startswith("hanoi(") for text in wide) == 31
    assert Counter(text[0] for text in narrow if "'" in text) == {"h": 1, "3": 2, "2": 4, "1": 8, "0": 16}


def test_the_top_of_a_close_up_always_has_its_name():
    def a_function_with_a_long_name(n):
        return n and a_function_with_a_long_name(n - 1)

    words = notes(tree_of(record(a_function_with_a_long_name, 40)), 20).words()
    assert words[words.index("↑ 12 more waiting") + 1 :][:3] == [
        "a_function_with_a_long_name(28)",
        "27",
        "26",
    ]


def test_an_argument_does_not_pass_for_the_call():
    class OfNodes(View):
        def label(self, call):
            return f"fib(Node({call.args[0]}))"

    trace = record(fib, 5)
    tree = CallTree().bound_to(trace, OfNodes().bound_to(trace))
    for width in range(400, 900, 50):
        labels = [text for text in notes(tree, -1, Area(0, 0, width, 284)).words() if "Node" in text]
        assert labels and all(text.startswith("fib(Node(") for text in labels)


def test_compare_leaves_out_only_the_name_in_its_heading():
    def even(n):
        return n == 0 or even_not(n - 1)

    def even_not(n):
        return n != 0 and even(n - 1)

    words = sheet_notes(compare(record(even, 3))).words()
    assert words[-4:] == ["(3)", "even_not(2)", "(1)", "even_not(0)"]


def test_merge_sort_has_its_results_and_its_helper_is_a_lesser_node():
    trace = record(merge_sort, [38, 27, 43, 3, 9, 82, 10, 15])
    pen = notes(tree_of(trace), -1, Area(0, 0, 580, 284))
    words = Counter(text.replace(" ", "") for text in pen.words())
    assert (words["merge"], words["[43,3]"], words["→[3,43]"], words["→[3,9,10,15,27,38,43,82]"]) == (
        7,
        1,
        1,
        1,
    )
    assert len(pen.boxes) == 15
    assert len({y for _, y, *_ in pen.boxes}) == 4


def test_four_queens_shows_each_refusal_and_solution():
    words = Counter(notes(tree_of(trace_queens(4)), -1).words())
    assert words["✗"] - 1 == 60 - 16  # one is in the legend
    assert words["✔"] == 2


@pytest.mark.parametrize("seed", range(8))
def test_the_shape_is_the_tree_of_calls(seed):
    chance = random.Random(seed)

    def grow(levels):
        return [grow(levels - 1) for _ in range(chance.randint(0, 3) if levels else 0)]

    branches = [grow(4) for _ in range(8)]
    assert nested(notes(tree_of(record(walk, branches)), -1).edges(palette.LABEL)) == branches


def test_the_shape_grows_and_marks_the_current_call():
    trace = record(fib, 9)
    tree, calls = tree_of(trace), set()
    for index, step in enumerate(trace):
        calls.add(step.call)
        if index % 7:
            continue
        pen = notes(tree, index)
        assert len(pen.dots(palette.LABEL)) == len(calls) == len(pen.edges(palette.LABEL)) + 1
        way_down = [line for line in pen.edges(palette.ACTIVE) if line[1][0] < 350]
        assert len(way_down) == step.call.depth
        assert pen.discs == [(way_down[-1][1] if way_down else pen.dots(palette.LABEL)[0], palette.FOCUS)]
        assert any(text.startswith(repr(step.call)) for text in pen.words())
    assert len(calls) == 109


def test_solutions_are_marked_once_found_and_only_if_known():
    trace = trace_queens(6)
    tree = tree_of(trace)
    for before, index in enumerate(trace.solved_at):
        assert len(notes(tree, index - 1).dots(palette.SOLVED)) == before
        assert len(notes(tree, index).dots(palette.SOLVED)) == before + 1
    assert len([line for line in notes(tree, -1).edges(palette.SOLVED) if line[1][0] < 350]) == 4 * 6

    def count(bits):
        return 1 if len(bits) == 8 else count(bits + "0") + count(bits + "1")

    pen = notes(tree_of(record(count, "")), -1)
    assert palette.SOLVED not in {colour for *_, colour in pen.lines}
    assert not any("solution" in text or "failed" in text for text in pen.words())


@pytest.mark.parametrize("width", [300, 600, 880])
def test_boxes_neither_overlap_nor_leave_the_area(width):
    lazy = record(lambda: (fib(n) for n in range(3)))  # its calls begin after the first has returned
    for trace in trace_queens(10, first=True), record(fib, 12), trace_maze(MAZE_A), lazy:
        tree = tree_of(trace)
        for index in random.Random(0).choices(range(len(trace)), k=25):
            assert_tidy(notes(tree, index, Area(0, 0, width, 284)).boxes, width)


@pytest.mark.parametrize(("function", "n"), [(fib, 21), (down, 30_000)])
def test_a_huge_run_needs_few_strokes_and_fills_the_height(function, n):
    trace = record(function, n, limits=LARGE)
    tree, page = tree_of(trace), io.StringIO()
    pen = notes(tree, len(trace) // 2)
    assert len(pen.lines) < 6000
    assert max(end[1] for _, end in pen.edges(palette.LABEL)) > 240
    tree.draw(MatplotlibPen(RendererSVG(600, 284, page), 0, 284), AREA, len(trace) // 2)
    assert page.getvalue().count("<") < 400


def test_the_screen_shows_what_is_saved_whatever_was_drawn_before():
    trace = trace_queens(7)
    tree, index = tree_of(trace), len(trace) - 200

    def picture(tree, index, scale=1):
        return render(lambda pen: tree.draw(pen, AREA, index), 600, 284, scale).copy()

    picture(tree, len(trace) - 1)
    screen = picture(tree, index)
    assert (screen == picture(CallTree().bound_to(trace, tree.narrator), index)).all()
    sharp = picture(tree, index, 2)[..., 3].reshape(284, 2, 600, 2).mean(axis=(1, 3))
    assert np.corrcoef(sharp.ravel(), screen[..., 3].ravel())[0, 1] > 0.95
    green = np.abs(screen[:, :340, :3] / 255 - to_rgb(palette.SOLVED)).max(axis=2) < 0.03
    assert green.sum() > 1000


def test_compare_uses_one_scale_and_true_counts():
    sheet = compare(record(fib, 6), record(fib, 3))
    assert repr(sheet) == "<Trees of 25 calls and 5 calls>"
    pen = sheet_notes(sheet)
    assert {"fib(6)", "25 calls", "fib(3)", "5 calls"} <= set(pen.words())
    assert pen.words().count("(2)") == 5 + 1
    assert not any("solution" in text or "short" in text for text in pen.words())
    edges = pen.edges(palette.LABEL)
    assert len(edges) == 24 + 4
    slopes = np.array([np.subtract(end, start) for start, end in edges])
    assert np.allclose(slopes[3:7], slopes[-4:], atol=0.5)  # fib(3) looks the same inside fib(6)


def test_compare_counts_boards_and_says_when_a_run_was_cut_short():
    pen = sheet_notes(compare(trace_queens(8)))
    assert {"2,057 calls", "92 solutions found"} <= set(pen.words())
    assert (len(pen.edges(palette.LABEL)), len(pen.dots(palette.SOLVED))) == (2056, 92)
    pen = sheet_notes(compare(record(down, 0), record(down, -1, limits=Limits(depth=50))))
    assert [x > 440 for text, x, _ in pen.texts if text.startswith("Cut short")] == [True]
    with pytest.raises(ValueError, match="1 to 4 traces"):
        compare()
    with pytest.raises(TypeError, match="is not a trace"):
        compare(fib)


def test_compare_heads_each_tree_with_what_differs():
    def total(items, start, backwards):
        return 0 if start == 2 else total(items, start + 1, backwards)

    def headings(*runs):
        pen = sheet_notes(compare(*(record(total, items, 0, way) for items, way in runs)))
        return [text for text, *_ in pen.texts if " = " in text]

    pairs, long = [(2, 1), (9, 6)], [(0, 0)] * 30
    assert headings((pairs, False), (pairs[::-1], False)) == [f"items = {pairs}", f"items = {pairs[::-1]}"]
    assert headings((long, False), (long, True)) == ["backwards = False", "backwards = True"]
    assert headings((long, 0), (long, 0)) == headings((long, 0), (long + pairs, 0)) == []


def test_an_undeclared_run_has_saves_and_no_word_of_a_search():
    def words(trace):
        texts = notes(tree_of(trace), -1).words() + notes(tree_of(trace), -1, Area(0, 0, 2000, 284)).words()
        for sheet in compare(trace), filmstrip(trace, CallTree(), range(0, len(trace), 4)):
            texts += sheet_notes(sheet).words()
        questions = predict(trace).questions
        assert questions
        return texts + [text for q in questions for text in (q.prompt, q.why, *q.options)]

    claim = re.compile(r"solution|\btry|\btries|refused|backtrack|[✔✗]", re.IGNORECASE)
    plain, declared = (words(record(place, 4, [], [], solutions_in=name)) for name in (None, "found"))
    assert not [text for text in plain if claim.search(text)]
    assert {"led to a save", "2 saves", "+"} <= set(plain)
    assert {"led to a solution", "2 solutions found", "refused", "✔"} <= set(declared)


def test_compare_labels_a_tree_whose_long_labels_have_room_above_their_leaves():
    pen = sheet_notes(compare(record(merge_sort, [5, 2, 4, 7, 1, 3, 8, 6])))
    assert len(pen.boxes) == 15
    assert all(a[1] != b[1] or abs(a[0] - b[0]) >= (a[2] + b[2]) / 2 for a, b in combinations(pen.boxes, 2))


@pytest.mark.parametrize("index", [20, 150, 999, 1999])
def test_a_runaways_tree_is_never_a_stub(index):
    tree = tree_of(record(down, -1, limits=Limits(depth=5_000)))
    [(_, y)] = [at for at, fill in notes(tree, index).discs if fill == palette.FOCUS]
    assert AREA.height * 0.45 < y < AREA.height


def test_a_puzzle_that_is_solved_by_a_loop_has_no_tree():
    def walk(grid, row, col, goal):
        while (row, col) != goal:
            grid[row][col] = 2
            col += 1
        return True

    assert [type(view) for view in Scene(trace_maze("S..G", solver=walk)).views] == [MazeView]
    assert [type(view) for view in Scene(trace_maze("&")).views] == [MazeView, CallTree]
