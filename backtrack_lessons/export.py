"""Pictures that outlive the kernel: filmstrips, galleries, stills and GIFs."""

import io
from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image
from tqdm import tqdm

from .facts import queen_squares
from .maze import Maze
from .trace import Trace
from .views.base import View
from .views.maze import draw_maze
from .views.palette import LABEL
from .views.pen import Area, Pen
from .views.queens import draw_queens
from .views.raster import quick_png, render, small_png
from .views.scene import WIDTH, Scene, write_lines

GIF_FRAMES = 150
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
        self.savefig(_checked(path, ".png", ".pdf", ".svg"), dpi=200)

    def _repr_png_(self) -> bytes:
        self.savefig(file := io.BytesIO(), format="png", dpi=100)
        return small_png(Image.open(file))

    def _ipython_display_(self) -> None:
        # Once pyplot is in use, IPython would take this for an empty figure and show nothing.
        display({"image/png": self._repr_png_(), "text/plain": repr(self)}, raw=True)

    def __repr__(self) -> str:
        return f"<{self.title}>"


def _checked(path: str | PathLike[str], *suffixes: str) -> Path:
    path = Path(path).expanduser()
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"Cannot save as {path.name!r}: end the name with {' or '.join(suffixes)}.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {str(path.parent)!r}: make it first, or save somewhere else.")
    return path


def _spread(steps: Sequence[int], most: int) -> list[int]:
    """At most `most` of the steps, evenly spaced, with the first and the last among them."""
    return [
        steps[place] for place in np.linspace(0, len(steps) - 1, min(most, len(steps))).round().astype(int)
    ]


def key_steps(trace: Trace, most: int) -> list[int]:
    """The start, the end, some solutions and backtracks, then other steps spread over the run."""
    chosen = {
        0,
        len(trace) - 1,
        *_spread(trace.solved_at, most // 4),
        *_spread(trace.backtracked_at, most // 8),
    }
    others = [index for index in range(len(trace)) if index not in chosen]
    return sorted(
        chosen.union(_spread(others, most - len(chosen) + 2)[1:-1] if len(trace) > most else others)
    )


def _panels(count: int, width: float, height: float) -> tuple[list[Area], float, float]:
    if not 1 <= count <= MOST_PANELS:
        raise ValueError(f"That would be {count} pictures: ask for 1 to {MOST_PANELS}.")
    across = min(count, max(1, int(WIDTH // width)))
    areas = [Area(n % across * width + 8, n // across * height + 8, width - 8, height) for n in range(count)]
    return areas, across * width + 8, areas[-1].y + height


def filmstrip(trace: Trace, view: View | None = None, steps: Iterable[int] | None = None) -> Sheet:
    """Several steps side by side with their captions, for a handout."""
    scene = Scene(trace, *[view] if view else [])
    view = scene.narrator
    wish = view.width(210)
    width = WIDTH / max(1, WIDTH // wish) if wish else WIDTH / 2
    height = max(210, view.least_height)
    indexes = key_steps(trace, 8 if width < 250 else 6) if steps is None else list(steps)
    if not all(isinstance(index, int) and 0 <= index < len(trace) for index in indexes):
        raise ValueError(f"Give steps as a list of whole numbers from 0 to {len(trace) - 1}.")
    areas, *size = _panels(len(indexes), width, height + 92)

    def draw(pen: Pen) -> None:
        for index, area in zip(indexes, areas):
            view.draw(pen, area._replace(height=height), index)
            pen.text((area.x + 12, area.y + height + 10), f"Step {index:,}", 11, LABEL, bold=True, align=0)
            write_lines(pen, area.x + 12, area.y + height + 26, scene.caption(index), int(width / 6.8), 11, 4)

    return Sheet(size[0], size[1], draw, f"Filmstrip of steps {', '.join(map(str, indexes))}")


def gallery(boards: Iterable[Any], maze: Maze | None = None, n: int = 1) -> Sheet:
    """Queens boards of at least n x n side by side, or routes through a `maze`."""
    boards = list(boards)
    if not all(isinstance(board, list | tuple) and board for board in boards):
        raise ValueError("Give gallery a list of boards or routes, as in gallery([[1, 3, 0, 2]]).")
    edge = 215 if len(boards) <= 4 else 146 if len(boards) <= 24 else 88
    width, height = (430, 290) if maze else (edge, edge)
    areas, *size = _panels(len(boards), width, height + 24)

    def draw(pen: Pen) -> None:
        for board, area in zip(boards, areas):
            inner = area._replace(height=height)
            if maze:
                draw_maze(pen, inner, maze.grid, maze.start, maze.goal, board)
            else:
                side = max(n, len(board), *(col + 1 for _, col in queen_squares(board)))
                draw_queens(pen, inner, side, queen_squares(board))
            words = f"{len(board)} squares" if maze else " ".join(str(col) for _, col in queen_squares(board))
            pen.text((area.x + width / 2 + 6, area.y + height + 7), words, 11 if width > 100 else 9)

    return Sheet(size[0], size[1], draw, f"Gallery of {len(boards)}")


def save_scene(scene: Scene, index: int, path: str | PathLike[str]) -> None:
    path = _checked(path, ".png", ".gif")
    if path.suffix.lower() == ".png":
        scene.slide(index, scale=2).save(path)
        return
    trace = scene.trace
    indexes = key_steps(trace, GIF_FRAMES)
    first, *rest = (
        scene.slide(index).quantize(128, Image.Quantize.FASTOCTREE)
        for index in tqdm(indexes, desc="Drawing", unit="frame", delay=2, leave=False)
    )
    pace = 700 if len(trace) <= GIF_FRAMES else 250
    pauses = {len(trace) - 1, *(trace.solved_at if len(trace.solved_at) < 10 else [])}
    durations = [2000 if index in pauses else pace for index in indexes]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def maze_bundle(maze: Maze) -> dict[str, str]:
    """How a maze shows in a notebook: its picture, and the line on how it was read."""
    grid = maze.grid
    cell = max(2, min(36, 330 // len(grid), 800 // len(grid[0])))
    width, height = cell * len(grid[0]) + 30, cell * len(grid) + 30
    area = Area(0, 0, width, height)
    png = quick_png(render(lambda pen: draw_maze(pen, area, grid, maze.start, maze.goal, []), width, height))
    picture = f'<img alt="A maze" src="data:image/png;base64,{b64encode(png).decode()}">'
    return {"text/html": f"{picture}<br>{escape(maze.note)}", "text/plain": f"{maze!r} {maze.note}"}
