"""The canvas of an installed Python: pictures are pixels, made by matplotlib."""

import io

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image
from zlib_ng import zlib_ng

from .fonts import glyph
from .matplotlib_pen import MatplotlibPen
from .pen import Drawing, Face
from .picture import PNG, Picture
from .png import quick_png


def advance(character: str, face: Face) -> float:
    """The width of a character at size 1."""
    return glyph(character, face).advance


def render(draw: Drawing, width: float, height: float, scale: int = 1) -> np.ndarray:
    """The pixels of a drawing, with no background."""
    renderer = RendererAgg(round(width * scale), round(height * scale), 72)
    draw(MatplotlibPen(renderer, 0, round(height * scale), scale))
    return np.asarray(renderer.buffer_rgba())


def picture(draw: Drawing, width: float, height: float, scale: int = 1) -> Picture:
    """A drawing as a PNG that is quick to make."""
    return Picture(PNG, quick_png(render(draw, width, height, scale), zlib_ng.compress))


def still(draw: Drawing, width: float, height: float) -> Picture:
    """A drawing as a PNG in 256 colours, which keeps a saved notebook small."""
    image = Image.fromarray(render(draw, width, height))
    return small_png(image.quantize(method=Image.Quantize.FASTOCTREE))


def small_png(image: Image.Image) -> Picture:
    """An image as a PNG, packed by Pillow."""
    file = io.BytesIO()
    image.save(file, "png")
    return Picture(PNG, file.getvalue())
