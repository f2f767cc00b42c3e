"""Prints each speed target's ratio, with both sides measured in this one run, then the other waits."""

import argparse
import io
import random
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from inspect import getsource
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from unittest.mock import patch

import benchmark_recording
import matplotlib.pyplot as plt
import psutil
import snoop
from lab import IDLE, jupyterlab, lab_server, write_notebook
from refresh import execute

import backtrack_lessons as bl
from backtrack_lessons import solvers

ROOT = Path(__file__).parent.parent
SETUP = """
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import interact
from backtrack_lessons import *
"""
RECIPE = """
frames = np.random.default_rng(0).integers(0, 4, (100, 31, 45))
@interact(step=(0, 99))
def draw(step=0):
    plt.figure(figsize=(5, 5))
    plt.imshow(frames[step])
    plt.show()
"""
PLAYERS = {
    "8 queens": "trace_queens(8)",
    "31x45 maze": "trace_maze(Maze.random(31, 45, seed=3))",
    "255x255 maze": "trace_maze(Maze.random(255, 255, seed=3))",
    "fib(23), 92,735 calls": "record(fib, 23)",
}
# From the key going down to the first animation frame after a new picture, and any caption, have arrived.
STOPWATCH = """cell => { window.lap = new Promise(done => addEventListener('keydown', async key => {
    const readout = cell.querySelector('.bl-readout');
    await Promise.all([
        new Promise(loaded => cell.addEventListener('load', loaded, {capture: true, once: true})),
        readout && new Promise(said =>
            new MutationObserver(said).observe(readout, {subtree: true, childList: true})),
    ]);
    requestAnimationFrame(() => done(performance.now() - key.timeStamp));
}, {capture: true, once: true})); }"""
# A saved page changes at once, so this waits longer: until that animation frame has been painted.
PAGE_STOPWATCH = """() => { window.lap = new Promise(done => addEventListener('keydown', key => {
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - key.timeStamp)));
}, {capture: true, once: true})); }"""
# Presses Pause, and gives the time of the last change to the caption or the slider.
PAUSE = """cell => new Promise(done => {
    const began = performance.now();
    let last = began;
    new MutationObserver(() => last = performance.now())
        .observe(cell, {subtree: true, childList: true, attributeFilter: ['aria-valuenow']});
    cell.querySelector('.widget-play button').click();
    setTimeout(() => done(last - began), 2000);
})"""


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def timed(job, times=1):
    """The median time of a job, in milliseconds."""
    laps = []
    for _ in range(times):
        began = time.perf_counter()
        job()
        laps.append(1000 * (time.perf_counter() - began))
    return median(laps)


def report(what, ours, theirs, target):
    verdict = "met" if theirs / ours >= target else "MISSED"
    print(f"{what:48} {ours:7.1f} ms against {theirs:7.1f} ms: {theirs / ours:5.1f}x ({target}x {verdict})")


def report_limit(what, figure, most, unit):
    print(f"{what:48} {figure:7.1f} {unit} (at most {most:g} {unit} {'met' if figure <= most else 'MISSED'})")


def key_presses(page, cell, track, stopwatch, presses=24):
    """The median time of a press of an arrow key, after the slider has been dragged to three places."""
    cell.evaluate("cell => cell.scrollIntoView()")
    laps = []
    for place, key in (0.2, "ArrowRight"), (0.6, "ArrowLeft"), (0.8, "ArrowRight"):
        track.click(position={"x": place * track.bounding_box()["width"], "y": 2})
        page.wait_for_timeout(800)
        cell.get_by_role("slider").focus()
        for _ in range(presses // 3):
            cell.evaluate(stopwatch)
            time.sleep(random.uniform(0.02, 0.037))  # so that presses fall anywhere between screen frames
            page.keyboard.down(key)
            time.sleep(0.3)  # so that the driver takes no processor time from the page
            page.keyboard.up(key)
            laps.append(page.evaluate("lap"))
            time.sleep(0.1)
    return median(laps)


def saved_pages(page, folder, recipe):
    traces = {
        "first of 8 queens": bl.trace_queens(8, first=True),
        "31x45 maze": bl.trace_maze(bl.Maze.random(31, 45, seed=3)),
    }
    for name, trace in traces.items():
        path = folder / "run.html"
        bl.play(trace).save(path)
        page.goto(path.as_uri())
        press = key_presses(page, page.locator("main"), page.get_by_role("slider"), PAGE_STOPWATCH)
        report(f"key press in a saved page, {name}", press, recipe, 5)


def in_the_browser(folder):
    players = (f"play({trace})" for trace in PLAYERS.values())
    write_notebook(folder / "speed.ipynb", SETUP + getsource(fib), RECIPE, *players)
    with jupyterlab(folder, height=800) as (page, run):
        run("speed.ipynb")
        page.wait_for_timeout(2000)
        page.wait_for_function(IDLE)
        cells = page.locator(".jp-CodeCell")

        def presses_in(number, presses):
            page.evaluate("number => jupyterapp.shell.currentWidget.content.scrollToItem(number)", number)
            cell = page.locator(f".jp-CodeCell[data-windowed-list-index='{number}']")
            return key_presses(page, cell, cell.locator(".noUi-base"), STOPWATCH, presses)

        for number, name in enumerate(PLAYERS, 2):
            if number % 2 == 0:
                recipe = presses_in(1, 24)  # next to each row, as the machine's load may change
            report(f"key press to pixels, {name}", presses_in(number, 45), recipe, 3.5)
        page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(2)")
        cell = cells.nth(2)
        cell.locator("select").select_option("fastest")
        cell.locator(".widget-play button").first.click()
        page.wait_for_timeout(10_000)
        settled = cell.evaluate(PAUSE)
        step = float(cell.locator(".noUi-handle").get_attribute("aria-valuenow"))
        agree = f"Step {step:,.0f} of" in cell.locator(".bl-counts").text_content()
        print(f"Pause after 10 s at top speed: still after {settled:.0f} ms, on one step: {agree}")
        saved_pages(page.context.browser.new_page(), folder, recipe)


def writing_a_page(folder):
    trace, path = bl.trace_queens(8, first=True), folder / "run.html"
    seconds = timed(partial(bl.play(trace).save, path)) / 1000
    report_limit(f"writing a page of {len(trace):,} steps, {path.stat().st_size // 1000} KB", seconds, 6, "s")


def server_memory(folder):
    def megabytes(with_extension):
        with lab_server(folder, with_extension) as (server, _, _):
            time.sleep(2)
            return psutil.Process(server.pid).memory_info().rss / 2**20

    alone = megabytes(with_extension=False)
    report_limit(
        f"a server with our extension, {alone:.0f} MB without", megabytes(True), round(alone + 5), "MB"
    )


def large_editor(folder):
    """The mazes are seeded, and there are several, as a search's length depends on its luck."""
    editor, laps = bl.edit(bl.Maze.random(256, 256, seed=3)), []
    for seed in range(9):
        with patch.object(bl.Maze, "random", partial(bl.Maze.random, seed=seed)):
            laps.append(timed(editor.buttons["random"].click) / 1000)
    report_limit(f"random maze at 256x256, the slowest {max(laps):.1f} s", median(laps), 1, "s")


def test_suite(folder):
    run = partial(subprocess.run, [sys.executable, "-m", "pytest", "-q"], cwd=ROOT, check=True)
    report_limit("the test suite", timed(run) / 60_000, 4, "min")


def rerunning(folder):
    measure = "import gc, psutil; gc.collect(); print(psutil.Process().memory_info().rss / 2**20)"
    cell = "play(trace_queens(8))"
    write_notebook(folder / "rerun.ipynb", SETUP, *[cell] * 5, measure, *[cell] * 50, measure)
    cells = execute(folder / "rerun.ipynb").cells
    before, after = (float(cell.outputs[0].text) for cell in cells if cell.source == measure)
    print(f"memory over 50 re-runs of an 8 queens cell: {after - before:+.1f} MB")


def new_figure(grid):
    figure = plt.figure(figsize=(5, 5))
    plt.imshow(grid)
    figure.savefig(io.BytesIO(), format="png")
    plt.close(figure)


def jump(player, low=0.0, high=1.0, times=200):
    steps = range(int(low * len(player.trace)), int(high * len(player.trace)))
    return timed(lambda: setattr(player.slider, "value", random.choice(steps)), times)


def in_the_kernel(folder):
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


def record_maze(side):
    maze = bl.Maze.random(side, side, seed=3)
    per_step = timed(lambda: bl.trace_maze(maze), 3) / len(bl.trace_maze(maze))
    return 1000 * per_step, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def record_room():
    room = bl.Maze([[0] * 256] * 254 + [[1] * 256, [0] * 256], (0, 0), (255, 255))
    return timed(lambda: bl.trace_maze(room)) / 1000, resource.getrusage(
        resource.RUSAGE_SELF
    ).ru_maxrss // 1024


def plain_bits(full, columns=0, lefts=0, rights=0):
    if columns == full:
        return 1
    total, free = 0, full & ~(columns | lefts | rights)
    while free:
        bit = free & -free
        free -= bit
        total += plain_bits(full, columns | bit, (lefts | bit) << 1, (rights | bit) >> 1)
    return total


def recording(folder):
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


def other_waits(folder):
    importing = partial(subprocess.run, [sys.executable, "-c", "import backtrack_lessons"], check=True)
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


def waits_on(trace, folder):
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


PARTS = {
    "keys": in_the_browser,
    "jumps": in_the_kernel,
    "recording": recording,
    "costs": lambda folder: benchmark_recording.main(),
    "page": writing_a_page,
    "editor": large_editor,
    "server": server_memory,
    "rerun": rerunning,
    "waits": other_waits,
    "tests": test_suite,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all but tests")
    names = parser.parse_args().parts or [name for name in PARTS if name != "tests"]
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}: choose from {', '.join(PARTS)}")
    if len(names) > 1:
        for name in names:  # each in its own process, so that none pays for another's garbage
            subprocess.run([sys.executable, __file__, name], check=True)
        return
    random.seed(0)
    plt.switch_backend("agg")
    with tempfile.TemporaryDirectory() as scratch:
        seconds = timed(lambda: PARTS[names[0]](Path(scratch))) / 1000
    print(f"[{names[0]}: {seconds:.0f} s]\n")


if __name__ == "__main__":
    main()
