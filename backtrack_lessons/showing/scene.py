"""Puts a trace's views side by side, as a frame for the player or a still with its caption."""

from functools import partial

from ..drawing import palette
from ..drawing.canvas import canvas, require_matplotlib
from ..drawing.lettering import wrap, write_lines
from ..drawing.pen import Area, Pen
from ..drawing.picture import Picture
from ..facts.text import show
from ..reading.trace import Trace
from ..views.defaults import default_views
from ..views.tree import CallTree
from ..views.view import View
from ..wording.marks import without_marks

WIDTH, HEIGHT = 880, 284
STILL_HEIGHT = HEIGHT + 72
LEAST_SHARE = 300  # the width that is kept for a view which takes all that is left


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
        self.narrator = lead.bound_to(trace)  # the view that gives the captions and the tree's labels
        self.views = [
            self.narrator if view is lead else view.bound_to(trace, self.narrator) for view in views
        ]
        self.areas = self.side_by_side(Area(0, 0, WIDTH, HEIGHT))
        self.panes: list[Area] = []  # the pieces of the picture, which wrap on a narrow screen
        for view, area in zip(self.views, self.areas):
            self.panes += view.panes(area)

    def side_by_side(self, whole: Area) -> list[Area]:
        """An area for each view, as wide as it wishes. The views with no wish share what is left."""
        wishes = [view.width(whole.height) for view in self.views]
        wanted = sum(filter(None, wishes))
        sharers = wishes.count(None)
        shrink = min(1, (whole.width - LEAST_SHARE * min(2, sharers)) / max(1, wanted))
        spare = whole.width - wanted * shrink
        x = whole.x if sharers else whole.x + spare // 2
        areas = []
        for wish in wishes:
            width = int(wish * shrink if wish else spare / sharers)
            areas.append(whole._replace(x=x, width=width))
            x += width
        return areas

    def caption(self, index: int) -> str:
        """The sentence for a step."""
        return self.narrator.caption(index)

    def progress(self, index: int) -> str:
        """Such as "Step 3 of 9: 3 calls, 1 return"."""
        return f"Step {index:,} of {len(self.trace) - 1:,}: {self.trace.tally(index)}"

    def draw(self, pen: Pen, index: int, pane: Area | None = None) -> None:
        """Draw a step in every view, or only in the one that a pane is part of."""
        for view, area in zip(self.views, self.areas):
            if pane is None or area.x <= pane.x < area.x + area.width:
                view.draw(pen, area, index)

    def picture(self, index: int) -> Picture:
        """A step as the player shows it."""
        return canvas().picture(partial(self.draw, index=index), WIDTH, HEIGHT)

    def png(self, index: int, scale: int = 1) -> bytes:
        """A step as a PNG, with `scale` pixels for each of the scene's own."""
        require_matplotlib("PNG")
        from ..drawing import raster

        return raster.picture(partial(self.draw, index=index), WIDTH, HEIGHT, scale).data

    def draw_with_caption(self, pen: Pen, index: int) -> None:
        """A step for use away from the player. The caption is on a plate, so that it suits any background."""
        self.draw(pen, index)
        pen.text((16, HEIGHT + 11), self.progress(index), 12, palette.LABEL, align=0)
        lines = wrap(without_marks(self.caption(index)), 15, WIDTH - 32, most=2)
        height = 8 + 20 * len(lines)
        pen.box((WIDTH / 2, HEIGHT + 22 + height / 2), WIDTH - 16, height, palette.SPENT, radius=4)
        write_lines(pen, (16, HEIGHT + 36), lines, 15)

    def still(self, index: int) -> Picture:
        """A step with its caption, for a notebook that is read with no kernel."""
        return canvas().still(partial(self.draw_with_caption, index=index), WIDTH, STILL_HEIGHT)

    def telling_step(self) -> int:
        """The step that says most as a still picture."""
        trace = self.trace
        if trace.solved_at and not trace.stopped:
            return trace.solved_at[0 if len(trace) > 150 else -1]
        return len(trace) - 1
