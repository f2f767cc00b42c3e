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


# What a run holds. Each step has its own copy of a node. All the copies of one node have the same hash,
# so that is the node's id here.

FIELDS = ["left", "right", "next"]
NONE_ID = "None"  # None has a box too
LONGEST_LIST = 10
LARGEST_TREE = 15
MOST_LEVELS = 6
TOO_LARGE = (
    f"LinksView has room for a list of {LONGEST_LIST} nodes, or a tree of {LARGEST_TREE} nodes on "
    f"{MOST_LEVELS} levels, and that includes new ones. Try a smaller one, or play the run with no view."
)
STEPS_SEARCHED = 1000  # for new nodes, as a runaway can have hundreds of thousands of steps


class Link(NamedTuple):
    """One node's field leads to another node. Both are given by id."""

    source: int
    field: str
    target: int


def links_of(node):
    """What each of a node's link fields holds."""
    return {field: getattr(node, field) for field in FIELDS if hasattr(node, field)}


def is_node(value):
    """A named tuple is not one, as it is recorded by its value alone."""
    return hasattr(value, "key") and bool(links_of(value)) and not isinstance(value, tuple)


def is_tree_node(node):
    return hasattr(node, "left")


def box_id(value):
    """Which box stands for a value: a node's own, or the one for None. Any other value has none."""
    if value is None:
        return NONE_ID
    return hash(value) if is_node(value) else None


def in_brief(value, most):
    """A node's key, or any other value, in at most so many characters."""
    text = str(value.key if is_node(value) else value)
    return text if len(text) <= most else text[: most - 1] + "…"


def named_values(step):
    """The running call's variables, and its answer as it returns."""
    named = {name: step.value(name) for name in step.variables if name.isidentifier()}
    if step.kind == "return":
        named["returns"] = step.call.result
    return named


def box_given_to(call):
    """The box of a call's first argument that is a node or None."""
    for value in call.args:
        if box_id(value):
            return box_id(value)
    return None


class Survey:
    """Every node and link of a run, with the step at which each is first met."""

    def __init__(self, trace):
        self.nodes = {}  # a copy of each, by id
        self.node_met_at = {}
        self.link_met_at = {}
        for index in range(min(len(trace), STEPS_SEARCHED + 1)):
            self.look_at(trace[index], index)

    def look_at(self, step, index):
        """Follow the links from the running call's values, and from each node that is known already."""
        values = [*step.call.args, *named_values(step).values(), *self.nodes.values()]
        waiting = [step.now(value) for value in values if is_node(value)]
        visited = set()
        while waiting:
            node = waiting.pop(0)
            if hash(node) in visited:
                continue
            visited.add(hash(node))
            self.meet(node, index)
            for field, target in links_of(node).items():
                if is_node(target):
                    self.link_met_at.setdefault(Link(hash(node), field, hash(target)), index)
                    waiting.append(target)

    def meet(self, node, index):
        self.nodes.setdefault(hash(node), node)
        self.node_met_at.setdefault(hash(node), index)
        room = LARGEST_TREE if is_tree_node(node) else LONGEST_LIST
        if len(self.nodes) > room:
            raise ValueError(TOO_LARGE)


# Where things go.


def guiding_links(survey):
    """The links that decide the layout: those that are there at the start, and those to new nodes."""
    guides = []
    for link, index in survey.link_met_at.items():
        leads_to_a_new_node = survey.node_met_at[link.target] > 0
        if index == 0 or leads_to_a_new_node:
            guides.append(link)
    return guides


def first_head(unplaced, links):
    """The first node that none of these links leads to. In a cycle there is none, and any node will do."""
    targets = {link.target for link in links}
    heads = [node for node in unplaced if node not in targets]
    return heads[0] if heads else unplaced[0]


def place_for_head(survey, head, order):
    """A new head of a list goes just before the node that it leads to. Any other goes at the right."""
    for place, other in enumerate(order):
        if Link(head, "next", other) in survey.link_met_at:
            return place
    return len(order)


def rows_for(survey):
    """Each node's row, with the nodes in order from left to right."""
    guides = guiding_links(survey)
    order = []
    rows = {}
    while len(rows) < len(survey.nodes):
        unplaced = [node for node in survey.nodes if node not in rows]
        onward = [link for link in guides if link.target in unplaced]
        reached = [link for link in onward if link.source in rows]
        if reached:
            source, field, node = reached[0]
            place = order.index(source) if field == "left" else order.index(source) + 1
            row = rows[source] + 1
        else:
            node = first_head(unplaced, onward)
            place = place_for_head(survey, node, order)
            row = 0
        if not is_tree_node(survey.nodes[node]):  # A list is one row, with its new nodes beneath it.
            is_new = survey.node_met_at[node] > min(survey.node_met_at.values())
            row = 1 if is_new else 0
        order.insert(place, node)
        rows[node] = row
    return {node: rows[node] for node in order}


def columns_for(rows):
    """Each node is two columns past the one before it, and three past any other in its row."""
    columns = {}
    next_free = 0
    next_free_in_row = {}
    for node, row in rows.items():
        column = max(next_free, next_free_in_row.get(row, 0))
        columns[node] = column
        next_free = column + 2
        next_free_in_row[row] = column + 3
    return columns


class Cell(NamedTuple):
    """One part of a node's box: its key, or a link. It is centred on x and y."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self):
        return self.x, self.y

    def holds(self, points):
        """For each point, whether it is inside the cell or within 2 pixels of it."""
        reach = self.width / 2 + 2, self.height / 2 + 2
        return (np.abs(points - self.centre) <= reach).all(axis=1)


def around(cells):
    """The box that a row of cells makes."""
    cells = list(cells)
    left = min(cell.x - cell.width / 2 for cell in cells)
    width = sum(cell.width for cell in cells)
    return Cell(left + width / 2, cells[0].y, width, cells[0].height)


def cells_of(node, key, link_width):
    """The cell of a node's key and of each link. A `left` is to the key's left, and others to its right."""
    cells = {"key": key}
    x = key.x + (key.width + link_width) / 2
    for field in links_of(node):
        if field != "left":
            cells[field] = Cell(x, key.y, link_width, key.height)
            x += link_width
    if is_tree_node(node):
        cells["left"] = Cell(key.x - (key.width + link_width) / 2, key.y, link_width, key.height)
    return cells


# How far an arrow bends up (-) or down (+) as it leaves, and as it arrives. The plainest come first.
BENDS = [(0, 0), (-1, -1), (1, 0), (-1, 0), (1, -1), (-1, 1), (-1.6, -1.6), (1, 1), (2, -2), (-2, 2), (2, 2)]


def curve(link, key, leaving, arriving):
    """100 points on a Bézier curve from the cell of a link to the cell of a key."""
    bend = 50 + 0.06 * abs(key.x - link.x)
    x = key.x - key.width / 4 if arriving else key.x  # clear of an arrow that leaves the same box
    first_pull = link.x, link.y + leaving * bend
    second_pull = x, key.y + arriving * bend
    end = x, key.y + np.sign(arriving) * key.height / 2
    gone = np.linspace(0, 1, 100)[:, None]
    to_go = 1 - gone
    pull = to_go * first_pull + gone * second_pull
    return to_go**3 * link.centre + 3 * to_go * gone * pull + gone**3 * end


@lru_cache(1000)
def arrow_points(link, key, box, obstacles, area):
    """The curve from a link towards a key that crosses the least. It stops at the edge of the key's box."""
    curves = []
    for leaving, arriving in BENDS:
        points = curve(link, key, leaving, arriving)
        outside = np.flatnonzero(~box.holds(points))
        if len(outside) > 0:
            curves.append(points[: outside[-1] + 1])

    def crossings(points):
        in_the_legend = points[:, 1] < area.y + 26
        below_the_picture = points[:, 1] > area.y + area.height - 2
        on_obstacles = sum(cell.holds(points).sum() for cell in obstacles)
        return in_the_legend.sum() + below_the_picture.sum() + on_obstacles

    return min(curves, key=crossings)


# The picture.

RUNNING = palette.FOCUS_TINT, palette.FOCUS  # a fill and an edge
WAITING = palette.ACTIVE_TINT, palette.ACTIVE
RESTING = palette.FLOOR, palette.FAINT
PLAIN_LINK = palette.LABEL, 1.8  # a colour and a width
TRAIL_LINK = palette.ACTIVE, 2.6
CHANGED_LINK = palette.SOLVED, 3.4
NONE_WIDTH = 56
ARROWHEAD = 8  # pixels long


def box_colours(box, trail):
    """`trail` has the box of each call on the stack, with the running call's first."""
    if box == trail[0]:
        return RUNNING
    return WAITING if box in trail else RESTING


def link_style(has_changed, is_on_the_trail):
    if has_changed:
        return CHANGED_LINK
    return TRAIL_LINK if is_on_the_trail else PLAIN_LINK


def draw_arrow(pen, points, colour, width):
    tip = points[-1]
    distances = np.linalg.norm(points - tip, axis=1)
    behind = points[np.argmin(np.abs(distances - ARROWHEAD))]
    along = (behind - tip) / np.linalg.norm(behind - tip) * ARROWHEAD
    across = along[::-1] * (0.55, -0.55)
    pen.line(points, colour, width)
    pen.line([tip + along + across, tip, tip + along - across], colour, width)
    pen.disc(tuple(points[0]), 7, colour)


def draw_slash(pen, cell, colour, width):
    """The sign of a link that is None."""
    across = cell.width / 2 - 3
    up = cell.height / 2 - 5
    pen.line([(cell.x - across, cell.y + up), (cell.x + across, cell.y - up)], colour, width)


def draw_box(pen, cells, text, colours):
    fill, edge = colours
    box = around(cells.values())
    key = cells["key"]
    pen.box(box.centre, box.width, box.height, fill, edge, radius=4)
    for field, cell in cells.items():
        if field != "key":
            x = cell.x + cell.width / 2 if field == "left" else cell.x - cell.width / 2
            pen.line([(x, box.y - box.height / 2), (x, box.y + box.height / 2)], edge)
    size_that_fits = int(1.4 * key.width / max(1, len(text)))
    pen.text(key.centre, text, min(18, size_that_fits))


def draw_legend(pen, area):
    left = area.x + area.width / 2 - 208
    y = area.y + 13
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
        self.survey = Survey(self.trace)
        if not self.survey.nodes and not box_given_to(self.trace[0].call):
            raise ValueError("LinksView needs nodes: objects with `key`, and `next` or `left` and `right`.")
        self.rows = rows_for(self.survey)
        self.levels = max(self.rows.values(), default=0) + 1
        if self.levels > MOST_LEVELS:
            raise ValueError(TOO_LARGE)
        self.columns = columns_for(self.rows)
        self.span = max((column + 3 for column in self.columns.values()), default=0)
        self.box_given_to = cache(box_given_to)  # Each picture asks this of every call on the stack.

    def width(self, height):
        return min(860, max(430, 36 * self.span + NONE_WIDTH + 20))

    def label(self, call):
        if not box_given_to(call) or call.function is not self.trace[0].call.function:
            return super().label(call)
        node = next(value for value in call.args if box_id(value))
        return in_brief(node, 6)

    def nodes_at(self, index):
        """Each node that has been met by this step, as it is now, by id."""
        step = self.trace[index]
        met_at = self.survey.node_met_at
        return {node: step.now(copy) for node, copy in self.survey.nodes.items() if met_at[node] <= index}

    def changed_links(self, index):
        """Each link that leads somewhere else than at the step before, as its node and field."""
        if index == 0:
            return []
        now = self.nodes_at(index)
        changed = []
        for node, before in self.nodes_at(index - 1).items():
            for field, value in links_of(now[node]).items():
                if box_id(value) != box_id(getattr(before, field, None)):
                    changed.append((node, field))
        return changed

    def explain(self, index):
        """A node can have many names, such as `first` and `node.next`, so this calls it by its key."""
        if self.trace[index].kind != "change":
            return None
        nodes = self.nodes_at(index)
        sentences = []
        for node, field in self.changed_links(index):
            value = getattr(nodes[node], field)
            change = f"now leads to node {in_brief(value, 20)}" if is_node(value) else f"is now {value!r:.40}"
            sentences.append(f"The `{field}` of node {in_brief(nodes[node], 20)} {change}.")
        return " ".join(sentences)

    def cells(self, area, nodes):
        """For each box, the cell of its key and of each link."""
        column_width = min(36, (area.width - NONE_WIDTH - 20) / max(1, self.span))
        row_height = min(80, (area.height - 94) / max(1, self.levels - 1))
        key_width = min(44, 1.45 * column_width)
        link_width = min(20, 0.65 * column_width)
        height = min(38, 0.6 * row_height)
        left = area.x + (area.width - NONE_WIDTH - column_width * self.span) / 2
        top = area.y + (area.height + 8 - row_height * (self.levels - 1)) / 2
        none = Cell(left + column_width * self.span + NONE_WIDTH / 2, top, NONE_WIDTH - 8, height)
        cells = {NONE_ID: {"key": none}}
        for node, copy in nodes.items():
            x = round(left + column_width * (self.columns[node] + 1.4))
            y = round(top + row_height * self.rows[node])
            cells[node] = cells_of(copy, Cell(x, y, key_width, height), link_width)
        return cells

    def draw(self, pen, area, index):
        step = self.trace[index]
        nodes = self.nodes_at(index)
        cells = self.cells(area, nodes)
        trail = [self.box_given_to(call) for call in step.call.stack()]
        names = {}  # what to write beneath each box
        for name, value in named_values(step).items():
            if box_id(value):
                names.setdefault(box_id(value), []).append(name)
        if NONE_ID not in names and NONE_ID not in trail:
            del cells[NONE_ID]
        for box, parts in cells.items():
            draw_box(pen, parts, in_brief(nodes.get(box), 5), box_colours(box, trail))
        self.draw_links(pen, area, index, cells, trail, names)
        for box in names.keys() & cells.keys():
            self.draw_names(pen, area, cells[box]["key"], names[box])
        draw_legend(pen, area)
        if names.keys() - cells.keys():
            words = f"Nodes that are new after step {STEPS_SEARCHED:,} are not drawn."
            pen.text((area.x + area.width / 2, area.y + area.height - 8), words, 13, palette.FAILED)

    def draw_links(self, pen, area, index, cells, trail, names):
        """A link that holds something with no box, such as a number, is added to the names."""
        nodes = self.nodes_at(index)
        changed = self.changed_links(index)
        followed = set(pairwise(reversed(trail)))  # each caller's box, with the box of the call that it made
        boxes = {node: around(cells[node].values()) for node in nodes}
        for node, copy in nodes.items():
            for field, value in links_of(copy).items():
                cell = cells[node][field]
                target = box_id(value)
                is_on_the_trail = value is not None and (node, target) in followed
                style = link_style((node, field) in changed, is_on_the_trail)
                if value is None:
                    draw_slash(pen, cell, *style)
                elif target in nodes:
                    obstacles = [boxes[other] for other in nodes if other != node]
                    obstacles += [other for other in cells[node].values() if other != cell]
                    points = arrow_points(cell, cells[target]["key"], boxes[target], tuple(obstacles), area)
                    draw_arrow(pen, points, *style)
                else:
                    pen.text(cell.centre, "?", 15, palette.FAILED, bold=True)
                    names.setdefault(node, []).append(f"{field} = {value!r:.14}")

    def draw_names(self, pen, area, key, names):
        """Beneath a box: one to a line, or all on one where room is short."""
        top = key.y + key.height / 2 + 10
        are_boxes_apart = self.levels <= 2 or (self.levels <= 4 and key.width > 40)
        has_room = are_boxes_apart and top + 16 * len(names) - 8 <= area.y + area.height
        lines = names if has_room else [", ".join(names)]
        for number, line in enumerate(lines):
            pen.text((key.x, top + 16 * number), line, 13, palette.LABEL, bold=True)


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
    root = keys[0]
    smaller = [key for key in keys if key < root]
    larger = [key for key in keys if key > root]
    return TreeNode(root, search_tree(smaller), search_tree(larger))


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


# The later cases of each exercise have keys with several digits, a sign or a fraction. They catch an answer
# that works on a key's text, or that counts on keys being small, positive or whole.

dice = Random(1)
LISTS = [[], [4], [4, 7], [3, 7, 5], [0, 6], [2, 0, 9], [5, 5, 5], [-3, 8, -1, 2]]
LISTS += [dice.choices(range(-9, 30), k=size) for size in range(4, 11)]
LISTS += [[-40, -2], [6, -6], [1200, 35, 70000], [2.5, 0.25, 4]]
TOTAL = Exercise(
    "sum_keys(node)",
    [(linked_list(keys),) for keys in LISTS],
    lambda node: sum(keys_in(node)),
    recursive=True,
    view=LinksView(),
)

TREES = [[], [4], [4, 2], [4, 6], *permutations([4, 2, 6]), [6, 2, 8, 0, 4], [2, 8, 4, 6], [8, 2, 6, 4]]
TREES += [[0, -4, 4, -2, 2], [8, 4, 12, 2, 6, 10, 14], [95, 11, 1000, -35, 300], [3.5, 1.5, 7.25]]
# Keys that are there come first, so that a missing `return` gives a wrong answer before it wastes a call.
SEARCHES = [(keys, key) for keys in TREES for key in keys]
SEARCHES += [(keys, key) for keys in TREES for key in [3, 5, 1, 7, -1, -5, 9, 15, 35, 100]]
CONTAINS = Exercise(
    "contains(node, key)",
    [(search_tree(keys), key) for keys, key in SEARCHES],
    lambda node, key: key in keys_on_the_way(node, key),
    recursive=True,
    most_calls=lambda node, key: len(keys_on_the_way(node, key)) + 1,
    advice="Compare `key` with `node.key` first, and then search only the side on which it can be.",
    view=LinksView(),
)

IN_ORDER = [[], [4], [2, 6], [2, 4, 8], [4, 4], [-2, 0, 3], [1, 3, 3, 6, 8, 9], [-30, 8, 25, 100, 2000]]
ADD = Exercise(
    "add(node, key)",
    [(linked_list(keys), key) for keys in IN_ORDER for key in [5, 1, 9, 4, 7, 0, -3, 3, 12, 300, -45, 3.5]],
    with_one_more,
    may_change=["node"],
    recursive=True,
    view=LinksView(),
)
