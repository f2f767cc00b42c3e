"""The time and memory that recording takes, and the speed of `count_queens`."""

import io
import resource
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import snoop

import backtrack_lessons as bl
from backtrack_lessons import solvers

from .figures import report, timed


def peak_megabytes() -> int:
    """The most memory that this process has had."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def record_maze(side: int) -> tuple[float, int]:
    """The microseconds that a step of a maze's search takes, and the peak memory."""
    maze = bl.Maze.random(side, side, seed=3)
    per_step = timed(lambda: bl.trace_maze(maze), 3) / len(bl.trace_maze(maze))
    return 1000 * per_step, peak_megabytes()


def record_room() -> tuple[float, int]:
    """The seconds that the longest of all maze searches takes, and the peak memory."""
    room = bl.Maze([[0] * 256] * 254 + [[1] * 256, [0] * 256], (0, 0), (255, 255))
    return timed(lambda: bl.trace_maze(room)) / 1000, peak_megabytes()


def plain_bits(full: int, columns: int = 0, lefts: int = 0, rights: int = 0) -> int:
    """Count the solutions of n queens in the usual fast way. `full` has a bit for each column."""
    if columns == full:
        return 1
    total, free = 0, full & ~(columns | lefts | rights)
    while free:
        bit = free & -free
        free -= bit
        total += plain_bits(full, columns | bit, (lefts | bit) << 1, (rights | bit) >> 1)
    return total


def recording(folder: Path) -> None:
    """Time recording against `snoop`, and against itself on a smaller maze."""
    # First, because a new process starts with its parent's peak memory.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        (small, _), (large, peak) = pool.map(record_maze, [63, 201], chunksize=1)
        print("a 256x256 room with no route: {:.1f} s, {} MB".format(*pool.apply(record_room)))
    print(
        f"recording a step: {small:.1f} µs at 63x63, {large:.1f} at 201x201: {large / small:.2f}x, {peak} MB"
    )
    ours = timed(lambda: bl.trace_queens(8), 5)
    snooped = snoop.Config(out=io.StringIO(), color=False).snoop(depth=2)(solvers.place)
    report("recording 8 queens, against snoop", ours, timed(partial(snooped, 8, [], [])), 35)
    report(
        "count_queens(12)", timed(lambda: bl.count_queens(12), 5), timed(lambda: plain_bits(2**12 - 1), 3), 8
    )
