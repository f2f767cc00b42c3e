"""Several steps side by side, for a handout."""

from collections.abc import Iterable

from ..drawing.lettering import wrap, write_lines
from ..drawing.palette import LABEL, ON_PAGE
from ..drawing.pen import Area, Pen
from ..reading.trace import Trace
from ..showing.scene import WIDTH, Scene
from ..views.view import View
from ..wording.marks import without_marks
from .panels import MOST_PANELS, panels
from .sheet import Sheet
from .steps import checked_steps, key_steps

FONT = 11


def _panel_size(view: View) -> tuple[float, float]:
    """As many as fit share a row. A view that takes all the width that it is given has half of one."""
    wish = view.width(210)
    if not wish:
        return WIDTH / 2, 270
    return WIDTH / max(1, WIDTH // wish), 210


def filmstrip(trace: Trace, view: View | None = None, steps: Iterable[int] | None = None) -> Sheet:
    """Several steps side by side with their captions, for a handout."""
    scene = Scene(trace, view) if view else Scene(trace)
    width, height = _panel_size(scene.narrator)
    if steps is None:
        steps = key_steps(trace, 8 if width < 250 else 6)
    indexes = checked_steps(trace, steps)
    captions = {
        index: wrap(without_marks(scene.caption(index)), FONT, width - 24, most=12)
        for index in indexes[:MOST_PANELS]
    }
    beneath = 28 + 16 * max(map(len, captions.values()))

    def draw(pen: Pen, area: Area, index: int) -> None:
        scene.narrator.draw(pen, area._replace(height=height), index)
        left, bottom = area.x + 12, area.y + height
        pen.text((left, bottom + 10), f"Step {index:,}", FONT, LABEL, bold=True, align=0)
        write_lines(pen, (left, bottom + 26), captions[index], FONT, ON_PAGE)

    title = f"Filmstrip of steps {', '.join(map(str, indexes))}"
    return panels(indexes, width, height + beneath, draw, title)
