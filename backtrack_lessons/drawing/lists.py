"""The watched list, text, grid or dictionary, with what the step changed marked."""

from collections import defaultdict
from math import ceil
from typing import Any

import numpy as np

from ..reading.places import Places
from ..reading.watching import rows_of
from ..values import differences, is_grid, show, swapped
from . import palette
from .grid import Grid, write_in_cell
from .labels import changed_keys, face
from .pen import Area, Pen, fit, text_width
from .view import View

MOST_LINES = 4
MOST_ENTRIES = 10


def _draw_swap(pen: Pen, left: float, right: float, top: float) -> None:
    turn = np.linspace(0, np.pi, 24)
    arc = [(left + right) / 2 + (right - left) / 2 * np.cos(turn), top + 24 * np.sin(turn)]
    pen.line(np.transpose(arc), palette.FOCUS, 2.5)
    pen.text([(left, top - 2), (right, top - 2)], "▲", 12, palette.FOCUS)


def _draw_plate(pen: Pen, at: tuple[float, float], text: str, size: int, room: float, is_new: bool) -> None:
    text = fit(text, size, room - 16)
    fill, edge = (palette.FOCUS_TINT, palette.FOCUS) if is_new else (palette.SPENT, None)
    pen.box(at, min(room, max(150, text_width(text, size) + 16)), size + 7, fill, edge, radius=4)
    pen.text(at, text, size)


class ListView(View):
    """Draws the watched container. `boxes=3` rules off the 3x3 boxes of a Sudoku."""

    boxes: int | None = None

    def __init__(self, boxes: int | None = None) -> None:
        if boxes is not None and (type(boxes) is not int or boxes < 1):
            raise ValueError("boxes is the side of one box: use 2 for a 4x4 Sudoku, and 3 for a 9x9 one.")
        self.boxes = boxes

    def prepare(self) -> None:
        trace = self.trace
        self.places = Places(trace, trace.watch)
        # A list of words is no grid, unless the code reads it by row and column.
        self.is_indexed = bool(rows_of(trace.first_state)) and self.places.has_squares()
        self.grid = Grid(trace, self.places, self.boxes)

    def width(self, height: float) -> float:
        """Wide enough for a list of up to 16 items to stay on one line."""
        state = self.trace.first_state
        is_a_line = isinstance(state, list | tuple | str) and not self._is_grid(state) and len(state) <= 16
        return max(height + 10, 28 * len(state) + 24 if is_a_line else 0)

    def _is_grid(self, state: Any) -> bool:
        return any(rows_of(state)) and (self.is_indexed or is_grid(list(state)))

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        step = self.trace[index]
        state = step.state
        if self._is_grid(state):
            self.grid.draw(pen, area, index)
            return
        is_new = step.edits or (step.call.first == index and self.trace.is_search)
        before = self.trace[max(0, index - 1)].state if is_new else state
        middle = area.x + area.width / 2, area.y + area.height / 2
        pen.text((middle[0], area.y + 9), self.trace.watch or "", 13, palette.LABEL)
        if state is None:
            words = "nothing in it yet" if self.trace.watch else "There is no list or grid to draw."
            pen.text(middle, words, 14, palette.LABEL)
        elif isinstance(state, dict) and state:
            self._draw_entries(pen, area, state, before if isinstance(before, dict) else {})
        elif isinstance(state, list | tuple | str) and state:
            self._draw_list(
                pen, area, index, list(state), list(before) if type(before) is type(state) else []
            )
        else:
            _draw_plate(pen, middle, show(state), 18, area.width - 20, before != state)

    def _draw_entries(self, pen: Pen, area: Area, entries: dict[Any, Any], before: dict[Any, Any]) -> None:
        keys, middle = list(entries), area.x + area.width / 2
        changed = set(changed_keys(before, entries))
        end = max([place + 1 for place, key in enumerate(keys) if key in changed] or [len(keys)])
        shown = keys[max(0, end - MOST_ENTRIES) :][:MOST_ENTRIES]
        spacing = (area.height - 44) / MOST_ENTRIES
        for line, key in enumerate(shown):
            at = middle, area.y + 34 + spacing * line
            text = f"{show(key)}: {show(entries[key])}"
            _draw_plate(pen, at, text, int(spacing) - 10, area.width - 20, key in changed)
        if len(keys) > len(shown):
            pen.text(
                (middle, area.y + area.height - 10), f"and {len(keys) - len(shown):,} more", 12, palette.LABEL
            )

    def fixed(self, index: int) -> int:
        """How many items at the front are settled."""
        return 0

    def pointers(self, index: int) -> dict[str, int]:
        """The variables to show beneath the items."""
        return self.places.pointers(self.trace[index])

    def _draw_list(self, pen: Pen, area: Area, index: int, items: list[Any], before: list[Any]) -> None:
        changed = [len(items) - 1] if items[:-1] == before else [at[0] for at in differences(before, items)]
        pointers, fixed, swap = self.pointers(index), self.fixed(index), swapped(before, items)
        across = min(len(items), max(8, int(area.width - 24) // 28))
        in_view = max(changed, default=int(np.median([*pointers.values()] or [0])))
        skip = max(0, min(in_view // across - 1, ceil(len(items) / across) - MOST_LINES)) * across
        shown = range(skip, min(len(items), skip + MOST_LINES * across))
        lines = ceil(len(shown) / across)
        pitch = min(100, (area.height - 24) / lines)  # from one line to the next
        cell = min(56, (area.width - 24) // across, pitch - 30)
        left = area.x + (area.width - (across - 1) * cell) / 2
        top = area.y + (area.height - (lines - 1) * pitch) / 2 + (6 if lines > 2 else -8)

        def centre(place: int) -> tuple[float, float]:
            line, column = divmod(min(max(place, shown[0]), shown[-1]) - skip, across)
            return left + column * cell, top + line * pitch

        for place in shown:
            x, y = centre(place)
            fill, edge = (palette.FOCUS_TINT, palette.FOCUS) if place in changed else (palette.SPENT, None)
            fill = palette.ACTIVE_TINT if place in pointers.values() and not edge else fill
            pen.box((x, y), cell - 4, cell - 4, palette.ACTIVE if place < fixed else fill, edge, radius=5)
            write_in_cell(
                pen, (x, y), face(items[place]), cell - 4, palette.WHITE if place < fixed else palette.INK
            )
            pen.text((x, y - cell / 2 - 5), str(place), 10, palette.LABEL)
        beneath, elsewhere = defaultdict(list), []
        for name, place in pointers.items():
            if place in shown:
                beneath[place].append(name)
            else:
                elsewhere.append(f"{name} = {place}")
        for place, names in beneath.items():
            x, y = centre(place)
            for row, name in enumerate(names if lines < 3 else [",".join(names)]):
                pen.text((x, y + cell / 2 + 7 + 13 * row), name, 12, palette.LABEL, bold=True)
        if len(shown) < len(items):
            elsewhere.insert(0, f"{len(items):,} items")
        footer = fit(", ".join(elsewhere), 12, area.width - 10)
        pen.text((area.x + area.width / 2, area.y + area.height - 7), footer, 12, palette.LABEL)
        if lines == 1 and 0 < fixed <= across:
            y = top - cell / 2 - 16
            pen.text((left + (fixed - 1) * cell / 2, y - 10), "fixed", 12, palette.ACTIVE, bold=True)
            pen.line([(left - 0.42 * cell, y), (left + (fixed - 0.58) * cell, y)], palette.ACTIVE, 2)
        if lines == 1 and swap:
            below = top + cell / 2 + 8 + 14 * max(map(len, beneath.values()), default=0)
            _draw_swap(pen, centre(swap[0])[0], centre(swap[1])[0], below)
