"""One step as a figure for a lecture: picture, caption, any message, source, stack and printed text."""

from collections.abc import Iterable
from itertools import islice

from ..drawing import palette
from ..drawing.pen import MONO, Area, Pen, fit, text_width
from ..facts.run import Step
from ..reading.trace import Trace
from ..showing.scene import SLIDE_HEIGHT, WIDTH, Scene, wrap, write_lines
from ..wording.stack import call_on_stack, own_variables, shared_variables, source_in_view
from .sheets import Sheet, key_steps

FONT, ROW, MOST_ROWS, PRINTED_ROWS = 20, 25, 14, 12


def _stack(trace: Trace, step: Step, rows: int) -> list[str]:
    shared = [f"Shared: {line}" for line in shared_variables(trace, step)[:3]]
    lines, depth, room = [], step.call.depth + 1, rows - len(shared)
    for call, variables in islice(step.frames(), room if depth <= room else room - 1):
        lines.append(f"{call_on_stack(step, call)}  {', '.join(own_variables(call, variables, step.time))}")
    return lines + ([f"… and {depth - len(lines):,} more"] if depth > len(lines) else []) + shared


def _room(listings: Iterable[list[str]], letters: int) -> int:
    """The width that shows every line, up to so many letters."""
    widths = {text_width(line[:letters], FONT, face=MONO) for lines in listings for line in lines}
    return round(max({280, *widths})) + 24


def _draw_listing(pen: Pen, area: Area, heading: str, lines: list[str], current: int = -1) -> None:
    middle = area.x + area.width / 2
    pen.box((middle, area.y + area.height / 2), area.width, area.height, palette.FLOOR, radius=4)
    pen.text((area.x + 8, area.y + 14), heading, 14, palette.WALL, bold=True, align=0)
    for number, line in enumerate(lines):
        y = area.y + 40 + number * ROW
        if number == current:
            pen.box((middle, y), area.width, ROW, palette.FOCUS_TINT)
        pen.code((area.x + 8, y), fit(line[:99].expandtabs(4), FONT, area.width - 16, MONO), FONT)


def slide(scene: Scene, index: int, notice: str | None, code: bool) -> Sheet:
    """Every step of a run has the same size, so that slides made from several of them line up."""
    trace, step = scene.trace, scene.trace[index]
    message = [line for part in (notice or "").splitlines() for line in wrap(part, 13, WIDTH - 48, 4)]
    top = SLIDE_HEIGHT + (len(message) * 18 + 18 if message else 0)
    sources = {
        function: [f"{n:2} {line.expandtabs(4)}" for n, line in enumerate(function.source.lines, 1)]
        for function in trace.functions
    }
    stacks = [_stack(trace, trace[at], MOST_ROWS) for at in key_steps(trace, 150)]
    rows = min(MOST_ROWS, max(5, *map(len, stacks), *map(len, sources.values())))
    left = Area(16, top, _room(sources.values(), 90), rows * ROW + 34)
    beside = _room([trace.output.splitlines()], 40) + 16 if trace.printed_at else 0
    width = max(WIDTH + beside, left.width + _room(stacks, 60) + 40)

    def draw(pen: Pen) -> None:
        scene.draw_with_caption(pen, index)
        if message:
            height = top - SLIDE_HEIGHT - 8
            pen.box((WIDTH / 2, SLIDE_HEIGHT + height / 2), WIDTH - 32, height, palette.FAILED_TINT, radius=4)
            write_lines(pen, 24, SLIDE_HEIGHT + 14, message, 13)
        if not code:
            return
        function, current, first = source_in_view(step, rows)
        heading = "Source" if function.source.lines else "Python kept no source"
        _draw_listing(pen, left, heading, sources[function][first : first + rows], current - first)
        right = left._replace(x=left.width + 24, width=width - left.width - 40)
        heading = f"Call stack, {step.call.depth + 1:,} deep, newest first"
        _draw_listing(pen, right, heading, _stack(trace, step, rows), 0)
        if beside:
            lines = "".join(trace[at].detail for at in trace.printed_at if at <= index).splitlines()
            lines = lines if len(lines) <= PRINTED_ROWS else ["…", *lines[1 - PRINTED_ROWS :]]
            _draw_listing(pen, Area(WIDTH, 8, width - WIDTH - 16, top - 16), "Printed so far", lines)

    return Sheet(width if code else WIDTH, top + left.height + 12 if code else top, draw, f"Step {index:,}")
