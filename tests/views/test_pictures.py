"""Each picture shows what the run did. The tests read pixels, and find squares by the printed numbers."""

from itertools import combinations, pairwise, product
from math import dist

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from samples import MAZE_A

from backtrack_lessons import Maze, MazeView, record, trace_maze, trace_queens
from backtrack_lessons.drawing import palette
from backtrack_lessons.drawing.pen import Area
from backtrack_lessons.drawing.raster import render
from backtrack_lessons.drawing.svg_pen import svg
from backtrack_lessons.showing.scene import HEIGHT, Scene
from backtrack_lessons.solvers import solve
from backtrack_lessons.views.grid import TRAIL


class Picture:
    """One step of a view: its pixels, and each text with its place."""

    def __init__(self, view, index):
        area, self.texts = Area(0, 0, int(view.width(HEIGHT)), HEIGHT), []

        def draw(pen):
            write = pen.text

            def note(at, text, *style, **more):
                self.texts += [(text, x, y) for x, y in np.reshape(at, (-1, 2))]
                write(at, text, *style, **more)

            pen.text = note
            view.draw(pen, area, index)

        self.pixels = render(draw, area.width, area.height).copy()
        numbers = [(text, x, y) for text, x, y in self.texts if text.isdigit()]
        left, top = min(x for _, x, _ in numbers), min(y for *_, y in numbers)
        self.row_ys = {int(text): y for text, x, y in numbers if x == left}
        self.col_xs = {int(text): x for text, x, y in numbers if y == top}

    def has(self, colour, x, y, reach=1):
        x, y = round(x), round(y)
        near = self.pixels[y - reach : y + reach + 1, x - reach : x + reach + 1]
        is_like = np.abs(near[..., :3] - np.multiply(to_rgb(colour), 255)).max(axis=2) < 6
        return bool((is_like & (near[..., 3] > 60)).any())  # a trail is see-through

    def middle(self, square):
        return np.array([self.col_xs[square[1]], self.row_ys[square[0]]])

    def squares(self):
        return list(product(self.row_ys, self.col_xs))

    def squares_with(self, *colours, across=0.0, down=0.0):
        """The squares with one of the colours at their middle, or so many squares away from it."""
        shift = np.array([across, down]) * (self.col_xs[1] - self.col_xs[0])
        return {s for s in self.squares() if any(self.has(c, *self.middle(s) + shift) for c in colours)}

    def ringed(self):
        """The squares with an orange edge on both sides."""
        left, right = (self.squares_with(palette.FOCUS, across=side, down=0.2) for side in (-0.47, 0.47))
        return left & right

    def joins(self, *colours):
        """The pairs of neighbours that a line of one of the colours joins."""
        squares = self.squares()
        pairs = [(one, other) for one, other in combinations(squares, 2) if dist(one, other) == 1]
        halfway = {frozenset(pair): np.mean([*map(self.middle, pair)], axis=0) for pair in pairs}
        return {pair for pair, at in halfway.items() if any(self.has(colour, *at) for colour in colours)}


def joins_of(route):
    return set(map(frozenset, pairwise(route)))


def test_each_queen_stands_in_its_row_and_column():
    trace = trace_queens(5, first=True)
    view = Scene(trace).narrator
    for index, step in enumerate(trace):
        picture = Picture(view, index)
        colour = palette.SOLVED if len(step.state) == 5 else palette.INK
        crowned = {square for square in picture.squares() if picture.has(colour, *picture.middle(square), 12)}
        assert crowned == set(enumerate(step.state))
        if step.kind == "test":
            queens, col = step.call.args
            assert picture.ringed() == {(len(queens), col)}


@pytest.mark.parametrize("maze", [MAZE_A, Maze.random(7, 9, seed=3)])
def test_a_maze_has_its_walls_its_dead_ends_and_the_route_so_far(maze):
    trace = trace_maze(maze, "URDL")
    view = Scene(trace).narrator
    for index in [index for index, step in enumerate(trace) if step.kind == "change"]:
        picture, grid = Picture(view, index), trace[index].state
        route = [call.args[1:3] for call in trace[index].call.stack()]
        assert picture.joins(palette.ACTIVE, palette.SOLVED) == joins_of(route)
        assert picture.ringed() == {route[0]}
        for mark, colour in (1, palette.WALL), (3, palette.FAILED_TINT):
            marked = {(r, c) for r, c in picture.squares() if grid[r][c] == mark}
            assert picture.squares_with(colour, across=0.33, down=0.33) == marked
    picture = Picture(view, len(trace) - 1)
    assert picture.joins(palette.SOLVED) == joins_of(trace.solutions[0])
    letters = {text: (x, y) for text, x, y in picture.texts if text in "SG"}
    assert letters == {"S": tuple(picture.middle(maze.start)), "G": tuple(picture.middle(maze.goal))}


@pytest.mark.parametrize("kind", [list, np.array])
def test_a_fine_maze_has_every_mark_on_its_square(kind):
    maze = Maze.random(71, 91, seed=3)
    trace = record(solve, kind(maze.grid), *maze.start, maze.goal)
    view = Scene(trace, MazeView()).narrator
    colours = palette.FLOOR, palette.WALL, palette.ACTIVE_TINT, palette.FAILED_TINT
    for index in len(trace) - 1, 0, len(trace) // 2:
        picture, grid = Picture(view, index), np.array(trace[index].state)
        cell = (picture.col_xs[10] - picture.col_xs[0]) / 10
        # The route's line, the start and the outline cover the squares near them.
        route = np.array([maze.start, *(call.args[1:3] for call in trace[index].call.stack())])
        for row, col in np.ndindex(grid.shape):
            if np.abs(route - (row, col)).max(axis=1).min() > 3:
                x, y = picture.middle((0, 0)) + cell * np.array([col, row])
                assert picture.has(colours[grid[row, col]], x, y, reach=0)
    assert (grid == 3).sum() > 100


def escape(maze, x, y, seen):
    """It takes x before y, so a picture that went by the order of the arguments would be wrong."""
    if not (0 <= y < len(maze) and 0 <= x < len(maze[0])) or maze[y][x] == "#" or (x, y) in seen:
        return False
    if maze[y][x] == "E":
        return True
    for across, down in (0, 1), (1, 0), (0, -1):
        if escape(maze, x + across, y + down, (*seen, (x, y))):
            return True
    return False


def test_a_grid_has_its_values_the_running_calls_place_and_the_trail():
    maze = ["....#", ".#.#.", ".#..E"]
    trace = record(escape, maze, 0, 0, ())
    view, checked = Scene(trace).narrator, 0
    for index, step in enumerate(trace):
        _, x, y, seen = step.call.args
        if not (0 <= y < 3 and 0 <= x < 5) or (x, y) in seen:
            continue
        picture, checked = Picture(view, index), checked + 1
        assert picture.ringed() == {(y, x)}
        assert picture.joins(palette.ACTIVE) == joins_of([(row, col) for col, row in (*seen, (x, y))])
        for row, col in picture.squares():
            assert (maze[row][col], *picture.middle((row, col))) in picture.texts
    assert checked > 15


def find(items, wanted, low, high):
    middle = (low + high) // 2
    if items[middle] < wanted:
        return find(items, wanted, middle + 1, high)
    if items[middle] > wanted:
        return find(items, wanted, low, middle - 1)
    return middle


@pytest.mark.parametrize("items", ["ABCDEFG", "ABCDEFGHIJKLMNOPQRST"])
def test_each_index_variable_is_beneath_its_own_item(items):
    for wanted in items[1], items[-3]:
        trace = record(find, list(items), wanted, 0, len(items) - 1)
        view = Scene(trace).narrator
        callers = [call for call in trace.calls if call.children]
        assert callers
        for call in callers:
            texts = Picture(view, call.last).texts
            letters = [(x, y, text) for text, x, y in texts if text.isupper()]
            *_, low, high = call.args
            for name, place in {"low": low, "high": high, "middle": (low + high) // 2}.items():
                x, y = next((x, y) for text, x, y in texts if name in text.split(","))
                *_, just_above = max(letter for letter in letters if letter[0] == x and letter[1] < y)
                assert just_above == items[place]


def test_a_grid_that_is_filled_line_by_line_has_no_trail_through_its_digits():
    def fill(grid, row, col):
        if row < 3:
            grid[row][col] = 1 + (3 * row + col) % 7
            fill(grid, row + (col == 2), (col + 1) % 3)

    def descend(grid, row, col):
        grid[row][col] = 1
        if row < 2:
            descend(grid, row + (col > row), col + (col == row))

    for function, has_trail in (fill, False), (descend, True):
        scene = Scene(record(function, [[0] * 3 for _ in range(3)], 0, 0))
        drawn = svg(lambda pen, scene=scene: scene.views[0].draw(pen, scene.areas[0], 9), scene.areas[0])
        assert (TRAIL in drawn) == has_trail


@pytest.mark.parametrize(
    ("value", "words"), [("a", "a text of 300,000 characters"), ([1], "(too large to follow)")]
)
def test_the_words_that_stand_for_a_large_value_are_not_drawn_as_its_items(value, words):
    scene = Scene(record(lambda items: len(items), value * 300_000, watch="items"))
    assert words in svg(lambda pen: scene.views[0].draw(pen, scene.areas[0], 0), scene.areas[0])
