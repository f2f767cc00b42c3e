"""A list as lines of cells, with its index variables beneath them."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from statistics import median_low
from typing import Any

import numpy as np

from ..drawing import palette
from ..drawing.pen import Area, Pen, fit, text_width
from ..facts.values import differences, swapped
from ..wording.labels import face
from .grid import write_in_cell
from .shape import Point

MOST_LINES = 4


class Cells:
    """`before` is the list as it was a step earlier."""

    def __init__(self, area: Area, items: list[Any], before: list[Any]) -> None:
        self.area, self.items, self.swap = area, items, swapped(before, items)
        grew = items[:-1] == before
        self.changed = [len(items) - 1] if grew else [place for place, *_ in differences(before, items)]
        self.across = min(len(items), max(8, int(area.width - 24) // 28))
        self.lines = min(MOST_LINES, ceil(len(items) / self.across))
        self.pitch = min(120, (area.height - 24) / self.lines)  # from one line to the next
        self.cell = min(56, (area.width - 24) // self.across, self.pitch - 30)

    def _centres(self, in_view: int) -> dict[int, Point]:
        """Where each item goes. Of a long list, only the lines round one item are shown."""
        area, across, count = self.area, self.across, len(self.items)
        first = across * max(0, min(in_view // across - 1, ceil(count / across) - self.lines))
        left = area.x + (area.width - (across - 1) * self.cell) / 2
        top = area.y + (area.height - (self.lines - 1) * self.pitch) / 2 + (6 if self.lines > 2 else -8)
        return {
            place: (left + place % across * self.cell, top + (place - first) // across * self.pitch)
            for place in range(first, min(count, first + self.lines * across))
        }

    def draw(self, pen: Pen, pointers: dict[str, int], parameters: Sequence[str], fixed: int) -> None:
        """The first `fixed` items are settled. Those between two index parameters are tinted."""
        in_view = max(self.changed, default=median_low(pointers.values() or [0]))
        centres, size = self._centres(in_view), self.cell - 4
        given = [pointers[name] for name in parameters if name in pointers]
        tinted = range(given[0], given[1] + 1) if len(given) == 2 else pointers.values()
        for place, (x, y) in centres.items():
            fill, edge, ink = palette.ACTIVE_TINT if place in tinted else palette.SPENT, None, palette.INK
            if place in self.changed:
                fill, edge = palette.FOCUS_TINT, palette.FOCUS
            if place < fixed:
                fill, ink = palette.ACTIVE, palette.WHITE
            pen.box((x, y), size, size, fill, edge, radius=5)
            write_in_cell(pen, (x, y), face(self.items[place]), size, ink)
            pen.text((x, y - size / 2 - 7), str(place), 10, palette.LABEL)
        rows = self._draw_pointers(pen, pointers, centres)
        if self.lines == 1 and 0 < fixed <= self.across:
            (left, y), (right, _) = centres[0], centres[fixed - 1]
            y -= size / 2 + 18
            pen.text(((left + right) / 2, y - 10), "fixed", 12, palette.ACTIVE, bold=True)
            pen.line([(left - 0.45 * size, y), (right + 0.45 * size, y)], palette.ACTIVE, 2)
        if self.lines == 1 and self.swap:
            (left, y), (right, _) = (centres[place] for place in self.swap)
            _draw_swap(pen, left, right, y + size / 2 + 10 + 14 * rows)

    def _draw_pointers(self, pen: Pen, pointers: dict[str, int], centres: dict[int, Point]) -> int:
        """A name that would touch another goes a row lower. Gives the number of rows."""
        area, rows = self.area, 0
        ends: dict[tuple[float, int], float] = defaultdict(float)  # how far each row of each line is filled
        notes = [f"{len(self.items):,} items"] if len(centres) < len(self.items) else []
        for name, place in sorted(pointers.items(), key=lambda pointer: pointer[1]):
            x, y = centres.get(place, (0, 0))
            half = text_width(name, 12, bold=True) / 2
            room = range(int(self.pitch - self.cell - 10) // 13)
            row = next((row for row in room if ends[y, row] + 3 < x - half or not ends[y, row]), None)
            if place not in centres or row is None:
                notes.append(f"{name} = {place}")
                continue
            ends[y, row], rows = x + half, max(rows, row + 1)
            at = max(x, area.x + half), y + self.cell / 2 + 7 + 13 * row
            pen.text(at, name, 12, palette.LABEL, bold=True)
        footer = fit(", ".join(notes), 12, area.width - 10)
        pen.text((area.x + area.width / 2, area.y + area.height - 7), footer, 12, palette.LABEL)
        return rows


def _draw_swap(pen: Pen, left: float, right: float, top: float) -> None:
    turn = np.linspace(0, np.pi, 24)
    arc = [(left + right) / 2 + (right - left) / 2 * np.cos(turn), top + 24 * np.sin(turn)]
    pen.line(np.transpose(arc), palette.FOCUS, 2.5)
    pen.text([(left, top - 2), (right, top - 2)], "▲", 12, palette.FOCUS)
