"""A board of square cells, for any view that draws a grid."""

from typing import Any

import numpy as np

from ..drawing.palette import FAINT, FOCUS, LABEL
from ..drawing.pen import Area, Pen

MARGIN = 20  # room for row and column numbers


class Board:
    """Square cells of whole pixels, centred in an area, with row and column numbers where they fit."""

    def __init__(self, pen: Pen, area: Area, rows: int, cols: int, largest: int = 56) -> None:
        margin = MARGIN if max(area.width, area.height) > 90 or rows < 8 else 0
        room = (area.height - margin - 4) // rows, (area.width - margin - 4) // cols
        self.cell = cell = int(max(1, min(*room, largest)))
        self.left = int(area.x + margin + (area.width - margin - cols * cell) // 2)
        self.top = int(area.y + margin + (area.height - margin - rows * cell) // 2)
        self.middle = self.left + cols * cell // 2, self.top + rows * cell // 2
        self.shape, self.size = (rows, cols), (cols * cell, rows * cell)
        if not margin:
            return
        every = next(gap for gap in (1, 5, 10, 50) if gap * cell >= 4 + 8 * len(str(cols - 1)))
        for row in range(0, rows, every):
            pen.text((self.left - 5, self.top + row * cell + cell // 2), str(row), 11, LABEL, align=1)
        for col in range(0, cols, every):
            pen.text((self.left + col * cell + cell // 2, self.top - 10), str(col), 11, LABEL)

    def lay(self, pen: Pen, colour: str) -> None:
        """Fill the whole board, with a thin border."""
        pen.box(self.middle, self.size[0] + 2, self.size[1] + 2, colour, FAINT)

    def near(self, squares: Any) -> np.ndarray:
        """Like `at`, but a square off the edge lies half over the edge, so that it stays in the picture."""
        return self.at(np.clip(squares, -0.6, np.subtract(self.shape, 0.4)))

    def mark(self, pen: Pen, square: tuple[int, int]) -> float:
        """Outline a square, and give the size of the outline."""
        is_inside = all(0 <= place < size for place, size in zip(square, self.shape))
        size = max(9, self.cell - 2) * (1 if is_inside else 0.6)
        pen.box(self.near(square), size, size, None, FOCUS, radius=3)
        return size

    def at(self, squares: Any) -> np.ndarray:
        """The centre of a (row, col), or of each of several."""
        first = self.left + self.cell // 2, self.top + self.cell // 2
        return np.asarray(squares)[..., ::-1] * self.cell + first if len(squares) else np.empty((0, 2))
