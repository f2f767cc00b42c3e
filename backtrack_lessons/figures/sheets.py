"""Pictures for handouts, as matplotlib figures."""

import io
from collections.abc import Callable, Iterable, Sequence
from math import ceil
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from ..drawing.palette import LABEL
from ..drawing.pen import Area, Pen
from ..drawing.raster import small_png
from ..files import replacing
from ..reading.trace import Trace
from ..showing.scene import WIDTH, Scene, wrap, write_lines
from ..views.view import View

MOST_PANELS = 100


class Sheet(Figure):
    """A matplotlib figure drawn by a Pen. It shows in a notebook without pyplot."""

    def __init__(self, width: float, height: float, draw: Callable[[Pen], None], title: str) -> None:
        super().__init__(figsize=(width / 100, height / 100), dpi=100, facecolor="white")
        self.title = title

        class Drawing(Artist):
            def draw(drawing, renderer: Any) -> None:
                draw(Pen(renderer, self.bbox.x0, self.bbox.y1, self.bbox.width / width))

            def get_window_extent(drawing, renderer: Any = None) -> Any:
                return self.bbox

        self.add_artist(Drawing())

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .png, .pdf or .svg file."""
        with replacing(checked_path(path, ".png", ".pdf", ".svg")) as draft:
            self.savefig(draft, dpi=200)

    def _repr_png_(self) -> bytes:
        self.savefig(file := io.BytesIO(), format="png", dpi=200)
        return small_png(Image.open(file))

    def _ipython_display_(self) -> None:
        # Once pyplot is in use, IPython would take this for an empty figure and show nothing.
        half_size = {"image/png": {"width": round(self.bbox.width)}}  # so it is sharp on a 2x screen
        display({"image/png": self._repr_png_(), "text/plain": repr(self)}, metadata=half_size, raw=True)

    def __repr__(self) -> str:
        return f"<{self.title}>"


def checked_path(path: str | PathLike[str], *suffixes: str) -> Path:
    path = Path(path).expanduser()
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"Cannot save as {path.name!r}: end the name with {' or '.join(suffixes)}.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {str(path.parent)!r}: make it first, or save somewhere else.")
    return path


def _spread(steps: Sequence[int], most: int) -> list[int]:
    """At most `most` of the steps, evenly spaced, with the first and the last among them."""
    places = np.linspace(0, len(steps) - 1, min(most, len(steps)))
    return [steps[round(place)] for place in places]


def key_steps(trace: Trace, most: int) -> list[int]:
    """The start, the end, some solutions and backtracks, then other steps spread over the run."""
    if len(trace) <= most:
        return list(range(len(trace)))
    landmarks = _spread(trace.solved_at, most // 4) + _spread(trace.backtracked_at, most // 8)
    chosen = {0, len(trace) - 1, *landmarks}
    others = [index for index in range(len(trace)) if index not in chosen]
    return sorted(chosen.union(_spread(others, most - len(chosen) + 2)[1:-1]))


def panels(items: list[Any], width: float, height: float, draw: Callable[..., None], title: str) -> Sheet:
    """Rows of pictures of one size, each made by draw(pen, area, item)."""
    if not 1 <= len(items) <= MOST_PANELS:
        raise ValueError(f"That would be {len(items)} pictures: ask for 1 to {MOST_PANELS}.")
    across = min(len(items), max(1, int(WIDTH // width)))

    def draw_all(pen: Pen) -> None:
        for number, item in enumerate(items):
            row, col = divmod(number, across)
            draw(pen, Area(col * width + 8, row * height + 8, width - 8, height), item)

    return Sheet(across * width + 8, ceil(len(items) / across) * height + 8, draw_all, title)


def filmstrip(trace: Trace, view: View | None = None, steps: Iterable[int] | None = None) -> Sheet:
    """Several steps side by side with their captions, for a handout."""
    scene = Scene(trace, *[view] if view else [])
    view = scene.narrator
    wish = view.width(210)
    width, height = (WIDTH / max(1, WIDTH // wish), 210) if wish else (WIDTH / 2, 270)
    indexes = key_steps(trace, 8 if width < 250 else 6) if steps is None else list(steps)
    if not all(isinstance(index, int) and 0 <= index < len(trace) for index in indexes):
        raise ValueError(f"Give steps as a list of whole numbers from 0 to {len(trace) - 1}.")
    captions = {index: wrap(scene.caption(index), 11, width - 24, 12) for index in indexes[:MOST_PANELS]}
    beneath = 28 + 16 * max(map(len, captions.values()), default=0)

    def draw(pen: Pen, area: Area, index: int) -> None:
        view.draw(pen, area._replace(height=height), index)
        pen.text((area.x + 12, area.y + height + 10), f"Step {index:,}", 11, LABEL, bold=True, align=0)
        write_lines(pen, area.x + 12, area.y + height + 26, captions[index], 11)

    title = f"Filmstrip of steps {', '.join(map(str, indexes))}"
    return panels(indexes, width, height + beneath, draw, title)
