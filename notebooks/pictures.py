"""The pictures of lessons 1a and 1d, and the exercise that uses one. Keep this file beside the lessons."""

import re
from bisect import bisect_right
from itertools import permutations
from typing import NamedTuple

from backtrack_lessons import Exercise, View
from backtrack_lessons.drawing import palette

# The Towers of Hanoi.

PEGS = "ABC"
MOST_DISCS = 12


class Tower(NamedTuple):
    """What one call has promised to move."""

    discs: int
    source: str
    target: str


class Position(NamedTuple):
    """The discs on each peg, from the bottom up, and why a move could not be made, if one could not."""

    pegs: dict
    fault: str | None


def tower_of(call):
    """A call's tower, or None if it is not about one that can be drawn."""
    match call.args:
        case (int(n), "A" | "B" | "C" as source, "A" | "B" | "C" as target, *_) if 0 <= n <= MOST_DISCS:
            return Tower(n, source, target)
    return None


def play_moves(discs, source, moves):
    """The position after a tower's moves. They stop at the first that breaks the rules."""
    pegs = {peg: [] for peg in PEGS}
    pegs[source] = list(range(discs, 0, -1))
    for move in moves:
        names = re.findall(f"[{PEGS}]", str(move))  # "A to C" and "AC" both give A and C
        if len(names) != 2 or names[0] == names[1]:
            return Position(pegs, f"{move!r} does not name two different pegs.")
        old, new = names
        if not pegs[old]:
            return Position(pegs, f"{old} to {new} cannot be done: {old} is empty.")
        disc = pegs[old][-1]
        if pegs[new] and pegs[new][-1] < disc:
            return Position(pegs, f"{old} to {new} cannot be done: disc {disc} would lie on a smaller one.")
        pegs[new].append(pegs[old].pop())
    return Position(pegs, None)


class PegsView(View):
    """The Towers of Hanoi, after the moves that have been printed so far."""

    def prepare(self):
        self.tower = tower_of(self.trace[0].call)
        if not self.tower:
            raise ValueError(
                f'The pegs need a call like hanoi(3, "A", "C", "B"), of up to {MOST_DISCS} discs.'
            )

    def width(self, height):
        return 330

    def label(self, call):
        tower = tower_of(call)
        if not tower:
            return super().label(call)
        if tower.discs == 0:
            return "0"
        return f"{tower.discs}: {tower.source} to {tower.target}"

    def moves(self, index):
        """The lines that have been printed by this step."""
        count = bisect_right(self.trace.printed_at, index)
        return [self.trace[printed].detail.strip() for printed in self.trace.printed_at[:count]]

    def position(self, index):
        return play_moves(self.tower.discs, self.tower.source, self.moves(index))

    def heading(self, index):
        return f"moves so far: {len(self.moves(index))}"

    def explain(self, index):
        """A move that breaks the rules is not made, and the pegs stay as they are from then on."""
        fault = self.position(index).fault
        return f"The pegs have stopped. {fault}" if fault else None

    def draw(self, pen, area, index):
        position = self.position(index)
        running = tower_of(self.trace[index].call)
        promised = running.discs if running else 0
        middle = area.x + area.width / 2
        floor = area.y + area.height - 64
        room = area.width / len(PEGS)
        pen.text((middle, area.y + 18), self.heading(index), 14, palette.LABEL)
        pen.line([(area.x + 4, floor + 2), (area.x + area.width - 4, floor + 2)], palette.LABEL, 4)
        for number, peg in enumerate(PEGS):
            x = area.x + (number + 0.5) * room
            self.draw_peg(pen, (x, floor), room, position.pegs[peg], promised)
            pen.text((x, floor + 20), peg, 18, palette.LABEL, bold=True)
        if position.fault:
            pen.text((middle, floor + 48), "stopped at a move that cannot be made", 14, palette.FAILED)

    def draw_peg(self, pen, foot, room, discs, promised):
        """One peg with its discs. The smallest `promised` are the running call's, and are blue."""
        x, floor = foot
        largest = max(3, self.tower.discs)
        thickness = min(26, 156 // largest)
        pen.line([foot, (x, floor - thickness * largest - 20)], palette.LABEL, 4)
        for level, disc in enumerate(discs):
            at = x, floor - (level + 0.5) * thickness
            width = 24 + (room - 32) * disc / largest
            is_blue = disc <= promised
            pen.box(at, width, thickness - 2, palette.ACTIVE if is_blue else palette.FAINT, radius=5)
            pen.text(at, str(disc), min(14, thickness - 3), palette.WHITE if is_blue else palette.INK)


class PlanView(PegsView):
    """The running call's own tower: before it moves, or after the list of moves that the call returns."""

    def moves(self, index):
        call = self.trace[index].call
        returns_a_plan = call.last == index and isinstance(call.result, list)
        return call.result if returns_a_plan else []

    def position(self, index):
        tower = tower_of(self.trace[index].call)
        if not tower:
            return play_moves(0, "A", [])
        return play_moves(tower.discs, tower.source, self.moves(index))

    def heading(self, index):
        return "this call's discs, after its moves" if self.moves(index) else "this call's discs"

    def explain(self, index):
        fault = self.position(index).fault
        return f"{self.trace[index].call} returns its moves, but {fault}" if fault else None


def fewest_moves(n, source, target, spare):
    """The answer, with no recursion: the binary digits of a move's number say which pegs it joins."""
    if n < 0 or {source, target, spare} != set(PEGS):
        raise ValueError("A tower has 0 discs or more, and three different pegs.")
    pegs = [source, spare, target] if n % 2 == 1 else [source, target, spare]
    moves = []
    for number in range(1, 2**n):
        old = (number & (number - 1)) % 3
        new = ((number | (number - 1)) + 1) % 3
        moves.append(pegs[old] + pegs[new])
    return moves


TOWERS = [(n, *pegs) for n in range(7) for pegs in permutations("ACB")]
HANOI = Exercise("plan(n, source, target, spare)", TOWERS, fewest_moves, recursive=True, view=PlanView())


# Sierpinski's triangle.

TALLNESS = 0.87  # The height of a triangle whose three sides are 1.


def corners(x, y, size):
    return [(x, y), (x + size, y), (x + size / 2, y + size)]


class TrianglesView(View):
    """The triangles in the list `shapes`, and an outline for each call on the stack."""

    def prepare(self):
        first_call = self.trace[0].call
        self.function = first_call.function
        match first_call.args:
            case (int() | float() as x, int() | float() as y, int() | float() as size, list()) if size > 0:
                self.origin = x, y
                self.size = size
            case _:
                raise ValueError("The triangles need a call like triangle(0, 0, 16, []).")

    def label(self, call):
        if call.function is not self.function:
            return super().label(call)
        return str(call.args[2])  # its size

    def on_screen(self, area, triangle):
        """The corners of an (x, y, size), in pixels. The first call's triangle fills the area."""
        side = min(area.width, area.height) - 20
        left = area.x + (area.width - side) / 2
        bottom = area.y + (area.height + TALLNESS * side) / 2
        across = side / self.size
        up = TALLNESS * across
        first_x, first_y = self.origin
        return [(left + (x - first_x) * across, bottom - (y - first_y) * up) for x, y in corners(*triangle)]

    def draw_outline(self, pen, area, call, colour, width):
        points = self.on_screen(area, call.args[:3])
        pen.line([*points, points[0]], colour, width)

    def draw(self, pen, area, index):
        step = self.trace[index]
        shapes = step.value(self.function.parameters[3])
        if shapes:
            pen.polygons([self.on_screen(area, shape) for shape in shapes], palette.SOLVED)
        running, *waiting = [call for call in step.call.stack() if call.function is self.function]
        for call in waiting:
            self.draw_outline(pen, area, call, palette.ACTIVE, 1.5)
        self.draw_outline(pen, area, running, palette.FOCUS, 3)
