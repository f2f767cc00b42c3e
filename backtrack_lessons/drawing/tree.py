"""The call tree: all of it when it fits, otherwise the current branch and the choices along it."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from itertools import islice, pairwise

from ..trace import Call
from ..values import show
from . import palette
from .pen import Area, Pen, fit, text_width
from .view import View

FONT, LARGE_FONT, LEGEND_HEIGHT = 11, 15, 22
ROWS = 10
Places = dict[Call, tuple[float, float]]
STYLES = {  # the box, its text, and the line up to the caller
    "running": (palette.ACTIVE, palette.WHITE, palette.ACTIVE),
    "solved": (palette.SOLVED_TINT, palette.INK, palette.SOLVED),
    "done": (palette.SPENT, palette.INK, palette.FAINT),
}


class CallTree(View):
    """Draws each call beneath the call that made it."""

    least_height = 270

    def prepare(self) -> None:
        self._name = lru_cache(1024)(self.narrator.label)
        self._saved_at = {self.trace[index].call: index for index in reversed(self.trace.solved_at)}
        self._layouts: dict[tuple[Call, Area], tuple[int, Places | None]] = {}
        self.font = FONT

    @property
    def node_height(self) -> int:
        return round(1.55 * self.font)

    def width(self, height: float) -> None:
        return None

    def _text(self, call: Call, finished: bool) -> str:
        answered = finished and not self.trace.is_search and call.result is not None
        return self._name(call) + (f" → {show(call.result, 12)}" if answered else "")

    def _box_width(self, call: Call) -> float:
        return text_width(self._text(call, True), self.font) + 8

    def _whole(self, root: Call, area: Area) -> Places | None:
        """Where every call of the run goes, or None if they do not fit."""
        calls = [root]
        for call in calls:
            if len(calls) + len(call.children) > 150 or call.depth >= ROWS:
                return None
            calls += call.children
        spans: dict[Call, float] = {}
        for call in reversed(calls):
            own = self.font - 1 if self._is_cross(call) else self._box_width(call) + 4
            spans[call] = max(own, sum(spans[child] for child in call.children))
        if spans[root] > area.width or (calls[-1].depth + 1) * (self.node_height + 8) > area.height:
            return None
        stretch = min(2.2, area.width / spans[root])
        gap = min(60, (area.height - self.node_height - 12) / max(1, calls[-1].depth))
        places = {root: (area.x + area.width / 2, area.y + self.node_height / 2)}
        for call in calls:
            x, y = places[call]
            x -= stretch * sum(spans[child] for child in call.children) / 2
            for child in call.children:
                places[child] = x + stretch * spans[child] / 2, y + gap
                x += stretch * spans[child]
        return places

    def _branch(self, current: Call, area: Area, index: int) -> Places:
        """The last few waiting calls, each with the calls that it has made so far."""
        branch = [*islice(current.stack(), ROWS - 1)][::-1]
        gap = (area.height - self.node_height) / (ROWS - 1)
        places = {branch[0]: (area.x + area.width / 2, area.y + self.node_height / 2)}
        for row, (call, onward) in enumerate(pairwise([*branch, None]), 1):
            children = call.children if call else ()
            made = bisect_left(children, (onward.first if onward else index) + 1, key=lambda c: c.first)
            if not made:
                continue
            widest = max(40, self._box_width(children[made - 1]) + 8)
            slots = min(len(children), max(1, int(area.width // widest)))
            pitch = min(area.width / slots, max(80, widest + 30))
            for slot, child in enumerate(children[max(0, made - slots) : made]):
                x = area.x + area.width / 2 + (slot - (slots - 1) / 2) * pitch
                places[child] = x, area.y + self.node_height / 2 + row * gap
        return places

    def _is_cross(self, call: Call) -> bool:
        return call.refused and self.trace.is_search

    def _status(self, call: Call, index: int) -> str:
        solved_at = self.trace.solved_at
        first = bisect_left(solved_at, call.first)
        solved = first < len(solved_at) and solved_at[first] <= min(call.last, index)
        return "running" if call.last > index else "solved" if solved else "done"

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        current = self.trace[index].call
        while current.first < 0 and current.parent:  # a helper that only printed has no place in the tree
            current = current.parent
        inner = Area(area.x + 6, area.y + 6, area.width - 12, area.height - LEGEND_HEIGHT - 10)
        root = [*islice(current.stack(), ROWS + 1)][-1]
        if not root.parent and (root, inner) not in self._layouts:
            self.font = LARGE_FONT  # if the whole tree fits at a size that suits a projector
            if not (whole := self._whole(root, inner)):
                self.font = FONT
            self._layouts[root, inner] = self.font, whole or self._whole(root, inner)
        self.font, whole = self._layouts.get((root, inner), (FONT, None))
        places = {c: at for c, at in whole.items() if c.first <= index} if whole else None
        places = places or self._branch(current, inner, index)
        statuses = {call: self._status(call, index) for call in places}
        self._draw_lines(pen, places, statuses, elbows=not whole)
        crosses, folded = [], []
        for call, (x, y) in places.items():
            status = statuses[call]
            if self._is_cross(call):
                crosses.append((x, y))
                continue
            fill, ink, _ = STYLES[status]
            text = fit(self._text(call, status != "running"), self.font, inner.width - 20)
            width = text_width(text, self.font) + 8
            pen.box(
                (x, y), width, self.node_height, fill, palette.FOCUS if call is current else None, radius=4
            )
            pen.text((x, y), text, self.font, ink)
            hides_calls = not whole and status != "running" and call is not current and call.children
            if hides_calls:
                folded.append((x - width / 2 - 6, y))
            if self._saved_at.get(call, index + 1) <= index or (status == "solved" and hides_calls):
                pen.text(
                    (x, y + self.font + 4) if whole and not call.children else (x + width / 2 + 6, y),
                    "✓",
                    13,
                    palette.SOLVED,
                    bold=True,
                )
        if current in places and self._is_cross(current):
            pen.disc(places[current], self.node_height, palette.FOCUS_TINT, palette.FOCUS)
        pen.text(crosses, "✗", self.font, palette.FAILED)
        pen.text(folded, "▲", 9, palette.FAINT)
        if hidden := next(iter(places)).depth:
            pen.text((inner.x, inner.y + 8), f"↑ {hidden:,} more waiting", self.font, palette.LABEL, align=0)
        self._draw_legend(pen, area, folds=not whole)

    def _draw_lines(self, pen: Pen, places: Places, statuses: dict[Call, str], elbows: bool) -> None:
        ends: dict[str, list[tuple[float, float]]] = defaultdict(list)
        for call, (x, y) in places.items():
            if call.parent in places:
                x, (top_x, top_y) = round(x) + 0.5, places[call.parent]
                top_x, middle = round(top_x) + 0.5, round((top_y + y) / 2) + 0.5
                corners = [(top_x, middle), (x, middle)] * elbows
                for pair in pairwise(
                    [(top_x, top_y + self.node_height / 2), *corners, (x, y - self.font / 2)]
                ):
                    ends[statuses[call]] += pair
        for status, width in ("done", 1), ("solved", 1.5), ("running", 3):
            pen.line(ends[status], STYLES[status][2], width, joined=False)

    def _draw_legend(self, pen: Pen, area: Area, folds: bool) -> None:
        keys = [("■", palette.ACTIVE, "not finished"), ("■", palette.DARK_SQUARE, "finished")]
        if self.trace.is_search:
            keys[1:] = ("■", palette.DARK_SQUARE, "failed"), ("✗", palette.FAILED, "refused")
            keys.append(("✓", palette.SOLVED, "solution"))
        keys += [("▲", palette.FAINT, "more calls inside")] * folds
        widths = [text_width(words, FONT) + 26 for *_, words in keys]
        x, y = area.x + (area.width - sum(widths)) / 2 + 10, area.y + area.height - 8
        for (symbol, colour, words), width in zip(keys, widths) if sum(widths) <= area.width + 12 else ():
            pen.text((x, y), symbol, 12, colour)
            pen.text((x + 8, y), words, FONT, palette.LABEL, align=0)
            x += width
