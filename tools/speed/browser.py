"""The lab that runs in a browser: its start, its download, a key press, and its waits on large inputs."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import getsource
from pathlib import Path
from statistics import median

from lab import jupyterlab, write_notebook
from lite.build import build_lab
from lite.driver import NOTEBOOK, Lab, chromium, serving
from playwright.sync_api import Browser
from tasks import NOTEBOOKS

from . import bare_lab, keys
from .fibonacci import fib
from .figures import report, report_limit

LESSON = "02_maze.ipynb"
STARTS = 3
WINDOW = {"width": 1366, "height": 800}
CAN_RUN = f"window.jupyterapp && {NOTEBOOK}?.context?.isReady && {NOTEBOOK}.sessionContext.session?.kernel"
# Each gives the milliseconds since the link was followed, once the thing is there.
PICTURE = "document.querySelector('.jp-OutputArea img')?.naturalWidth && performance.now()"
PRINTED = "document.querySelector('.jp-OutputArea pre')?.textContent.trim() === 'Hello' && performance.now()"
SETUP = f"""
import time
from backtrack_lessons import *
from backtrack_lessons import solvers
{getsource(fib)}
def for_ever(text):
    while True:
        pass
def no_base_case(text):
    return no_base_case(text[1:]) + text[:1]
small, large = Maze.random(15, 15, seed=3), Maze.random(255, 255, seed=3)
"""
WAITS = {
    "record 8 queens": "trace_queens(8)",
    "record 9 queens": "trace_queens(9)",
    "record fib(23)": "trace = record(fib, 23)",
    "its player": "play(trace)._repr_mimebundle_()",
    "record a 255x255 maze": "trace = trace_maze(large)",
    "that one's player": "play(trace)._repr_mimebundle_()",
    "record a missing base case": "record(no_base_case, 'abc')",
    "record an endless loop": "record(for_ever, 'abc')",
    "check a maze solver": "check('maze', solvers.solve)",
    "check a queens solver": "check('queens', solvers.place)",
    "check a missing base case": "check('reverse', no_base_case)",
    "check an endless loop": "check('reverse', for_ever)",
    "open a 15x15 editor": "editor = edit(small)",
    "click a square in it": "editor.squares[7, 7].click()",
    "open a 255x255 editor": "editor = edit(large)",
}


def time_to(browser: Browser, address: str, notebook: str, is_there: str) -> float:
    """The milliseconds from a link until something shows, on a first visit, with the cells run at once."""
    with browser.new_context(viewport=WINDOW) as profile:
        lab = Lab(profile.new_page(), address)
        lab.follow_link(notebook)
        lab.page.wait_for_function(CAN_RUN, polling=50)
        lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        return lab.page.wait_for_function(is_there, polling=50).json_value()


def starting(browser: Browser, site: Path, bare_site: Path) -> None:
    """Time the lab's start against a bare JupyterLite's. They take turns, in case the load changes."""
    ours, theirs = [], []
    with serving(site) as address, serving(bare_site) as bare_address:
        for _ in range(STARTS):
            ours.append(time_to(browser, address, LESSON, PICTURE))
            theirs.append(time_to(browser, bare_address, bare_lab.NOTEBOOK, PRINTED))
    what = f"link to picture, {median(ours) / 1000:.1f} s; to a bare print, {median(theirs) / 1000:.1f} s"
    report_limit(what, median(ours) / median(theirs), 1.3, "times")


def downloading(browser: Browser, site: Path) -> None:
    """Weigh each file that a first visit asks for, up to the end of a lesson."""
    requested: list[Path] = []
    with serving(site, requested) as address, browser.new_context(viewport=WINDOW) as profile:
        lab = Lab(profile.new_page(), address)
        lab.open(LESSON)
        lab.run_all()
    files = [path.read_bytes() for path in set(requested) if path.is_file()]
    plain = sum(map(len, files)) / 1e6
    gzipped = sum(len(gzip.compress(file, 6)) for file in files) / 1e6
    report_limit(f"download, gzipped; as it is, {plain:.1f} MB", gzipped, 18, "MB")


def installed_interact(folder: Path) -> float:
    """The time of a key press with the usual recipe, in an installed JupyterLab."""
    write_notebook(folder / "recipe.ipynb", keys.SETUP, keys.RECIPE)
    with jupyterlab(folder, height=WINDOW["height"]) as (page, run):
        run("recipe.ipynb")
        page.wait_for_timeout(2000)
        return keys.press_keys_in_cell(page, 1, 45)


@contextmanager
def new_kernel(browser: Browser, address: str) -> Iterator[Lab]:
    """A tab with a notebook that has run SETUP."""
    with browser.new_context(viewport=WINDOW) as profile:
        lab = Lab(profile.new_page(), address)
        lab.open_empty()
        lab.run(SETUP)
        yield lab


def pressing_keys(lab: Lab, recipe: float) -> None:
    """Time a key press in each player."""
    for name, trace in keys.PLAYERS.items():
        lab.run(f"play({trace})")
        press = keys.press_keys_in_cell(lab.page, len(lab.cells()) - 1, 45)
        report(f"key press in a browser, {name}", press, recipe, 4)


def waiting(lab: Lab) -> None:
    """Time each of the waits, by the kernel's own clock."""
    for name, code in WAITS.items():
        printed = lab.run(f"began = time.perf_counter()\n{code}\nprint(time.perf_counter() - began)")
        print(f"{name:48} {float(printed.splitlines()[-1]):7.2f} s")


def in_a_browser(folder: Path) -> None:
    """Build the lab and a bare JupyterLite, and measure them."""
    site = folder / "run"
    build_lab(site, NOTEBOOKS, with_solutions=True)
    bare_site = bare_lab.build_bare_lab(folder / "bare")
    recipe = installed_interact(folder)
    with chromium() as browser, serving(site) as address:
        starting(browser, site, bare_site)
        downloading(browser, site)
        with new_kernel(browser, address) as lab:
            pressing_keys(lab, recipe)
        with new_kernel(browser, address) as lab:
            waiting(lab)
