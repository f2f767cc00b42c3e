"""Lesson 1e: its picture, read back from the pen and held against the real objects."""

import copy
import inspect
import itertools
import random
import runpy
import sys
from collections import namedtuple

import nbformat
import numpy as np
import pytest
from tasks import NOTEBOOKS, beside

from backtrack_lessons import CallTree, Limits, play, record
from backtrack_lessons.drawing import palette

LESSON = NOTEBOOKS / "01e_links_and_trees.ipynb"
CELLS = [cell.source for cell in nbformat.read(LESSON, 4).cells]
with beside(LESSON):
    from links import LinksView, Node, TreeNode, linked_list, search_tree

FULL_TREE = [8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15]
State = namedtuple("State", "links names running waiting")  # each node is given by its key, as text


class Picture:
    """A pen that keeps what is drawn, and reads it as a student would: by where things are."""

    def __init__(self, view, area, index):
        self.boxes, self.texts, self.lines = [], [], []
        view.draw(self, area, index)
        self.texts = [(at, text) for at, text in self.texts if at[1] > area.y + 24]  # below the legend
        self.keys = {box: text for at, text in self.texts for box in self.boxes_at(at) if text != "?"}
        self.arrows = [(points, colour) for points, colour in self.lines if len(points) > 3]

    def box(self, at, width, height, fill, edge=None, radius=0):
        if height > 20:
            self.boxes.append((*at, width, height, fill))

    def text(self, at, text, *_, **__):
        self.texts.append((at, text))

    def line(self, points, colour, width=1):
        self.lines.append((np.array(points), colour))

    def disc(self, *_):
        pass

    def boxes_at(self, at, margin=0):
        return [
            b for b in self.boxes if max(abs(at[0] - b[0]) - b[2] / 2, abs(at[1] - b[1]) - b[3] / 2) <= margin
        ]

    def key_at(self, at, margin=0):
        [box] = self.boxes_at(at, margin)
        return self.keys[box]

    def links(self):
        """For each key, where its links lead, from left to right, and in which colour."""
        marks = [(points[0], self.key_at(points[-1], 8), colour) for points, colour in self.arrows]
        slashes = [
            (points, colour) for points, colour in self.lines if len(points) == 2 and np.ptp(points[:, 0])
        ]
        marks += [
            (points.mean(0), "None", colour) for points, colour in slashes if self.boxes_at(points.mean(0))
        ]
        found = {}
        for at, target, colour in sorted(marks, key=lambda mark: mark[0][0]):
            found.setdefault(self.key_at(at), []).append((target, colour))
        return found

    def state(self):
        names = {}
        for (x, y), text in self.texts:
            above = [
                (y - at[1], key) for at, key in self.texts if at[0] == x and at[1] < y and self.boxes_at(at)
            ]
            if not self.boxes_at((x, y)):
                names |= dict.fromkeys(text.split(", "), min(above)[1])
        running, waiting = (
            {key for box, key in self.keys.items() if box[4] == fill}
            for fill in (palette.FOCUS_TINT, palette.ACTIVE_TINT)
        )
        targets = {key: [target for target, _ in found] for key, found in self.links().items()}
        return State(targets, names, running, waiting)


def pictures(trace, *others):
    scene = play(trace, LinksView(), *others).scene
    return [Picture(scene.views[0], scene.areas[0], index) for index in range(len(trace))], scene.areas[0]


def real_states(function, *args):
    """The real objects at each call, line and return, as Python's own tracing sees them."""
    args = copy.deepcopy(args, copied := {})
    nodes, stack, states = [one for one in copied.values() if isinstance(one, Node | TreeNode)], [], []

    def key(node):
        return "None" if node is None else str(node.key)

    def note(named):
        targets = {key(node): [*map(key, [*vars(node).values()][1:])] for node in nodes}
        names = {name: key(value) for name, value in named.items() if value is None or value in nodes}
        states.append(State(targets, names, {stack[-1]}, set(stack) - {stack[-1]}))

    def watch(frame, event, result):
        if frame.f_code.co_name == "__init__":
            nodes.append(frame.f_locals["self"])
            return None
        if event == "call":
            stack.append(key(frame.f_locals["node"]))
        note(frame.f_locals)
        if event == "return":
            note({**frame.f_locals, "returns": result})
            stack.pop()
        return watch

    sys.settrace(watch)
    try:
        function(*args)
    finally:
        sys.settrace(None)
    return states


def assert_is_true(function, *args, by_line=False, others=()):
    trace, real = record(function, *args, by_line=by_line), real_states(function, *args)
    drawn, area = pictures(trace, *others)
    moment = 0
    for picture in drawn:
        moment = real.index(picture.state(), moment)  # each is of a real moment, and none goes back
    assert drawn[-1].state() == real[-1]
    places = {(key, box[:4]) for picture in drawn for box, key in picture.keys.items()}
    assert len(places) == len(dict(places)), "a box has moved"
    for (_, one), (_, other) in itertools.combinations(places, 2):
        assert any(abs(one[axis] - other[axis]) > (one[2 + axis] + other[2 + axis]) / 2 for axis in (0, 1))
    assert all(
        area.x <= x - width / 2 and x + width / 2 <= area.x + area.width for _, (x, _, width, _) in places
    )
    assert all(y + 6 <= area.y + area.height for picture in drawn for (_, y), _ in picture.texts)
    for before, after in itertools.pairwise(picture.links() for picture in drawn):
        for key in before:
            for (old, _), (new, colour) in zip(before[key], after[key]):
                assert (colour == palette.SOLVED) == (old != new)
    return drawn


def defined(source, name, folder, edit=("", "")):
    assert edit[0] in source
    file = folder / f"{len([*folder.iterdir()])}.py"
    file.write_text(source.replace(*edit), encoding="utf-8")
    with beside(LESSON):
        return runpy.run_path(file, {"TreeNode": TreeNode})[name]


def from_the_lesson(name, folder, edit=("", "")):
    source = next(cell for cell in CELLS if cell.startswith(f"def {name}(")).split("\n\n\n")[0]
    return defined(source, name, folder, edit)


CHAIN, TREE = linked_list([3, 7, 5, 9]), search_tree([6, 2, 8, 1, 4])
NO_END, NO_LINK, NO_RETURN = ("node.next = None", ""), ("node.right = insert", "insert"), ("return node", "")


@pytest.mark.parametrize("by_line", [False, True])
@pytest.mark.parametrize(
    ("name", "edit", "args"),
    [
        ("length", ("", ""), [CHAIN]),
        ("length", ("", ""), [None]),
        ("reverse", ("", ""), [CHAIN]),
        ("reverse", ("", ""), [linked_list(range(10))]),
        ("reverse", NO_END, [CHAIN]),
        ("reverse", ("node.next = None", "node.next = first"), [CHAIN]),
        ("height", ("", ""), [TREE]),
        ("height", ("", ""), [search_tree(FULL_TREE)]),
        ("insert", ("", ""), [TREE, 5]),
        ("insert", ("", ""), [search_tree([1, 9, 2, 8, 3]), 7]),
        ("insert", NO_LINK, [TREE, 5]),
        ("insert", NO_RETURN, [TREE, 5]),
    ],
)
def test_the_lessons_pictures_are_true_and_no_arrow_crosses_a_box(name, edit, args, by_line, tmp_path):
    function = from_the_lesson(name, tmp_path, edit)
    for picture in assert_is_true(function, *args, by_line=by_line, others=[CallTree()]):
        for points, _ in picture.arrows:
            assert len({box for point in points for box in picture.boxes_at(point)}) == 1  # its own


def tangle(node, moves):
    """Makes cycles, loses nodes, and changes one in the very step that cuts it off."""
    if node is None or not moves:
        return node
    other = tangle(node.next, moves[1:])
    if moves[0] == 0:
        node.next = other
    elif moves[0] == 1 and other:
        other.next = node
    elif moves[0] == 2:
        node.next = node
    elif moves[0] == 3:
        other = Node(100 + len(moves), node.next)
    elif moves[0] == 4 and node.next:
        node.next.next, node.next, other = node, None, None
    return other if moves[-1] % 2 else node


def tangle_a_tree(node, moves):
    if node is None or not moves:
        return node
    other = tangle_a_tree(node.left if moves[0] % 2 else node.right, moves[1:])
    if moves[0] < 2:
        node.left, node.right = node.right, node.left
    elif moves[0] == 2 and other:
        other.left = node
    elif moves[0] == 3:
        node.right = TreeNode(100 + len(moves), other, node)
    else:
        node.left = other
    return other if moves[-1] % 2 else node


@pytest.mark.parametrize("seed", range(40))
def test_the_picture_is_true_of_wrong_code(seed):
    dice = random.Random(seed)
    keys, moves = dice.sample(range(30), dice.randint(1, 6)), tuple(dice.choices(range(5), k=4))
    assert_is_true(tangle, linked_list(keys), moves, by_line=seed % 2)
    assert_is_true(tangle_a_tree, search_tree(keys[:5]), moves, by_line=seed % 2)


def test_a_new_node_has_a_place_between_its_neighbours(tmp_path):
    add = defined((NOTEBOOKS / "solutions/add.py").read_text().split("\ncheck(")[0], "add", tmp_path)
    for key in (1, 3, 5, 9):
        last = assert_is_true(add, linked_list([2, 4, 8]), key)[-1]
        assert [int(last.keys[box]) for box in sorted(last.boxes)] == sorted([2, 4, 8, key])


def test_two_names_fit_beneath_the_lowest_level():
    def lowest(node):
        return lowest(node.left) if node.left else node

    assert_is_true(lowest, search_tree([4, 3, 2, 1]))


def test_nodes_with_one_key_are_told_apart(tmp_path):
    drawn, _ = pictures(record(from_the_lesson("length", tmp_path), linked_list([5, 5, 5])))
    fills = [palette.ACTIVE_TINT, palette.FOCUS_TINT, palette.FLOOR]
    assert [box[4] for box in sorted(drawn[1].boxes)] == fills


def test_a_link_that_holds_no_node_is_written_out():
    def spoil(node):
        node.next = node.next.key
        return node

    player = play(record(spoil, linked_list([3, 7])), LinksView())
    drawn, _ = pictures(player.trace)
    assert {"?", "next = 7"} <= {text for _, text in drawn[-1].texts}
    assert not drawn[-1].arrows
    assert player.scene.caption(1) == "The `next` of node 3 is now 7."


def test_a_run_round_a_cycle_is_drawn_to_its_end(tmp_path):
    ring = linked_list([1, 2, 3])
    ring.next.next.next = ring
    trace = record(from_the_lesson("length", tmp_path), ring, limits=Limits(depth=3000))
    scene = play(trace, LinksView()).scene
    state = Picture(scene.views[0], scene.areas[0], len(trace) - 1).state()
    assert state.links == {"1": ["2"], "2": ["3"], "3": ["1"]}
    assert state.running == {str(trace[-1].call.depth % 3 + 1)}


def test_a_node_that_comes_too_late_for_a_box_is_mentioned():
    def late(node):
        for key in range(1100):
            node.key = key
        return Node(0)

    trace = record(late, Node(-1))
    scene = play(trace, LinksView()).scene
    texts = [text for _, text in Picture(scene.views[0], scene.areas[0], len(trace) - 1).texts]
    assert "Nodes that are new after step 1,000 are not drawn." in texts


def grow(node):
    return grow(Node(0, node))


@pytest.mark.parametrize(
    ("function", "value", "words"),
    [
        (lambda node: node, linked_list(range(11)), "room for a list of 10 nodes"),
        (lambda node: node, linked_list(range(5000)), "room for a list of 10 nodes"),
        (lambda node: node, search_tree([*FULL_TREE, 16]), "a tree of 15 nodes"),
        (lambda node: node, search_tree(range(7)), "on 6 levels"),
        (grow, None, "includes new ones"),
        (lambda node: node, [3, 7, 5], "needs nodes"),
        (lambda node: node, namedtuple("Pair", "key next")(3, None), "needs nodes"),
    ],
)
def test_what_cannot_be_drawn_is_refused(function, value, words):
    with pytest.raises(ValueError, match=words):
        play(record(function, value, limits=Limits(depth=50)), LinksView())


def test_the_lessons_answers_are_what_its_code_gives(tmp_path):
    text = "\n".join(CELLS)
    assert inspect.getsource(Node) in text
    length, height = from_the_lesson("length", tmp_path), from_the_lesson("height", tmp_path)
    assert f"It takes {len(record(length, CHAIN).calls)} calls: one for each node" in text
    assert f"It takes {len(record(height, TREE).calls)} calls: five" in text
    assert f"The height is {height(TREE)}." in text

    player = play(record(from_the_lesson("reverse", tmp_path), CHAIN), LinksView())
    first_change = next(index for index, step in enumerate(player.trace) if step.kind == "change")
    assert player.scene.caption(first_change) == "The `next` of node 9 now leads to node 5."
    rest_is_done = pictures(player.trace)[0][player.trace[1].call.last].state()
    assert {key for key, targets in rest_is_done.links.items() if targets == ["7"]} == {"3", "5"}
    with pytest.raises(RecursionError):
        length(from_the_lesson("reverse", tmp_path, NO_END)(copy.deepcopy(CHAIN)))

    ends = [
        real_states(from_the_lesson("insert", tmp_path, edit), TREE, 5)[-1].links
        for edit in [("", ""), NO_LINK, NO_RETURN]
    ]
    start = real_states(height, TREE)[0].links | {"5": ["None", "None"]}
    changed = [{key: end[key] for key in end if end[key] != start[key]} for end in ends]
    assert changed == [{"4": ["None", "5"]}, {}, {"4": ["None", "5"], "2": ["1", "None"], "6": ["None", "8"]}]
