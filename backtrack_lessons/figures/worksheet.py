"""A call tree of empty boxes, to be traced by hand on A4 paper; and its key."""

from collections.abc import Callable
from functools import partial
from itertools import product

from ..drawing import palette
from ..drawing.lettering import fit, text_width, wrap, write_lines
from ..drawing.pen import Area, Pen
from ..errors import PlainError
from ..facts.history import text_at
from ..facts.run import Call
from ..facts.text import plural
from ..reading.trace import Trace
from ..showing.scene import Scene
from ..views.layouts import Box, Boxes, downwards, indented, sideways
from ..wording.sentences import has_an_answer
from .listing import numbered_source
from .sheet import Sheet

A4 = Area(0, 0, 827, 1169)  # in hundredths of an inch
MARGIN = 45
INNER = A4.width - 2 * MARGIN
MOST_CALLS, MOST_LINES = 25, 36  # of the tree, and of the source
FONT = 13  # about 9 points
LEAST_BOX = 64  # its width: 16 mm
BLACK, GREY = "#000000", "#555555"


class TooMuchForPaper(PlainError, ValueError):
    """A run does not suit a worksheet."""


def _check_that_it_suits(trace: Trace, calls: list[Call], source: list[str]) -> None:
    if trace.stopped:
        raise TooMuchForPaper(f"A worksheet needs a run that ends. {trace.stopped}")
    if len(calls) > MOST_CALLS:
        raise TooMuchForPaper(
            f"This run has {plural(len(calls), 'call')}, and a worksheet has room for {MOST_CALLS}: "
            "record a smaller input."
        )
    if len(source) > MOST_LINES:
        raise TooMuchForPaper(
            f"This run's functions have {len(source)} lines, and a worksheet has room for {MOST_LINES}."
        )


def _result(trace: Trace, call: Call) -> str:
    """Such as "→ 5". It is empty for a function that has no `return` with a value."""
    ending = trace[min(call.last, len(trace) - 1)]
    if ending.kind == "raise":
        return f"raises {ending.detail}"
    if not has_an_answer(call):
        return ""
    return f"→ {text_at(call.answer, call.ended)}"


def _instructions(trace: Trace, calls: list[Call], has_results: bool) -> list[str]:
    """What to do, then the values that the first call is given by name alone."""
    first = calls[0]
    task = "Write each call in its box, with its arguments"
    if has_results:
        task += ", and after an arrow what it returns"
    task += ". A line joins each call to the calls that it makes, which are in order."
    drawn = {call.function for call in calls}
    for function in trace.functions:
        if function not in drawn:
            task += f" Calls of {function.name} have no box."
    names = [name for name in first.given if name not in first.function.own or name in first.function.by_name]
    given = [f"At the start, {name} = {text_at(first.given[name], first.began, 170)}" for name in names[:4]]
    return [line for text in [task, *given] for line in wrap(text, FONT, INNER, most=3)]


def _box(label: str, result: str, is_stacked: bool, roominess: float) -> Box:
    """A box with room for its words in handwriting, which is larger than print."""
    words = list(filter(None, [label, result]))
    lines = words if is_stacked else [" ".join(words)]
    width = roominess * max(LEAST_BOX, *(text_width(line, FONT) + 20 for line in lines))
    return Box(label, lines, FONT, width, roominess * (10 + 20 * len(lines)))


def _arrange(results: dict[Call, str], area: Area) -> Boxes:
    """The roomiest boxes that fit a tree; or else a row for each call, which always fits."""
    layouts: list[Callable[[Boxes, Area], Boxes]] = [downwards, partial(sideways, most_pitch=110)]
    for layout, roominess, is_stacked in product(layouts, [1.6, 1.4, 1.2], [True, False]):
        boxes = {call: _box(repr(call), result, is_stacked, roominess) for call, result in results.items()}
        # All are one size, so that an empty box gives nothing away.
        width = max(box.width for box in boxes.values())
        height = max(box.height for box in boxes.values())
        placed = layout({call: box._replace(width=width, height=height) for call, box in boxes.items()}, area)
        if placed:
            return placed
    return indented({call: _box(repr(call), result, False, 1) for call, result in results.items()}, area)


def _draw_box(pen: Pen, box: Box, lines: list[str]) -> None:
    """`lines` may be fewer than the box has room for. They take the places that they have in the key."""
    pen.box(box.at, box.width, box.height - 6, palette.WHITE, GREY, radius=5)
    pitch = min(26, box.height / len(box.lines) - 3)
    first = box.at[1] - pitch * (len(box.lines) - 1) / 2
    for number, line in enumerate(lines):
        pen.text(
            (box.left + 10, first + number * pitch), fit(line, FONT, box.width - 14), FONT, BLACK, align=0
        )


def worksheet(trace: Trace, answers: bool = False) -> Sheet:
    """A page with the source, and an empty box for each call but the first. `answers=True` gives its key."""
    trace = Scene(trace).trace  # A scene explains what to do if this is no trace.
    calls = [call for call in trace.calls if not call.is_test]
    source = [line for function in trace.functions for line in [*numbered_source(function), ""]][:-1]
    _check_that_it_suits(trace, calls, source)
    results = {call: _result(trace, call) for call in calls}
    instructions = _instructions(trace, calls, has_results=any(results.values()))
    source_top = MARGIN + 48
    words_top = source_top + 15.5 * len(source) + 14
    tree_top = words_top + (FONT + 5) * len(instructions) + 8
    boxes = _arrange(results, Area(MARGIN, tree_top, INNER, A4.height - MARGIN - tree_top))
    title = f"{'Key' if answers else 'Worksheet'} for {calls[0]!r}"

    def draw(pen: Pen) -> None:
        pen.text((MARGIN, MARGIN + 10), fit(title, 20, INNER, "bold"), 20, BLACK, bold=True, align=0)
        for number, line in enumerate(source):
            pen.code((MARGIN, source_top + 15.5 * number), fit(line, FONT, INNER, "mono"), FONT, BLACK)
        write_lines(pen, (MARGIN, words_top), instructions, FONT, BLACK)
        for call, box in boxes.items():
            pen.line(box.link, BLACK, 1.3)
            given = [box.label] if call is calls[0] else []
            _draw_box(pen, box, box.lines if answers else given)

    sheet = Sheet(A4.width, A4.height, draw, title)
    sheet.on_screen = A4._replace(
        height=round(max(box.at[1] + box.height / 2 for box in boxes.values())) + 24
    )
    return sheet
