"""A student's ordinary week, in a real JupyterLab: edit, run again, paste, save, and come back."""

import os
import re

import nbformat
import pytest
from lab import BROWSER, IDLE, command_in, write_notebook
from playwright.sync_api import expect

from backtrack_lessons.widgets.panel import CLOSED, WIDGET

pytestmark = pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="Chromium is not installed")
expect.set_options(timeout=20_000)
HINT = "This is a still picture. To bring it to life, run this cell again, after the cells above it."
IMPORTS = "import time, ipywidgets\nfrom backtrack_lessons import *\n"
EDITOR = IMPORTS + 'edit("S...\\n....\\n...G")'
QUIZ = IMPORTS + "predict(trace_maze(Maze.random(9, 9, seed=1)))"
# The controls and sentences that stick out of their panel, or whose words are cut off.
OUT_OF_REACH = """panel => [...panel.querySelectorAll('button, input, select, textarea, .bl-banner')]
    .filter(part => part.getBoundingClientRect().right > panel.getBoundingClientRect().right + 1
        || part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1)
    .map(part => part.outerHTML)"""


@pytest.fixture
def folder(lab):
    return lab[0]


@pytest.fixture
def notebook(lab, request):
    """Opens and runs a new notebook with these cells, and gives the page."""
    folder, page, run = lab

    def open_with(*cells):
        page.set_viewport_size({"width": 1366, "height": 2400})  # tall, so that every cell is drawn
        write_notebook(folder / f"{request.node.name}.ipynb", *cells)
        run(f"{request.node.name}.ipynb")
        return page

    yield open_with
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")  # or leaving the page asks first
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


def run_cell(page, number):
    page.evaluate("number => { jupyterapp.shell.currentWidget.content.activeCellIndex = number }", number)
    command_in(page, "notebook:run-cell")
    page.wait_for_function(IDLE)


def test_the_next_day(notebook, folder):
    failed = 'check("reverse", lambda text: text + "<b>")'
    page = notebook(EDITOR, QUIZ, "play(trace_queens(4))", failed, "ipywidgets.IntSlider()")
    expect(page.locator(".widget-readout:visible")).to_have_text("0")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    command_in(page, "application:close-all")
    command_in(page, "docmanager:open", {"path": "test_the_next_day.ipynb"})
    expect(page.get_by_text(HINT)).to_have_count(4)
    expect(page.locator(".jp-RenderedImage img")).to_have_count(4)
    expect(page.locator(".jp-RenderedHTML .bl-banner")).to_contain_text(re.compile("✗ Not yet.*<b>", re.S))
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    saved = nbformat.read(folder / "test_the_next_day.ipynb", 4)
    nbformat.validate(saved)
    assert [len(cell.outputs) for cell in saved.cells] == [2, 2, 2, 3, 1]
    with_widgets = [cell.source for cell in saved.cells for output in cell.outputs if WIDGET in output.data]
    assert with_widgets == ["ipywidgets.IntSlider()"]


HELD_TICK = """
from pathlib import Path

class Held(QueensView):
    def draw(self, pen, area, index):
        while index == 3 and not Path("clicked").exists():
            Path("ticking").touch()
            time.sleep(0.01)

play(trace_queens(4), Held())"""


def test_a_click_on_the_track_wins_over_a_tick_that_is_on_its_way(notebook, folder):
    page = notebook(IMPORTS + HELD_TICK)
    slider, track = page.get_by_role("slider"), page.locator(".noUi-base")
    expect(page.locator(".bl-picture img").first).to_have_js_property("naturalWidth", 3520)  # at rest
    page.get_by_role("button", name="play").click()
    for _ in range(400):
        if not (folder / "ticking").exists():
            page.wait_for_timeout(50)
    expect(slider).to_have_attribute("aria-valuenow", "2.0")
    track.click()
    clicked = slider.get_attribute("aria-valuenow")
    assert float(clicked) > 50
    (folder / "clicked").touch()
    expect(page.locator(".bl-counts")).to_contain_text(f"Step {float(clicked):.0f} of")
    expect(page.get_by_role("button", name="play")).to_be_visible()
    expect(slider).to_have_attribute("aria-valuenow", clicked)


def test_a_pasted_copy_outlives_the_original_and_then_is_freed(notebook):
    page = notebook(EDITOR, "print(len(ipywidgets.widgets.widget._instances), 'widgets')")
    count = page.locator(".jp-OutputArea").get_by_text("widgets")
    alone = int(count.inner_text().split()[0])
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    command_in(page, "notebook:copy-cell")
    command_in(page, "notebook:paste-cell-below")
    expect(page.locator(".bl-editor")).to_have_count(2)
    run_cell(page, 0)
    expect(page.locator(".bl-editor")).to_have_count(2)
    copy = page.locator(".jp-Cell").nth(1)
    copy.get_by_title("(0, 1)").click()
    expect(copy.locator("textarea")).to_have_value("S#..\n....\n...G")
    expect(copy.locator(".bl-caption")).to_contain_text("is the goal")
    command_in(page, "notebook:delete-cell")
    expect(page.locator(".bl-editor")).to_have_count(1)
    run_cell(page, 1)
    # The editor's and its player's boxes stay, each with a layout, and share the hint's three widgets.
    expect(count).to_have_text(f"{alone + 2 * 2 + 3} widgets")


def test_a_copy_pasted_after_a_new_run_and_a_restart_each_say_what_to_do(notebook):
    page = notebook(IMPORTS + "play(trace_queens(4))")
    page.get_by_title("Next step").click()
    expect(page.locator(".bl-counts")).to_contain_text("Step 1 of")
    command_in(page, "notebook:copy-cell")
    run_cell(page, 0)
    expect(page.locator(".bl-counts")).to_contain_text("Step 0 of")
    command_in(page, "notebook:paste-cell-below")
    expect(page.get_by_text(CLOSED)).to_be_visible()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    player = page.locator(".bl.jupyter-widgets-disconnected").first
    assert "run this cell again" in player.evaluate("player => getComputedStyle(player, '::before').content")
    icons = "parts => parts.map(part => getComputedStyle(part, '::before').display)"
    assert set(player.locator(".jupyter-widgets-disconnected").evaluate_all(icons)) == {"none"}


def test_a_double_click_in_the_quiz_counts_once(notebook):
    page = notebook(QUIZ)
    heading, message = page.locator(".bl-heading"), page.locator(".bl-quiz .bl-banner")
    onward = page.get_by_role("button", name="Next question")

    def click_twice(button, answered):
        """The second click comes once the first has had its effect, which is the worst case."""
        box = button.bounding_box()
        for _ in range(2):
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            expect(message).to_contain_text("Score" if answered else "Look at")
        page.wait_for_timeout(300)

    for number, width in enumerate([1366, 1366, 912, 912], 1):
        page.set_viewport_size({"width": width, "height": 768})
        option = page.locator(".bl-answers button").nth(number % 3)
        option.hover()
        click_twice(option, answered=True)
        expect(heading).to_have_text(f"Question {number} of 5")
        onward.hover()
        click_twice(onward, answered=False)
        expect(heading).to_have_text(f"Question {number + 1} of 5")
        expect(message).to_contain_text("Look at")


def test_everything_is_in_reach_in_a_narrow_cell(notebook):
    page = notebook(IMPORTS + "edit(Maze.random(17, 17, seed=1))", QUIZ)
    expect(page.locator(".bl-answers button").first).to_be_visible()
    for width in 1024, 880:
        page.set_viewport_size({"width": width, "height": 2400})
        page.wait_for_function(f"document.querySelector('.bl').clientWidth <= {width - 400}")
        for panel in ".bl-editor", ".bl-quiz":
            assert page.locator(panel).evaluate(OUT_OF_REACH) == []
    for role, name in ("textbox", "File"), ("textbox", "Maze"), ("combobox", "Order"):
        expect(page.get_by_role(role, name=name, exact=name == "File")).to_be_visible()
