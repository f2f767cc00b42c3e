"""A still picture that shows in a notebook and can be saved."""

from os import PathLike
from pathlib import Path

from .. import host
from ..drawing.canvas import require_matplotlib
from ..drawing.palette import INK, WHITE
from ..drawing.pen import Area, Drawing, Pen
from ..drawing.picture import SVG
from ..drawing.svg_pen import svg
from ..files import replacing


def checked_path(path: str | PathLike[str], *suffixes: str) -> Path:
    """The path, if it has one of these endings, is in a folder that exists, and can be written here."""
    path = Path(path).expanduser()
    suffix = path.suffix.lower()
    if suffix not in suffixes:
        raise ValueError(f"Cannot save as {path.name!r}: end the name with {' or '.join(suffixes)}.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {str(path.parent)!r}: make it first, or save somewhere else.")
    if suffix not in (".svg", ".html"):
        require_matplotlib(suffix[1:].upper())
    return path


class Sheet:
    """A figure on white, `width` by `height` pixels, that is made by `draw(pen)`.

    Where there is matplotlib, `Sheet(...)` gives a `FigureSheet`, just as `Path(...)` gives a `PosixPath`.
    """

    def __new__(cls, *_: object, **__: object) -> "Sheet":
        """Choose the kind of sheet."""
        if host.CAN_DRAW_PIXELS:
            from .figure_sheet import FigureSheet

            return object.__new__(FigureSheet)
        return object.__new__(cls)

    def __init__(self, width: float, height: float, draw: Drawing, title: str, zoom: float = 1) -> None:
        """`zoom` enlarges a PNG or a PDF. An SVG fits any size as it is."""
        self.area = Area(0, 0, width, height)
        self.on_screen = self.area  # A notebook need not show the empty foot of a page.
        self.drawing = draw
        self.title = title

    def as_svg(self) -> str:
        """The figure with no background, for a web page that has its own."""
        return svg(self.drawing, self.on_screen)

    def _svg_on_white(self, area: Area) -> str:
        def draw(pen: Pen) -> None:
            pen.box(self.area.middle, self.area.width + 2, self.area.height + 2, WHITE)
            self.drawing(pen)

        return svg(draw, area).replace('"currentColor"', f'"{INK}"')

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .png, .pdf or .svg file."""
        with replacing(checked_path(path, ".png", ".pdf", ".svg")) as draft:
            self._write(draft)

    def _write(self, path: Path) -> None:
        path.write_text(self._svg_on_white(self.area), encoding="utf-8", errors="replace")

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {SVG: self._svg_on_white(self.on_screen)}

    def __repr__(self) -> str:
        return f"<{self.title}>"
