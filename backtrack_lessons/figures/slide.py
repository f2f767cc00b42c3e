"""Steps as 16:9 slides for a lecture.

    caption                            step 3 of 9
    any message
    picture                            printed text
    source                             call stack

The layout is worked out once for the whole run, so that nothing moves from one slide to the next.
"""

from functools import partial

from ..drawing import palette
from ..drawing.lettering import text_width, wrap, write_lines
from ..drawing.pen import Area, Pen
from ..showing.scene import Scene
from ..wording.marks import without_marks
from ..wording.stack import printed_lines, source_in_view, stack_at
from .listing import HEADING, Row, code_alone, draw_listing, numbered_source
from .sheet import Sheet
from .steps import key_steps

WIDTH = 960  # On a slide that is 13⅓ inches wide, one of these pixels is one point.
WIDTH_WITH_NO_CODE = 720  # Fewer, larger pixels let the picture alone fill the slide.
MARGIN, GAP = 14, 8
LEAST_PICTURE = 210  # its height
MOST_ROWS = 14  # of source and of stack
ENOUGH_STACK = 8  # rows. A deeper stack does not make the code smaller.
LARGEST_CODE, SMALLEST_CODE = 16, 12  # font sizes. A caption's is from 16 to 20
SPACING = 1.22  # from one row of code to the next, in font sizes
MESSAGE_FONT, MESSAGE_LINES = 13, 6


def _stack_rows(scene: Scene, index: int, most: int) -> tuple[str, list[Row]]:
    """The stack's heading, and at most so many rows: its calls, and then what they share."""
    stack = stack_at(scene.trace, index, most)
    shared = [Row(f"Shared: {line}") for line in stack.shared[:2]]
    if stack.more or len(stack.rows) + len(shared) > most:
        stack = stack_at(scene.trace, index, most - len(shared) - 1)
    calls = [Row(f"{row.call}  {row.variables}".rstrip(), row.is_running, row.line) for row in stack.rows]
    more = [Row(stack.more)] if stack.more else []
    return stack.heading, calls + more + shared


def _widest(lines: list[str]) -> float:
    """The width at size 1 that shows each line, and never less than a heading needs."""
    return max(20, *(text_width(line, 1, "mono") for line in ["", *lines]))


class Slides:
    """The slides of one run. `notice` is the player's message, and `code` adds source, stack and prints."""

    def __init__(self, scene: Scene, notice: str | None, code: bool) -> None:
        self.scene = scene
        self.has_code = code
        self.width = width = WIDTH if code else WIDTH_WITH_NO_CODE
        self.height = width * 9 // 16
        inner = width - 2 * MARGIN
        paragraphs = without_marks(notice or "").splitlines()
        lines = [line for text in paragraphs for line in wrap(text, MESSAGE_FONT, inner - 2 * GAP, most=4)]
        self.message = lines[:MESSAGE_LINES]
        self.caption = Area(MARGIN, GAP, inner, width / 16)
        message_height = len(self.message) * (MESSAGE_FONT + 5) + GAP if self.message else 0
        self.notice = Area(MARGIN, 2 * GAP + self.caption.height, inner, message_height)
        top = self.notice.y + message_height
        self.picture = Area(MARGIN, top, inner, self.height - top - GAP)
        if code:
            self._make_room_for_code()
        self.areas = scene.side_by_side(self.picture)

    def _make_room_for_code(self) -> None:
        """The code is as large as its lines allow. A comment that does not fit is cut short."""
        trace, whole = self.scene.trace, self.picture
        sources = [numbered_source(function) for function in trace.functions]
        stacks = [_stack_rows(self.scene, index, MOST_ROWS)[1] for index in key_steps(trace, 60)]
        code_width = _widest([code_alone(line) for source in sources for line in source])
        stack_width = min(36, _widest([f"{row.text}  {row.note}" for stack in stacks for row in stack]))
        stack_rows = min(ENOUGH_STACK, max(map(len, stacks)))
        rows_wanted = min(MOST_ROWS, max(5, stack_rows, *map(len, sources)))
        across = whole.width - 5 * GAP  # for the letters of both listings
        down = whole.height - LEAST_PICTURE - HEADING
        fitting = min(across / (code_width + stack_width), down / rows_wanted / SPACING)
        self.font = max(SMALLEST_CODE, min(LARGEST_CODE, int(2 * fitting) / 2))
        self.rows = min(rows_wanted, int(down / self.font / SPACING))
        with_comments = _widest([line for source in sources for line in source])
        wanted = min(with_comments * self.font, across - stack_width * self.font)
        source_width = round(max(wanted, min(code_width * self.font, 0.68 * across), 0.35 * across)) + 2 * GAP
        height = round(HEADING + self.rows * self.font * SPACING)
        self.source = Area(MARGIN, whole.y + whole.height - height, source_width, height)
        self.stack = self.source._replace(
            x=MARGIN + source_width + GAP, width=whole.width - source_width - GAP
        )
        beside = round(min(0.3 * across, _widest(trace.output.splitlines()) * 11)) if trace.printed_at else 0
        self.picture = whole._replace(width=whole.width - beside, height=whole.height - height - GAP)
        self.printed = self.picture._replace(x=MARGIN + self.picture.width, width=beside)

    def sheet(self, index: int) -> Sheet:
        """The slide of one step."""
        draw = partial(self._draw, index=index)
        return Sheet(self.width, self.height, draw, f"Step {index:,}", zoom=WIDTH / self.width)

    def _draw(self, pen: Pen, index: int) -> None:
        self._draw_caption(pen, index)
        if self.message:
            notice = self.notice
            pen.box(notice.middle, notice.width, notice.height, palette.FAILED_TINT, radius=4)
            write_lines(pen, (notice.x + GAP, notice.y + MESSAGE_FONT), self.message, MESSAGE_FONT)
        for view, area in zip(self.scene.views, self.areas):
            view.draw(pen, area, index)
        if self.has_code:
            self._draw_code(pen, index)

    def _draw_caption(self, pen: Pen, index: int) -> None:
        """A long caption is smaller, so that it fits two lines."""
        area, pixel = self.caption, self.width / WIDTH
        pen.box(area.middle, area.width, area.height, "#f1f2f4")
        pen.box((area.x + 2, area.middle[1]), 4, area.height, palette.FOCUS)
        counts = self.scene.progress(index).split(": ")
        longest = self.scene.progress(len(self.scene.trace) - 1).split(": ")
        counts_width = max(text_width(line, 11 * pixel) for line in longest)
        for line, offset in zip(counts, [-8 * pixel, 8 * pixel]):
            at = area.x + area.width - GAP, area.middle[1] + offset
            pen.text(at, line, 11 * pixel, palette.WALL, align=1)
        caption = without_marks(self.scene.caption(index))
        room = area.width - counts_width - 5 * GAP
        size = max(16 * pixel, min(20 * pixel, int(1.8 * room / max(1, text_width(caption, 1)))))
        lines = wrap(caption, size, room, most=2)
        first = area.middle[1] - (len(lines) - 1) * (size + 5) / 2
        write_lines(pen, (area.x + 2 * GAP, first), lines, size)

    def _draw_code(self, pen: Pen, index: int) -> None:
        trace = self.scene.trace
        pitch = self.font * SPACING
        function, current, first = source_in_view(trace[index], self.rows)
        source = [Row(line, number == current) for number, line in enumerate(numbered_source(function))]
        heading = "Source" if source else "Python kept no source"
        draw_listing(pen, self.source, heading, source[first : first + self.rows], self.font, pitch)
        heading, stack = _stack_rows(self.scene, index, self.rows)
        draw_listing(pen, self.stack, heading, stack, self.font, pitch)
        if trace.printed_at:
            lines = printed_lines(trace, index, most=int((self.printed.height - HEADING) / 16))
            draw_listing(pen, self.printed, "Printed so far", list(map(Row, lines)), 13, 16)
