"""Two ways to place a tree of labelled boxes. Each gives nothing if the boxes do not fit."""

from collections.abc import Iterable
from typing import NamedTuple

from ..drawing.pen import Area
from ..facts.run import Call
from .shape import Middles, Point, arrange


class Box(NamedTuple):
    label: str
    lines: list[str]  # the label with the result, once the call has finished
    font: int
    width: float
    height: float
    at: Point = (0, 0)
    link: tuple[Point, ...] = ()  # the line from its caller
    hangs: bool = False  # by its middle, so that it can be narrower until it has its result


Boxes = dict[Call, Box]


def hang(boxes: Boxes, places: dict[Call, Point], elbows: bool = False) -> Boxes:
    """Put each box in its place, and join its top to the bottom of its caller's."""
    placed = {call: boxes[call]._replace(at=at, hangs=True) for call, at in places.items()}
    for call, (x, y) in places.items():
        if call.parent in places:
            top_x, top_y = places[call.parent]
            corners = [(top_x, (top_y + y) / 2), (x, (top_y + y) / 2)] if elbows else []
            link = (top_x, top_y + boxes[call.parent].height / 2), *corners, (x, y - boxes[call].height / 2)
            placed[call] = placed[call]._replace(link=link)
    return placed


def _pack(boxes: Boxes, calls: Iterable[Call]) -> Middles:
    """A row of calls centred on 0, with their branches. Each goes left until it meets the one before."""
    middles: Middles = {}
    shift = 0.0
    for call in calls:
        branch = {call: 0} | _pack(boxes, call.children)
        rights = {old.depth: x + boxes[old].width / 2 + 4 for old, x in middles.items()}  # the last counts
        lefts = [(new.depth, x - boxes[new].width / 2) for new, x in branch.items()]
        shift = max((rights[depth] - left for depth, left in lefts if depth in rights), default=0)
        middles |= {new: x + shift for new, x in branch.items()}
    return {call: x - shift / 2 for call, x in middles.items()}


def downwards(boxes: Boxes, area: Area) -> Boxes:
    """Each call beneath its caller, as in a textbook."""
    tallest, depth = max(box.height for box in boxes.values()), max(call.depth for call in boxes)
    gap = min(tallest + 38, (area.height - tallest - 8) / max(1, depth))
    if gap < tallest + 7:
        return {}
    middles = _pack(boxes, [call for call in boxes if not call.parent])
    least = min(x - boxes[call].width / 2 - 2 for call, x in middles.items())
    span = max(x + boxes[call].width / 2 + 2 for call, x in middles.items()) - least
    if span > area.width:
        return {}
    stretch = min(2.2, area.width / span)
    left, top = area.x + (area.width - span * stretch) / 2 - least * stretch, area.y + 4 + tallest / 2
    return hang(boxes, {call: (left + x * stretch, top + call.depth * gap) for call, x in middles.items()})


def sideways(boxes: Boxes, area: Area) -> Boxes:
    """Each call to the right of its caller, which suits many leaves with long labels."""
    middles, leaves = arrange(list(boxes))
    levels = range(max(call.depth for call in boxes) + 1)
    widths = [max(box.width for call, box in boxes.items() if call.depth == depth) for depth in levels]
    row, gap = min(44, area.height // leaves), min(60, (area.width - sum(widths)) / len(widths))
    if gap < 12 or row < max(box.height for box in boxes.values()):
        return {}
    margin = area.x + (area.width - sum(widths) - gap * levels[-1]) / 2
    placed: Boxes = {}
    for call, box in boxes.items():
        left, y = margin + sum(widths[: call.depth]) + gap * call.depth, area.y + middles[call] * row
        if call.parent:
            (from_x, from_y), turn = placed[call.parent].at, left - gap / 2
            from_x += boxes[call.parent].width / 2
            box = box._replace(link=((from_x, from_y), (turn, from_y), (turn, y), (left, y)))
        placed[call] = box._replace(at=(left + box.width / 2, y))
    return placed
