"""The maze editor in a real JupyterLab."""

import os
from pathlib import Path
from tempfile import mkdtemp

import pytest
from lab import BROWSER, command_in, write_notebook
from playwright.sync_api import expect
from refresh import execute

pytestmark = pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="Chromium is not installed")
expect.set_options(timeout=20_000)
IMPORTS = "import pathlib, time\nfrom backtrack_lessons import *\n"
ROOM = "\n".join(["S......", *["......."] * 5, "......G"])
# The kernel is busy with this solver for as long as a file called "busy" is there.
HELD_UP = """def held_up(grid, row, col, goal, order="DRUL"):
    while pathlib.Path("busy").exists():
        time.sleep(0.05)

edit("S..G", held_up)"""
WAIT = """print("begun", flush=True)
while pathlib.Path("busy").exists():
    time.sleep(0.05)"""


@pytest.fixture
def folder(lab):
    return Path(mkdtemp(dir=lab[0]))


@pytest.fixture
def notebook(lab, folder):
    """Runs a cell in a new notebook, and gives the page and the editor's text box."""
    _, page, run = lab

    def open_with(cell, width=1366):
        page.set_viewport_size({"width": width, "height": 768})
        write_notebook(folder / "try.ipynb", IMPORTS + cell)
        run(f"{folder.name}/try.ipynb")
        expect(page.locator(".bl-caption")).to_be_visible()
        return page, page.get_by_role("textbox", name="Maze")

    yield open_with
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")  # or leaving the page asks first
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


def press(page, name):
    page.locator(".bl-editor").get_by_role("button", name=name, exact=True).click()


def saved(folder):
    return {path.name: path.read_text() for path in folder.glob("*.txt")}


def test_typing_and_clicking(notebook):
    page, text = notebook('edit("S..\\n...\\n..G")')
    caption, picture = page.locator(".bl-caption"), page.locator(".bl-picture")
    expect(caption).to_contain_text("(2, 2) is the goal")
    before = picture.screenshot()
    text.fill("")
    text.press_sequentially("S..G\n####", delay=30)
    expect(page.locator(".bl-squares button")).to_have_count(8)
    expect(caption).to_contain_text("(0, 3) is the goal")
    typed = picture.screenshot()
    page.get_by_title("(0, 2)").click()
    expect(text).to_have_value("S.#G\n####")
    expect(caption).to_contain_text("Every way out of (0, 0) failed")
    assert len({before, typed, picture.screenshot()}) == 3


def test_editing_then_running_the_cell_again(notebook):
    page, text = notebook('edit("S...\\n....\\n...G")')
    squares = page.locator(".bl-squares")
    page.get_by_role("button", name="move start").click()
    press(page, "(1, 1): open")
    expect(text).to_have_value("....\n.S..\n...G")
    expect(squares).to_have_text("S G", use_inner_text=True)
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("Your changes were kept")).to_be_visible()
    expect(text).to_have_value("....\n.S..\n...G")
    press(page, "random maze")
    expect(squares.locator("button")).to_have_count(49)
    expect(squares).to_have_text("S G", use_inner_text=True)
    page.get_by_role("button", name="undo").dblclick()
    expect(text).to_have_value("S...\n....\n...G")


def test_a_maze_typed_over_a_saved_one_does_not_destroy_it(notebook, folder):
    page, text = notebook('edit("S..G")')
    press(page, "save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    expect(text).to_be_editable()
    text.press("ControlOrMeta+a")
    text.press_sequentially("S#\n.G")
    page.get_by_role("button", name="save", exact=True).dblclick()
    expect(page.get_by_text("my_maze_1.txt")).to_be_visible()
    page.wait_for_timeout(500)
    expect(page.get_by_text("my_maze_1.txt")).to_be_visible()
    assert saved(folder) == {"my_maze.txt": "S#\n.G", "my_maze_1.txt": "S..G"}


def test_a_busy_kernel_saves_the_typing_before_save_and_not_the_clicks_after(notebook, folder):
    page, text = notebook(HELD_UP)
    (folder / "busy").touch()
    text.press("End")
    text.press_sequentially("....")
    page.get_by_role("textbox", name="File", exact=True).clear()
    page.keyboard.type("mine.txt")
    for name in "save", "(0, 1): open", "(0, 2): open":
        press(page, name)
    (folder / "busy").unlink()
    expect(text).to_have_value("S##G....")
    assert saved(folder) == {"mine.txt": "S..G...."}


def test_a_busy_kernel_saves_the_clicks_before_save(notebook, folder):
    page, text = notebook(HELD_UP)
    (folder / "busy").touch()
    for name in "(0, 1): open", "(0, 2): open", "save":
        press(page, name)
    (folder / "busy").unlink()
    expect(page.get_by_text("Saved.")).to_be_visible()
    expect(text).to_have_value("S##G")
    assert saved(folder) == {"my_maze.txt": "S##G"}


@pytest.mark.parametrize("way", ["button", "enter"])
def test_typing_cannot_replace_a_maze_that_is_waiting_to_be_saved(notebook, folder, way):
    page, text = notebook(HELD_UP)
    name = page.get_by_role("textbox", name="File", exact=True)
    (folder / "busy").touch()
    text.press("End")
    text.press_sequentially("....")
    press(page, "save") if way == "button" else name.press("Enter")
    text.press("ControlOrMeta+a")
    text.press_sequentially("S#\n.G")
    name.press_sequentially("other")
    expect(page.locator(".bl-editor .bl-banner")).to_be_hidden()  # it could be an earlier "Saved."
    (folder / "busy").unlink()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert saved(folder) == {"my_maze.txt": "S..G...."}
    for maze, message in ("", "Not saved."), ("S.G", "my_maze_1.txt"):
        text.fill(maze)
        press(page, "save")
        expect(page.get_by_text(message)).to_be_visible()
        expect(text).to_be_editable()


def test_the_keyboard_reaches_file_past_the_squares_and_enter_saves(notebook, folder):
    page, text = notebook(f"edit({ROOM!r})")
    text.focus()
    for _ in range(8):  # three tools, the order, three buttons, and File
        page.keyboard.press("Tab")
    expect(page.get_by_role("textbox", name="File", exact=True)).to_be_focused()
    page.keyboard.type("room.txt\n")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert saved(folder) == {"room.txt": ROOM}


def test_the_tries_are_seen_with_the_squares_on_a_small_screen(notebook):
    page, _ = notebook(f"edit({ROOM!r})", width=1024)
    press(page, "(6, 5): open")
    press(page, "(5, 6): open")
    count = page.get_by_text("185 tries").first  # the first, and 4 from each of the 46 squares in reach
    expect(count).to_be_visible()
    page.locator(".bl-squares").scroll_into_view_if_needed()
    for part in page.locator(".bl-squares"), count:
        expect(part).to_be_in_viewport(ratio=0.99)


def while_another_cell_runs(page, folder):
    """Start a second cell, which goes on until the file called "busy" is deleted."""
    (folder / "busy").touch()
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    command_in(page, "notebook:insert-cell-below")
    page.evaluate(
        "code => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(code)", WAIT
    )
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    expect(page.locator(".jp-OutputArea-output", has_text="begun")).to_have_count(1)


def run_the_editors_cell(page):
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")


@pytest.mark.parametrize("cell", ['edit("S..G")', 'edit(Maze.load("my_maze.txt"))'])
def test_typing_and_saving_survive_a_run_of_the_cell_while_the_kernel_is_busy(notebook, folder, cell):
    (folder / "my_maze.txt").write_text("S..G")
    page, text = notebook(cell)
    while_another_cell_runs(page, folder)
    text.press("End")
    text.press_sequentially("..##")
    press(page, "save")
    run_the_editors_cell(page)
    expect(text).to_have_count(0)
    (folder / "busy").unlink()
    expect(text).to_have_value("S..G..##")
    expect(page.locator(".bl-squares button")).to_have_count(8)
    text.press("End")
    text.press(".")
    expect(page.locator(".bl-squares button")).to_have_count(9)
    # The banner need not say so: where widgets have a thread of their own, the save came before the run.
    assert saved(folder) == {"my_maze.txt": "S..G..##", "my_maze_1.txt": "S..G"}


def test_a_load_cell_shows_a_file_that_has_changed_since_the_editor_saved_it(notebook, folder):
    (folder / "mine.txt").write_text("S..G")
    page, text = notebook('edit(Maze.load("mine.txt"))')
    press(page, "(0, 1): open")
    press(page, "save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    (folder / "mine.txt").write_text("S....G")
    run_the_editors_cell(page)
    expect(text).to_have_value("S....G")
    press(page, "undo")
    expect(text).to_have_value("S#.G")


def test_the_line_for_another_day_works_in_a_fresh_kernel(notebook, folder):
    page, _ = notebook('edit("S.#.G")')
    press(page, "save")
    line = page.locator(".bl-editor .bl-banner code").text_content()
    write_notebook(folder / "tomorrow.ipynb", line)
    [output] = execute(folder / "tomorrow.ipynb").cells[0].outputs
    assert output.data["text/plain"] == "<Editor of <Maze 1x5 from (0, 0) to (0, 4)>>"
