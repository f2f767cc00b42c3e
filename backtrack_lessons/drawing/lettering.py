"""Measures text, and cuts or wraps it to fit a width."""

import textwrap
from functools import lru_cache

from .canvas import canvas
from .palette import INK
from .pen import Face, Pen, Point


@lru_cache(4096)
def _width_at_size_1(text: str, face: Face) -> float:
    advance = canvas().advance
    return sum(advance(character, face) for character in text)


def text_width(text: str, size: float, face: Face = "plain") -> float:
    """How many pixels wide a line of text is."""
    return size * _width_at_size_1(text, face)


def fit(text: str, size: float, width: float, face: Face = "plain") -> str:
    """The text, cut short with "…" if it is wider than `width`."""
    while len(text) > 2 and text_width(text, size, face) > width:
        text = text[:-2] + "…"
    return text


def wrap(text: str, size: float, width: float, most: int) -> list[str]:
    """A text in at most so many lines, each of which fits the width."""
    average_fit = int(len(text) * width / max(1, text_width(text, size)))
    for letters in range(average_fit, 3, -1):
        lines = textwrap.wrap(text, letters, max_lines=most, placeholder=" …")
        if all(text_width(line, size) <= width for line in lines):
            return lines
    return []


def write_lines(pen: Pen, start: Point, lines: list[str], size: float, colour: str = INK) -> None:
    """Write each line beneath the one before."""
    x, y = start
    for number, line in enumerate(lines):
        pen.text((x, y + number * (size + 5)), line, size, colour, align=0)
