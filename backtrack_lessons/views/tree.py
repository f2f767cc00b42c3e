"""The call tree: all of it with labels when they fit, otherwise its shape beside the current branch."""

import re
from bisect import bisect_right
from functools import cache, lru_cache, partial
from itertools import islice, pairwise, product
from math import inf

import numpy as np

from ..drawing import palette
from ..drawing.pen import Area, Pen, fit, text_width
from ..facts.run import Call
from ..facts.text import show
from .layouts import Box, Boxes, downwards, hang, sideways
from .shape import Shape, arrange, first_solution
from .view import View

FONT, FONTS = 11, (15, 13, 11)  # the largest that fits is used, for a projector
ROWS, COLUMNS = 10, 9  # of the close-up
MOST_LABELS = 150  # calls
STYLES = {  # the box, its text, and the colour and width of the line up to the caller
    "done": (palette.SPENT, palette.INK, palette.FAINT, 1),
    "solved": (palette.SOLVED_TINT, palette.INK, palette.SOLVED, 1.5),
    "running": (palette.ACTIVE, palette.WHITE, palette.ACTIVE, 3),
}


@lru_cache(2048)
def _room(text: str, font: int) -> float:
    return text_width(text, font) + font - 3


def _without_name(call: Call, label: str) -> str:
    """Beneath fib(6), fib(5) can be just 5, but f(Node(5)) keeps its name, or Node(5) would seem the call."""
    arguments = re.fullmatch(rf"{re.escape(call.function.name)}\((?!\w+\()(.+)\)", label)
    if arguments and call.parent and call.parent.function is call.function:
        label = arguments[1].removeprefix("…,").removesuffix(",…")
    return call.function.name if call.is_helper else label


class CallTree(View):
    """Draws each call beneath the call that made it."""

    def prepare(self) -> None:
        self._name, self._box = lru_cache(1024)(self.narrator.label), lru_cache(2048)(self._make_box)
        self._whole, self._shape = cache(self._arrange_labels), cache(self._arrange_shape)
        self._calls, self._solutions = self.trace.calls, self.trace.solved_at
        self.panes = cache(self._panes)
        self._depth = max(call.depth for call in self._calls)
        self._saved_at = {self.trace[index].call: index for index in reversed(self._solutions)}
        find, self._badge = ("solution", "✔") if self.trace.knows_solutions else ("save", "+")
        self._keys = [("■", palette.ACTIVE, "not finished"), ("■", palette.FAINT, "finished")]
        if any(call.refused for call in self._calls):
            self._keys.append(("✗", palette.FAILED, "refused"))
        if self.trace.knows_solutions or self._solutions:
            self._keys.append(("■", palette.SOLVED, f"led to a {find}"))

    def width(self, height: float) -> None:
        return None

    def _make_box(self, call: Call, font: int, named: bool, stacked: bool, widest: float = inf) -> Box:
        """A call's label, with its result beside it or stacked beneath it."""
        if call.refused:
            return Box("?", ["✗"], font, font - 5, font + 3)
        label = self._name(call) if named else _without_name(call, self._name(call))
        lines = [label]
        if call.answer is not None and not self.trace.is_search and (named or not call.is_helper):
            result = f"→ {show(call.result, 36)}"
            lines = [label, result] if stacked else [f"{label} {result}"]
        font = max(10, font - 3) if call.is_helper else font
        label, *lines = (fit(text, font, widest - font + 3) for text in [label, *lines])
        width = max(_room(line, font) for line in lines)
        return Box(label, lines, font, width, len(lines) * (font + 2) + font - 9)

    def _arrange_labels(self, area: Area) -> Boxes:
        """Every call of the run in the first layout and wording that fit, or nothing."""
        if len(self._calls) > MOST_LABELS:
            return {}
        area = Area(area.x + 6, area.y + 4, area.width - 12, area.height - 22)
        ways = product([downwards, sideways], [True, False], FONTS, [False, True])
        for layout, named, font, stacked in ways:
            if boxes := layout({call: self._box(call, font, named, stacked) for call in self._calls}, area):
                return boxes
        return {}

    def _arrange_shape(self, width: float, height: float) -> Shape:
        """Refusals are left to the close-up, or they would hide the choices that were explored."""
        refusals = {call for call in self._calls if call.refused and call.parent and not call.children}
        middles, leaves = arrange([call for call in self._calls if not call.is_test and call not in refusals])
        return Shape(self.trace, middles, width / leaves, height / max(3, self._depth))

    def _panes(self, area: Area) -> list[Area]:
        """For a narrow screen, a wide picture loses its margins, or parts between shape and branch."""
        if area.width < 600:
            return [area]
        if whole := self._whole(area):
            left = min(box.at[0] - box.width / 2 for box in whole.values())
            right = max(box.at[0] + box.width / 2 for box in whole.values())
            margin = max(0, int(min(left - area.x, area.x + area.width - right, (area.width - 440) / 2)) - 12)
            return [area._replace(x=area.x + margin, width=area.width - 2 * margin)]
        cut = round(area.width * 0.58) - 12
        return [area._replace(width=cut), area._replace(x=area.x + cut, width=area.width - cut)]

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        current = self.trace[index].call
        self._draw_legend(pen, self.panes(area)[0])
        if whole := self._whole(area):
            self._draw_calls(pen, {call: box for call, box in whole.items() if call.first <= index}, index)
            return
        inner = Area(area.x + 6, area.y + 18, area.width - 12, area.height - 54)
        left = Area(inner.x + 8, inner.y + 12, inner.width * 0.58 - 28, inner.height - 10)
        right = left._replace(x=inner.x + inner.width * 0.58, width=inner.width * 0.42)
        self._shape(left.width, left.height).draw(pen, (left.x, left.y), index, current)
        pen.text((left.x + left.width / 2, area.y + 9), "the whole tree so far", FONT, palette.LABEL)
        self._draw_branch(pen, right, current, index, left.height / min(ROWS - 1, max(3, self._depth)))

    def _draw_branch(self, pen: Pen, area: Area, current: Call, index: int, gap: float) -> None:
        """The last few waiting calls, each with the latest calls that it has made."""
        branch, middle = [*islice(current.stack(), ROWS - 1)][::-1], area.x + area.width / 2
        heading = f"↑ {branch[0].depth:,} more waiting" if branch[0].depth else "this branch, close up"
        pen.text((middle, area.y - 21), heading, FONT, palette.LABEL)
        places = {branch[0]: (middle, area.y)}
        named = self._box(branch[0], FONT, True, False).width < area.width * 0.4
        box = partial(self._box, font=FONT, named=named, stacked=False, widest=area.width)
        for row, (call, until) in enumerate(zip(branch, [*(call.first for call in branch[1:]), index]), 1):
            made = bisect_right(call.children, until, key=lambda child: child.first)
            latest = call.children[max(0, made - COLUMNS) : made]
            widest = max((box(child).width + 3 for child in latest), default=1)
            slots = max(1, min(len(call.children), COLUMNS, int(area.width // widest)))
            for slot, child in enumerate(latest[-slots:]):
                places[child] = area.x + (slot + 0.5) * area.width / slots, area.y + row * gap
            if made > slots:
                pen.text((area.x, area.y + row * gap), "…", FONT, palette.LABEL, align=1)
        boxes = {call: box(call, named=named or call is branch[0]) for call in places}
        self._draw_calls(pen, hang(boxes, places, elbows=True), index)

    def _status(self, call: Call, index: int) -> str:
        if call.last > index:
            return "running"
        return "solved" if first_solution(call, self._solutions) <= index else "done"

    def _draw_calls(self, pen: Pen, boxes: Boxes, index: int) -> None:
        self._draw_lines(pen, boxes, index)
        for call, box in boxes.items():
            (x, y), status = box.at, self._status(call, index)
            focus = palette.FOCUS if call is self.trace[index].call else None
            fill, ink, *_ = STYLES[status]
            lines = [box.label] if status == "running" else box.lines
            width = _room(box.label, box.font) if status == "running" and box.hangs else box.width
            if call.refused and status != "running":
                ink = palette.FAILED
                if focus:
                    pen.disc((x, y), box.height + 4, palette.FOCUS_TINT, focus)
            elif call.is_helper and status == "done" and not focus:
                ink = palette.LABEL  # a lesser node has no box
            else:
                pen.box((x, y), width, box.height, fill, focus, radius=4)
            for number, line in enumerate(lines):
                pen.text((x, y + (number - (len(lines) - 1) / 2) * (box.font + 2)), line, box.font, ink)
            if self._saved_at.get(call, index + 1) <= index:
                corner = x + width / 2 + 2, y - box.height / 2 + 2
                pen.disc(corner, box.font + 1, palette.SOLVED)
                pen.text(corner, self._badge, box.font - 1, palette.WHITE, bold=True)

    def _draw_lines(self, pen: Pen, boxes: Boxes, index: int) -> None:
        for status, (*_, colour, width) in STYLES.items():
            links = [box.link for call, box in boxes.items() if self._status(call, index) == status]
            ends = [point for link in links for pair in pairwise(link) for point in pair]
            pen.line(np.round(ends) + 0.5, colour, width, joined=False)  # mid-pixel is sharp

    def _draw_legend(self, pen: Pen, area: Area) -> None:
        widths = [text_width(words, FONT) + 26 for *_, words in self._keys]
        if sum(widths) > area.width + 12:
            return
        x, y = area.x + (area.width - sum(widths)) / 2 + 10, area.y + area.height - 8
        for (symbol, colour, words), width in zip(self._keys, widths):
            pen.text((x, y), symbol, 12, colour)
            pen.text((x + 8, y), words, FONT, palette.LABEL, align=0)
            x += width
