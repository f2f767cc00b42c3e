"""Draws shapes and short labels on any matplotlib renderer, in pixels from the top left.

Going straight to the renderer with cached outlines skips matplotlib's artists and text layout,
which is most of what makes a step fast. The same calls give PNG, PDF and SVG.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from os.path import getsize
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import findfont, findSystemFonts
from matplotlib.ft2font import FT2Font
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from .palette import INK

Colour = str | None
PLAIN, BOLD, MONO = "DejaVu Sans:normal", "DejaVu Sans:bold", "DejaVu Sans Mono:normal"
DASHES = 2, 2.5  # a dash and a gap, in line widths
_rgba = cache(to_rgba)
_circle = lru_cache(64)(Path.circle)
_installed = cache(findSystemFonts)


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def _fonts(face: str) -> Iterator[str]:
    """The face's own font, then every other, large plain ones first. matplotlib's own list goes stale."""
    yield findfont(face)
    yield from sorted(_installed(), key=lambda file: ("Serif" in file or "Bold" in file, -getsize(file)))


@cache
def _glyph(character: str, face: str) -> tuple[np.ndarray, np.ndarray, float]:
    """A character's outline and advance at size 1, or a box if no font has it."""
    for file in _fonts(face):
        with suppress(RuntimeError, OSError):  # a damaged font, or one with no outlines
            font = FT2Font(file)
            if font.get_char_index(ord(character)):
                font.set_size(100, 72)
                advance = font.load_char(ord(character)).linearHoriAdvance / 65536
                points, codes = font.get_path()
                return points / 100, codes, advance / 100
    return _glyph("□", face)


def text_width(text: str, size: float, bold: bool = False, face: str = PLAIN) -> float:
    return size * sum(_glyph(character, BOLD if bold else face)[2] for character in text)


def fit(text: str, size: float, width: float, face: str = PLAIN) -> str:
    """The text, cut short if it is wider than `width`."""
    while len(text) > 2 and text_width(text, size, face=face) > width:
        text = text[:-2] + "…"
    return text


@lru_cache(2048)
def _label(text: str, size: float, face: str, align: float) -> Path:
    points, codes, advances = zip(*(_glyph(character, face) for character in text or " "))
    starts = np.cumsum([0, *advances[:-1]]) - align * sum(advances)
    outline = np.concatenate(points)
    outline[:, 0] += np.repeat(starts, list(map(len, points)))
    return Path(outline * (size, -size) + (0, round(0.36 * size)), np.concatenate(codes))


def segments(ends: Any) -> Path:
    """A separate line for each pair of points."""
    return Path(ends, [Path.MOVETO, Path.LINETO] * (len(ends) // 2))


@lru_cache(512)
def _box(width: int, height: int, radius: float) -> Path:
    style = BoxStyle.Round(0, radius) if radius else BoxStyle.Square(0)
    return style(-(width // 2), -(height // 2), width, height, 1)


@lru_cache(2048)
def _sprite(shape: Path, fill: Colour, edge: Colour, width: float) -> tuple[np.ndarray, int, int]:
    """A shape's pixels, bottom row first, and where their bottom left corner lies."""
    xs, ys = np.transpose(shape.vertices)
    margin = width / 2 + 1
    left, top = round(xs.min() - margin), round(ys.min() - margin)
    right, bottom = round(xs.max() + margin), round(ys.max() + margin)
    renderer = RendererAgg(right - left, bottom - top, 72)
    Pen(renderer, 0, bottom - top).shape([(-left, -top)], shape, fill, edge, width)
    return np.asarray(renderer.buffer_rgba())[::-1].copy(), left, bottom


class Pen:
    """Shapes go on one point (x, y) or on many at once, and are centred there."""

    def __init__(self, renderer: RendererBase, left: float, top: float, scale: float = 1) -> None:
        self._renderer, self._top = renderer, top
        self._is_screen = isinstance(renderer, RendererAgg) and scale == 1 and not left
        nudge = 0.5 if isinstance(renderer, RendererAgg) else 0  # Agg centres a marker mid-pixel
        self._shape = Affine2D().scale(scale, -scale).translate(-nudge, nudge)
        self._page = Affine2D().scale(scale, -scale).translate(left, top)
        self._per_point = scale * 72 / renderer.dpi if isinstance(renderer, RendererAgg) else scale
        self._context = renderer.new_gc()
        self._context.set_capstyle("round")
        self._context.set_joinstyle("round")
        self._context.set_snap(False)

    def _stroke(self, colour: Colour, width: float, dashed: bool = False) -> Any:
        self._context.set_dashes(0, [gap * width * self._per_point for gap in DASHES] if dashed else None)
        self._context.set_linewidth(width * self._per_point if colour else 0)
        self._context.set_foreground(_rgba(colour or INK), isRGBA=True)
        return self._context

    def shape(self, at: Any, shape: Path, fill: Colour, edge: Colour = None, width: float = 2) -> None:
        """A matplotlib Path. Its pixels are kept, so drawing the same Path again costs little."""
        if self._is_screen and len(shape) and len(at) == 2 and np.isscalar(at[0]):
            pixels, left, bottom = _sprite(shape, fill, edge, width)
            x, y = map(round, at)
            self._renderer.draw_image(self._context, x + left, self._top - y - bottom, pixels)
        elif len(shape) and np.size(at):  # a blank text has no outline
            points = Path(np.reshape(at, (-1, 2)).round())  # whole pixels keep edges sharp
            context, face = self._stroke(edge, width), _rgba(fill) if fill else None
            self._renderer.draw_markers(context, shape, self._shape, points, self._page, face)

    def box(
        self, at: Any, width: float, height: float, fill: Colour, edge: Colour = None, radius: float = 0
    ) -> None:
        self.shape(at, _box(round(width), round(height), radius), fill, edge)

    def disc(self, at: Any, size: float, fill: Colour, edge: Colour = None) -> None:
        self.shape(at, _circle(radius=round(size) / 2), fill, edge)

    def text(
        self, at: Any, text: str, size: float = 12, colour: str = INK, bold: bool = False, align: float = 0.5
    ) -> None:
        self.shape(at, _label(text, size, BOLD if bold else PLAIN, align), colour)

    def code(self, at: Any, text: str, size: float) -> None:
        self.shape(at, _label(text, size, MONO, 0), INK)

    def line(
        self, points: Any, colour: str, width: float = 1, dashed: bool = False, joined: bool = True
    ) -> None:
        """A line through the points, or a separate one for each pair of them."""
        if len(points) > 1:
            path = Path(points) if joined else segments(points)
            self._renderer.draw_path(self._stroke(colour, width, dashed), path, self._page)
