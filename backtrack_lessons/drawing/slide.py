"""One step as a figure for a lecture: the picture and caption, any message, the source and the stack."""

from itertools import islice

from ..run import Step
from ..trace import Trace
from . import palette
from .pen import Area, Pen, fit, text_width
from .scene import SLIDE_HEIGHT, WIDTH, Scene, wrap, write_lines
from .sheets import Sheet
from .stack import call_on_stack, own_variables, shared_variables, source_in_view

FONT, ROW, MOST_ROWS = 13, 18, 14
Listing = tuple[str, list[str], int]  # a heading, its lines, and which of them is current


def _source(step: Step, rows: int) -> Listing:
    function, current, top = source_in_view(step, rows)
    lines = function.source
    return "Source" if lines else "Python kept no source", lines[top : top + rows], current - top


def _stack(trace: Trace, step: Step, rows: int) -> Listing:
    shared = [f"Shared: {line}" for line in shared_variables(trace, step)[:3]]
    lines, depth, room = [], step.call.depth + 1, rows - len(shared)
    for call, variables in islice(step.frames(), room if depth <= room else room - 1):
        own = ", ".join(own_variables(call, variables, step.time))
        lines.append(f"{call_on_stack(step, call)}    {own}")
    if depth > len(lines):
        lines.append(f"… and {depth - len(lines):,} more")
    return f"Call stack, {depth:,} deep, newest first", lines + [""] * (room - len(lines)) + shared, 0


def _draw_listing(pen: Pen, area: Area, listing: Listing) -> None:
    heading, lines, current = listing
    middle = area.x + area.width / 2
    pen.box((middle, area.y + area.height / 2), area.width, area.height, palette.FLOOR, radius=4)
    pen.text((area.x + 8, area.y + 12), heading, 11, palette.WALL, bold=True, align=0)
    for number, line in enumerate(lines):
        y = area.y + 32 + number * ROW
        if number == current:
            pen.box((middle, y), area.width, ROW, palette.FOCUS_TINT)
        pen.text((area.x + 8, y), fit(line.expandtabs(4), FONT, area.width - 16), FONT, align=0)


def slide(scene: Scene, index: int, notice: str | None, code: bool) -> Sheet:
    """Every step of a run has the same size, so that slides made from several of them line up."""
    trace, step = scene.trace, scene.trace[index]
    message = [line for part in (notice or "").splitlines() for line in wrap(part, FONT, WIDTH - 48, 4)]
    top = SLIDE_HEIGHT + (len(message) * ROW + 18 if message else 0)
    rows = min(MOST_ROWS, max(max(len(call.function.source), call.depth + 4) for call in trace.calls))
    source = {line for function in {call.function for call in trace.calls} for line in function.source}
    longest = max((text_width(line, FONT) for line in source), default=0)
    left = Area(16, top, min(580, max(420, round(longest) + 20)), rows * ROW + 28)
    right = left._replace(x=left.width + 24, width=WIDTH - left.width - 40)

    def draw(pen: Pen) -> None:
        scene.draw_with_caption(pen, index)
        if message:
            height = top - SLIDE_HEIGHT - 8
            pen.box((WIDTH / 2, SLIDE_HEIGHT + height / 2), WIDTH - 32, height, palette.FAILED_TINT, radius=4)
            write_lines(pen, 24, SLIDE_HEIGHT + 14, message, FONT)
        if code:
            _draw_listing(pen, left, _source(step, rows))
            _draw_listing(pen, right, _stack(trace, step, rows))

    return Sheet(WIDTH, top + left.height + 12 if code else top, draw, f"Step {index:,}")
