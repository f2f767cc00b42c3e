"""The waits that are Python's alone: drawing a step, writing a file, solving an edited maze."""

import io
import random
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import matplotlib.pyplot as plt
import psutil
from lab import write_notebook
from refresh import execute

import backtrack_lessons as bl
from backtrack_lessons import solvers
from backtrack_lessons.reading.trace import Trace
from backtrack_lessons.widgets.player import Player

from .fibonacci import fib
from .figures import report, report_limit, timed


def new_figure(grid: list[list[int]]) -> None:
    """Draw a maze as the usual recipe does, with a new figure for each step."""
    figure = plt.figure(figsize=(5, 5))
    plt.imshow(grid)
    figure.savefig(io.BytesIO(), format="png")
    plt.close(figure)


def jump(player: Player, low: float = 0, high: float = 1, times: int = 200) -> float:
    """The median time of a jump to a random step, between two fractions of the way through the trace."""
    steps = range(int(low * len(player.trace)), int(high * len(player.trace)))
    return timed(lambda: setattr(player.slider, "value", random.choice(steps)), times)


def jumps(folder: Path) -> None:
    """Time jumps against new figures, and see whether they leak memory."""
    maze = bl.Maze.random(61, 61, seed=3)
    figure = timed(lambda: new_figure(maze.grid), 20)
    traces = {
        "8 queens": bl.trace_queens(8),
        "fib(23), 92,735 calls": bl.record(fib, 23),
        "255x255 maze": bl.trace_maze(bl.Maze.random(255, 255, seed=3)),
        "61x61 maze": bl.trace_maze(maze),
    }
    for name, trace in traces.items():
        player = bl.play(trace)
        report(f"jump to a random step, {name}", jump(player), figure, 8)
        print(f"    first tenth {jump(player, 0, 0.1):.1f} ms, last tenth {jump(player, 0.9, 1):.1f} ms")
    jump(player, times=1000)
    before = psutil.Process().memory_info().rss
    jump(player, times=10_000)
    print(f"memory over 10,000 slider moves: {(psutil.Process().memory_info().rss - before) / 2**20:+.1f} MB")


def writing_files(folder: Path) -> None:
    """Time a saved page, a deck and a worksheet."""
    trace, path = bl.trace_queens(8, first=True), folder / "run.html"
    seconds = timed(partial(bl.play(trace).save, path)) / 1000
    report_limit(f"writing a page of {len(trace):,} steps, {path.stat().st_size // 1000} KB", seconds, 6, "s")
    deck = folder / "deck.pdf"
    seconds = timed(partial(bl.play(trace).save, deck, steps=list(range(100)))) / 1000
    print(f"writing a deck of 100 steps, {deck.stat().st_size // 1000} KB: {seconds:.1f} s")
    trace, sheet = bl.record(fib, 5), folder / "worksheet.pdf"
    seconds = timed(lambda: bl.worksheet(trace).save(sheet)) / 1000
    print(
        f"writing a worksheet of {len(trace.calls)} calls, {sheet.stat().st_size // 1000} KB: {seconds:.2f} s"
    )


def large_editor(folder: Path) -> None:
    """Time "random maze". There are several seeded mazes, as a search's length depends on its luck."""
    editor, laps = bl.edit(bl.Maze.random(256, 256, seed=3)), []
    for seed in range(9):
        with patch.object(bl.Maze, "random", partial(bl.Maze.random, seed=seed)):
            laps.append(timed(editor.buttons["random"].click) / 1000)
    report_limit(f"random maze at 256x256, the slowest {max(laps):.1f} s", median(laps), 1, "s")


def rerunning(folder: Path) -> None:
    """See whether a kernel grows as a player's cell is run again and again."""
    measure = "import gc, psutil; gc.collect(); print(psutil.Process().memory_info().rss / 2**20)"
    cell = "play(trace_queens(8))"
    write_notebook(
        folder / "rerun.ipynb", "from backtrack_lessons import *", *[cell] * 5, measure, *[cell] * 50, measure
    )
    cells = execute(folder / "rerun.ipynb").cells
    before, after = (float(cell.outputs[0].text) for cell in cells if cell.source == measure)
    print(f"memory over 50 re-runs of an 8 queens cell: {after - before:+.1f} MB")


def other_waits(folder: Path) -> None:
    """Time everything else that a student waits for."""
    importing = partial(subprocess.run, [sys.executable, "-c", "from backtrack_lessons import *"], check=True)
    print(f"import: {timed(importing, 3):.0f} ms")
    editor = bl.edit(bl.Maze.random(15, 15, seed=3))
    waits = {"click": editor.squares[7, 7].click, "random maze": editor.buttons["random"].click}
    waits |= {
        "check maze": lambda: bl.check("maze", solvers.solve),
        "check queens": lambda: bl.check("queens", solvers.place),
    }
    print(", ".join(f"{name} {timed(job, 9):.0f} ms" for name, job in waits.items()))
    traces = {
        "4 queens": bl.trace_queens(4),
        "9 queens": bl.trace_queens(9),
        "7 letters": bl.trace_permutations("LETTERS"),
        "fib(23)": bl.record(fib, 23),
    }
    for name, trace in (traces | {"255x255 maze": bl.trace_maze(bl.Maze.random(255, 255, seed=3))}).items():
        print(f"{name}: {waits_on(trace, folder)}")


def waits_on(trace: Trace, folder: Path) -> str:
    """The time of each thing that can be done with a trace, as a line of text."""
    player = bl.play(trace)
    waits = {
        "first picture": timed(lambda: bl.play(trace)._repr_mimebundle_()),
        "jump": jump(player, times=30),
        "slowest button": max(timed(button.click) for button in player.buttons.values()),
        "predict": timed(lambda: bl.predict(trace)._repr_mimebundle_()),
        "filmstrip": timed(lambda: bl.filmstrip(trace)._repr_png_()),
        "compare": timed(lambda: bl.compare(trace, trace)._repr_png_()),
        "GIF": timed(lambda: player.save(folder / "run.gif")),
    }
    return ", ".join(f"{name} {wait:.0f} ms" for name, wait in waits.items())
