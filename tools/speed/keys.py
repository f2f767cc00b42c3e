"""The time from a key press to the next picture, in an installed JupyterLab and in a saved page."""

import random
import time
from inspect import getsource
from pathlib import Path
from statistics import median

from lab import IDLE, jupyterlab, write_notebook
from playwright.sync_api import Locator, Page

import backtrack_lessons as bl

from .fibonacci import fib
from .figures import report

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


def press_keys(page: Page, cell: Locator, track: Locator, stopwatch: str, presses: int = 24) -> float:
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


def press_keys_in_cell(page: Page, number: int, presses: int) -> float:
    """The median time of a key press, on the slider of one of a notebook's cells. The first is 0."""
    page.evaluate("number => jupyterapp.shell.currentWidget.content.scrollToItem(number)", number)
    cell = page.locator(f".jp-CodeCell[data-windowed-list-index='{number}']")
    return press_keys(page, cell, cell.locator(".noUi-base"), STOPWATCH, presses)


def saved_pages(page: Page, folder: Path, recipe: float) -> None:
    """Time key presses in saved pages, against the time of the usual recipe."""
    traces = {
        "first of 8 queens": bl.trace_queens(8, first=True),
        "31x45 maze": bl.trace_maze(bl.Maze.random(31, 45, seed=3)),
    }
    for name, trace in traces.items():
        path = folder / "run.html"
        bl.play(trace).save(path)
        page.goto(path.as_uri())
        press = press_keys(page, page.locator("main"), page.get_by_role("slider"), PAGE_STOPWATCH)
        report(f"key press in a saved page, {name}", press, recipe, 5)


def pausing(page: Page, number: int) -> None:
    """Play a cell's player at top speed, and see how soon Pause stops it."""
    page.evaluate("number => jupyterapp.shell.currentWidget.content.scrollToItem(number)", number)
    cell = page.locator(f".jp-CodeCell[data-windowed-list-index='{number}']")
    cell.locator("select").select_option("fastest")
    cell.locator(".widget-play button").first.click()
    page.wait_for_timeout(10_000)
    settled = cell.evaluate(PAUSE)
    step = float(cell.locator(".noUi-handle").get_attribute("aria-valuenow"))
    agree = f"Step {step:,.0f} of" in cell.locator(".bl-counts").text_content()
    print(f"Pause after 10 s at top speed: still after {settled:.0f} ms, on one step: {agree}")


def key_presses(folder: Path) -> None:
    """Time each player against `interact`, in one notebook."""
    players = (f"play({trace})" for trace in PLAYERS.values())
    write_notebook(folder / "speed.ipynb", SETUP + getsource(fib), RECIPE, *players)
    with jupyterlab(folder, height=800) as (page, run):
        run("speed.ipynb")
        page.wait_for_timeout(2000)
        page.wait_for_function(IDLE)
        for number, name in enumerate(PLAYERS, 2):
            if number % 2 == 0:
                recipe = press_keys_in_cell(page, 1, 24)  # next to each row, as the machine's load may change
            report(f"key press to pixels, {name}", press_keys_in_cell(page, number, 45), recipe, 3.5)
        pausing(page, 2)
        saved_pages(page.context.browser.new_page(), folder, recipe)
