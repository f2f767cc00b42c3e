"""The pen for PDF files. It writes real text, as outlines would make a deck ten times as large."""

from functools import lru_cache

from matplotlib.font_manager import FontProperties, findfont
from numpy.typing import ArrayLike

from .fonts import FONTS, glyph
from .matplotlib_pen import MatplotlibPen
from .outline import as_points
from .pen import Face


@lru_cache(64)
def _font(face: Face, size: float) -> FontProperties:
    return FontProperties(fname=findfont(FONTS[face]), size=size)


class PdfPen(MatplotlibPen):
    """Text that needs a second font, or that stands on many points, is still drawn as outlines."""

    def _write(self, at: ArrayLike, text: str, size: float, colour: str, face: Face, align: float) -> None:
        points = as_points(at).round()
        glyphs = [glyph(character, face) for character in text]
        if len(points) != 1 or any(one.is_borrowed for one in glyphs):
            super()._write(at, text, size, colour, face, align)
            return
        width = size * sum(one.advance for one in glyphs)
        x, y = self._to_page.transform(points[0] + (-align * width, round(0.36 * size)))
        self._renderer.draw_text(
            self._stroke(colour, 0), x, y, text, _font(face, size * self._scale), angle=0
        )
