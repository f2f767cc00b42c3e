"""Shapes that any pen can draw. They are spelled as matplotlib's Paths are, but need no matplotlib."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

MOVE, LINE, CURVE_3, CURVE_4, CLOSE = 1, 2, 3, 4, 79  # matplotlib's codes for how to get to a point


class HasOutline(Protocol):
    """An `Outline` or a matplotlib Path."""

    @property
    def vertices(self) -> ArrayLike:
        """Its points."""

    @property
    def codes(self) -> ArrayLike | None:
        """How to get to each point. None means one line through them all."""


@dataclass(frozen=True, eq=False)
class Outline:
    """Some points, each with a code such as MOVE or LINE."""

    vertices: ArrayLike
    codes: ArrayLike | None = None


def as_points(at: ArrayLike) -> np.ndarray:
    """One point or many, as rows of x and y."""
    return np.reshape(at, (-1, 2))


def segments(ends: ArrayLike) -> Outline:
    """A separate line for each pair of points."""
    points = as_points(ends)
    return Outline(points, [MOVE, LINE] * (len(points) // 2))


def polygon_outlines(shapes: Sequence[Sequence[tuple[float, float]]]) -> Outline:
    """A closed outline for each list of corners."""
    points: list[tuple[float, float]] = []
    codes: list[int] = []
    for first, *others in shapes:
        points += [first, *others, first]
        codes += [MOVE, *[LINE] * len(others), CLOSE]
    return Outline(as_points(points), codes)
