"""The outlines of letters, from matplotlib's fonts. Keeping them skips matplotlib's slow text layout."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from os.path import getsize
from typing import NamedTuple

import numpy as np
from matplotlib.font_manager import findfont, findSystemFonts
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path

from .pen import Face

FONTS = {"plain": "DejaVu Sans:normal", "bold": "DejaVu Sans:bold", "mono": "DejaVu Sans Mono:normal"}
_installed = cache(findSystemFonts)  # matplotlib's own list of fonts goes stale


class Glyph(NamedTuple):
    """One character at size 1. `advance` is how far it moves the next one along."""

    points: np.ndarray
    codes: np.ndarray
    advance: float
    is_borrowed: bool  # whether the face's own font lacks it


def _font_files(face: Face) -> Iterator[str]:
    """The face's own font, then every other, large plain ones first."""
    yield findfont(FONTS[face])
    yield from sorted(_installed(), key=lambda file: ("Serif" in file or "Bold" in file, -getsize(file)))


@cache
def glyph(character: str, face: Face) -> Glyph:
    """A character from the first font that has it, or a box if none does."""
    for rank, file in enumerate(_font_files(face)):
        with suppress(RuntimeError, OSError):  # The font is damaged, or has no outlines.
            font = FT2Font(file)
            if font.get_char_index(ord(character)):
                font.set_size(100, 72)
                advance = font.load_char(ord(character)).linearHoriAdvance / 65536
                points, codes = font.get_path()
                return Glyph(points / 100, codes, advance / 100, is_borrowed=rank > 0)
    return glyph("□", face)._replace(is_borrowed=True)


@lru_cache(2048)
def text_outline(text: str, size: float, face: Face, align: float) -> Path:
    """A line of text as one shape, whose origin is at half the height of a capital."""
    points, codes, advances, _ = zip(*(glyph(character, face) for character in text or " "))
    starts = np.cumsum([0, *advances[:-1]]) - align * sum(advances)
    outline = np.concatenate(points)
    outline[:, 0] += np.repeat(starts, list(map(len, points)))
    return Path(outline * (size, -size) + (0, round(0.36 * size)), np.concatenate(codes))
