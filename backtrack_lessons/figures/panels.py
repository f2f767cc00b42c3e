"""Many small pictures on one sheet."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from ..drawing.pen import Area, Pen
from ..showing.scene import WIDTH
from .sheet import Sheet

MOST_PANELS = 100
Item = TypeVar("Item")


def panels(
    items: Sequence[Item], width: float, height: float, draw: Callable[[Pen, Area, Item], None], title: str
) -> Sheet:
    """Rows of pictures of one size, each made by draw(pen, area, item)."""
    if not 1 <= len(items) <= MOST_PANELS:
        raise ValueError(f"That would be {len(items)} pictures: ask for 1 to {MOST_PANELS}.")
    across = min(len(items), max(1, int(WIDTH // width)))

    def draw_all(pen: Pen) -> None:
        for number, item in enumerate(items):
            row, col = divmod(number, across)
            draw(pen, Area(col * width + 8, row * height + 8, width - 8, height), item)

    return Sheet(across * width + 8, ceil(len(items) / across) * height + 8, draw_all, title)
