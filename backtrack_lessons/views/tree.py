"""The call tree: all of it with labels when they fit, otherwise its shape beside the current branch."""

from bisect import bisect_right
from functools import cache, partial
from itertools import islice, product

from ..drawing import palette
from ..drawing.pen import Area, Pen
from ..facts.run import Call
from .call_boxes import FONT, CallBoxes
from .layouts import Boxes, downwards, hang, sideways
from .shape import Shape, arrange
from .view import View

FONTS = 15, 13, 11  # The largest that fits is used, for a projector.
ROWS, COLUMNS = 10, 9  # of the close-up
MOST_LABELS = 150  # calls
SHAPES_SHARE = 0.58  # of the width, when the close-up stands beside it


class CallTree(View):
    """Draws each call beneath the call that made it."""

    def prepare(self) -> None:
        """A layout is worked out once for each area, and serves all the steps."""
        self._boxes = CallBoxes(self.narrator)
        self._labelled = cache(self._arrange_labels)
        self._shape = cache(self._arrange_shape)
        self._panes = cache(self._split)
        self._depth = max(call.depth for call in self.trace.calls)

    def width(self, height: float) -> None:
        """A tree takes all the width that is left."""

    def _arrange_labels(self, area: Area) -> Boxes:
        """Every call of the run in the first layout and wording that fit, or nothing."""
        calls = self.trace.calls
        if len(calls) > MOST_LABELS:
            return {}
        inner = Area(area.x + 6, area.y + 4, area.width - 12, area.height - 22)
        for layout, named, font, stacked in product(
            [downwards, sideways], [True, False], FONTS, [False, True]
        ):
            placed = layout({call: self._boxes.box(call, font, named, stacked) for call in calls}, inner)
            if placed:
                return placed
        return {}

    def _calls_to_fit(self, index: int) -> int:
        """How many of the run's calls the shape makes room for.

        At the scale of a runaway's 25,000 calls, its first thousand would be a stub. So the shape of a run
        that was cut short zooms out as it grows.
        """
        calls = self.trace.calls
        if not self.trace.stopped:
            return len(calls)
        begun = bisect_right(calls, index, key=lambda call: call.first)
        return min(len(calls), max(16, 2 ** begun.bit_length()))

    def _arrange_shape(self, width: float, height: float, count: int) -> Shape:
        """Refusals are left to the close-up, or they would hide the choices that were explored."""
        calls = self.trace.calls[:count]
        middles, leaves = arrange([call for call in calls if not _is_a_bare_refusal(call)])
        depth = max(call.depth for call in calls)
        return Shape(self.trace, middles, width / leaves, height / max(3, depth))

    def panes(self, area: Area) -> list[Area]:
        """For a narrow screen, a wide picture loses its margins, or parts between shape and branch."""
        return self._panes(area)

    def _split(self, area: Area) -> list[Area]:
        if area.width < 600:
            return [area]
        boxes = self._labelled(area).values()
        if not boxes:
            cut = round(area.width * SHAPES_SHARE) - 12
            return [area._replace(width=cut), area._replace(x=area.x + cut, width=area.width - cut)]
        on_the_left = min(box.left for box in boxes) - area.x
        on_the_right = area.x + area.width - max(box.right for box in boxes)
        beside_the_legend = (area.width - 440) / 2
        margin = max(0, int(min(on_the_left, on_the_right, beside_the_legend)) - 12)
        return [area._replace(x=area.x + margin, width=area.width - 2 * margin)]

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        """The calls that have begun by a step."""
        self._boxes.draw_legend(pen, self.panes(area)[0])
        boxes = self._labelled(area)
        if boxes:
            self._boxes.draw(pen, {call: box for call, box in boxes.items() if call.first <= index}, index)
            return
        width = area.width - 12
        left = Area(area.x + 14, area.y + 30, width * SHAPES_SHARE - 28, area.height - 64)
        right = left._replace(x=area.x + 6 + width * SHAPES_SHARE, width=width * 0.42)
        shape = self._shape(left.width, left.height, self._calls_to_fit(index))
        shape.draw(pen, (left.x, left.y), index, self.trace[index].call)
        pen.text((left.middle[0], area.y + 9), "the whole tree so far", FONT, palette.LABEL)
        self._draw_close_up(pen, right, index)

    def _draw_close_up(self, pen: Pen, area: Area, index: int) -> None:
        """The last few waiting calls, each with the latest calls that it has made."""
        branch = list(islice(self.trace[index].call.stack(), ROWS - 1))[::-1]
        top = branch[0]
        middle, _ = area.middle
        heading = f"↑ {top.depth:,} more waiting" if top.depth else "this branch, close up"
        pen.text((middle, area.y - 21), heading, FONT, palette.LABEL)
        pitch = area.height / min(ROWS - 1, max(3, self._depth))
        named = self._boxes.box(top, FONT, True, False).width < area.width * 0.4
        box = partial(self._boxes.box, font=FONT, named=named, stacked=False, widest=area.width)
        places = {top: (middle, area.y)}
        # Each row ends with the call that leads to the next row. The last row ends at this step.
        ends = [call.first for call in branch[1:]] + [index]
        for row, (call, end) in enumerate(zip(branch, ends), 1):
            y = area.y + row * pitch
            made = bisect_right(call.children, end, key=lambda child: child.first)
            latest = call.children[max(0, made - COLUMNS) : made]
            widest = max((box(child).width + 3 for child in latest), default=1)
            slots = max(1, min(len(call.children), COLUMNS, int(area.width // widest)))
            for slot, child in enumerate(latest[-slots:]):
                places[child] = area.x + (slot + 0.5) * area.width / slots, y
            if made > slots:
                pen.text((area.x, y), "…", FONT, palette.LABEL, align=1)
        boxes = {call: box(call) for call in places} | {top: box(top, named=True)}
        self._boxes.draw(pen, hang(boxes, places, elbows=True), index)


def _is_a_bare_refusal(call: Call) -> bool:
    return call.refused and call.parent is not None and not call.children
