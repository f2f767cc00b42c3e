"""Whole call trees side by side."""

import re

from ..drawing import palette
from ..drawing.pen import Pen, fit, text_width
from ..facts.history import value_at
from ..facts.text import plural, show
from ..reading.trace import Trace
from ..showing.scene import WIDTH, Scene
from ..views.shape import Point, Shape, arrange
from ..views.view import View
from .sheets import Sheet

LEAST_WIDTH = 200


def _differences(traces: tuple[Trace, ...], width: float) -> list[list[str]]:
    """For up to three variables that the runs begin with differently, each run's value."""
    firsts = [trace[0].call for trace in traces]
    names = [name for name in firsts[0].given if all(name in call.given for call in firsts)]
    values = {name: [value_at(call.given[name], call.began) for call in firsts] for name in names}
    rows = [[fit(f"{name} = {show(value)}", 13, width) for value in values[name]] for name in names]
    return [row for row in rows if len(set(row)) > 1][:3]


def compare(*traces: Trace) -> Sheet:
    """The whole trees of up to four runs at one scale, with their counts."""
    if not 1 <= len(traces) <= 4:
        raise ValueError("Give compare 1 to 4 traces, as in compare(slow, quick).")
    views = [Scene(trace).narrator for trace in traces]
    trees, leaves = zip(*(arrange([call for call in t.calls if not call.is_test]) for t in traces))
    widths = [LEAST_WIDTH + (WIDTH - LEAST_WIDTH * len(trees)) * count / sum(leaves) for count in leaves]
    depth = max(call.depth for tree in trees for call in tree)
    across = min(90, *((width - 24) / count for width, count in zip(widths, leaves)))
    down = min(50, 330 / max(1, depth))
    shapes = [Shape(trace, tree, across, down) for trace, tree in zip(traces, trees)]
    counts = [plural(len(tree), "call") for tree in trees]
    differences = _differences(traces, min(widths) - 10)
    below = 40 + 18 * len(differences)  # the headings
    top = below + 58

    def draw(pen: Pen) -> None:
        for number, (trace, shape) in enumerate(zip(traces, shapes)):
            middle = sum(widths[:number]) + widths[number] / 2
            pen.text((middle, 18), fit(repr(trace[0].call), 13, widths[number] - 10), 13)
            for row, lines in enumerate(differences):
                pen.text((middle, 36 + 18 * row), lines[number], 13, palette.ACTIVE)
            pen.text((middle, below), counts[number], 17, bold=True)
            if trace.knows_solutions:
                found = f"{plural(len(trace.found), 'solution')} found"
                pen.text((middle, below + 20), found, 13, palette.SOLVED)
            elif trace.solved_at:
                pen.text((middle, below + 20), plural(len(trace.solved_at), "save"), 13, palette.SOLVED)
            if trace.stopped:
                pen.text((middle, below + 37), "Cut short: only this much ran.", 12, palette.FAILED)
            left = round(middle - leaves[number] * across / 2)
            shape.draw(pen, (left, top), len(trace))
            if across > 20 and down > 19 and not trace.is_search:
                _write_arguments(pen, views[number], shape, (left, top), across)
        if any(call.is_test for trace in traces for call in trace.calls):
            note = "Helpers that only answer a question are not drawn or counted."
            pen.text((WIDTH / 2, top + depth * down + 20), note, 11, palette.LABEL)

    return Sheet(WIDTH, top + depth * down + 32, draw, f"Trees of {' and '.join(counts)}")


def _write_arguments(pen: Pen, view: View, shape: Shape, corner: Point, room: float) -> None:
    """Label the recursive calls if that needs no more width, so that repeated ones can be seen."""
    name = rf"^{re.escape(view.trace[0].call.function.name)}(?=\()"  # only this one is in the heading
    texts = {call: re.sub(name, "", view.label(call)) for call in shape.at if call.function.recursive}
    widths = {call: text_width(text, 11) + 6 for call, text in texts.items()}
    _, leaves_wide = arrange(list(shape.at), lambda call: max(1, widths.get(call, 0) / room))
    if leaves_wide == arrange(list(shape.at))[1]:
        for call, text in texts.items():
            at = corner[0] + shape.at[call][0], corner[1] + shape.at[call][1]
            pen.box(at, widths[call], 17, palette.SPENT, radius=4)
            pen.text(at, text, 11)
