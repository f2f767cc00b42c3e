"""What goes into the lab, and what its page says where it cannot start."""

import shutil

import nbformat
import pytest
import website
from lab import write_notebook
from lite.build import hand_out
from lite.driver import Lab, serving, text_of
from playwright.sync_api import expect

LESSON = "02_maze.ipynb"


@pytest.mark.parametrize("with_solutions", [True, False])
def test_a_teachers_lessons_go_in_and_nothing_else(tmp_path, with_solutions):
    lessons = tmp_path / "lessons"
    handed_out = {"mine.py", "mazes/mine.txt"}
    for name in *handed_out, "solutions/mine.py", "grades.csv", ".ipynb_checkpoints/mine-checkpoint.ipynb":
        (lessons / name).parent.mkdir(parents=True, exist_ok=True)
        (lessons / name).touch()
    write_notebook(lessons / "mine.ipynb", "1 + 1")
    hand_out(lessons, tmp_path / "files", with_solutions)
    files = {path.relative_to(tmp_path / "files").as_posix() for path in tmp_path.glob("files/**/*.*")}
    assert files - {"solutions/mine.py"} == {*handed_out, "mine.ipynb"}
    assert ("solutions/mine.py" in files) == with_solutions


def test_a_teachers_own_lesson_runs_from_the_link_on_its_page(profile, tmp_path):
    lessons = tmp_path / "lessons"
    (lessons / "solutions").mkdir(parents=True)
    (lessons / "solutions/mine.py").touch()
    (lessons / "mine.py").write_text("ANSWER = 42")
    write_notebook(lessons / "12 café.ipynb", "import mine\nmine.ANSWER")
    notebook = nbformat.read(lessons / "12 café.ipynb", 4)
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell("# 12. Mine"))
    nbformat.write(notebook, lessons / "12 café.ipynb")
    website.main([str(tmp_path / "site"), "--run", "--no-solutions", "--lessons", str(lessons)])
    with serving(tmp_path / "site") as address:
        lab = Lab(profile.new_page(), address)
        lab.page.goto(f"{address}12 café.html")
        link = lab.page.locator("a[href*='run/lab']").first
        lab.page.goto(link.evaluate("link => link.href"))
        lab.wait_for_kernel()
        assert text_of(lab.run_all()[1]["outputs"]) == "42"
        assert lab.run("import os\nos.path.exists('solutions')") == "False"


@pytest.mark.parametrize("page", ["index.html", "lab/index.html"])
def test_opened_from_disk(tab, site, page):
    tab.page.goto((site / page).resolve().as_uri(), wait_until="commit")
    expect(tab.page.get_by_role("alert")).to_contain_text("opened as a file")


def test_over_plain_http(browser, site):
    """The browser is handed the page, so nothing is sent to this made-up host."""
    with browser.new_context() as context:
        context.route("**/*", lambda route: route.fulfill(path=site / "lab/index.html"))
        page = context.new_page()
        page.goto("http://school.invalid/lab/index.html", wait_until="commit")
        expect(page.get_by_role("alert")).to_contain_text("only over https")


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ("delete Navigator.prototype.serviceWorker", "service worker"),
        ("navigator.serviceWorker.register = () => Promise.reject(new Error())", "service worker"),
        ("navigator.serviceWorker.getRegistration = () => Promise.reject(new Error())", "store anything"),
        ("delete window.WebAssembly", "too old"),
    ],
)
def test_in_a_browser_that_lacks_something(tab, fault, told):
    tab.page.add_init_script(fault)
    tab.follow_link(LESSON)
    expect(tab.page.get_by_role("alert")).to_contain_text(told)


def test_when_the_labs_own_script_does_not_arrive(profile, tab):
    profile.route("**/bundle.js*", lambda route: route.abort())
    tab.follow_link(LESSON)
    expect(tab.page.get_by_role("alert")).to_contain_text("did not arrive")


@pytest.mark.parametrize("missing", ["libraries-*.zip", "helper-*.zip"])
def test_when_a_part_of_python_does_not_arrive(profile, site, tmp_path, missing):
    shutil.copytree(site, tmp_path / "run", ignore=shutil.ignore_patterns(missing))
    with serving(tmp_path / "run") as address:
        lab = Lab(profile.new_page(), address)
        lab.follow_link(LESSON)
        expect(lab.page.locator(".jp-toast-message")).to_contain_text("Python could not start")


def test_when_python_itself_never_arrives(profile, site, tmp_path):
    shutil.copytree(site, tmp_path / "run", ignore=shutil.ignore_patterns("pyodide.asm.wasm"))
    profile.clock.install()
    with serving(tmp_path / "run") as address:
        lab = Lab(profile.new_page(), address)
        with lab.page.expect_console_message(lambda message: "wasm instantiation failed" in message.text):
            lab.follow_link(LESSON)
        profile.clock.fast_forward("01:00")
        expect(lab.page.locator(".jp-toast-message")).to_contain_text("Python has not started yet")
