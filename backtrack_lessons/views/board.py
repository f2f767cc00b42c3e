"""A board of square cells, for any view that draws a grid."""

import numpy as np
from numpy.typing import ArrayLike

from ..drawing.palette import FAINT, FOCUS, LABEL
from ..drawing.pen import Area, Colour, Pen

MARGIN = 20  # room for row and column numbers


class Board:
    """Square cells of whole pixels, centred in an area, with row and column numbers where they fit."""

    def __init__(self, pen: Pen, area: Area, rows: int, cols: int, largest: int = 56) -> None:
        has_numbers = max(area.width, area.height) > 90 or rows < 8
        margin = MARGIN if has_numbers else 0
        room_down = (area.height - margin - 4) // rows
        room_across = (area.width - margin - 4) // cols
        self.cell = int(max(1, min(room_down, room_across, largest)))  # the side of one
        self.shape = rows, cols
        self.size = width, height = cols * self.cell, rows * self.cell
        self.left = int(area.x + margin + (area.width - margin - width) // 2)
        self.top = int(area.y + margin + (area.height - margin - height) // 2)
        self.middle = self.left + width // 2, self.top + height // 2
        if has_numbers:
            self._write_numbers(pen)

    def _write_numbers(self, pen: Pen) -> None:
        """Every row and column has its number, or on a fine board every fifth, tenth or fiftieth."""
        rows, cols = self.shape
        cell = self.cell
        widest = 4 + 8 * len(str(cols - 1))
        every = next(gap for gap in (1, 5, 10, 50) if gap * cell >= widest)
        for row in range(0, rows, every):
            pen.text((self.left - 5, self.top + row * cell + cell // 2), str(row), 11, LABEL, align=1)
        for col in range(0, cols, every):
            pen.text((self.left + col * cell + cell // 2, self.top - 10), str(col), 11, LABEL)

    def lay(self, pen: Pen, colour: Colour) -> None:
        """Fill the whole board, with a thin border."""
        width, height = self.size
        pen.box(self.middle, width + 2, height + 2, colour, FAINT)

    def at(self, squares: ArrayLike) -> np.ndarray:
        """The centre of a (row, col), or of each of several."""
        places = np.asarray(squares)
        if not places.size:
            return np.empty((0, 2))
        first_centre = self.left + self.cell // 2, self.top + self.cell // 2
        return np.asarray(places[..., ::-1] * self.cell + first_centre)

    def near(self, squares: ArrayLike) -> np.ndarray:
        """Like `at`, but a square off the edge lies half over the edge, so that it stays in the picture."""
        return self.at(np.clip(squares, -0.6, np.subtract(self.shape, 0.4)))

    def mark(self, pen: Pen, square: tuple[int, int]) -> float:
        """Outline a square, and give the size of the outline."""
        is_inside = all(0 <= place < size for place, size in zip(square, self.shape))
        size = max(9, self.cell - 2) * (1 if is_inside else 0.6)
        pen.box(self.near(square), size, size, None, FOCUS, radius=3)
        return size
