"""The call tree: all of it with labels when they fit, otherwise its shape beside the current branch."""

from bisect import bisect_right
from collections import defaultdict
from functools import cache, lru_cache
from itertools import islice, pairwise

from ..run import Call
from ..values import show
from . import palette
from .pen import Area, Pen, fit, text_width
from .shape import Point, Shape, arrange, first_solution
from .view import View

FONT, LARGE_FONT = 11, 15  # the large one suits a projector
ROWS, COLUMNS, MOST_LABELS = 10, 9, 150
Places = dict[Call, Point]
STYLES = {  # the box, its text, and the colour and width of the line up to the caller
    "done": (palette.SPENT, palette.INK, palette.FAINT, 1),
    "solved": (palette.SOLVED_TINT, palette.INK, palette.SOLVED, 1.5),
    "running": (palette.ACTIVE, palette.WHITE, palette.ACTIVE, 3),
}


def _inside(area: Area) -> Area:
    return Area(area.x + 6, area.y + 18, area.width - 12, area.height - 54)


class CallTree(View):
    """Draws each call beneath the call that made it."""

    least_height = 270

    def prepare(self) -> None:
        self._name = lru_cache(1024)(self.narrator.label)
        self._whole, self._shape = cache(self._arrange_labels), cache(self._arrange_shape)
        self._calls, self._solutions = self.trace.calls, self.trace.solved_at
        self.panes = cache(self._panes)
        self._depth = max(call.depth for call in self._calls)
        self._saved_at = {self.trace[index].call: index for index in reversed(self._solutions)}
        self._keys = [("■", palette.ACTIVE, "not finished"), ("■", palette.FAINT, "finished")]
        if any(call.refused for call in self._calls):
            self._keys.append(("✗", palette.FAILED, "refused"))
        if self.trace.knows_solutions:
            self._keys.append(("■", palette.SOLVED, "led to a solution"))

    def width(self, height: float) -> None:
        return None

    def _text(self, call: Call, finished: bool) -> str:
        result = call.result if finished and not self.trace.is_search else None
        return self._name(call) if result is None else f"{self._name(call)} → {show(result, 12)}"

    def _room(self, call: Call, font: int) -> float:
        return font - 1 if call.refused else text_width(self._text(call, True), font) + 12

    def _arrange_labels(self, area: Area, font: int) -> Places:
        """Where every call of the run goes, or nothing if they do not fit."""
        if len(self._calls) > MOST_LABELS:
            return {}
        middles, span = arrange(self._calls, lambda call: self._room(call, font))
        gap = min(60, area.height / max(1, self._depth))
        if span > area.width or gap < 2.2 * font:
            return {}
        stretch = min(2.2, area.width / span)
        left = area.x + (area.width - span * stretch) / 2
        return {call: (left + x * stretch, area.y + call.depth * gap) for call, x in middles.items()}

    def _arrange_shape(self, width: float, height: float) -> Shape:
        """Refusals are left to the close-up, or they would hide the choices that were explored."""
        refusals = {call for call in self._calls if call.refused and call.parent and not call.children}
        middles, leaves = arrange([call for call in self._calls if not call.is_test and call not in refusals])
        return Shape(self.trace, middles, width / leaves, height / max(3, self._depth))

    def _panes(self, area: Area) -> list[Area]:
        """For a narrow screen, a wide picture loses its margins, or parts between shape and branch."""
        if area.width < 600:
            return [area]
        if whole := self._whole(_inside(area), LARGE_FONT) or self._whole(_inside(area), FONT):
            left = min(x - self._room(call, LARGE_FONT) / 2 for call, (x, _) in whole.items())
            right = max(x + self._room(call, LARGE_FONT) / 2 for call, (x, _) in whole.items())
            margin = max(0, int(min(left - area.x, area.x + area.width - right, (area.width - 440) / 2)) - 8)
            return [area._replace(x=area.x + margin, width=area.width - 2 * margin)]
        cut = round(area.width * 0.58) - 12
        return [area._replace(width=cut), area._replace(x=area.x + cut, width=area.width - cut)]

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        current = self.trace[index].call
        self._draw_legend(pen, self.panes(area)[0])
        inner = _inside(area)
        for font in LARGE_FONT, FONT:
            if whole := self._whole(inner, font):
                made = {call: at for call, at in whole.items() if call.first <= index}
                self._draw_calls(pen, made, current, index, font, inner.width, elbows=False)
                return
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
        for row, (call, until) in enumerate(zip(branch, [*(call.first for call in branch[1:]), index]), 1):
            made = bisect_right(call.children, until, key=lambda child: child.first)
            latest = call.children[max(0, made - COLUMNS) : made]
            widest = max((self._room(child, FONT) - 2 for child in latest), default=1)
            slots = max(1, min(len(call.children), COLUMNS, int(area.width // widest)))
            for slot, child in enumerate(latest[-slots:]):
                places[child] = area.x + (slot + 0.5) * area.width / slots, area.y + row * gap
            if made > slots:
                pen.text((area.x, area.y + row * gap), "…", FONT, palette.LABEL, align=1)
        self._draw_calls(pen, places, current, index, FONT, area.width, elbows=True)

    def _status(self, call: Call, index: int) -> str:
        if call.last > index:
            return "running"
        return "solved" if first_solution(call, self._solutions) <= index else "done"

    def _draw_calls(
        self, pen: Pen, places: Places, current: Call, index: int, font: int, widest: float, elbows: bool
    ) -> None:
        height = round(1.55 * font)
        self._draw_lines(pen, places, index, height, elbows)
        for call, (x, y) in places.items():
            status, focus = self._status(call, index), palette.FOCUS if call is current else None
            if call.refused and status != "running":
                if focus:
                    pen.disc((x, y), height, palette.FOCUS_TINT, focus)
                pen.text((x, y), "✗", font, palette.FAILED)
                continue
            fill, ink, *_ = STYLES[status]
            text = fit(self._text(call, status != "running"), font, widest - 8)
            width = text_width(text, font) + 8
            pen.box((x, y), width, height, fill, focus, radius=4)
            pen.text((x, y), text, font, ink)
            if self._saved_at.get(call, index + 1) <= index:
                pen.disc((x + width / 2, y - height / 2), font + 1, palette.SOLVED)
                pen.text((x + width / 2, y - height / 2), "✔", font - 1, palette.WHITE)

    def _draw_lines(self, pen: Pen, places: Places, index: int, height: int, elbows: bool) -> None:
        ends: dict[str, list[Point]] = defaultdict(list)
        for call, (x, y) in places.items():
            if call.parent in places:
                top_x, top_y = places[call.parent]
                x, top_x, middle = (round(n) + 0.5 for n in (x, top_x, (top_y + y) / 2))  # mid-pixel is sharp
                corners = [(top_x, middle), (x, middle)] if elbows else []
                for pair in pairwise([(top_x, top_y + height // 2), *corners, (x, y - height // 3)]):
                    ends[self._status(call, index)] += pair
        for status, (*_, colour, width) in STYLES.items():
            pen.line(ends[status], colour, width, joined=False)

    def _draw_legend(self, pen: Pen, area: Area) -> None:
        widths = [text_width(words, FONT) + 26 for *_, words in self._keys]
        if sum(widths) > area.width + 12:
            return
        x, y = area.x + (area.width - sum(widths)) / 2 + 10, area.y + area.height - 8
        for (symbol, colour, words), width in zip(self._keys, widths):
            pen.text((x, y), symbol, 12, colour)
            pen.text((x + 8, y), words, FONT, palette.LABEL, align=0)
            x += width
