"""What a view draws with. Units are pixels from the top left, with y downwards."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .outline import HasOutline, polygon_outlines
from .palette import INK

Colour = str | None
Point = tuple[float, float]
Face = Literal["plain", "bold", "mono"]
DASHES = 2, 2.5  # a dash and a gap, in line widths


class Area(NamedTuple):
    """A rectangle to draw in."""

    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> Point:
        """The point at its centre."""
        return self.x + self.width / 2, self.y + self.height / 2


class Pen(ABC):
    """Draws shapes and short labels. `at` is one point (x, y) or many, and a shape is centred on each."""

    @abstractmethod
    def box(
        self, at: ArrayLike, width: float, height: float, fill: Colour, edge: Colour = None, radius: float = 0
    ) -> None:
        """A rectangle, with corners of that radius."""

    @abstractmethod
    def disc(self, at: ArrayLike, size: float, fill: Colour, edge: Colour = None) -> None:
        """A circle that is `size` across."""

    @abstractmethod
    def line(
        self, points: ArrayLike, colour: str, width: float = 1, dashed: bool = False, joined: bool = True
    ) -> None:
        """A line through the points, or a separate one for each pair of them."""

    @abstractmethod
    def shape(
        self, at: ArrayLike, shape: HasOutline, fill: Colour, edge: Colour = None, width: float = 2
    ) -> None:
        """An outline, such as a matplotlib Path. Drawing the same one again costs little."""

    @abstractmethod
    def squares(
        self, corner: Point, side: int, codes: NDArray[np.integer], colours: Sequence[Colour]
    ) -> None:
        """A whole grid at once, from its top left corner. A square with code 2 gets `colours[2]`."""

    @abstractmethod
    def _write(self, at: ArrayLike, text: str, size: float, colour: str, face: Face, align: float) -> None:
        """One line of text, in one of the three faces."""

    def text(
        self,
        at: ArrayLike,
        text: str,
        size: float = 12,
        colour: str = INK,
        bold: bool = False,
        align: float = 0.5,
    ) -> None:
        """One line of plain text. An `align` of 0 starts it at the point, and 1 ends it there."""
        self._write(at, text, size, colour, "bold" if bold else "plain", align)

    def code(self, at: ArrayLike, text: str, size: float, colour: str = INK) -> None:
        """One line in letters of equal width, which starts at the point."""
        self._write(at, text, size, colour, "mono", 0)

    def polygons(self, shapes: Sequence[Sequence[Point]], fill: Colour) -> None:
        """Fill each shape, which is a list of its corners."""
        self.shape([(0, 0)], polygon_outlines(shapes), fill)


Drawing = Callable[[Pen], object]  # a function that draws a whole picture with the pen that it is given
