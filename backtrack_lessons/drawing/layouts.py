"""Three ways to place a tree of labelled boxes. Each gives nothing if the boxes do not fit."""

from math import ceil
from typing import NamedTuple

from ..run import Call
from .pen import Area
from .shape import Point, arrange

GUTTER = 24  # between the columns of an outline


class Box(NamedTuple):
    label: str
    lines: list[str]  # the label with the result, once the call has finished
    font: int
    width: float
    height: float


class Node(NamedTuple):
    box: Box
    at: Point
    link: list[Point]  # the line from its caller
    hangs: bool = False  # by its middle, so that it can be narrower until it has its result


Boxes = dict[Call, Box]
Nodes = dict[Call, Node]


def hang(boxes: Boxes, places: dict[Call, Point], elbows: bool = False) -> Nodes:
    """Join the top of each box to the bottom of its caller's."""
    nodes = {}
    for call, (x, y) in places.items():
        link = []
        if call.parent in places:
            top_x, top_y = places[call.parent]
            corners = [(top_x, (top_y + y) / 2), (x, (top_y + y) / 2)] if elbows else []
            link = [(top_x, top_y + boxes[call.parent].height / 2), *corners, (x, y - boxes[call].height / 2)]
        nodes[call] = Node(boxes[call], (x, y), link, hangs=True)
    return nodes


def _pack(boxes: Boxes) -> dict[Call, float]:
    """The middle of each box, with each branch pushed to the left until it meets the one before."""
    extents: dict[Call, list[tuple[float, float]]] = {}  # each level's two ends, from the call's middle
    offsets: dict[Call, float] = {}  # from the caller's middle
    for call in reversed(boxes):
        placed: list[tuple[float, float]] = []
        shift = 0.0
        for child in call.children:
            shift = max((right - left for (_, right), (left, _) in zip(placed, extents[child])), default=0)
            offsets[child] = shift
            new = [(left + shift, right + shift) for left, right in extents[child]]
            shared = [(left, right) for (left, _), (_, right) in zip(placed, new)]
            placed = shared + placed[len(new) :] + new[len(placed) :]
        for child in call.children:
            offsets[child] -= shift / 2
        half = boxes[call].width / 2 + 2
        extents[call] = [(-half, half), *((left - shift / 2, right - shift / 2) for left, right in placed)]
    middles: dict[Call, float] = {}
    for call in boxes:
        middles[call] = middles[call.parent] + offsets[call] if call.parent else 0
    return middles


def downwards(boxes: Boxes, area: Area) -> Nodes:
    """Each call beneath its caller, as in a textbook."""
    tallest, depth = max(box.height for box in boxes.values()), max(call.depth for call in boxes)
    gap = min(tallest + 38, (area.height - tallest - 8) / max(1, depth))
    if gap < tallest + 7:
        return {}
    middles = _pack(boxes)
    least = min(x - boxes[call].width / 2 - 2 for call, x in middles.items())
    span = max(x + boxes[call].width / 2 + 2 for call, x in middles.items()) - least
    if span > area.width:
        return {}
    stretch = min(2.2, area.width / span)
    left, top = area.x + (area.width - span * stretch) / 2 - least * stretch, area.y + 4 + tallest / 2
    return hang(boxes, {call: (left + x * stretch, top + call.depth * gap) for call, x in middles.items()})


def sideways(boxes: Boxes, area: Area) -> Nodes:
    """Each call to the right of its caller, which suits many leaves with long labels."""
    middles, leaves = arrange(list(boxes))
    levels = range(max(call.depth for call in boxes) + 1)
    widths = [max(box.width for call, box in boxes.items() if call.depth == depth) for depth in levels]
    row, gap = min(44, area.height // leaves), min(60, (area.width - sum(widths)) / len(widths))
    if gap < 12 or row < max(box.height for box in boxes.values()):
        return {}
    margin = area.x + (area.width - sum(widths) - gap * levels[-1]) / 2
    nodes: Nodes = {}
    for call, box in boxes.items():
        left, y = margin + sum(widths[: call.depth]) + gap * call.depth, area.y + middles[call] * row
        link = _across(nodes[call.parent], left - gap / 2, (left, y)) if call.parent else []
        nodes[call] = Node(box, (left + box.width / 2, y), link)
    return nodes


def outline(boxes: Boxes, area: Area) -> Nodes:
    """A row for each call, indented beneath its caller, in one column or two. This suits any shape."""
    calls = sorted(boxes, key=lambda call: [each.first for each in call.stack()][::-1])  # generators overlap
    tallest = max(box.height for box in boxes.values())
    rows = len(calls) if len(calls) * tallest <= area.height else ceil(len(calls) / 2)
    columns = [column for column in (calls[:rows], calls[rows:]) if column]
    tops = [min(call.depth for call in column) for column in columns]
    levels = {call: call.depth - top for column, top in zip(columns, tops) for call in column}
    room = area.width / len(columns) - GUTTER / 2
    indent = min(18, *((room - box.width) / max(1, levels[call]) for call, box in boxes.items()))
    row = min(28, area.height // rows)
    if indent < 6 or row < tallest:
        return {}
    width = max(levels[call] * indent + box.width for call, box in boxes.items()) + GUTTER
    margin = area.x + (area.width - width * len(columns) + GUTTER) / 2
    nodes: Nodes = {}
    for number, call in enumerate(calls):
        box, left = boxes[call], margin + number // rows * width + levels[call] * indent
        y, link = area.y + (number % rows + 0.5) * row, []
        if call.parent in columns[number // rows]:
            rail, caller = left - indent * 0.6, nodes[call.parent]
            link = [(rail, caller.at[1] + caller.box.height / 2), (rail, y), (left, y)]
        elif call.parent:  # each caller in the first column has its own track in the gutter
            track = margin + width - GUTTER + 4 + 4 * (call.parent.depth % 5)
            link = _across(nodes[call.parent], track, (left, y))
        nodes[call] = Node(box, (left + box.width / 2, y), link)
    return nodes


def _across(caller: Node, turn: float, end: Point) -> list[Point]:
    """A line from a caller's right side, which goes up or down where x is `turn`."""
    x, y = caller.at
    return [(x + caller.box.width / 2, y), (turn, y), (turn, end[1]), end]
