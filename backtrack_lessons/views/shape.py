"""The shape of a whole call tree, without labels, at a cost that does not grow with the tree."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from ..drawing import palette
from ..drawing.pen import Pen, segments
from ..facts.run import NEVER, Call
from ..reading.trace import Trace

Point = tuple[float, float]
Middles = dict[Call, float]


def first_solution(call: Call, solutions: list[int]) -> int:
    """The first step that finds a solution during the call, or NEVER."""
    place = bisect_left(solutions, call.first)
    return solutions[place] if place < len(solutions) and solutions[place] <= call.last else NEVER


def arrange(calls: list[Call], room: Callable[[Call], float] = lambda _: 1) -> tuple[Middles, float]:
    """The middle of each call, when it stands centred over the calls that it made; and the total width."""
    spans, beneath = {}, defaultdict[Call | None, float](float)
    for call in reversed(calls):
        spans[call] = max(room(call), beneath[call])
        beneath[call.parent] += spans[call]
    middles, next_free = {}, defaultdict[Call | None, float](float)
    for call in calls:
        middles[call] = next_free[call.parent] + spans[call] / 2
        next_free[call.parent] += spans[call]
        next_free[call] = middles[call] - beneath[call] / 2
    return middles, beneath[None]


class Growth:
    """Lines that each appear at some step, in blocks that never change and so are quick to draw again."""

    def __init__(self, lines: Iterable[tuple[int, Point, Point]], colour: str, width: float) -> None:
        earliest: dict[tuple[Point, Point], int] = {}
        for index, start, end in sorted(lines):
            earliest.setdefault((start, end), index)
        self.steps, self.colour, self.width = list(earliest.values()), colour, width
        self.ends = np.array(list(earliest), float).reshape(-1, 2, 2)
        self.ends[:, 1, 1] += 0.1  # a dot is a very short line
        self.size = max(32, len(earliest) // 16)
        starts = range(0, len(earliest), self.size)
        self.blocks = [segments(self.ends[start : start + self.size].reshape(-1, 2)) for start in starts]

    def draw(self, pen: Pen, corner: np.ndarray, index: int) -> None:
        count = bisect_right(self.steps, index)
        whole = count // self.size
        for block in self.blocks[:whole]:
            pen.shape(corner, block, None, self.colour, self.width)
        rest = self.ends[whole * self.size : count].reshape(-1, 2)
        pen.line(rest + corner, self.colour, self.width, joined=False)


class Shape:
    """Where the calls go, given so many pixels for each leaf and each level. Equal lines are drawn once."""

    def __init__(self, trace: Trace, middles: Middles, across: float, down: float) -> None:
        point = cache(lambda x, y: (x, y))  # one for all the calls that share it, to save memory
        at = {call: point(round(2 * x * across) / 2, round(call.depth * down)) for call, x in middles.items()}
        self.at, solutions = at, trace.solved_at
        width, dot = min(1.4, 0.25 + across / 4), min(8, across / 2, down / 2)
        edges = [(call, at[call.parent], at[call]) for call in at if call.parent]
        solved = [(first_solution(call, solutions), start, end) for call, start, end in edges if solutions]
        saved = [(index, at[self._nearest(trace[index].call)]) for index in solutions]
        dots = [(call.first, at[call], at[call]) for call in at if dot > 2 and not call.is_helper]
        self.layers = [
            Growth(((call.first, start, end) for call, start, end in edges), palette.LABEL, width),
            Growth(dots, palette.LABEL, dot),
            Growth(solved, palette.SOLVED, width + 0.4),
            Growth(((index, point, point) for index, point in saved), palette.SOLVED, max(4, dot + 2)),
        ]
        self.higher: dict[Call | None, Call | None] = {}  # skips the callers that share a row of pixels
        for call, start, end in edges:
            self.higher[call] = call.parent if start[1] < end[1] else self.higher.get(call.parent)

    def _nearest(self, call: Call) -> Call:
        return next(caller for caller in call.stack() if caller in self.at)

    def draw(self, pen: Pen, corner: Point, index: int, current: Call | None = None) -> None:
        """The tree as far as it has grown, with the way down to the current call."""
        origin, branch = np.round(corner), []
        for layer in self.layers:
            layer.draw(pen, origin, index)
        call = self._nearest(current) if current else None
        while call:
            branch.append(origin + self.at[call])
            call = self.higher.get(call)
        pen.line(branch[::-1], palette.ACTIVE, 2.5)
        pen.disc(branch[:1], 11, palette.FOCUS)
