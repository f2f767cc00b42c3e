"""Prints what recording costs: against snoop, as the data grows, and in memory after runaway cells."""

import io
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import snoop
from lab import write_notebook
from refresh import execute

import backtrack_lessons as bl
from backtrack_lessons import solvers

RUNAWAYS = {
    "no base case": "def down(n):\n    return down(n - 1)\nplay(record(down, 3))",
    "too many calls": "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)\nplay(record(f, 40))",
    "endless loop": "def grow(xs):\n    while True:\n        xs.append(1)\nplay(record(grow, []))",
    "growing argument": "def walk(path):\n    return walk(path + [0])\nplay(record(walk, []))",
    "too large a board": "play(trace_queens(12))",
}
MEASURE = "print(psutil.Process().memory_info().rss // 2**20)"


def fastest(job, times):
    """The least processor time that a job takes, in milliseconds, which other programs hardly affect."""
    laps = []
    for _ in range(times):
        began = time.process_time()
        job()
        laps.append(1000 * (time.process_time() - began))
    return min(laps)


def verdict(is_met):
    """The word for a target."""
    return "met" if is_met else "MISSED"


def against_snoop():
    """Record the 6 queens, and have snoop trace the same search."""
    snooped = snoop.Config(out=io.StringIO(), color=False).snoop(depth=100)(solvers.place)
    ours, theirs = fastest(lambda: bl.trace_queens(6), 20), fastest(partial(snooped, 6, [], []), 3)
    print(
        f"{'recording 6 queens, against snoop at full depth':48} {ours:7.1f} ms against {theirs:7.1f} ms: "
        f"{theirs / ours:5.1f}x (25x {verdict(theirs / ours >= 25)})"
    )


def stairs(n, memo):
    """Fills a dictionary, one entry for each call."""
    if n not in memo:
        memo[n] = 1 if n < 2 else (stairs(n - 1, memo) + stairs(n - 2, memo)) % 1000
    return memo[n]


def flood(grid, row, col):
    """Fills an array, one square for each call."""
    if 0 <= row < grid.shape[0] and 0 <= col < grid.shape[1] and grid[row, col] == 0:
        grid[row, col] = 1
        for down, right in (1, 0), (0, 1), (-1, 0), (0, -1):
            flood(grid, row + down, col + right)


def ten_times_as_large():
    """The time should grow with the data, and not with its square."""
    jobs = {
        "a dictionary memo of 190": lambda scale: bl.record(stairs, 190 * scale, {}).result,
        "a NumPy grid of 30x30": lambda scale: bl.record(flood, np.zeros((30, 30 * scale), int), 0, 0).result,
    }
    for name, job in jobs.items():
        small, large = fastest(partial(job, 1), 9), fastest(partial(job, 10), 5)
        print(
            f"{f'recording {name}, and ten times it':55} {small:.1f} ms and {large:.1f} ms: "
            f"{large / small:.1f} times as long (at most 15 {verdict(large / small <= 15)})"
        )


def grow(items):
    """Never ends."""
    while True:
        items.append(1)


def stopping():
    """How long a student waits for an endless loop to be stopped."""
    seconds = fastest(lambda: bl.record(grow, []), 1) / 1000
    print(f"stopping a loop that appends for ever: {seconds:.1f} s (4 {verdict(seconds < 4)})")


def after_runaways(folder, names):
    """The memory of a real kernel that has run these cells."""
    # The comment makes each cell different, so that none counts as a re-run, which would free its player.
    cells = [f"# {number}\n{RUNAWAYS[name]}" for number, name in enumerate(names)]
    write_notebook(
        folder / "runaways.ipynb", "import psutil\nfrom backtrack_lessons import *", *cells, MEASURE
    )
    used = int(execute(folder / "runaways.ipynb").cells[-1].outputs[0].text)
    print(f"a kernel after {', '.join(names)}: {used} MB (600 {verdict(used <= 600)})")


def main():
    """Print every figure beside its target."""
    against_snoop()
    ten_times_as_large()
    stopping()
    with tempfile.TemporaryDirectory() as scratch:
        after_runaways(Path(scratch), ["too many calls", "endless loop", "growing argument"])
        after_runaways(Path(scratch), ["no base case", "too large a board", "endless loop"])
        after_runaways(Path(scratch), ["too many calls"] * 3)


if __name__ == "__main__":
    main()
