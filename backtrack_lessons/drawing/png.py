"""Writes a PNG with no row filters. Pillow's own writer spends half of a step's time choosing them."""

import struct
import zlib
from collections.abc import Callable

import numpy as np


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def quick_png(pixels: np.ndarray, compress: Callable[[memoryview, int], bytes] = zlib.compress) -> bytes:
    """A lossless file from rows of pixels, each with a byte of red, green, blue and opacity."""
    height, width, _ = pixels.shape
    no_filter = np.zeros((height, 1), np.uint8)
    rows = np.hstack([no_filter, pixels.reshape(height, -1)])
    header = struct.pack(">IIBBxxx", width, height, 8, 6)
    chunks = _chunk(b"IHDR", header) + _chunk(b"IDAT", compress(rows.data, 1)) + _chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks
