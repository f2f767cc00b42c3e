"""Draws shapes and short labels on any matplotlib renderer, in pixels from the top left.

Going straight to the renderer with cached outlines skips matplotlib's artists and text layout,
which is most of what makes a step fast. The same calls give PNG, PDF and SVG.
"""

import warnings
from functools import cache, lru_cache
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from .palette import INK

EAST_ASIAN_FONTS = ("Noto Sans CJK JP", "Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "Heiti TC")
_rgba = cache(to_rgba)


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@cache
def _glyph(character: str, bold: bool) -> tuple[np.ndarray, np.ndarray, float]:
    """A character's outline and advance at font size 1."""
    installed = set(fontManager.get_font_names())
    family = ["DejaVu Sans", *(name for name in EAST_ASIAN_FONTS if name in installed)]
    font = FontProperties(family=family, weight="bold" if bold else "normal", size=100)
    with warnings.catch_warnings(action="ignore"):  # a missing glyph shows as a box; the caption has the text
        points, codes = text_to_path.get_text_path(font, character)
        wide, narrow = (
            text_to_path.get_text_width_height_descent(text, font, False)[0]
            for text in (f"|{character}|", "||")
        )
    return np.reshape(points, (-1, 2)) / 100, np.array(codes, dtype=np.uint8), (wide - narrow) / 100


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_glyph(character, bold)[2] for character in text)


def fit(text: str, size: float, width: float) -> str:
    """The text, cut short if it is wider than `width`."""
    while len(text) > 2 and text_width(text, size) > width:
        text = text[:-2] + "…"
    return text


def _label(text: str, size: float, bold: bool, align: float) -> Path:
    x, outlines = -align * text_width(text, 1, bold), []
    for character in text:
        points, _, advance = _glyph(character, bold)
        outlines.append((points + np.array([x, 0])) * [size, -size] + [0, round(0.36 * size)])
        x += advance
    return Path(np.concatenate(outlines), np.concatenate([_glyph(c, bold)[1] for c in text]))


@lru_cache(2048)
def _sprite(text: str, size: float, colour: str, bold: bool, align: float) -> tuple[np.ndarray, int, int]:
    """A label's pixels, bottom row first, and how far left and down from its point they begin."""
    width, half = ceil(text_width(text, size, bold)) + 4, ceil(0.7 * size) + 1
    left = round(align * (width - 4)) + 2
    renderer = RendererAgg(width, 2 * half, 72)
    renderer.clear()
    Pen(renderer, 0, 2 * half).text([(left, half)], text, size, colour, bold, align)
    return np.asarray(renderer.buffer_rgba())[::-1].copy(), -left, half


@lru_cache(512)
def _box(width: int, height: int, radius: float) -> Path:
    left, top = -(width // 2), -(height // 2)
    style = BoxStyle.Round(0, radius) if radius else BoxStyle.Square(0)
    return style(left, top, width, height, 1)


@lru_cache(64)
def _circle(size: int) -> Path:
    return Path.circle(radius=size / 2)


class Pen:
    """Shapes go on one point (x, y) or on many at once, and are centred there."""

    def __init__(self, renderer: RendererBase, left: float, top: float, scale: float = 1) -> None:
        self._renderer, self._top = renderer, top
        self._is_screen = isinstance(renderer, RendererAgg) and scale == 1 and not left
        nudge = 0.5 * isinstance(renderer, RendererAgg)  # Agg centres a marker mid-pixel, which blurs edges
        self._shape = Affine2D().scale(scale, -scale).translate(-nudge, nudge)
        self._page = Affine2D().scale(scale, -scale).translate(left, top)
        self._per_point = scale * 72 / renderer.dpi if isinstance(renderer, RendererAgg) else scale
        self._context = renderer.new_gc()
        self._context.set_capstyle("round")
        self._context.set_joinstyle("round")
        self._context.set_snap(False)

    def _stroke(self, colour: str | None, width: float) -> Any:
        self._context.set_linewidth(width * self._per_point if colour else 0)
        if colour:
            self._context.set_foreground(_rgba(colour), isRGBA=True)
        return self._context

    def _stamp(
        self, shape: Path, at: Any, fill: str | None, edge: str | None = None, width: float = 1
    ) -> None:
        points = np.asarray(at, dtype=float).reshape(-1, 2).round()  # whole pixels keep edges sharp
        if points.size and np.size(shape.vertices):
            context, face = self._stroke(edge, width), _rgba(fill) if fill else None
            self._renderer.draw_markers(context, shape, self._shape, Path(points), self._page, face)

    def box(
        self,
        at: Any,
        width: float,
        height: float,
        fill: str | None,
        edge: str | None = None,
        radius: float = 0,
    ) -> None:
        self._stamp(_box(round(width), round(height), radius), at, fill, edge, 2)

    def disc(self, at: Any, size: float, fill: str | None, edge: str | None = None) -> None:
        self._stamp(_circle(round(size)), at, fill, edge, 2)

    def text(
        self, at: Any, text: str, size: float = 12, colour: str = INK, bold: bool = False, align: float = 0.5
    ) -> None:
        if text and self._is_screen and np.ndim(at) == 1 and len(at) == 2:
            pixels, left, bottom = _sprite(text, size, colour, bold, align)
            self._renderer.draw_image(
                self._context, round(at[0]) + left, self._top - round(at[1]) - bottom, pixels
            )
        elif text:
            self._stamp(_label(text, size, bold, align), at, colour)

    def line(
        self, points: Any, colour: str, width: float = 1, dashed: bool = False, joined: bool = True
    ) -> None:
        """A line through the points, or a separate one for each pair of them."""
        if len(points) > 1:
            codes = None if joined else [Path.MOVETO, Path.LINETO] * (len(points) // 2)
            context = self._stroke(colour, width)
            if dashed:
                context.set_dashes(0, [gap * width * self._per_point for gap in (2, 2.5)])
            self._renderer.draw_path(context, Path(points, codes), self._page)
            context.set_dashes(0, None)
