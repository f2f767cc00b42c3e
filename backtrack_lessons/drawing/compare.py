"""Whole call trees side by side."""

from ..trace import Trace
from ..values import plural
from . import palette
from .pen import Pen, fit, text_width
from .scene import WIDTH, Scene
from .shape import Shape, arrange
from .sheets import Sheet
from .view import View

LEAST_WIDTH, TOP = 200, 98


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

    def draw(pen: Pen) -> None:
        for number, (trace, shape) in enumerate(zip(traces, shapes)):
            middle = sum(widths[:number]) + widths[number] / 2
            pen.text((middle, 18), fit(repr(trace[0].call), 13, widths[number] - 10), 13)
            pen.text((middle, 40), counts[number], 17, bold=True)
            if trace.knows_solutions:
                pen.text((middle, 60), f"{plural(len(trace.found), 'solution')} found", 13, palette.SOLVED)
            if trace.stopped:
                pen.text((middle, 77), "Cut short: only this much ran.", 12, palette.FAILED)
            left = round(middle - leaves[number] * across / 2)
            shape.draw(pen, (left, TOP), len(trace))
            if across > 20 and down > 22 and not trace.is_search:
                _write_arguments(pen, views[number], shape, left, across)
        if any(call.is_test for trace in traces for call in trace.calls):
            note = "Helpers that only answer a question are not drawn or counted."
            pen.text((WIDTH / 2, TOP + depth * down + 20), note, 11, palette.LABEL)

    return Sheet(WIDTH, TOP + depth * down + 32, draw, f"Trees of {' and '.join(counts)}")


def _write_arguments(pen: Pen, view: View, shape: Shape, left: int, room: float) -> None:
    """Label the recursive calls if all fit, so that repeated ones can be seen."""
    texts = {c: view.label(c).removeprefix(c.function.name) for c in shape.at if c.function.recursive}
    if all(text_width(text, 11) + 6 <= room for text in texts.values()):
        for call, text in texts.items():
            x, y = shape.at[call]
            pen.box((left + x, TOP + y), text_width(text, 11) + 6, 17, palette.SPENT, radius=4)
            pen.text((left + x, TOP + y), text, 11)
