"""Puts views side by side, as a frame for the player or a slide with its caption."""

import re
import textwrap

from PIL import Image

from ..drawing.palette import LABEL, WHITE
from ..drawing.pen import Area, Pen, text_width
from ..drawing.raster import quick_png, render
from ..facts.text import show
from ..reading.trace import Trace
from ..views.defaults import default_views
from ..views.tree import CallTree
from ..views.view import View

WIDTH, HEIGHT = 880, 284
SLIDE_HEIGHT = HEIGHT + 72


def wrap(text: str, size: int, width: float, most: int) -> list[str]:
    """A caption without its `backticks`, in at most so many lines that fit the width."""
    text = re.sub("`([^`]+)`", r"\1", text)
    columns = range(int(len(text) * width / max(1, text_width(text, size))), 3, -1)
    ways = (textwrap.wrap(text, count, max_lines=most, placeholder=" …") for count in columns)
    return next((lines for lines in ways if all(text_width(line, size) <= width for line in lines)), [])


def write_lines(pen: Pen, x: float, y: float, lines: list[str], size: int) -> None:
    for number, line in enumerate(lines):
        pen.text((x, y + number * (size + 5)), line, size, align=0)


def _side_by_side(wishes: list[float | None]) -> list[Area]:
    """An area for each width that is wished for. The views with no wish share what is left."""
    wanted, stretchy = sum(filter(None, wishes)), wishes.count(None)
    shrink = min(1, (WIDTH - 300 * min(2, stretchy)) / wanted) if wanted else 1
    spare = WIDTH - wanted * shrink
    areas, x = [], 0 if stretchy else spare // 2
    for wish in wishes:
        areas.append(Area(x, 0, int(wish * shrink if wish else spare / stretchy), HEIGHT))
        x += areas[-1].width
    return areas


class Scene:
    """A trace with its views. Each picture and sentence depends on the step's index alone."""

    def __init__(self, trace: Trace, *views: View) -> None:
        if not isinstance(trace, Trace):
            raise TypeError(f"{show(trace)} is not a trace: make one with trace_maze(maze) or record(f, 4).")
        if not all(isinstance(view, View) for view in views):
            raise TypeError("Give each view with brackets after its name, as in play(trace, MazeView()).")
        views = views or default_views(trace)
        self.trace = trace
        lead = next((view for view in views if not isinstance(view, CallTree)), views[0])
        self.narrator = lead.bound_to(trace)
        self.views = [self.narrator if v is lead else v.bound_to(trace, self.narrator) for v in views]
        self.areas = _side_by_side([view.width(HEIGHT) for view in self.views])
        self.panes: list[Area] = []  # the pieces of the picture, which wrap on a narrow screen
        for view, area in zip(self.views, self.areas):
            self.panes += view.panes(area) if isinstance(view, CallTree) else [area]

    def caption(self, index: int) -> str:
        return self.narrator.caption(index)

    def progress(self, index: int) -> str:
        return f"Step {index:,} of {len(self.trace) - 1:,}: {self.trace.tally(index)}"

    def draw(self, pen: Pen, index: int, pane: Area | None = None) -> None:
        for view, area in zip(self.views, self.areas):
            if pane is None or area.x <= pane.x < area.x + area.width:
                view.draw(pen, area, index)

    def png(self, index: int, scale: int = 1) -> bytes:
        return quick_png(render(lambda pen: self.draw(pen, index), WIDTH, HEIGHT, scale))

    def draw_with_caption(self, pen: Pen, index: int) -> None:
        """A step on white, for use away from the player."""
        pen.box((WIDTH / 2, SLIDE_HEIGHT / 2), WIDTH, SLIDE_HEIGHT, WHITE)
        self.draw(pen, index)
        pen.text((16, HEIGHT + 12), self.progress(index), 12, LABEL, align=0)
        write_lines(pen, 16, HEIGHT + 34, wrap(self.caption(index), 15, WIDTH - 32, 2), 15)

    def slide(self, index: int) -> Image.Image:
        pixels = render(lambda pen: self.draw_with_caption(pen, index), WIDTH, SLIDE_HEIGHT)
        return Image.fromarray(pixels).convert("RGB")

    def telling_step(self) -> int:
        """The step that says most as a still picture."""
        trace = self.trace
        if trace.solved_at and not trace.stopped:
            return trace.solved_at[0 if len(trace) > 150 else -1]
        return len(trace) - 1
