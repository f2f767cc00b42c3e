"""The labelled boxes of a call tree: what each says, and how it looks at a step."""

import re
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from ..drawing import palette
from ..drawing.lettering import fit, text_width
from ..drawing.pen import Area, Pen
from ..facts.run import Call
from ..facts.text import show
from .layouts import Box, Boxes
from .shape import first_solution
from .view import View

FONT = 11


class Style(NamedTuple):
    """The colours of a box, and of the line up to its caller."""

    fill: str
    ink: str
    line: str
    line_width: float


DONE = Style(palette.SPENT, palette.INK, palette.FAINT, 1)
SOLVED = Style(palette.SOLVED_TINT, palette.INK, palette.SOLVED, 1.5)
UNFINISHED = Style(palette.ACTIVE, palette.WHITE, palette.ACTIVE, 3)


def _room(text: str, font: int) -> float:
    return text_width(text, font) + font - 3


def _without_name(call: Call, label: str) -> str:
    """Beneath fib(6), fib(5) can be just 5, but f(Node(5)) keeps its name, or Node(5) would seem the call."""
    if call.is_helper:
        return call.function.name
    arguments = re.fullmatch(rf"{re.escape(call.function.name)}\((?!\w+\()(.+)\)", label)
    if arguments and call.parent and call.parent.function is call.function:
        return arguments[1].removeprefix("…,").removesuffix(",…")
    return label


class CallBoxes:
    """Makes and draws the boxes of one trace, with the labels that `narrator` gives."""

    def __init__(self, narrator: View) -> None:
        self.trace = trace = narrator.trace
        self.box = lru_cache(2048)(self._box)
        self._label = lru_cache(1024)(narrator.label)
        self._first_save = {trace[index].call: index for index in reversed(trace.solved_at)}
        find, self._badge = ("solution", "✔") if trace.knows_solutions else ("save", "+")
        self._keys = [("■", palette.ACTIVE, "not finished"), ("■", palette.FAINT, "finished")]
        if any(call.refused for call in trace.calls):
            self._keys.append(("✗", palette.FAILED, "refused"))
        if trace.knows_solutions or trace.solved_at:
            self._keys.append(("■", palette.SOLVED, f"led to a {find}"))

    def _box(self, call: Call, font: int, named: bool, stacked: bool, widest: float = inf) -> Box:
        """A call's label, with its result beside it or stacked beneath it."""
        if call.refused:
            return Box("?", ["✗"], font, font - 5, font + 3)
        label = self._label(call)
        if not named:
            label = _without_name(call, label)
        lines = [label]
        if call.answer is not None and not self.trace.is_search and (named or not call.is_helper):
            result = f"→ {show(call.result, 36)}"
            lines = [label, result] if stacked else [f"{label} {result}"]
        if call.is_helper:
            font = max(10, font - 3)
        label, *lines = (fit(text, font, widest - font + 3) for text in [label, *lines])
        width = max(_room(line, font) for line in lines)
        return Box(label, lines, font, width, len(lines) * (font + 2) + font - 9)

    def _style(self, call: Call, index: int) -> Style:
        if call.last > index:
            return UNFINISHED
        return SOLVED if first_solution(call, self.trace.solved_at) <= index else DONE

    def draw(self, pen: Pen, boxes: Boxes, index: int) -> None:
        """Boxes that have their places, and the lines between them, as they are after a step."""
        styles = {call: self._style(call, index) for call in boxes}
        for style in DONE, SOLVED, UNFINISHED:
            links = [box.link for call, box in boxes.items() if styles[call] is style]
            ends = [point for link in links for pair in pairwise(link) for point in pair]
            mid_pixel = np.round(ends) + 0.5  # There a thin line is sharp.
            pen.line(mid_pixel, style.line, style.line_width, joined=False)
        for call, box in boxes.items():
            if styles[call] is UNFINISHED:
                box = _before_its_result(box)
            self._draw_call(pen, call, box, styles[call], is_current=call is self.trace[index].call)
            if self._first_save.get(call, inf) <= index:
                self._draw_badge(pen, box)

    def _draw_call(self, pen: Pen, call: Call, box: Box, style: Style, is_current: bool) -> None:
        ink = style.ink
        if call.refused and style is not UNFINISHED:
            ink = palette.FAILED
            if is_current:
                pen.disc(box.at, box.height + 4, palette.FOCUS_TINT, palette.FOCUS)
        elif call.is_helper and style is DONE and not is_current:
            ink = palette.LABEL  # A finished helper matters less, so it has no box.
        else:
            edge = palette.FOCUS if is_current else None
            pen.box(box.at, box.width, box.height, style.fill, edge, radius=4)
        x, y = box.at
        for number, line in enumerate(box.lines):
            lines_from_middle = number - (len(box.lines) - 1) / 2
            pen.text((x, y + lines_from_middle * (box.font + 2)), line, box.font, ink)

    def _draw_badge(self, pen: Pen, box: Box) -> None:
        """Mark a call that has saved something."""
        corner = box.right + 2, box.at[1] - box.height / 2 + 2
        pen.disc(corner, box.font + 1, palette.SOLVED)
        pen.text(corner, self._badge, box.font - 1, palette.WHITE, bold=True)

    def draw_legend(self, pen: Pen, area: Area) -> None:
        """Say what the colours mean, along the foot of an area that has room for it."""
        widths = [text_width(words, FONT) + 26 for _, _, words in self._keys]
        if sum(widths) > area.width + 12:
            return
        x = area.x + (area.width - sum(widths)) / 2 + 10
        y = area.y + area.height - 8
        for (symbol, colour, words), width in zip(self._keys, widths):
            pen.text((x, y), symbol, 12, colour)
            pen.text((x + 8, y), words, FONT, palette.LABEL, align=0)
            x += width


def _before_its_result(box: Box) -> Box:
    width = _room(box.label, box.font) if box.hangs else box.width
    return box._replace(lines=[box.label], width=width)
