"""Every view can be read in the light theme and in the dark one, judged on its pixels."""

from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from samples import MAZE_A, fib, triangle

from backtrack_lessons import CallTree, ListView, View, record, trace_maze, trace_permutations, trace_queens
from backtrack_lessons.drawing.lettering import text_width
from backtrack_lessons.drawing.pen import Area
from backtrack_lessons.drawing.raster import render
from backtrack_lessons.showing.scene import HEIGHT, Scene

THEMES = {"light": "#ffffff", "dark": "#111111"}  # JupyterLab's --jp-layout-color0
LEAST = 3  # the Web Content Accessibility Guidelines' ratio for graphics and large text
SCALE = 2  # so that thin strokes have pixels of their full colour


def luminance(pixels, page):
    colour, alpha = pixels[:, :3] / 255, pixels[:, 3:] / 255
    seen = colour * alpha + np.array(to_rgb(page)) * (1 - alpha)
    return np.where(seen <= 0.04045, seen / 12.92, ((seen + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]


def contrast(one, other, page):
    lights = luminance(one, page) + 0.05, luminance(other, page) + 0.05
    return np.maximum(*lights) / np.minimum(*lights)


def unreadable(view, index):
    """Each text that is too like what lies behind it, found by drawing with the texts and without."""
    area, texts = Area(0, 0, int(view.width(HEIGHT) or 580), HEIGHT), []

    def note(at, text, size=12, colour=None, bold=False, align=0.5):
        width = text_width(text, size, "bold" if bold else "plain")
        for x, y in np.reshape(at, (-1, 2)) if text.strip() else []:
            box = np.multiply(
                [y - size * 0.6, y + size * 0.6, x - align * width, x + (1 - align) * width], SCALE
            )
            top, bottom, left, right = box.round().astype(int).clip(0)
            texts.append((text, np.s_[top:bottom, left:right]))

    def picture(write=None):
        def draw(pen):
            pen.text = write or pen.text
            view.draw(pen, area, index)

        return render(draw, area.width, area.height, SCALE)

    written, blank = picture(), picture(note)
    assert written[..., 3].any()
    faults = set()
    for text, box in texts:
        pair = written[box].reshape(-1, 4), blank[box].reshape(-1, 4)
        faults |= {(theme, text) for theme, page in THEMES.items() if contrast(*pair, page).max() < LEAST}
    for theme, page in THEMES.items():  # a picture with no words, such as a fractal, must show too
        drawn = blank[::2, ::2][blank[::2, ::2, 3] > 200]
        if len(drawn) and not texts and np.mean(contrast(drawn, drawn * 0, page) > 2) < 0.5:
            faults.add((theme, "the shapes"))
    return faults


def faults_of(trace, view):
    scene = Scene(trace)
    view = view.bound_to(trace, scene.narrator) if view else scene.narrator
    steps = {0, len(trace) // 3, len(trace) * 3 // 4, len(trace) - 1, *trace.solved_at[:1]}
    return set().union(*(unreadable(view, index) for index in steps))


def find(items, wanted, low, high):
    middle = (low + high) // 2
    if items[middle] == wanted:
        return middle
    return find(items, wanted, *((middle + 1, high) if items[middle] < wanted else (low, middle - 1)))


def fill(grid, row, col):
    if row < len(grid) and col < len(grid[0]) and grid[row][col] in (0, "."):
        grid[row][col] = row + col + 1 if grid[row][col] == 0 else "o"
        fill(grid, row + 1, col)
        fill(grid, row, col + 1)


def remember(n, memo):
    if n not in memo:
        memo[n] = n if n < 2 else remember(n - 1, memo) + remember(n - 2, memo)
    return memo[n]


def reverse(text):
    return text and reverse(text[1:]) + text[0]


def subsets(items, chosen, found):
    if is_empty(items):
        found.append(chosen)
    else:
        subsets(items[1:], chosen + items[:1], found)
        subsets(items[1:], chosen, found)


def is_empty(items):
    return not items


def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        print(source, target)
        hanoi(n - 1, spare, target, source)


def plan(n, source, target, spare):
    """It forgets to move the smaller discs first, so that the view has a fault to show."""
    return [source + target, *plan(n - 1, source, target, spare)] if n else []


def spoil(node):
    """It leaves a number in the last link, so that the view has a fault to show."""
    if node is not None:
        node.next = spoil(node.next) or 7
    return node


def leftmost(node):
    return node and (leftmost(node.left) or node)


def spread(grid, start, goal):
    waiting, distance = [start], {start: 0}
    for square in waiting:
        for way in FILES["queues"].ways_on(grid, square, distance):
            distance[way] = distance[square] + 1
            waiting.append(way)


def rows(text):
    return [[int(square) if square.isdigit() else square for square in row] for row in text.split()]


def import_file(file):
    spec = spec_from_file_location(file.stem, file)
    spec.loader.exec_module(module := module_from_spec(spec))
    return module


FILES = {file.stem: import_file(file) for file in (Path(__file__).parents[2] / "notebooks").glob("*.py")}
LESSON_VIEWS = {
    name: value
    for stem, module in FILES.items()
    for name, value in vars(module).items()
    if isinstance(value, type) and issubclass(value, View) and value.__module__ == stem
}
PICTURES = {
    "list": lambda: (record(find, [1, 3, 5, 8, 13, 21, 34], 21, 0, 6, watch="items"), ListView()),
    "grid": lambda: (record(fill, rows("0090 0700 0008"), 0, 0, watch="grid"), ListView()),
    "grid of letters": lambda: (record(fill, rows("..#. .#.. ...E"), 0, 0, watch="grid"), ListView()),
    "dictionary": lambda: (record(remember, 5, {}, watch="memo"), ListView()),
    "text": lambda: (record(reverse, "stop", watch="text"), ListView()),
    "nothing": lambda: (record(fib, 2), ListView()),
    "tree": lambda: (record(fib, 5), CallTree()),
    "tree with helpers and saves": lambda: (record(subsets, [1, 2], [], []), CallTree()),
    "tree of a search": lambda: (trace_queens(4), CallTree()),
    "sideways tree": lambda: (record(hanoi, 4, "A", "C", "B"), CallTree()),
    "outline": lambda: (record(reverse, "abcdefghijklmnopqrst"), CallTree()),
    "shape and close-up": lambda: (trace_queens(5), CallTree()),
    "maze": lambda: (trace_maze(MAZE_A, "URDL"), None),
    "queens": lambda: (trace_queens(4), None),
    "permutations": lambda: (trace_permutations("ABC"), None),
    "PegsView": lambda: (record(hanoi, 3, "A", "C", "B"), LESSON_VIEWS["PegsView"]()),
    "PlanView": lambda: (record(plan, 3, "A", "C", "B"), LESSON_VIEWS["PlanView"]()),
    "TrianglesView": lambda: (record(triangle, 0, 0, 8, []), LESSON_VIEWS["TrianglesView"]()),
    "WaitingView": lambda: (record(spread, rows("000 010"), (0, 0), (1, 2)), LESSON_VIEWS["WaitingView"]()),
    "LinksView": lambda: (record(spoil, FILES["links"].linked_list([3, 7, 5])), LESSON_VIEWS["LinksView"]()),
    "LinksView of a tree": lambda: (
        record(leftmost, FILES["links"].search_tree([8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15])),
        LESSON_VIEWS["LinksView"](),
    ),
}


def test_every_view_beside_the_lessons_is_measured():
    assert LESSON_VIEWS.keys() <= PICTURES.keys()


@pytest.mark.parametrize("name", PICTURES)
def test_a_view_is_readable_in_both_themes(name):
    assert faults_of(*PICTURES[name]()) == set()


@pytest.mark.parametrize(
    ("draw", "faults"),
    [
        (lambda pen: pen.text((50, 50), "ink"), {("dark", "ink")}),
        (lambda pen: pen.text((50, 50), "chalk", 12, "white"), {("light", "chalk")}),
        (lambda pen: (pen.box((50, 50), 60, 20, "white"), pen.text((50, 50), "boxed")), set()),
        (lambda pen: pen.line([(0, 0), (50, 50)], "black", 3), {("dark", "the shapes")}),
    ],
)
def test_the_measure_notices_what_cannot_be_seen(draw, faults):
    class Plain(View):
        def draw(self, pen, area, index):
            draw(pen)

    assert unreadable(Plain(), 0) == faults
