"""The pen for saved pages, and for everything in a browser. It writes SVG with real text."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import host
from .outline import CLOSE, CURVE_3, CURVE_4, LINE, MOVE, HasOutline, as_points
from .palette import FOCUS, ON_PAGE
from .pen import DASHES, Area, Colour, Drawing, Face, Pen, Point
from .picture import PNG, Picture
from .png import quick_png

# A label's box is measured for DejaVu Sans. Verdana is as wide, and other plain fonts are narrower.
LOOKS = (
    'font-family="DejaVu Sans,Verdana,sans-serif" stroke-linecap="round" stroke-linejoin="round" '
    'style="font-variant-emoji:text"'
)
FACES = {
    "plain": "",
    "bold": ' font-weight="bold"',
    "mono": ' font-family="DejaVu Sans Mono,Menlo,monospace"',
}
MOST_SQUARES_IN_STRIPS = 2_500  # Past this, an image is the quicker to make and to draw.
ANCHORS = "start", "middle", "end"
# One of these characters would make the whole file unreadable.
UNPRINTABLE = dict.fromkeys([*range(32), 0xFFFE, 0xFFFF], "□")
COMMANDS = {MOVE: "M", LINE: "L", CURVE_3: "Q", CURVE_4: "C"}
_path_data: WeakKeyDictionary[HasOutline, str] = WeakKeyDictionary()


@lru_cache(1024)
def _paint(colour: Colour) -> str:
    """A colour as SVG spells it. Only matplotlib knows its own names, such as "tab:blue"."""
    if colour == ON_PAGE:
        return "currentColor"
    if colour and host.CAN_DRAW_PIXELS:
        from matplotlib.colors import to_hex

        return to_hex(colour, keep_alpha=True)
    return escape(colour or "none")


@lru_cache(1024)
def _style(fill: Colour, edge: Colour, width: float) -> str:
    mark = ' class="bl-focus"' if FOCUS in (fill, edge) else ""  # A page scrolls to keep this in sight.
    return f'fill="{_paint(fill)}" stroke="{_paint(edge)}" stroke-width="{width:g}"{mark}'


def _trace_outline(shape: HasOutline) -> str:
    """An outline in SVG's words, such as "M0 0L8 0L4 6z"."""
    points = as_points(shape.vertices).round(2).tolist()
    codes = [MOVE] + [LINE] * len(points) if shape.codes is None else np.asarray(shape.codes).tolist()
    words = []
    for (x, y), code, last_code in zip(points, codes, [None, *codes]):
        # The later points of a curve go on without a letter. So may those of a line.
        command = " " if code == last_code != MOVE else COMMANDS.get(code, "")
        words.append("z\n" if code == CLOSE else f"{command}{x:g} {y:g}")
    return "".join(words)


@lru_cache(512)
def _round_a_box(width: float, height: float, radius: float) -> str:
    """The way round a rectangle, from its top left corner."""
    if not radius:
        return f"h{width:g}v{height:g}h{-width:g}z"
    r = min(radius, width / 2, height / 2)
    across, down = width - 2 * r, height - 2 * r
    turn = f"a{r:g} {r:g} 0 0 1 "
    return (
        f"m{r:g} 0h{across:g}{turn}{r:g} {r:g}v{down:g}{turn}{-r:g} {r:g}"
        f"h{-across:g}{turn}{-r:g} {-r:g}v{-down:g}{turn}{r:g} {-r:g}z"
    )


def _whole_pixels(at: ArrayLike) -> list[list[float]]:
    points: list[list[float]] = as_points(at).round().tolist()
    return points


class SvgPen(Pen):
    """Collects a tag for each thing that is drawn."""

    def __init__(self) -> None:
        self.tags: list[str] = []

    def _repeat(self, at: ArrayLike, corner: Point, way_round: str, fill: Colour, edge: Colour) -> None:
        """One tag serves all the points. Each has its own line, so that a page's steps can share them."""
        left, top = corner
        copies = "".join([f"\nM{x + left:g} {y + top:g}{way_round}" for x, y in _whole_pixels(at)])
        if copies:
            self.tags.append(f'<path {_style(fill, edge, 2)} d="{copies}"/>')

    def box(
        self, at: ArrayLike, width: float, height: float, fill: Colour, edge: Colour = None, radius: float = 0
    ) -> None:
        """A rectangle of whole pixels."""
        width, height = round(width), round(height)
        self._repeat(at, (-(width // 2), -(height // 2)), _round_a_box(width, height, radius), fill, edge)

    def disc(self, at: ArrayLike, size: float, fill: Colour, edge: Colour = None) -> None:
        """A square whose corners are as round as they can be."""
        size = round(size)
        self._repeat(at, (-size / 2, -size / 2), _round_a_box(size, size, size), fill, edge)

    def _write(self, at: ArrayLike, text: str, size: float, colour: str, face: Face, align: float) -> None:
        anchor = ANCHORS[min(2, max(0, round(2 * align)))]
        looks = f'font-size="{size:g}" fill="{_paint(colour)}" text-anchor="{anchor}"{FACES[face]}'
        words = escape(text.translate(UNPRINTABLE))
        for x, y in _whole_pixels(at):
            baseline = y + round(0.36 * size)
            self.tags.append(f'<text x="{x:g}" y="{baseline:g}" {looks} xml:space="preserve">{words}</text>')

    def shape(
        self, at: ArrayLike, shape: HasOutline, fill: Colour, edge: Colour = None, width: float = 2
    ) -> None:
        """An outline's words are kept for as long as the outline is."""
        if shape not in _path_data:
            _path_data[shape] = _trace_outline(shape)
        looks = _style(fill, edge, width)
        for x, y in _whole_pixels(at):
            self.tags.append(f'<path transform="translate({x:g} {y:g})" {looks} d="{_path_data[shape]}"/>')

    def line(
        self, points: ArrayLike, colour: str, width: float = 1, dashed: bool = False, joined: bool = True
    ) -> None:
        """One tag, however many pieces the line has."""
        corners = as_points(points).round(2)
        # One format for all the numbers is several times quicker than one for each point.
        form = "M" + "%g %g " * len(corners) if joined else "M%g %g %g %g" * (len(corners) // 2)
        way = form % tuple(corners.ravel().tolist())
        dashes = f"{DASHES[0] * width:g} {DASHES[1] * width:g}" if dashed else "none"
        looks = f'{_style(None, colour, width)} stroke-dasharray="{dashes}"'
        if len(corners) > 1:
            self.tags.append(f'<path {looks} d="{way}"/>')

    def squares(
        self, corner: Point, side: int, codes: NDArray[np.integer], colours: Sequence[Colour]
    ) -> None:
        """A strip for each run of like squares. A browser shows strips a frame sooner than an image."""
        if codes.size > MOST_SQUARES_IN_STRIPS:
            self._squares_as_image(corner, side, codes, colours)
            return
        strips = [""] * len(colours)
        for row, row_codes in enumerate(codes.tolist()):
            col = 0
            for code, run in groupby(row_codes):
                length = len(list(run))
                strips[code] += f"\nM{col} {row}h{length}v1H{col}z"
                col += length
        left, top = corner
        place = f'transform="translate({left:g} {top:g}) scale({side})" shape-rendering="crispEdges"'
        for colour, way in zip(colours, strips):
            self.tags.append(f'<path {place} {_style(colour, None, 0)} d="{way}"/>')

    def _squares_as_image(
        self, corner: Point, side: int, codes: NDArray[np.integer], colours: Sequence[Colour]
    ) -> None:
        """A PNG with one pixel for each square, which the browser enlarges. The colours are hex codes."""
        hex_codes = "".join((_paint(colour or "#00000000") + "ff")[1:9] for colour in colours)
        inks = np.frombuffer(bytes.fromhex(hex_codes), np.uint8).reshape(-1, 4)
        address = Picture(PNG, quick_png(inks.take(codes, axis=0))).as_url().decode()
        rows, cols = codes.shape
        place = f'x="{corner[0]:g}" y="{corner[1]:g}" width="{cols * side}" height="{rows * side}"'
        self.tags.append(f'<image {place} style="image-rendering:pixelated" href="{address}"/>')


def svg(draw: Drawing, area: Area) -> str:
    """One area of a drawing, as an <svg> element with no background."""
    pen = SvgPen()
    draw(pen)
    size = f'width="{area.width:g}" height="{area.height:g}"'
    window = f'viewBox="{area.x:g} {area.y:g} {area.width:g} {area.height:g}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {window} {LOOKS}>{"".join(pen.tags)}</svg>'
