"""A list or a grid of values, and the swaps of a permutation search."""

from math import isqrt
from typing import Any

import numpy as np

from ..trace import Call
from ..values import is_grid, shorten, show
from . import palette
from .board import Board
from .pen import Area, Pen, fit, text_width
from .view import View, differences, swapped

MOST_CELLS = 40
PER_LINE = 8


def _face(item: Any) -> str:
    return shorten(item, 12) if isinstance(item, str) else show(item, 12)


def _write(pen: Pen, at: Any, item: Any, cell: float, colour: str = palette.INK, bold: bool = False) -> None:
    text = _face(item)
    size = max(9, min(round(cell * 0.48), int((cell - 8) / max(0.1, text_width(text, 1, bold)))))
    pen.text(at, fit(text, size, cell - 4), size, colour, bold)


def _chooser(call: Call) -> Call:
    """The recursive call that a helper such as swap() is working for."""
    return next((caller for caller in call.stack() if caller.function.recursive), call)


class ListView(View):
    """Draws the watched list or grid, with what the step changed marked."""

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        before, state = self.trace[max(0, index - 1)].state, self.trace[index].state
        if is_grid(state) and all(state):
            self._draw_grid(pen, area, state, differences(before, state))
            return
        pen.text((area.x + area.width / 2, area.y + 22), self.trace.watch or "", 14, palette.LABEL, bold=True)
        if not isinstance(state, list | tuple) or not state:
            lines = [f"{show(k)}: {show(v)}" for k, v in state.items()] if isinstance(state, dict) else []
            for number, line in enumerate(lines[-11:] or [show(state)]):
                at = area.x + area.width / 2, area.y + (52 + 20 * number if lines else area.height / 2)
                pen.text(at, fit(line, 15, area.width - 20), 15, palette.LABEL)
            return
        grew = isinstance(before, list) and len(state) > len(before)
        changed = [len(state) - 1] if grew else [place[0] for place in differences(before, state)]
        self._draw_list(pen, area, list(state), changed, index)

    def _fixed(self, index: int) -> int:
        """How many items at the front are settled."""
        return 0

    def _draw_list(self, pen: Pen, area: Area, items: list[Any], changed: list[int], index: int) -> None:
        skip = max(0, max(changed, default=0) // PER_LINE * PER_LINE + PER_LINE - MOST_CELLS)
        shown = range(skip, min(len(items), skip + MOST_CELLS))
        across, lines = min(len(shown), PER_LINE), -(-len(shown) // PER_LINE)
        cell = min(56, (area.width - 16) // across, (area.height - 50) // lines - 14)
        left = area.x + (area.width - (across - 1) * cell) / 2
        top = area.y + 20 + (area.height - 20 - (lines - 1) * (cell + 14)) / 2
        at = {p: (left + p % PER_LINE * cell, top + (p - skip) // PER_LINE * (cell + 14)) for p in shown}
        fixed = self._fixed(index)
        for place, (x, y) in at.items():
            fill = palette.FOCUS_TINT if place in changed else palette.SPENT
            edge = palette.FOCUS if place in changed else None
            pen.box((x, y), cell - 5, cell - 5, palette.ACTIVE if place < fixed else fill, edge, radius=5)
            _write(pen, (x, y), items[place], cell - 4, palette.WHITE if place < fixed else palette.INK)
            pen.text((x, y - cell / 2 - 5), str(place), 10, palette.LABEL)
        if lines == 1 and (fixed := min(fixed, across)):
            pen.text(
                (left + (fixed - 1) * cell / 2, top - cell / 2 - 26), "fixed", 12, palette.ACTIVE, bold=True
            )
            ends = [(left + x * cell, top - cell / 2 - 16) for x in (-0.42, fixed - 0.58)]
            pen.line(ends, palette.ACTIVE, 2)
        if lines == 1 and len(changed) == 2 and all(place in at for place in changed):
            (x0, y), (x1, _) = at[changed[0]], at[changed[1]]
            turn = np.linspace(0, np.pi, 24)
            arc = [(x0 + x1) / 2 + (x1 - x0) / 2 * np.cos(turn), y + cell / 2 + 8 + 24 * np.sin(turn)]
            pen.line(np.transpose(arc), palette.FOCUS, 2.5)
            pen.text([(x0, y + cell / 2 + 6), (x1, y + cell / 2 + 6)], "▲", 12, palette.FOCUS)

    def _draw_grid(self, pen: Pen, area: Area, grid: list[list[Any]], changed: list[tuple[int, ...]]) -> None:
        grid = [row[:20] for row in grid[:20]]  # more would be too small to read
        first = self.trace.first_state
        board = Board(pen, area, len(grid), max(map(len, grid)))
        side = isqrt(len(grid))
        block = side if side * side == len(grid) == len(grid[0]) else len(grid) * len(grid[0])
        for r, row in enumerate(grid):
            for c, item in enumerate(row):
                given = (
                    bool(item)
                    and is_grid(first)
                    and [line[c : c + 1] for line in first[r : r + 1]] == [[item]]
                )
                fill = palette.DARK_SQUARE if (r // block + c // block) % 2 else palette.SPENT
                fill, edge = (palette.FOCUS_TINT, palette.FOCUS) if (r, c) in changed else (fill, None)
                pen.box(board.at((r, c)), board.cell - 2, board.cell - 2, fill, edge, radius=2)
                colour = palette.INK if given else palette.ACTIVE if item else palette.FAINT
                _write(pen, board.at((r, c)), item, board.cell, colour, bold=given)

    def label(self, call: Call) -> str:
        """The state that a call began with, or in a grid the value written just before it."""
        state = self.trace[call.first].state
        if not self.trace.is_search or call.is_test or not isinstance(state, list):
            return ",".join(map(str, call.numbers[-1:])) if call.is_test else super().label(call)
        if not is_grid(state):
            return shorten(f"[{','.join(map(_face, state))}]", 16)
        match differences(self.trace[call.parent.first].state, state) if call.parent else None:
            case [(row, col)]:
                return f"{row},{col}={_face(state[row][col])}"
        return super().label(call) if call.parent else "start"


class PermutationsView(ListView):
    """A list whose first `start` items are fixed, and the swap that each step makes."""

    def prepare(self) -> None:
        # A solver that works in another way gets the general sentences, which are true of anything.
        size = len(self.trace.first_state)
        calls = [
            step for step in self.trace.steps[:500] if step.kind == "call" and step.call.function.recursive
        ]
        self.swaps = all(
            step.call.numbers[:1] == [step.call.depth]
            and isinstance(step.state, list)
            and len(step.state) == size
            for step in calls
        )

    def _start(self, call: Call) -> int:
        return _chooser(call).depth if self.swaps else 0

    def _fixed(self, index: int) -> int:
        return self._start(self.trace[index].call)

    def _spell(self, items: list[Any]) -> str:
        faces = [_face(item) for item in items]
        return ("" if all(len(face) == 1 for face in faces) else " ").join(faces)

    def label(self, call: Call) -> str:
        if call.is_test or not self.swaps or (call.parent and not call.function.recursive):
            return View.label(self, call)
        return shorten(self._spell(self.trace[call.first].state[: call.depth]), 12) or "…"

    def name(self, call: Call) -> str:
        return f"the call for position {self._start(call)}" if self.swaps else repr(call)

    def explain(self, index: int) -> str | None:
        step = self.trace[index]
        call, items, start = step.call, step.state, self._start(step.call)
        if not self.swaps or not isinstance(items, list) or not 0 <= start <= len(items):
            return None
        if step.kind == "solution" and step.detail == items and start >= len(items) - 1:
            return f"Every position is fixed: save the ordering {self._spell(items)}."
        if step.kind == "call" and (call.function.recursive or not call.parent):
            task = (
                f"chooses an item for position {start}"
                if start < len(items)
                else "has nothing left to choose"
            )
            if not call.parent:
                return f"The first call {task}."
            stays = f"{_face(items[start - 1])} stays where it is, so " * (
                items == self.trace[call.parent.first].state
            )
            return f"{stays}{self._spell(items[:start])} is fixed. A new call {task}."
        if step.kind == "return" and call.result is None and call.parent and call.function.recursive:
            return f"Done with {self._spell(items[:start])} at the front: go back to position {start - 1}."
        if step.kind == "change" and (places := swapped(self.trace[index - 1].state, items)):
            one, other = places
            swap = f"{_face(items[other])} and {_face(items[one])}"
            if items == self.trace[_chooser(call).first].state:
                return f"Undo: swap {swap} back, which restores {self._spell(items)}."
            return f"Swap {swap}, to try {_face(items[one])} in position {one}."
        return None
