"""The shape of a whole call tree, without labels, at a cost that does not grow with the tree."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from ..drawing import palette
from ..drawing.outline import segments
from ..drawing.pen import Pen, Point
from ..facts.run import NEVER, Call
from ..reading.trace import Trace

Middles = dict[Call, float]  # how far across the tree each call is
Line = tuple[int, Point, Point]  # the step at which it appears, and its two ends


def first_solution(call: Call, solutions: list[int]) -> int:
    """The first step that finds a solution during the call, or NEVER."""
    place = bisect_left(solutions, call.first)
    if place < len(solutions) and solutions[place] <= call.last:
        return solutions[place]
    return NEVER


def arrange(calls: list[Call], room: Callable[[Call], float] = lambda _: 1) -> tuple[Middles, float]:
    """The middle of each call, when it stands centred over the calls that it made; and the total width."""
    spans: dict[Call, float] = {}
    beneath: dict[Call | None, float] = defaultdict(float)  # the width of the calls that each call made
    for call in reversed(calls):
        spans[call] = max(room(call), beneath[call])
        beneath[call.parent] += spans[call]
    middles: Middles = {}
    next_free: dict[Call | None, float] = defaultdict(float)  # where each call's next inner call may start
    for call in calls:
        middles[call] = next_free[call.parent] + spans[call] / 2
        next_free[call.parent] += spans[call]
        next_free[call] = middles[call] - beneath[call] / 2
    return middles, beneath[None]


class Growth:
    """Lines that each appear at some step, in blocks that never change and so are quick to draw again."""

    def __init__(self, lines: Iterable[Line], colour: str, width: float) -> None:
        earliest: dict[tuple[Point, Point], int] = {}  # Lines that fall on the same pixels are drawn once.
        for index, start, end in sorted(lines):
            earliest.setdefault((start, end), index)
        self.colour = colour
        self.width = width
        self.steps = list(earliest.values())
        self.ends = np.array(list(earliest), float).reshape(-1, 2, 2)
        self.ends[:, 1, 1] += 0.1  # A dot is a very short line.
        self.block_size = max(32, len(earliest) // 16)
        starts = range(0, len(earliest), self.block_size)
        self.blocks = [segments(self.ends[start : start + self.block_size]) for start in starts]

    def draw(self, pen: Pen, corner: np.ndarray, index: int) -> None:
        """The lines that have appeared by a step."""
        count = bisect_right(self.steps, index)
        whole_blocks = count // self.block_size
        for block in self.blocks[:whole_blocks]:
            pen.shape(corner, block, None, self.colour, self.width)
        rest = self.ends[whole_blocks * self.block_size : count].reshape(-1, 2)
        pen.line(rest + corner, self.colour, self.width, joined=False)


class Shape:
    """A tree of lines and dots, with `across` pixels for each leaf and `down` for each level."""

    def __init__(self, trace: Trace, middles: Middles, across: float, down: float) -> None:
        point = cache(lambda x, y: (x, y))  # One tuple serves all the calls at a point, to save memory.
        at = {call: point(round(2 * x * across) / 2, round(call.depth * down)) for call, x in middles.items()}
        self.at: dict[Call, Point] = at
        line_width = min(1.4, 0.25 + across / 4)
        dot_size = min(8, across / 2, down / 2)
        edges = [(call, at[call.parent], at[call]) for call in at if call.parent]
        solutions = trace.solved_at
        to_solutions = [
            (first_solution(call, solutions), start, end) for call, start, end in edges if solutions
        ]
        savers = [(index, at[self._nearest(trace[index].call)]) for index in solutions]
        dots = [(call.first, at[call], at[call]) for call in at if dot_size > 2 and not call.is_helper]
        self.layers = [
            Growth(((call.first, start, end) for call, start, end in edges), palette.LABEL, line_width),
            Growth(dots, palette.LABEL, dot_size),
            Growth(to_solutions, palette.SOLVED, line_width + 0.4),
            Growth(((index, dot, dot) for index, dot in savers), palette.SOLVED, max(4, dot_size + 2)),
        ]
        # A deep tree has many levels in each row of pixels. This leads to the nearest caller in a higher row.
        self.higher: dict[Call | None, Call | None] = {}
        for call, start, end in edges:
            self.higher[call] = call.parent if start[1] < end[1] else self.higher.get(call.parent)

    def _nearest(self, call: Call) -> Call:
        """The call, or if that is not drawn, the nearest caller that is."""
        return next(caller for caller in call.stack() if caller in self.at)

    def draw(self, pen: Pen, corner: Point, index: int, current: Call | None = None) -> None:
        """The tree as far as it has grown, with the way down to the current call."""
        origin = np.round(corner)
        for layer in self.layers:
            layer.draw(pen, origin, index)
        way_up = []
        call = self._nearest(current) if current else None
        while call:
            way_up.append(self.at[call])
            call = self.higher.get(call)
        branch = origin + np.reshape(way_up, (-1, 2))
        pen.line(branch[::-1], palette.ACTIVE, 2.5)
        pen.disc(branch[:1], 11, palette.FOCUS)
