"""Builds the course as a website, and reads it in Chromium with the network off."""

import io
import os
import re
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import nbformat
import numpy as np
import pytest
import website
from book.lesson import Lesson
from bs4 import BeautifulSoup
from lab import BROWSER, QUIET
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from backtrack_lessons import predict, trace_queens

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
RUN = [lesson for lesson in LESSONS if lesson.name.startswith(("01b", "08"))]

needs_chromium = pytest.mark.skipif(
    not BROWSER and not os.environ.get("CI"), reason="Chromium is not installed"
)


@contextmanager
def browser_page(width, **options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        yield browser.new_page(offline=True, viewport={"width": width, "height": 768}, **options)


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Other tests run every lesson. To save time, those not in RUN keep their stored outputs here."""
    folder = tmp_path_factory.mktemp("site")
    run = Lesson.run

    def run_some(lesson, *options):
        return run(lesson, *options) if lesson.path in RUN else nbformat.read(lesson.path, 4)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Lesson, "run", run_some)
        website.main([str(folder), "--steps", "5"])
    return folder


def test_the_index_lists_every_lesson_and_every_link_works(site):
    listed = [link["href"] for link in read(site / "index.html").select(".contents a")]
    assert listed == [f"{lesson.stem}.html" for lesson in LESSONS]
    for page in site.glob("*.html"):
        for tag in read(page).select("[href], [src]"):
            address = urlsplit(tag.get("href") or tag["src"])
            if not address.scheme:
                target = site / unquote(address.path or page.name)
                assert target.is_file(), tag
                assert not address.fragment or read(target).find(id=address.fragment), tag


@pytest.mark.parametrize("lesson", RUN, ids=lambda path: path.stem)
def test_every_player_has_a_page_or_a_reason_for_none(site, lesson):
    outputs = [output for cell in nbformat.read(lesson, 4).cells for output in cell.get("outputs", [])]
    players = sum(output.get("data", {}).get("text/plain", "").startswith("<Player") for output in outputs)
    page = read(site / f"{lesson.stem}.html")
    assert len(page.select("iframe")) + page.text.count("the function that you write. To") >= players > 0
    titles = [frame["title"] for frame in page.select("iframe")]
    assert len(set(titles)) == len(titles)
    for frame in page.select("iframe"):
        assert frame["title"].endswith(read(site / unquote(frame["src"])).title.text)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_numbered_folded_and_asks_nothing_that_a_reader_cannot_do(site, lesson):
    page = read(site / f"{lesson.stem}.html")
    assert page.select_one(".number").text == f"Lesson {lesson.name.partition('_')[0].lstrip('0')}"
    assert not page.select("details[open]")
    assert re.findall(r"Shift\+Enter|%load|toolbar|folder icon|Not attempted|\\\|", page.text) == []


@pytest.mark.parametrize(
    ("lesson", "task"),
    [
        ("03_your_own_mazes", "Can you pass 100 tries?"),
        ("07_bug_clinic", "Make a ninth patient."),
        ("08_on_your_own", "Prune that"),
    ],
)
def test_a_task_that_needs_jupyter_says_so(site, lesson, task):
    [paragraph] = [one for one in read(site / f"{lesson}.html").select("p") if task in one.text]
    assert "run this lesson in Jupyter" in paragraph.find_next("p").text


@needs_chromium
@pytest.mark.parametrize(("width", "scrolls"), [(1366, False), (360, True)])
def test_a_still_tree_scrolls_where_it_would_be_too_small_to_read(site, width, scrolls):
    with browser_page(width) as page:
        page.goto((site / "09_remembering_answers.html").as_uri())
        page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        tree, maze = page.get_by_alt_text("A call tree of"), page.get_by_alt_text("A maze")
        assert tree.bounding_box()["width"] >= 0.85 * 880
        scroll = "image => { image.parentNode.scrollLeft = 100; return image.parentNode.scrollLeft > 0 }"
        assert (tree.evaluate(scroll), maze.evaluate(scroll)) == (scrolls, False)
        assert page.evaluate("document.documentElement.scrollWidth") == width


@needs_chromium
@pytest.mark.parametrize("width", [1366, 360])
def test_a_reader_unfolds_a_player_and_steps_it(site, width):
    lesson = next(page for page in sorted(site.glob("*.html")) if read(page).select(".result iframe"))
    with browser_page(width) as page:
        page.goto((site / "index.html").as_uri())
        page.locator(f'a[href="{lesson.name}"]').click()
        fold = page.locator(".result:has(iframe)").first
        frame = fold.locator("iframe").first
        expect(frame).to_be_hidden()
        fold.locator("summary").click()
        player = frame.content_frame
        expect(player.locator(".bl-counts")).to_contain_text("Step 0 of")
        player.get_by_title("Next step").click()
        page.keyboard.press("ArrowRight")
        expect(player.locator(".bl-counts")).to_contain_text("Step 2 of")
        expect(frame).to_have_css(
            "height", f"{player.locator('body').evaluate('body => body.offsetHeight')}px"
        )
        assert page.evaluate("document.documentElement.scrollWidth") == width


def write_lesson(folder, *cells):
    (folder / "solutions").mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), folder / "11 mine.ipynb")
    return ["--lessons", str(folder)]


@needs_chromium
def test_a_runaway_that_is_too_long_for_its_page_opens_as_deep_as_the_page_goes(tmp_path):
    code = "from backtrack_lessons import *\ndef down(n):\n    return down(n - 1)\nplay(record(down, 3))"
    options = write_lesson(tmp_path / "lessons", new_code_cell(code))
    website.main([str(tmp_path / "site"), "--steps", "30", *options])
    with browser_page(1366) as page:
        page.goto((tmp_path / "site/11 mine.html").as_uri())
        expect(page.frame_locator("iframe").locator(".bl-counts")).to_contain_text("Step 29 of")


def test_a_teachers_own_lesson(tmp_path):
    lessons, site = tmp_path / "lessons", tmp_path / "site"
    links = "[self](11%20mine.ipynb#Mine) [maze](maze.txt) "
    links += "[answer](solutions/a.py) [doc](../doc.md) [lost](x.ipynb) [model](mine.py)"
    options = write_lesson(
        lessons,
        new_markdown_cell(f"# 11a. Mine & yours\n\n**Goals:** see `it`.\n\n{links}"),
        new_code_cell("from backtrack_lessons import *\nfrom mine import WORD\nprint(WORD)"),
        new_markdown_cell("Press Shift+Enter.", metadata={"tags": ["jupyter-only"]}),
        new_markdown_cell("**Predict:** what?"),
        new_code_cell("open('litter.txt', 'w').close()"),
        new_markdown_cell("And now:"),
        new_code_cell("print('first secret')"),
        new_code_cell("print('second secret')"),
        new_markdown_cell("**Modify** it.\n\n| or |\n|---|\n| `a \\| b` |\n\n**Predict:** how many tries?"),
        new_code_cell("edit('S.G')"),
        new_markdown_cell("Next."),
        new_code_cell("predict(trace_queens(4))"),
        new_code_cell("def f(n):\n    pass  # your code here\n\ncheck('sum_to', f)"),
        new_code_cell("play(record(f, 3))"),
        new_code_cell("# check('sum_to', f)"),
        new_code_cell("import matplotlib.pyplot as plt\nplt.axes(xlabel='n', ylabel='calls');"),
        new_code_cell("Maze('S.G')"),
        new_code_cell("Maze('S.G')", metadata={"alt": 'A "corridor"'}),
    )
    for name in "lessons/maze.txt", "lessons/solutions/a.py", "doc.md":
        (tmp_path / name).write_text("S.G")
    (lessons / "mine.py").write_text("WORD = '<b>open'")
    website.main([str(site), *options])
    page = read(site / "11 mine.html")
    assert (page.h1.text, page.select_one(".number").text) == ("Mine & yours", "Lesson 11a")
    addresses = [link["href"] for link in page.select(".prose a")]
    assert addresses == ["11%20mine.html#Mine", "maze.txt", "index.html#run"]
    assert "answer doc lost model" in page.text
    assert [path.name for path in site.rglob("*") if path.suffix in (".txt", ".py", ".md")] == ["maze.txt"]
    assert page.select_one(".output pre").text == "<b>open\n"
    assert [pre.text for pre in page.select("details pre")] == ["first secret\n", "second secret\n"]
    assert not page.select("details img, iframe") and "Shift" not in page.text
    assert page.select_one("td").text == "a | b"
    assert [aside.text.partition(",")[0] for aside in page.select(".aside")] == [
        "To try it",
        "This is a still picture. To use it",
        "To write your answer and have it checked",
        "This plays the function that you write. To watch it",
        "To change the code and have it checked",
    ]
    assert [image["alt"] for image in page.select(".output img")] == [
        "The maze editor's player, showing the search of its maze",
        "A chart of calls against n",
        "A maze, 1 by 3, to be crossed from (0, 0) to (0, 2)",
        'A "corridor"',
    ]
    assert not (lessons / "litter.txt").exists()

    before = (site / "11 mine.html").read_bytes()
    with pytest.raises(SystemExit, match="nothing was written"):
        website.main([str(site), *write_lesson(lessons, new_code_cell("1 / 0"))])
    assert (site / "11 mine.html").read_bytes() == before


@pytest.fixture
def stored_outputs(monkeypatch):
    """No kernel is started."""
    monkeypatch.setattr(Lesson, "run", lambda lesson, *_: nbformat.read(lesson.path, 4))


def test_to_try_it_comes_once_after_the_whole_task(tmp_path, stored_outputs):
    tagged = {"tags": ["needs-jupyter"]}
    options = write_lesson(
        tmp_path / "lessons",
        new_markdown_cell("**Modify.**\n\n1. Use a new cell.\n2. First end.\n\nMore text."),
        new_markdown_cell("**Modify:** type this.\n\n```\nSecond end.\n```"),
        new_markdown_cell("**Modify** it. Third end.", metadata=tagged),
        new_markdown_cell("Make one.\n\nFourth end.", metadata=tagged),
    )
    website.main([str(tmp_path / "site"), *options])
    text = " ".join(read(tmp_path / "site/11 mine.html").main.text.split())
    assert re.findall(r"(\w+ \w+)\. ?To try it", text) == [
        "First end",
        "Second end",
        "Third end",
        "Fourth end",
    ]
    assert text.count("To try it") == 4


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    """The page of a lesson with a quiz and each kind of still."""
    folder = tmp_path_factory.mktemp("figures")
    cells = [
        "from backtrack_lessons import *\nqueens = trace_queens(4)\npredict(queens)",
        "def down(n):\n    if n:\n        down(n - 1)\nworksheet(record(down, 2))",
        "Sheet(200, 50, lambda pen: pen.text((100, 25), 'mine', 12), 'Mine')",
        "compare(record(down, 2), record(down, 3))",
        "filmstrip(queens, steps=[0])",
        "edit('S.G')",
        "predict(record(down, 0))",
    ]
    website.main([str(folder / "site"), *write_lesson(folder / "lessons", *map(new_code_cell, cells))])
    return folder / "site/11 mine.html"


def test_a_quiz_shows_each_question_with_its_step_and_folds_its_answer(figures):
    page, quiz = read(figures), predict(trace_queens(4))
    for shown, question in zip(page.select(".question"), quiz.questions, strict=True):
        assert shown.select_one(".prompt").text == question.prompt.replace("`", "")
        assert [option.text for option in shown.select("li")] == question.options
        assert shown.select_one(".bl-counts").text.startswith(f"Step {question.step} of")
        letter, right = shown.select_one("details:not([open]) b").text.split(". ", 1)
        assert right == question.options["ABCD".index(letter)] == question.options[question.answer]
        assert re.search(r"\s{4}for col", shown.select_one(".bl-source").text)
    assert len({str(picture) for picture in page.select(".question svg")}) > len(quiz.questions)
    assert "Nothing to ask" in page.text


@needs_chromium
def test_in_the_dark_only_what_was_drawn_for_paper_is_white(figures):
    with browser_page(1366, color_scheme="dark") as page:
        page.goto(figures.as_uri())
        shots = [still.screenshot() for still in page.locator(".still > *").all()]
    margins = [np.array(Image.open(io.BytesIO(shot)).convert("L"))[:4] for shot in shots]
    are_white = [np.median(margin) > 200 for margin in margins]
    assert are_white == [True, True, False, False, False]


@pytest.fixture
def stand_in_lab(monkeypatch, stored_outputs):
    """tests/lite/ builds the real lab. This one is only the files that it is asked to hold."""

    def build_lab(target, lessons, with_solutions):
        (target / "lab").mkdir(parents=True)
        (target / "lab/index.html").touch()
        if with_solutions:
            (target / "answer.py").touch()

    monkeypatch.setitem(sys.modules, "lite.build", SimpleNamespace(build_lab=build_lab))
    monkeypatch.setattr(website, "find_spec", lambda name: True)


def test_with_a_lab_each_task_links_to_its_lesson_there(tmp_path, stand_in_lab):
    site = tmp_path / "site"
    cells = new_markdown_cell("**Modify** it."), new_code_cell("# your code here")
    website.main([str(site), "--run", *write_lesson(tmp_path / "lessons", *cells)])
    address = "run/lab/index.html?path=11%20mine.ipynb"
    assert [link["href"] for link in read(site / "11 mine.html").select("main a")] == [address] * 3
    assert (site / urlsplit(address).path).is_file()
    cover = read(site / "index.html")
    assert cover.find("a", href=address) and "kept in this browser" in cover.text


@pytest.mark.parametrize("options", [["--run", "--no-solutions"], ["--no-solutions"]])
def test_a_site_rebuilt_with_no_solutions_keeps_none(tmp_path, stand_in_lab, options):
    command = [str(tmp_path / "site"), *write_lesson(tmp_path / "lessons", new_markdown_cell("# Mine"))]
    website.main([*command, "--run"])
    assert list(tmp_path.glob("site/**/answer.py"))
    website.main([*command, *options])
    assert not list(tmp_path.glob("site/**/answer.py"))


def test_a_folder_called_run_that_is_not_our_lab_is_kept(tmp_path, stand_in_lab, capsys):
    command = [str(tmp_path / "site"), *write_lesson(tmp_path / "lessons", new_markdown_cell("# Mine"))]
    (tmp_path / "site/run").mkdir(parents=True)
    (tmp_path / "site/run/mine.txt").touch()
    website.main([*command, "--no-solutions"])
    with pytest.raises(SystemExit):
        website.main([*command, "--run"])
    assert "choose another folder" in capsys.readouterr().err
    assert (tmp_path / "site/run/mine.txt").exists()


def test_a_lab_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel", None)
    with pytest.raises(SystemExit, match="needs the extra `site`"):
        website.main([str(tmp_path / "site"), "--run"])
    assert not (tmp_path / "site").exists()


def test_another_site_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "index.html").write_text("My page on backtrack_lessons")
    with pytest.raises(SystemExit):
        website.main([str(tmp_path)])
    assert "choose another folder" in capsys.readouterr().err
