"""Turns a drawing into SVG for a page. matplotlib's writer would work out each shape again at every step."""

from collections.abc import Callable
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.path import Path

from .palette import FOCUS
from .pen import DASHES, Area, Colour, Pen

LETTERS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


@cache
def _paint(colour: Colour) -> str:
    return to_hex(colour, keep_alpha=True) if colour else "none"


@lru_cache(2048)
def _definition(shape: Path, fill: Colour, edge: Colour, width: float) -> tuple[str, str]:
    """A shape's name, which is the same in every step, and the tag that defines it."""
    outline = "".join(
        "z\n" if code == Path.CLOSEPOLY else LETTERS[code] + " ".join(f"{n:g}" for n in points.round(2))
        for points, code in shape.iter_segments(simplify=False)
    )
    looks = f'fill="{_paint(fill)}" stroke="{_paint(edge)}" stroke-width="{width:g}" d="{outline}"'
    name = sha256(looks.encode()).hexdigest()[:12]
    return name, f'<defs><path id="{name}" {looks}/></defs>'


class SvgPen(Pen):
    def __init__(self) -> None:
        self.tags: list[str] = []
        self._defined: set[str] = set()

    def shape(self, at: Any, shape: Path, fill: Colour, edge: Colour = None, width: float = 2) -> None:
        name, definition = _definition(shape, fill, edge, width)
        if name not in self._defined:
            self._defined.add(name)
            self.tags.append(definition)
        mark = ' class="bl-focus"' if FOCUS in (fill, edge) else ""
        for x, y in np.reshape(at, (-1, 2)).round().tolist():
            self.tags.append(f'<use href="#{name}" x="{x:g}" y="{y:g}"{mark}/>')

    def line(
        self, points: Any, colour: str, width: float = 1, dashed: bool = False, joined: bool = True
    ) -> None:
        points = np.reshape(points, (-1, 2)).tolist()
        letters = "M" + "L" * len(points) if joined else "ML" * len(points)
        outline = "".join(f"{letter}{x:g} {y:g}" for letter, (x, y) in zip(letters, points))
        dashes = " ".join(f"{gap * width:g}" for gap in DASHES) if dashed else "none"
        looks = f'fill="none" stroke="{_paint(colour)}" stroke-width="{width:g}" stroke-dasharray="{dashes}"'
        self.tags.append(f'<path {looks} d="{outline}"/>')


def svg(draw: Callable[[Pen], object], area: Area) -> str:
    """One area of a drawing, as an <svg> element."""
    draw(pen := SvgPen())
    looks = f'viewBox="{area.x} 0 {area.width} {area.height}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {looks}>{"".join(pen.tags)}</svg>'
