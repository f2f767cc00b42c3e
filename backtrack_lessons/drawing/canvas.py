"""Chooses what pictures are made with."""

from types import ModuleType

from . import raster


def canvas() -> ModuleType:
    """The module that makes pictures."""
    return raster
