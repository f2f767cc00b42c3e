"""Turns a drawing into pixels or PNG."""

import io
import struct
from collections.abc import Callable

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image
from PIL.PngImagePlugin import putchunk
from zlib_ng import zlib_ng

from .pen import Pen
from .picture import PNG, Picture


def render(draw: Callable[[Pen], object], width: int, height: int, scale: int = 1) -> np.ndarray:
    renderer = RendererAgg(width * scale, height * scale, 72)
    draw(Pen(renderer, 0, height * scale, scale))
    return np.asarray(renderer.buffer_rgba())


def picture(draw: Callable[[Pen], object], width: int, height: int) -> Picture:
    return Picture(PNG, quick_png(render(draw, width, height)))


def quick_png(pixels: np.ndarray) -> bytes:
    """Lossless, with no row filters: Pillow's own writer spends half of a step's time choosing them."""
    height, width, _ = pixels.shape
    rows = np.hstack([np.zeros((height, 1), np.uint8), pixels.reshape(height, -1)])
    file = io.BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">IIBBxxx", width, height, 8, 6))  # 8 bits each of RGBA
    putchunk(file, b"IDAT", zlib_ng.compress(rows.data, 1))
    putchunk(file, b"IEND")
    return file.getvalue()


def small_png(image: Image.Image) -> bytes:
    """A picture on white in 256 colours, which keeps a saved notebook small."""
    image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(file := io.BytesIO(), "png")
    return file.getvalue()
