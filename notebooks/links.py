"""The nodes of lesson 1e, their picture and the exercises. Keep this file beside the lessons."""

from functools import cache, lru_cache
from itertools import pairwise, permutations
from random import Random
from typing import NamedTuple

import numpy as np

from backtrack_lessons import Exercise, View
from backtrack_lessons.drawing import palette


class Node:
    def __init__(self, key, next=None):
        self.key = key
        self.next = next


class TreeNode:
    def __init__(self, key, left=None, right=None):
        self.key = key
        self.left = left
        self.right = right


# What a run holds. A node is known by its hash, which is the same at every step.

LINKS = ["left", "right", "next"]
LONGEST_LIST, LARGEST_TREE, MOST_LEVELS = 10, 15, 6
TOO_LARGE = (
    f"LinksView has room for a list of {LONGEST_LIST} nodes, or a tree of {LARGEST_TREE} nodes on "
    f"{MOST_LEVELS} levels, and that includes new ones. Try a smaller one, or play the run with no view."
)
STEPS_SEARCHED = 1000  # for new nodes, as a runaway can have 300,000


def links_of(node):
    return {field: getattr(node, field) for field in LINKS if hasattr(node, field)}


def is_node(value):
    """A named tuple is not one, as it is recorded by its value alone."""
    return hasattr(value, "key") and bool(links_of(value)) and not isinstance(value, tuple)


def identity(value):
    """Which box stands for a value: a node's own, or the one for None. Any other value has none."""
    if value is None:
        return "None"
    return hash(value) if is_node(value) else None


def in_brief(value, most):
    text = str(value.key if is_node(value) else value)
    return text if len(text) <= most else text[: most - 1] + "…"


def named_values(step):
    """The running call's variables, and its answer as it returns."""
    named = [(name, step.value(name)) for name in step.variables if name.isidentifier()]
    return [*named, ("returns", step.call.result)] if step.kind == "return" else named


def given_to(call):
    """The box of a call's first argument that is a node or None."""
    return next(filter(None, map(identity, call.args)), None)


def survey(trace):
    """A copy of each node, the step at which each is first met, and the same for each link."""
    nodes, met_at, links = {}, {}, {}
    for index, step in zip(range(STEPS_SEARCHED + 1), trace):
        values = [*step.call.args, *(value for _, value in named_values(step)), *nodes.values()]
        waiting, visited = [step.now(value) for value in values if is_node(value)], set()
        for node in waiting:  # which grows as it goes
            if hash(node) in visited:
                continue
            visited.add(hash(node))
            nodes.setdefault(hash(node), node)
            met_at.setdefault(hash(node), index)
            if len(nodes) > (LARGEST_TREE if hasattr(node, "left") else LONGEST_LIST):
                raise ValueError(TOO_LARGE)
            for field, target in links_of(node).items():
                if is_node(target):
                    links.setdefault((hash(node), field, hash(target)), index)
                    waiting.append(target)
    return nodes, met_at, links


# Where things go.


def arrange(nodes, met_at, links):
    """Each node's row, from left to right. The first links decide, and a list's new nodes go beneath it."""
    guides = [link for link, index in links.items() if index == 0 or met_at[link[2]] > 0]
    order, rows = [], {}
    while unplaced := [node for node in nodes if node not in rows]:
        onward = [(source, field, target) for source, field, target in guides if target in unplaced]
        if reached := [link for link in onward if link[0] in rows]:
            source, field, node = reached[0]
            order.insert(order.index(source) + (field != "left"), node)
            row = rows[source] + 1
        else:
            heads = [node for node in unplaced if node not in [target for _, _, target in onward]]
            node, row = (heads or unplaced)[0], 0
            followers = [other for other in order if (node, "next", other) in links]
            order.insert(order.index(followers[0]) if followers else len(order), node)
        rows[node] = row if hasattr(nodes[node], "left") else int(met_at[node] > min(met_at.values()))
    return {node: rows[node] for node in order}


def columns_for(rows):
    """Each node is two columns past the one before it, and three past any other in its row."""
    columns, last_in_row, column = {}, {}, -2
    for node, row in rows.items():
        column = max(column + 2, last_in_row.get(row, -3) + 3)
        columns[node] = last_in_row[row] = column
    return columns


class Cell(NamedTuple):
    """One part of a node's box: its key, or a link."""

    x: float
    y: float
    width: float
    height: float

    def holds(self, points, margin):
        return (np.abs(points - self[:2]) <= (self.width / 2 + margin, self.height / 2 + margin)).all(axis=1)


def around(cells):
    """The box that a row of cells makes."""
    left = min(cell.x - cell.width / 2 for cell in cells)
    width = sum(cell.width for cell in cells)
    return Cell(left + width / 2, cells[0].y, width, cells[0].height)


# How far an arrow bends up (-) or down (+) as it leaves, and as it arrives. The plainest come first.
BENDS = [(0, 0), (-1, -1), (1, 0), (-1, 0), (1, -1), (-1, 1), (-1.6, -1.6), (1, 1), (2, -2), (-2, 2), (2, 2)]


@lru_cache(1000)
def route(link, key, box, obstacles, area):
    """The points of an arrow from a link towards a key, as far as the edge of that key's box."""
    t, curves = np.linspace(0, 1, 100)[:, None], []
    bend = 50 + 0.06 * abs(key.x - link.x)
    for leaving, arriving in BENDS:
        x = key.x - key.width / 4 if arriving else key.x  # clear of an arrow that leaves the same box
        start, end = (link.x, link.y), (x, key.y + np.sign(arriving) * key.height / 2)
        first, second = (link.x, link.y + leaving * bend), (x, key.y + arriving * bend)
        points = (1 - t) ** 3 * start + 3 * (1 - t) * t * ((1 - t) * first + t * second) + t**3 * end
        outside = np.flatnonzero(~box.holds(points, 2))
        if len(outside):
            curves.append(points[: outside[-1] + 1])

    def crossings(points):
        strays = (points[:, 1] < area.y + 26) | (points[:, 1] > area.y + area.height - 2)
        return strays.sum() + sum(cell.holds(points, 2).sum() for cell in obstacles)

    return min(curves, key=crossings)


# The picture.

RUNNING = palette.FOCUS_TINT, palette.FOCUS  # a fill and an edge
WAITING = palette.ACTIVE_TINT, palette.ACTIVE
RESTING = palette.FLOOR, palette.FAINT
PLAIN_LINK = palette.LABEL, 1.8  # a colour and a width
TRAIL_LINK = palette.ACTIVE, 2.6
CHANGED_LINK = palette.SOLVED, 3.4
NONE_WIDTH = 56


def draw_arrow(pen, points, colour, width):
    tip = points[-1]
    behind = points[np.argmin(np.abs(np.hypot(*(points - tip).T) - 8))]
    along = (behind - tip) / np.hypot(*(behind - tip)) * 8
    across = along[::-1] * (0.55, -0.55)
    pen.line(points, colour, width)
    pen.line([tip + along + across, tip, tip + along - across], colour, width)
    pen.disc(tuple(points[0]), 7, colour)


def draw_slash(pen, cell, colour, width):
    across, up = cell.width / 2 - 3, cell.height / 2 - 5
    pen.line([(cell.x - across, cell.y + up), (cell.x + across, cell.y - up)], colour, width)


def draw_legend(pen, area):
    left, y = area.x + area.width / 2 - 208, area.y + 13
    pen.box((left + 8, y), 14, 14, *RUNNING, radius=3)
    pen.box((left + 113, y), 14, 14, *WAITING, radius=3)
    pen.line([(left + 216, y), (left + 230, y)], *CHANGED_LINK)
    pen.box((left + 346, y), 14, 18, *RESTING)
    draw_slash(pen, Cell(left + 346, y, 14, 18), *PLAIN_LINK)
    for x, words in [(21, "running call"), (126, "waiting calls"), (237, "just changed"), (359, "None")]:
        pen.text((left + x, y), words, 13, palette.LABEL, align=0)


class LinksView(View):
    """Boxes and arrows, for objects that have a `key`, and `next` or else `left` and `right`.

    Each node keeps one place for the whole run, and is drawn even when nothing leads to it any more.
    """

    def prepare(self):
        self.nodes, self.met_at, links = survey(self.trace)
        if not self.nodes and not given_to(self.trace[0].call):
            raise ValueError("LinksView needs nodes: objects with `key`, and `next` or `left` and `right`.")
        self.rows = arrange(self.nodes, self.met_at, links)
        self.levels = max(self.rows.values(), default=0) + 1
        if self.levels > MOST_LEVELS:
            raise ValueError(TOO_LARGE)
        self.columns = columns_for(self.rows)
        self.span = max(self.columns.values(), default=-3) + 3
        self.given_to = cache(given_to)

    def width(self, height):
        return min(860, max(430, 36 * self.span + NONE_WIDTH + 20))

    def label(self, call):
        if not given_to(call) or call.function is not self.trace[0].call.function:
            return super().label(call)
        return in_brief(next(value for value in call.args if identity(value)), 6)

    def nodes_at(self, index):
        step = self.trace[index]
        return {node: step.now(copy) for node, copy in self.nodes.items() if self.met_at[node] <= index}

    def changed_links(self, index):
        """Each link that leads somewhere else than at the step before, as its node and field."""
        before, now = self.nodes_at(index - 1) if index else {}, self.nodes_at(index)
        return [
            (node, field)
            for node in before
            for field, value in links_of(now[node]).items()
            if identity(value) != identity(getattr(before[node], field, None))
        ]

    def explain(self, index):
        """A node can have many names, such as `first` and `node.next`, so this calls it by its key."""
        if self.trace[index].kind != "change":
            return None
        nodes, sentences = self.nodes_at(index), []
        for node, field in self.changed_links(index):
            value = getattr(nodes[node], field)
            change = f"now leads to node {in_brief(value, 20)}" if is_node(value) else f"is now {value!r:.40}"
            sentences.append(f"The `{field}` of node {in_brief(nodes[node], 20)} {change}.")
        return " ".join(sentences)

    def cells(self, area, nodes):
        """For each box, the cell of its key and of each link."""
        unit = min(36, (area.width - NONE_WIDTH - 20) / max(1, self.span))
        drop = min(80, (area.height - 94) / max(1, self.levels - 1))
        key_width, link_width, height = min(44, 1.45 * unit), min(20, 0.65 * unit), min(38, 0.6 * drop)
        left = area.x + (area.width - NONE_WIDTH - unit * self.span) / 2
        top = area.y + (area.height + 8 - drop * (self.levels - 1)) / 2
        none = Cell(left + unit * self.span + NONE_WIDTH / 2, top, NONE_WIDTH - 8, height)
        cells = {"None": {"key": none}}
        for node, copy in nodes.items():
            x, y = round(left + unit * (self.columns[node] + 1.4)), round(top + drop * self.rows[node])
            cells[node] = {"key": Cell(x, y, key_width, height)}
            for place, field in enumerate(field for field in links_of(copy) if field != "left"):
                cells[node][field] = Cell(
                    x + key_width / 2 + (place + 0.5) * link_width, y, link_width, height
                )
            if hasattr(copy, "left"):
                cells[node]["left"] = Cell(x - (key_width + link_width) / 2, y, link_width, height)
        return cells

    def draw(self, pen, area, index):
        step, nodes = self.trace[index], self.nodes_at(index)
        cells = self.cells(area, nodes)
        trail = [self.given_to(call) for call in step.call.stack()]  # the running call's node comes first
        names = {}
        for name, value in named_values(step):
            names.setdefault(identity(value), []).append(name)
        if "None" not in names and "None" not in trail:
            del cells["None"]
        for node, parts in cells.items():
            colours = RUNNING if node == trail[0] else WAITING if node in trail else RESTING
            self.draw_box(pen, parts, nodes.get(node), colours)
        self.draw_links(pen, area, index, cells, set(pairwise(reversed(trail))), names)
        for node in names.keys() & cells.keys():
            self.draw_names(pen, area, cells[node]["key"], names[node])
        draw_legend(pen, area)
        if names.keys() - cells.keys() - {None}:
            words = f"Nodes that are new after step {STEPS_SEARCHED:,} are not drawn."
            pen.text((area.x + area.width / 2, area.y + area.height - 8), words, 13, palette.FAILED)

    def draw_box(self, pen, parts, node, colours):
        box, key, text = around([*parts.values()]), parts["key"], in_brief(node, 5)
        pen.box(box[:2], box.width, box.height, *colours, radius=4)
        for field in parts.keys() - {"key"}:
            x = parts[field].x + parts[field].width / (2 if field == "left" else -2)
            pen.line([(x, box.y - box.height / 2), (x, box.y + box.height / 2)], colours[1])
        pen.text(key[:2], text, min(18, int(1.4 * key.width / max(1, len(text)))))

    def draw_links(self, pen, area, index, cells, trail, names):
        """A link that holds something with no box, such as a number, is written out among the names."""
        nodes, changed = self.nodes_at(index), self.changed_links(index)
        boxes = {node: around([*cells[node].values()]) for node in nodes}
        for node, copy in nodes.items():
            for field, value in links_of(copy).items():
                cell, target = cells[node][field], identity(value)
                style = TRAIL_LINK if value is not None and (node, target) in trail else PLAIN_LINK
                style = CHANGED_LINK if (node, field) in changed else style
                if value is None:
                    draw_slash(pen, cell, *style)
                elif target in nodes:
                    obstacles = [boxes[other] for other in nodes if other != node]
                    obstacles += [other for other in cells[node].values() if other != cell]
                    points = route(cell, cells[target]["key"], boxes[target], tuple(obstacles), area)
                    draw_arrow(pen, points, *style)
                else:
                    pen.text(cell[:2], "?", 15, palette.FAILED, bold=True)
                    names.setdefault(node, []).append(f"{field} = {value!r:.14}")

    def draw_names(self, pen, area, key, names):
        """Beneath a box: one to a line, or all on one where room is short."""
        top = key.y + key.height / 2 + 10
        are_boxes_apart = self.levels <= 2 or (self.levels <= 4 and key.width > 40)
        has_room = are_boxes_apart and top + 16 * len(names) - 8 <= area.y + area.height
        for line, words in enumerate(names if has_room else [", ".join(names)]):
            pen.text((key.x, top + 16 * line), words, 13, palette.LABEL, bold=True)


# The exercises. Each answer uses a loop, and raises an error for anything but a proper list or tree.


def linked_list(keys):
    node = None
    for key in reversed(keys):
        node = Node(key, node)
    return node


def search_tree(keys):
    """The tree that grows from these keys, in this order."""
    if not keys:
        return None
    smaller, larger = [key for key in keys if key < keys[0]], [key for key in keys if key > keys[0]]
    return TreeNode(keys[0], search_tree(smaller), search_tree(larger))


def keys_in(node):
    nodes = []
    while node is not None:
        if node in nodes:
            raise ValueError("This list has no end.")
        nodes.append(node)
        node = node.next
    return [node.key for node in nodes]


def keys_on_the_way(node, key):
    """Those that a search of a tree looks at."""
    keys = []
    while node is not None and key not in keys:
        keys.append(node.key)
        node = node.left if key < node.key else node.right
    return keys


def with_one_more(node, key):
    keys = keys_in(node)
    if keys != sorted(keys):
        raise ValueError("This list is not in order.")
    return linked_list(sorted([*keys, key]))


dice = Random(1)
LISTS = [[], [4], [4, 7], [3, 7, 5], [0, 6], [2, 0, 9], [5, 5, 5], [-3, 8, -1, 2]]
LISTS += [dice.choices(range(-9, 30), k=size) for size in range(4, 11)]
TOTAL = Exercise(
    "total(node)",
    [(linked_list(keys),) for keys in LISTS],
    lambda node: sum(keys_in(node)),
    recursive=True,
    view=LinksView(),
)

TREES = [[], [4], [4, 2], [4, 6], *permutations([4, 2, 6]), [6, 2, 8, 0, 4], [2, 8, 4, 6], [8, 2, 6, 4]]
TREES += [[0, -4, 4, -2, 2], [8, 4, 12, 2, 6, 10, 14]]
# Keys that are there come first, so that a missing `return` gives a wrong answer before it wastes a call.
SEARCHES = [(keys, key) for keys in TREES for key in keys]
SEARCHES += [(keys, key) for keys in TREES for key in [3, 5, 1, 7, -1, -5, 9, 15]]
CONTAINS = Exercise(
    "contains(node, key)",
    [(search_tree(keys), key) for keys, key in SEARCHES],
    lambda node, key: key in keys_on_the_way(node, key),
    recursive=True,
    most_calls=lambda node, key: len(keys_on_the_way(node, key)) + 1,
    advice="Compare `key` with `node.key` first, and then search only the side on which it can be.",
    view=LinksView(),
)

IN_ORDER = [[], [4], [2, 6], [2, 4, 8], [4, 4], [-2, 0, 3], [1, 3, 3, 6, 8, 9]]
ADD = Exercise(
    "add(node, key)",
    [(linked_list(keys), key) for keys in IN_ORDER for key in [5, 1, 9, 4, 7, 0, -3, 3]],
    with_one_more,
    may_change=["node"],
    recursive=True,
    view=LinksView(),
)
