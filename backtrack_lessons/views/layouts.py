"""Ways to place a tree of boxes. `downwards` and `sideways` give nothing if the boxes do not fit."""

from collections.abc import Iterable
from typing import NamedTuple

from ..drawing.pen import Area, Point
from ..facts.run import Call
from .shape import Middles, arrange


class Box(NamedTuple):
    """One call in a tree."""

    label: str
    lines: list[str]  # the label with the result, once the call has finished
    font: int
    width: float
    height: float
    at: Point = (0, 0)  # its centre
    link: tuple[Point, ...] = ()  # the line from its caller
    hangs: bool = False  # by its middle, so that it can be narrower until it has its result

    @property
    def left(self) -> float:
        """The x of its left side."""
        return self.at[0] - self.width / 2

    @property
    def right(self) -> float:
        """The x of its right side."""
        return self.at[0] + self.width / 2


Boxes = dict[Call, Box]


def hang(boxes: Boxes, places: dict[Call, Point], elbows: bool = False) -> Boxes:
    """Put each box in its place, and join its top to the bottom of its caller's."""
    placed: Boxes = {}
    for call, (x, y) in places.items():
        link: tuple[Point, ...] = ()
        if call.parent in places:
            top_x, top_y = places[call.parent]
            halfway = (top_y + y) / 2
            corners = [(top_x, halfway), (x, halfway)] if elbows else []
            link = (top_x, top_y + boxes[call.parent].height / 2), *corners, (x, y - boxes[call].height / 2)
        placed[call] = boxes[call]._replace(at=(x, y), link=link, hangs=True)
    return placed


def _pack(boxes: Boxes, calls: Iterable[Call]) -> Middles:
    """A row of calls centred on 0, with their branches. Each goes left until it meets the one before."""
    middles: Middles = {}
    shift = 0.0
    for call in filter(boxes.__contains__, calls):
        branch = {call: 0} | _pack(boxes, call.children)
        # At each depth, the last box so far is the rightmost.
        rights = {old.depth: x + boxes[old].width / 2 + 4 for old, x in middles.items()}
        lefts = [(new.depth, x - boxes[new].width / 2) for new, x in branch.items()]
        shift = max((rights[depth] - left for depth, left in lefts if depth in rights), default=0)
        middles |= {new: x + shift for new, x in branch.items()}
    return {call: x - shift / 2 for call, x in middles.items()}


def downwards(boxes: Boxes, area: Area) -> Boxes:
    """Each call beneath its caller, as in a textbook."""
    tallest = max(box.height for box in boxes.values())
    depth = max(call.depth for call in boxes)
    pitch = min(tallest + 38, (area.height - tallest - 8) / max(1, depth))
    if pitch < tallest + 7:
        return {}
    middles = _pack(boxes, [call for call in boxes if not call.parent])
    least = min(x - boxes[call].width / 2 - 2 for call, x in middles.items())
    span = max(x + boxes[call].width / 2 + 2 for call, x in middles.items()) - least
    if span > area.width:
        return {}
    stretch = min(2.2, area.width / span)
    left = area.x + (area.width - span * stretch) / 2 - least * stretch
    top = area.y + 4 + tallest / 2
    return hang(boxes, {call: (left + x * stretch, top + call.depth * pitch) for call, x in middles.items()})


def sideways(boxes: Boxes, area: Area, most_pitch: float = 44) -> Boxes:
    """Each call to the right of its caller, which suits many leaves with long labels."""
    middles, leaves = arrange(list(boxes))
    depth = max(call.depth for call in boxes)
    widths = [0.0] * (depth + 1)  # of each level's column
    for call, box in boxes.items():
        widths[call.depth] = max(widths[call.depth], box.width)
    pitch = min(most_pitch, area.height // leaves)
    gap = min(60, (area.width - sum(widths)) / len(widths))
    if gap < 12 or pitch < max(box.height for box in boxes.values()):
        return {}
    margin = area.x + (area.width - sum(widths) - gap * depth) / 2
    placed: Boxes = {}
    for call, box in boxes.items():
        left = margin + sum(widths[: call.depth]) + gap * call.depth
        y = area.y + middles[call] * pitch
        link: tuple[Point, ...] = ()
        if call.parent:
            caller = placed[call.parent]
            turn = left - gap / 2
            link = (caller.right, caller.at[1]), (turn, caller.at[1]), (turn, y), (left, y)
        placed[call] = box._replace(at=(left + box.width / 2, y), link=link)
    return placed


def indented(boxes: Boxes, area: Area) -> Boxes:
    """A row for each call, set in from its caller's as in a list of folders. The boxes are resized to fit."""
    pitch = min(70, area.height / len(boxes))
    indent = min(36, area.width / 3 / max(1, *(call.depth for call in boxes)))
    placed: Boxes = {}
    for row, (call, box) in enumerate(boxes.items()):
        left = area.x + call.depth * indent
        width = area.x + area.width - left
        y = area.y + (row + 0.5) * pitch
        link: tuple[Point, ...] = ()
        if call.parent:
            caller = placed[call.parent]
            stem = left - indent / 2
            link = (stem, caller.at[1] + caller.height / 2), (stem, y), (left, y)
        placed[call] = box._replace(at=(left + width / 2, y), width=width, height=pitch, link=link)
    return placed
