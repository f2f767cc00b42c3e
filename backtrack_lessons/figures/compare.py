"""Whole call trees side by side."""

import re

from ..drawing import palette
from ..drawing.lettering import fit, text_width
from ..drawing.pen import Area, Pen, Point
from ..facts.history import value_at
from ..facts.text import plural, show
from ..reading.trace import Trace
from ..showing.scene import WIDTH, Scene
from ..views.shape import Shape, arrange
from .sheet import Sheet

LEAST_WIDTH = 200  # of a tree's column


class _Tree:
    """One run's tree, without the helpers that only turn a choice down."""

    def __init__(self, trace: Trace) -> None:
        self.view = Scene(trace).narrator
        self.trace = trace
        self.middles, self.leaves = arrange([call for call in trace.calls if not call.is_test])
        self.count = plural(len(self.middles), "call")

    def write_totals(self, pen: Pen, x: float, y: float) -> None:
        trace = self.trace
        pen.text((x, y), self.count, 17, palette.ON_PAGE, bold=True)
        if trace.knows_solutions:
            pen.text((x, y + 20), f"{plural(len(trace.found), 'solution')} found", 13, palette.SOLVED)
        elif trace.solved_at:
            pen.text((x, y + 20), plural(len(trace.solved_at), "save"), 13, palette.SOLVED)
        if trace.stopped:
            pen.text((x, y + 37), "Cut short: only this much ran.", 12, palette.FAILED)

    def write_arguments(self, pen: Pen, shape: Shape, corner: Point, room: float) -> None:
        """Label the recursive calls if that needs no more width, so that repeated ones can be seen."""
        name_in_heading = rf"^{re.escape(self.trace[0].call.function.name)}(?=\()"
        recursive = [call for call in shape.at if call.function.recursive]
        texts = {call: re.sub(name_in_heading, "", self.view.label(call)) for call in recursive}
        widths = {call: text_width(text, 11) + 6 for call, text in texts.items()}
        _, leaves_needed = arrange(list(shape.at), lambda call: max(1, widths.get(call, 0) / room))
        if leaves_needed > self.leaves:
            return
        for call, text in texts.items():
            x, y = shape.at[call]
            at = corner[0] + x, corner[1] + y
            pen.box(at, widths[call], 17, palette.SPENT, radius=4)
            pen.text(at, text, 11)


def _differences(traces: tuple[Trace, ...], width: float) -> list[list[str]]:
    """For up to three variables that the runs begin with differently, each run's value."""
    firsts = [trace[0].call for trace in traces]
    rows = []
    for name in firsts[0].given:
        values = [value_at(call.given[name], call.began) for call in firsts if name in call.given]
        row = [fit(f"{name} = {show(value)}", 13, width) for value in values]
        if len(row) == len(traces) and len(set(row)) > 1:
            rows.append(row)
    return rows[:3]


def _columns(trees: list[_Tree]) -> list[Area]:
    """A column for each tree. The more leaves it has, the wider."""
    spare = WIDTH - LEAST_WIDTH * len(trees)
    all_leaves = sum(tree.leaves for tree in trees)
    columns = []
    x = 0.0
    for tree in trees:
        width = LEAST_WIDTH + spare * tree.leaves / all_leaves
        columns.append(Area(x, 0, width, 0))
        x += width
    return columns


def compare(*traces: Trace) -> Sheet:
    """The whole trees of up to four runs at one scale, with their counts."""
    if not 1 <= len(traces) <= 4:
        raise ValueError("Give compare 1 to 4 traces, as in compare(slow, quick).")
    trees = list(map(_Tree, traces))
    columns = _columns(trees)
    depth = max(call.depth for tree in trees for call in tree.middles)
    across = min(90, *((column.width - 24) / tree.leaves for tree, column in zip(trees, columns)))
    down = min(50, 330 / max(1, depth))
    shapes = [Shape(tree.trace, tree.middles, across, down) for tree in trees]
    differences = _differences(traces, min(column.width for column in columns) - 10)
    totals_y = 40 + 18 * len(differences)
    top = totals_y + 58
    bottom = top + depth * down

    def draw(pen: Pen) -> None:
        for number, (tree, column, shape) in enumerate(zip(trees, columns, shapes)):
            middle, _ = column.middle
            pen.text((middle, 18), fit(repr(tree.trace[0].call), 13, column.width - 10), 13, palette.ON_PAGE)
            for row, values in enumerate(differences):
                pen.text((middle, 36 + 18 * row), values[number], 13, palette.ACTIVE)
            tree.write_totals(pen, middle, totals_y)
            corner = round(middle - tree.leaves * across / 2), top
            shape.draw(pen, corner, len(tree.trace))
            if across > 20 and down > 19 and not tree.trace.is_search:
                tree.write_arguments(pen, shape, corner, across)
        if any(len(tree.middles) < len(tree.trace.calls) for tree in trees):
            note = "Helpers that only answer a question are not drawn or counted."
            pen.text((WIDTH / 2, bottom + 20), note, 11, palette.LABEL)

    return Sheet(WIDTH, bottom + 32, draw, f"Trees of {' and '.join(tree.count for tree in trees)}")
