"""The pictures of lessons 1a and 1d, and the exercise that uses one. Keep this file beside the lessons."""

import re
from bisect import bisect_right

from matplotlib.path import Path

from backtrack_lessons import Exercise, View
from backtrack_lessons.drawing import palette

PEGS = "ABC"
MOST_DISCS = 12


def play_moves(n, source, moves):
    """The pegs after a tower's moves, and why the first move that cannot be made cannot, if there is one."""
    pegs = {peg: [] for peg in PEGS}
    pegs[source] = list(range(n, 0, -1))
    for move in moves:
        names = re.findall(f"[{PEGS}]", str(move))  # "A to C" and "AC" both give A and C
        if len(names) != 2 or names[0] == names[1]:
            return pegs, f"{move!r} does not name two different pegs."
        old, new = names
        if not pegs[old]:
            return pegs, f"{old} to {new} cannot be done: {old} is empty."
        if pegs[new] and pegs[new][-1] < pegs[old][-1]:
            return pegs, f"{old} to {new} cannot be done: disc {pegs[old][-1]} would lie on a smaller one."
        pegs[new].append(pegs[old].pop())
    return pegs, None


def tower_of(call):
    """A call's n, source and target, or None if it is not about a tower that can be drawn."""
    match call.args:
        case (int(n), "A" | "B" | "C" as source, "A" | "B" | "C" as target, *_) if 0 <= n <= MOST_DISCS:
            return n, source, target
    return None


class PegsView(View):
    """The Towers of Hanoi, after the moves that have been printed so far."""

    def prepare(self):
        if not tower_of(self.trace[0].call):
            raise ValueError(
                f'The pegs need a call like hanoi(3, "A", "C", "B"), of up to {MOST_DISCS} discs.'
            )
        self.discs, self.source, _ = tower_of(self.trace[0].call)

    def width(self, height):
        return 330

    def label(self, call):
        tower = tower_of(call)
        if not tower:
            return super().label(call)
        n, source, target = tower
        return f"{n}: {source} to {target}" if n else "0"

    def moves(self, index):
        so_far = self.trace.printed_at[: bisect_right(self.trace.printed_at, index)]
        return [self.trace[printed].detail.strip() for printed in so_far]

    def position(self, index):
        return play_moves(self.discs, self.source, self.moves(index))

    def heading(self, index):
        return f"moves so far: {len(self.moves(index))}"

    def explain(self, index):
        """A move that breaks the rules is not made, and the pegs stay as they are from then on."""
        _, fault = self.position(index)
        return fault and f"The pegs have stopped. {fault}"

    def draw(self, pen, area, index):
        pegs, fault = self.position(index)
        tower = tower_of(self.trace[index].call)
        promised = tower[0] if tower else 0
        room, floor = area.width / 3, area.y + area.height - 64
        thickness = min(26, 156 // max(1, self.discs))
        top = floor - thickness * max(3, self.discs) - 20
        pen.text((area.x + area.width / 2, area.y + 18), self.heading(index), 14, palette.LABEL)
        pen.line([(area.x + 4, floor + 2), (area.x + area.width - 4, floor + 2)], palette.LABEL, 4)
        for number, peg in enumerate(PEGS):
            x = area.x + (number + 0.5) * room
            pen.line([(x, floor), (x, top)], palette.LABEL, 4)
            pen.text((x, floor + 20), peg, 18, palette.LABEL, bold=True)
            for level, disc in enumerate(pegs[peg]):
                at = x, floor - (level + 0.5) * thickness
                width = 24 + (room - 32) * disc / max(3, self.discs)
                is_blue = disc <= promised
                pen.box(at, width, thickness - 2, palette.ACTIVE if is_blue else palette.FAINT, radius=5)
                pen.text(at, str(disc), min(14, thickness - 3), palette.WHITE if is_blue else palette.INK)
        if fault:
            words = "stopped at a move that cannot be made"
            pen.text((area.x + area.width / 2, floor + 48), words, 14, palette.FAILED)


class PlanView(PegsView):
    """The running call's own tower: before it moves, or after the list of moves that the call returns."""

    def moves(self, index):
        step = self.trace[index]
        has_a_plan = step.call.last == index and isinstance(step.call.result, list)
        return step.call.result if has_a_plan else []

    def position(self, index):
        tower = tower_of(self.trace[index].call)
        if not tower:
            return play_moves(0, "A", [])
        n, source, _ = tower
        return play_moves(n, source, self.moves(index))

    def heading(self, index):
        return "this call's discs, after its moves" if self.moves(index) else "this call's discs"

    def explain(self, index):
        _, fault = self.position(index)
        return fault and f"{self.trace[index].call} returns its moves, but {fault}"


def fewest_moves(n, source, target, spare):
    """With no recursion: the binary digits of a move's number say which pegs it joins."""
    if n < 0 or {source, target, spare} != set(PEGS):
        raise ValueError("A tower has 0 discs or more, and three different pegs.")
    pegs = [source, spare, target] if n % 2 else [source, target, spare]
    return [pegs[(move & (move - 1)) % 3] + pegs[((move | (move - 1)) + 1) % 3] for move in range(1, 2**n)]


TOWERS = [(n, *pegs) for n in range(7) for pegs in ("ACB", "BAC", "CBA")]
HANOI = Exercise("plan(n, source, target, spare)", TOWERS, fewest_moves, recursive=True, view=PlanView())


def corners(x, y, size):
    return [(x, y), (x + size, y), (x + size / 2, y + size), (x, y)]


class TrianglesView(View):
    """The triangles in the list `shapes`, and an outline for each call on the stack."""

    def prepare(self):
        match self.trace[0].call.args:
            case (int() | float() as x, int() | float() as y, int() | float() as size, list()) if size > 0:
                self.x, self.y, self.size = x, y, size
            case _:
                raise ValueError("The triangles need a call like triangle(0, 0, 16, []).")

    def label(self, call):
        return str(call.args[2]) if call.function is self.trace[0].call.function else super().label(call)

    def draw(self, pen, area, index):
        side = min(area.width, area.height) - 20
        left, bottom = area.x + (area.width - side) / 2, area.y + (area.height + 0.87 * side) / 2
        across = side / self.size
        up = 0.87 * across  # so that the three sides are equal

        def on_screen(shape):
            return [(left + (x - self.x) * across, bottom - (y - self.y) * up) for x, y in corners(*shape)]

        step, first = self.trace[index], self.trace[0].call
        shapes = step.value(first.function.parameters[3])
        if shapes:
            outlines = [Path(on_screen(shape), closed=True) for shape in shapes]
            pen.shape([(0, 0)], Path.make_compound_path(*outlines), palette.SOLVED)
        running, *waiting = [call for call in step.call.stack() if call.function is first.function]
        for call in waiting:
            pen.line(on_screen(call.args[:3]), palette.ACTIVE, 1.5)
        pen.line(on_screen(running.args[:3]), palette.FOCUS, 3)
