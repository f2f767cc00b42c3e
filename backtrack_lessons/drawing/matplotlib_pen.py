"""The pen for PNG, PDF and saved SVG files. It skips matplotlib's artists, which are five times slower."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike, NDArray

from .fonts import text_outline
from .outline import HasOutline, as_points, segments
from .palette import INK
from .pen import DASHES, Colour, Face, Pen, Point

_rgba = cache(to_rgba)
_circle = lru_cache(64)(Path.circle)


class Sprite(NamedTuple):
    """A shape's pixels, bottom row first, and where their bottom left corner lies."""

    pixels: np.ndarray
    left: int
    bottom: int


# The keys are weak, so that the large sprites of a call tree go when its player does.
_sprites: WeakKeyDictionary[HasOutline, dict[tuple[Colour, Colour, float], Sprite]] = WeakKeyDictionary()


def _sprite(shape: HasOutline, fill: Colour, edge: Colour, width: float) -> Sprite:
    known = _sprites.setdefault(shape, {})
    if (fill, edge, width) not in known:
        xs, ys = np.transpose(shape.vertices)
        margin = width / 2 + 1
        left, right = round(xs.min() - margin), round(xs.max() + margin)
        top, bottom = round(ys.min() - margin), round(ys.max() + margin)
        renderer = RendererAgg(right - left, bottom - top, 72)
        MatplotlibPen(renderer, -left, bottom).at_origin(shape, fill, edge, width)
        known[fill, edge, width] = Sprite(np.asarray(renderer.buffer_rgba())[::-1].copy(), left, bottom)
    return known[fill, edge, width]


@lru_cache(512)
def _box(width: int, height: int, radius: float) -> Path:
    style = BoxStyle.Round(0, radius) if radius else BoxStyle.Square(0)
    return style(-(width // 2), -(height // 2), width, height, 1)


class MatplotlibPen(Pen):
    """Draws on any matplotlib renderer. `left` and `top` place the picture in the renderer's own units."""

    def __init__(self, renderer: RendererBase, left: float, top: float, scale: float = 1) -> None:
        self._renderer = renderer
        self._top = top
        self._scale = scale
        self._points_per_pixel = scale / float(np.asarray(renderer.points_to_pixels(1)))
        has_pixels = isinstance(renderer, RendererAgg)
        self._can_use_sprites = has_pixels and scale == 1 and not left
        nudge = 0.5 if has_pixels else 0  # Agg centres a marker in the middle of a pixel.
        self._to_marker = Affine2D().scale(scale, -scale).translate(-nudge, nudge)
        self._to_page = Affine2D().scale(scale, -scale).translate(left, top)
        self._context = renderer.new_gc()
        self._context.set_capstyle("round")
        self._context.set_joinstyle("round")
        self._context.set_snap(False)

    def _stroke(self, colour: Colour, width: float, dashed: bool = False) -> GraphicsContextBase:
        points = width * self._points_per_pixel
        self._context.set_dashes(0, [gap * points for gap in DASHES] if dashed else None)
        self._context.set_linewidth(points if colour else 0)
        self._context.set_foreground(_rgba(colour or INK), isRGBA=True)
        return self._context

    def shape(
        self, at: ArrayLike, shape: HasOutline, fill: Colour, edge: Colour = None, width: float = 2
    ) -> None:
        """On screen, one shape is a copy of its kept pixels. Many are drawn as a plot's markers are."""
        points = np.asarray(at)
        if not points.size or not np.size(shape.vertices):  # A blank text has no outline.
            return
        if self._can_use_sprites and points.ndim == 1:
            pixels, left, bottom = _sprite(shape, fill, edge, width)
            x, y = map(round, points.tolist())
            self._renderer.draw_image(self._context, x + left, self._top - y - bottom, pixels)
            return
        places = Path(as_points(points).round())  # Whole pixels keep edges sharp.
        marker = Path(shape.vertices, shape.codes)
        face = _rgba(fill) if fill else None
        context = self._stroke(edge, width)
        self._renderer.draw_markers(context, marker, self._to_marker, places, self._to_page, face)

    def at_origin(self, shape: HasOutline, fill: Colour, edge: Colour, width: float) -> None:
        """One shape where its own points put it, which takes a quarter of the time of a marker."""
        path = Path(shape.vertices, shape.codes)
        self._renderer.draw_path(self._stroke(edge, width), path, self._to_page, _rgba(fill or "none"))

    def box(
        self, at: ArrayLike, width: float, height: float, fill: Colour, edge: Colour = None, radius: float = 0
    ) -> None:
        """A rectangle of whole pixels."""
        self.shape(at, _box(round(width), round(height), radius), fill, edge)

    def disc(self, at: ArrayLike, size: float, fill: Colour, edge: Colour = None) -> None:
        """A circle that is a whole number of pixels across."""
        self.shape(at, _circle(radius=round(size) / 2), fill, edge)

    def _write(self, at: ArrayLike, text: str, size: float, colour: str, face: Face, align: float) -> None:
        self.shape(at, text_outline(text, size, face, align), colour)

    def line(
        self, points: ArrayLike, colour: str, width: float = 1, dashed: bool = False, joined: bool = True
    ) -> None:
        """One path, however many pieces it has."""
        corners = as_points(points)
        if len(corners) > 1:
            path = Path(corners, None if joined else segments(corners).codes)
            self._renderer.draw_path(self._stroke(colour, width, dashed), path, self._to_page)

    def squares(
        self, corner: Point, side: int, codes: NDArray[np.integer], colours: Sequence[Colour]
    ) -> None:
        """One image, in which each square is stretched over its share of the renderer's pixels."""
        rows, cols = codes.shape
        stretch = side * self._scale * self._renderer.get_image_magnification()
        shares = np.diff(np.round(stretch * np.arange(max(rows, cols) + 1))).astype(int)
        inks = np.round(255 * np.array([_rgba(colour or "none") for colour in colours])).astype(np.uint8)
        stretched = codes.repeat(shares[:cols], axis=1).repeat(shares[:rows], axis=0)
        left, bottom = self._to_page.transform((corner[0], corner[1] + rows * side))
        self._renderer.draw_image(self._context, left, bottom, inks.take(stretched[::-1], axis=0))
