"""A list or a grid of values, with what the step changed marked."""

from math import ceil, isqrt
from typing import Any

import numpy as np

from ..run import Call
from ..values import differences, is_grid, shorten, show, swapped
from . import palette
from .board import Board
from .pen import Area, Pen, fit, text_width
from .view import View

MOST_CELLS = 40
PER_LINE = 8


def face(item: Any, width: int = 12) -> str:
    return shorten(item, width) if isinstance(item, str) else show(item, width)


def _write(pen: Pen, at: Any, item: Any, cell: float, colour: str = palette.INK, bold: bool = False) -> None:
    text = face(item)
    size = max(9, min(round(cell * 0.48), int((cell - 8) / max(0.1, text_width(text, 1, bold)))))
    pen.text(at, fit(text, size, cell - 4), size, colour, bold)


def _draw_swap(pen: Pen, left: float, right: float, top: float) -> None:
    turn = np.linspace(0, np.pi, 24)
    arc = [(left + right) / 2 + (right - left) / 2 * np.cos(turn), top + 24 * np.sin(turn)]
    pen.line(np.transpose(arc), palette.FOCUS, 2.5)
    pen.text([(left, top - 2), (right, top - 2)], "▲", 12, palette.FOCUS)


class ListView(View):
    """Draws the watched list or grid, with what the step changed marked."""

    def prepare(self) -> None:
        # A call that makes its choice on entry begins with its caller's state, which would be no name for it.
        calls = [call for call in self.trace.calls[:200] if call.function is self.trace.searcher]
        names = [(call.parent, self._state_label(call)) for call in calls]
        self.by_state = all(name for _, name in names) and len(set(names)) == len(names)

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        step = self.trace[index]
        state = step.state
        is_new = step.edits or (step.kind == "call" and self.trace.is_search)
        before = self.trace[max(0, index - 1)].state if is_new else state
        if is_grid(state) and all(state):
            self._draw_grid(pen, area, state, differences(before, state))
            return
        middle = area.x + area.width / 2
        pen.text((middle, area.y + 22), self.trace.watch or "", 14, palette.LABEL, bold=True)
        if isinstance(state, dict) and state:
            lines = [f"{show(key)}: {show(value)}" for key, value in state.items()]
            if len(lines) > 11:
                lines[:-10] = [f"… {len(lines) - 10:,} more"]
            for number, line in enumerate(lines):
                pen.text((middle, area.y + 52 + 20 * number), fit(line, 15, area.width - 20), 15, palette.INK)
        elif isinstance(state, list | tuple) and state:
            grew = isinstance(before, list | tuple) and state[:-1] == before
            changed = [len(state) - 1] if grew else [place[0] for place in differences(before, state)]
            self._draw_list(pen, area, list(state), changed, self.fixed(index), swapped(before, state))
        else:
            pen.text((middle, area.y + area.height / 2), fit(show(state), 18, area.width - 20), 18)

    def fixed(self, index: int) -> int:
        """How many items at the front are settled."""
        return 0

    def _draw_list(
        self, pen: Pen, area: Area, items: list[Any], changed: list[int], fixed: int, swap: Any
    ) -> None:
        lines_needed = max(changed, default=0) // PER_LINE + 1  # to keep the change in view
        skip = max(0, lines_needed * PER_LINE - MOST_CELLS)
        shown = range(skip, min(len(items), skip + MOST_CELLS))
        across, lines = min(len(shown), PER_LINE), ceil(len(shown) / PER_LINE)
        cell = min(56, (area.width - 16) // across, (area.height - 50) // lines - 14)
        left = area.x + (area.width - (across - 1) * cell) / 2
        top = area.y + 20 + (area.height - 20 - (lines - 1) * (cell + 14)) / 2
        for place in shown:
            line, column = divmod(place - skip, PER_LINE)
            x, y = left + column * cell, top + line * (cell + 14)
            fill, edge = (palette.FOCUS_TINT, palette.FOCUS) if place in changed else (palette.SPENT, None)
            pen.box((x, y), cell - 5, cell - 5, palette.ACTIVE if place < fixed else fill, edge, radius=5)
            _write(pen, (x, y), items[place], cell - 4, palette.WHITE if place < fixed else palette.INK)
            pen.text((x, y - cell / 2 - 5), str(place), 10, palette.LABEL)
        if lines == 1 and 0 < fixed <= across:
            y = top - cell / 2 - 16
            pen.text((left + (fixed - 1) * cell / 2, y - 10), "fixed", 12, palette.ACTIVE, bold=True)
            pen.line([(left - 0.42 * cell, y), (left + (fixed - 0.58) * cell, y)], palette.ACTIVE, 2)
        if lines == 1 and swap:
            _draw_swap(pen, left + swap[0] * cell, left + swap[1] * cell, top + cell / 2 + 8)

    def _draw_grid(self, pen: Pen, area: Area, grid: list[list[Any]], changed: list[tuple[int, ...]]) -> None:
        if max(len(grid), *map(len, grid)) > 20:  # more would be too small to read
            pen.text((area.x + area.width / 2, area.y + 6), "the top left 20 by 20", 11, palette.LABEL)
            area = Area(area.x, area.y + 12, area.width, area.height - 12)
            grid = [row[:20] for row in grid[:20]]
        first = self.trace.first_state if is_grid(self.trace.first_state) else []
        at_start = {(r, c): item for r, row in enumerate(first[:20]) for c, item in enumerate(row[:20])}
        board = Board(pen, area, len(grid), max(map(len, grid)))
        side = isqrt(len(grid))
        block = side if side * side == len(grid) == len(grid[0]) else len(grid) * len(grid[0])
        for r, row in enumerate(grid):
            for c, item in enumerate(row):
                given = bool(item) and at_start.get((r, c)) == item
                fill = palette.DARK_SQUARE if (r // block + c // block) % 2 else palette.SPENT
                fill, edge = (palette.FOCUS_TINT, palette.FOCUS) if (r, c) in changed else (fill, None)
                pen.box(board.at((r, c)), board.cell - 2, board.cell - 2, fill, edge, radius=2)
                colour = palette.INK if given else palette.ACTIVE if item else palette.FAINT
                _write(pen, board.at((r, c)), item, board.cell, colour, bold=given)

    def _state_label(self, call: Call) -> str | None:
        """The state that a call began with, or in a grid the value written just before it."""
        state = self.trace[call.first].state
        if not isinstance(state, list | tuple):
            return show(state, 16) if isinstance(state, str) else None
        if not is_grid(state):
            return shorten(f"[{','.join(map(face, state))}]", 22)
        if len(call.function.constant) < len(call.function.parameters):
            return None  # its arguments say where it is, and the last write may be its caller's own
        if not call.parent or call.parent.function is not call.function:
            return "start"
        match differences(self.trace[call.parent.first].state, state):
            case [(row, col)]:
                return f"{row},{col}={face(state[row][col])}"
        return None

    def label(self, call: Call) -> str:
        is_choice = self.by_state and call.function is self.trace.searcher
        return (is_choice and self._state_label(call)) or super().label(call)
