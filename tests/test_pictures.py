"""Each picture shows what the run did. The tests read pixels, and find squares by the printed numbers."""

from itertools import pairwise, product

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from samples import MAZE_A

from backtrack_lessons import Maze, trace_maze, trace_queens
from backtrack_lessons.drawing import palette
from backtrack_lessons.drawing.pen import Area
from backtrack_lessons.drawing.raster import render
from backtrack_lessons.drawing.scene import HEIGHT, Scene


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
        return bool((np.abs(near - np.multiply([*to_rgb(colour), 1], 255)).max(axis=2) < 6).any())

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
        across = {frozenset({(r, c), (r, c + 1)}) for r, c in self.squares_with(*colours, across=0.5)}
        return across | {frozenset({(r, c), (r + 1, c)}) for r, c in self.squares_with(*colours, down=0.5)}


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
