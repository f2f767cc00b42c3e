"""A list as lines of cells, with its index variables beneath them."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from statistics import median_low

import numpy as np

from ..drawing import palette
from ..drawing.lettering import fit, text_width
from ..drawing.pen import Area, Pen, Point
from ..facts.values import differences, swapped
from ..wording.labels import face
from .grid import write_in_cell

MOST_LINES = 4
Centres = dict[int, Point]  # for each place in the list that is in view


class Cells:
    """One list in an area. `before` is the list as it was a step earlier."""

    def __init__(self, area: Area, items: list[object], before: list[object]) -> None:
        self.area = area
        self.items = items
        self.swap = swapped(before, items)
        has_grown = items[:-1] == before
        self.changed = [len(items) - 1] if has_grown else [at[0] for at in differences(before, items)]
        self.across = min(len(items), max(8, int(area.width - 24) // 28))  # the cells in a line
        self.lines = min(MOST_LINES, ceil(len(items) / self.across))
        self.pitch = min(120, (area.height - 24) / self.lines)  # from one line to the next
        self.cell = min(56, (area.width - 24) // self.across, self.pitch - 30)
        self.side = self.cell - 4  # of a cell's box

    def draw(self, pen: Pen, pointers: dict[str, int], parameters: Sequence[str], fixed: int) -> None:
        """The first `fixed` items are settled. Those between two index parameters are tinted."""
        middle_pointer = median_low(pointers.values() or [0])
        centres = self._centres(in_view=max(self.changed, default=middle_pointer))
        ends = [pointers[name] for name in parameters if name in pointers]
        tinted = range(ends[0], ends[1] + 1) if len(ends) == 2 else pointers.values()
        for place, centre in centres.items():
            self._draw_item(pen, place, centre, is_tinted=place in tinted, is_fixed=place < fixed)
        rows_of_names = self._draw_pointers(pen, pointers, centres)
        if self.lines > 1:  # There is no room for more.
            return
        if 0 < fixed <= self.across:
            self._mark_fixed(pen, centres[0], centres[fixed - 1])
        if self.swap:
            left, y = centres[self.swap[0]]
            right, _ = centres[self.swap[1]]
            _draw_swap(pen, left, right, top=y + self.side / 2 + 10 + 14 * rows_of_names)

    def _centres(self, in_view: int) -> Centres:
        """Where each item goes. Of a long list, only the lines round one item are shown."""
        area, across = self.area, self.across
        lines_hidden = ceil(len(self.items) / across) - self.lines
        first = across * max(0, min(in_view // across - 1, lines_hidden))
        last = min(len(self.items), first + self.lines * across)
        left = area.x + (area.width - (across - 1) * self.cell) / 2
        nudge = 6 if self.lines > 2 else -8
        top = area.y + (area.height - (self.lines - 1) * self.pitch) / 2 + nudge
        return {
            place: (left + place % across * self.cell, top + (place - first) // across * self.pitch)
            for place in range(first, last)
        }

    def _draw_item(self, pen: Pen, place: int, centre: Point, is_tinted: bool, is_fixed: bool) -> None:
        fill = palette.ACTIVE_TINT if is_tinted else palette.SPENT
        edge = None
        ink = palette.INK
        if place in self.changed:
            fill, edge = palette.FOCUS_TINT, palette.FOCUS
        if is_fixed:
            fill, ink = palette.ACTIVE, palette.WHITE
        pen.box(centre, self.side, self.side, fill, edge, radius=5)
        write_in_cell(pen, centre, face(self.items[place]), self.side, ink)
        x, y = centre
        pen.text((x, y - self.side / 2 - 7), str(place), 10, palette.LABEL)

    def _mark_fixed(self, pen: Pen, first: Point, last: Point) -> None:
        left, right = first[0], last[0]
        y = first[1] - (self.side / 2 + 18)
        overhang = 0.45 * self.side
        pen.text(((left + right) / 2, y - 10), "fixed", 12, palette.ACTIVE, bold=True)
        pen.line([(left - overhang, y), (right + overhang, y)], palette.ACTIVE, 2)

    def _draw_pointers(self, pen: Pen, pointers: dict[str, int], centres: Centres) -> int:
        """Write each name beneath its cell, and give the number of rows that they take.

        A name that would touch another goes a row lower. One that has no room goes in a footer.
        """
        area = self.area
        rows = range(int(self.pitch - self.cell - 10) // 13)
        rows_used = 0
        filled_to: dict[tuple[float, int], float] = defaultdict(lambda: -np.inf)  # for each line and row
        notes = [f"{len(self.items):,} items"] if len(centres) < len(self.items) else []
        for name, place in sorted(pointers.items(), key=lambda pointer: pointer[1]):
            x, y = centres.get(place, (0, 0))
            half = text_width(name, 12, "bold") / 2
            row = next((row for row in rows if filled_to[y, row] + 3 < x - half), None)
            if place not in centres or row is None:
                notes.append(f"{name} = {place}")
                continue
            filled_to[y, row] = x + half
            rows_used = max(rows_used, row + 1)
            at = max(x, area.x + half), y + self.cell / 2 + 7 + 13 * row
            pen.text(at, name, 12, palette.LABEL, bold=True)
        footer = fit(", ".join(notes), 12, area.width - 10)
        pen.text((area.middle[0], area.y + area.height - 7), footer, 12, palette.LABEL)
        return rows_used


def _draw_swap(pen: Pen, left: float, right: float, top: float) -> None:
    """An arc with an arrowhead at each end."""
    turn = np.linspace(0, np.pi, 24)
    xs = (left + right) / 2 + (right - left) / 2 * np.cos(turn)
    ys = top + 24 * np.sin(turn)
    pen.line(np.column_stack([xs, ys]), palette.FOCUS, 2.5)
    pen.text([(left, top - 2), (right, top - 2)], "▲", 12, palette.FOCUS)
