"""Chooses what pictures are made with: `raster` when installed, and `vector` in a browser."""

from functools import cache
from typing import Protocol

from .. import host
from ..errors import PlainError
from .pen import Drawing, Face
from .picture import Picture


class Canvas(Protocol):
    """What each of those two modules offers."""

    def advance(self, character: str, face: Face) -> float:
        """The width of a character at size 1."""

    def picture(self, draw: Drawing, width: float, height: float) -> Picture:
        """A drawing for the player, made as quickly as can be."""

    def still(self, draw: Drawing, width: float, height: float) -> Picture:
        """A drawing to be kept in a notebook."""


class NeedsInstalling(PlainError, ValueError):
    """A kind of file was asked for that only matplotlib can make."""


@cache
def canvas() -> Canvas:
    """The canvas for this Python. It is imported for the first picture, as matplotlib is slow to load."""
    if host.CAN_DRAW_PIXELS:
        from . import raster

        return raster
    from . import vector

    return vector


def require_matplotlib(kind: str) -> None:
    """In a browser, refuse to make a file such as a PDF."""
    if not host.CAN_DRAW_PIXELS:
        raise NeedsInstalling(f"A {kind} cannot be made in a browser: save as .svg, or install the course.")
