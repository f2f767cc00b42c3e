"""A student's week in the browser: work is kept, handed in, started afresh, and outlives a stuck Python."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import homework
import nbformat
import pytest
from lite.driver import NOTEBOOK, Lab, serving
from playwright.sync_api import expect
from tasks import NOTEBOOKS

LESSON = "02_maze.ipynb"
IMPORTS = "from backtrack_lessons import *\n"


def sources(lab):
    return [cell["source"] for cell in lab.cells()]


def type_in_new_cell(lab, text):
    lab.add("")
    lab.page.locator(".jp-Cell.jp-mod-active .cm-content").click()
    lab.page.keyboard.type(text)


def choose_for_my_work(lab, choice):
    lab.page.get_by_text("Your work is kept in this browser").click()
    expect(lab.page.get_by_role("dialog")).to_contain_text("only in this browser, on this computer")
    lab.page.get_by_role("button", name=choice).click()


def test_typing_and_a_saved_maze_survive_reloads_and_a_closed_tab(profile, tab):
    profile.add_init_script("navigator.storage.persist = () => window.askedToKeep = true")
    tab.open(LESSON)
    assert tab.page.evaluate("askedToKeep")
    tab.run(IMPORTS + 'edit("S..G")')
    editor = tab.page.locator(".bl-editor")
    editor.get_by_role("button", name="save", exact=True).click()
    expect(editor).to_contain_text("Saved.")
    editor.get_by_title("(0, 1)").click()
    expect(editor.locator("textarea")).to_have_value("S#.G")
    editor.get_by_role("button", name="save", exact=True).click()
    assert tab.run("print(open('my_maze.txt').read())") == "S#.G"
    type_in_new_cell(tab, "# my own words")
    tab.wait_until_saved()

    with tab.page.expect_navigation():  # as with Shift held
        profile.new_cdp_session(tab.page).send("Page.reload", {"ignoreCache": True})
    tab.wait_for_kernel()
    assert sources(tab)[-1] == "# my own words"
    assert tab.run("print(open('my_maze.txt').read())") == "S#.G"
    tab.page.close()

    next_day = Lab(profile.new_page(), tab.address)
    next_day.open("03_your_own_mazes.ipynb")
    assert next_day.page.evaluate("[...jupyterapp.serviceManager.sessions.running()].length") == 1
    assert next_day.run("print(open('my_maze.txt').read())") == "S#.G"
    assert next_day.run(f"print('# my own words' in open('{LESSON}').read())") == "True"


def test_a_republished_site_keeps_work_and_offers_a_fresh_copy(profile, site, tmp_path):
    def republish(name):
        path = tmp_path / "run/files" / name
        notebook = json.loads(path.read_text("utf-8"))
        notebook["cells"][0]["source"] = "The second edition"
        path.write_text(json.dumps(notebook))

    shutil.copytree(site, tmp_path / "run")
    profile.route("**/nothing", lambda route: route.abort())  # Any route turns the browser's cache off.
    with serving(tmp_path / "run") as address:
        lab = Lab(profile.new_page(), address)
        lab.open("04_eight_queens.ipynb")  # This one is only looked at.
        lab.page.wait_for_timeout(2500)
        lab.open(LESSON)
        type_in_new_cell(lab, "# my own words")
        lab.wait_until_saved()
        republish(LESSON)
        republish("04_eight_queens.ipynb")
        (tmp_path / "run").rename(tmp_path / "moved")
        (tmp_path / "run").mkdir()
        (tmp_path / "moved").rename(tmp_path / "run/next-term")
        lab.address += "next-term/"

        lab.open("04_eight_queens.ipynb")
        assert sources(lab)[0] == "The second edition"
        lab.open(LESSON)
        assert sources(lab)[-1] == "# my own words"
        choose_for_my_work(lab, "Get a fresh copy")
        message = lab.page.locator(".jp-toast-message").get_by_text("Your work is in").inner_text()
        assert sources(lab)[0] == "The second edition"
        assert "# my own words" not in sources(lab)
        kept = re.search("“(.*)”", message)[1]
        assert lab.run(f"print('# my own words' in open({kept!r}).read())") == "True"
        lab.wait_until_saved()
        expect(lab.page.get_by_role("dialog")).to_have_count(0)


def test_a_reopened_notebook_shows_its_stills_and_a_failed_checks_message(lite):
    lite.page.set_viewport_size({"width": 1366, "height": 2000})
    lite.run(IMPORTS + "play(trace_queens(4))")
    lite.run('check("reverse", lambda text: text)')
    lite.wait_until_saved()
    lite.page.reload()
    expect(lite.page.get_by_text("This is a still picture.")).to_have_count(2)
    expect(lite.page.locator(".jp-RenderedSVG img")).to_have_count(2)
    lite.page.set_viewport_size({"width": 1024, "height": 2000})
    fits = "img => img.width <= img.parentElement.clientWidth"
    lite.page.wait_for_function(f"[...document.querySelectorAll('.jp-RenderedSVG img')].every({fits})")
    expect(lite.page.locator(".bl-banner")).to_contain_text("✗ Not yet.")
    expect(lite.page.get_by_text("Loading widget")).to_have_count(0)


def test_running_a_cell_again_frees_its_player_and_keeps_the_editors_changes(lite):
    lite.run(IMPORTS + "import gc, weakref\nmade = []")
    player = "display(play(trace := trace_queens(4)))\nmade.append(weakref.ref(trace))\ndel trace\n"
    lite.run(player + 'edit("S..G")')
    lite.page.get_by_title("(0, 1)").click()
    expect(lite.page.locator(".bl-editor textarea")).to_have_value("S#.G")
    for _ in range(2):
        lite.run_cell()
    expect(lite.page.locator(".bl-editor textarea")).to_have_value("S#.G")
    assert lite.run("gc.collect()\n[trace() is None for trace in made]") == "[True, True, False]"


def test_the_kernel_does_what_a_student_expects_of_a_notebook(lite):
    assert "No module named 'mine'" in lite.run("import mine")
    lite.run("%%writefile mine.py\nanswer = 42")
    assert lite.run("import mine\nmine.answer") == "42"
    assert "Wall time" in lite.run("%%time\nsum(range(10))")
    assert "invalid literal" in lite.run("import numpy\nnumpy.full(2, 'x').astype(int)")
    assert "could not be broadcast" in lite.run("numpy.broadcast_to([1, 2], 3)")
    assert lite.run("len(numpy.random.default_rng(1).permutation(5))") == "5"
    complete = f"{NOTEBOOK}.sessionContext.session.kernel.requestComplete({{code: 'mine.an', cursor_pos: 7}})"
    assert lite.page.evaluate(f"{complete}.then(reply => reply.content.matches)")[0].endswith("answer")


CRASH = "def deep(n):\n    return sorted([n + 1], key=deep)\ndeep(0)"
LOOP = "while True:\n    print('again')"


@pytest.mark.parametrize(("code", "told"), [(CRASH, "crashed"), (LOOP, "still busy")], ids=["crash", "loop"])
def test_a_stuck_python_is_restarted_with_no_text_lost(lite, code, told):
    lite.add(code)
    lite.start_cell()
    expect(lite.page.locator(".jp-toast-message")).to_contain_text(told)
    type_in_new_cell(lite, "6 * 7")
    lite.start_cell()
    lite.wait_until_saved()
    expect(lite.page.locator(".jp-toast-message")).to_contain_text(told)
    lite.page.get_by_role("button", name="Restart Python").click()
    expect(lite.page.locator(".jp-toast-message")).to_have_count(0)
    lite.wait_for_kernel()
    assert lite.run_cell() == "42"
    assert sources(lite)[1:] == [code, "6 * 7"]


def test_an_assignment_done_here_is_autograded(tab, tmp_path):
    pytest.importorskip("nbgrader", reason="install the homework extra")
    course = tmp_path / "course"

    def nbgrader(*words):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        settings = {"JUPYTER_DATA_DIR": str(tmp_path / "jupyter"), "PATH": path}
        subprocess.run(["nbgrader", *words], cwd=course, env=os.environ | settings, check=True)

    homework.make_course(course)
    nbgrader("generate_assignment", "02_maze")
    tab.follow_link("")
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_title("Upload Files").click()
    chooser.value.set_files(shutil.copy(course / "release/02_maze" / LESSON, tmp_path / "homework.ipynb"))
    tab.page.locator(".jp-DirListing-item").get_by_text("homework.ipynb").dblclick()
    tab.wait_for_kernel()
    first_task = next(
        n for n, cell in enumerate(tab.cells()) if cell["metadata"].get("nbgrader", {}).get("solution")
    )
    answer = (NOTEBOOKS / "solutions/maze.py").read_text()
    tab.page.evaluate(f"text => {NOTEBOOK}.model.cells.get({first_task}).sharedModel.setSource(text)", answer)
    tab.run_all()
    with tab.page.expect_download() as download:
        choose_for_my_work(tab, "Download this notebook")
    handed_in = course / "submitted/student/02_maze" / LESSON
    download.value.save_as(handed_in)

    notebook = nbformat.read(handed_in, 4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    nbgrader("autograde", "02_maze")
    nbgrader("export")
    with (course / "grades.csv").open() as sheet:
        assert [(row["student_id"], row["score"]) for row in csv.DictReader(sheet)] == [("student", "1.0")]
