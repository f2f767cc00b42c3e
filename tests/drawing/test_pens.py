"""The two pens draw the same picture, and the SVG one needs no matplotlib."""

import gc
import logging
import os
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path as File

import numpy as np
import pytest
from lab import BROWSER, QUIET
from matplotlib.font_manager import findfont, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from playwright.sync_api import sync_playwright
from samples import fib, pixels
from svg_reader import texts_in

from backtrack_lessons import Sheet, record
from backtrack_lessons.drawing import fonts, raster, vector
from backtrack_lessons.drawing.lettering import text_width
from backtrack_lessons.drawing.pen import Area
from backtrack_lessons.drawing.svg_pen import svg
from backtrack_lessons.showing.scene import Scene

CODES = np.random.default_rng(0).integers(0, 3, (7, 11))
DRAWINGS = {
    "box": lambda pen: pen.box([(30, 30), (80, 60)], 41, 24, "tab:blue", "k", radius=7),
    "square box": lambda pen: pen.box((60, 50), 70, 31, "0.5"),
    "disc": lambda pen: pen.disc((50, 50), 61, "C1", "teal"),
    "line": lambda pen: pen.line([(9, 9), (99, 30), (20, 90)], "red", 6),
    "dashes": lambda pen: pen.line(
        [(9, 9), (99, 30), (20, 90), (110, 90)], "red", 6, dashed=True, joined=False
    ),
    "curves": lambda pen: pen.shape((60, 50), Path.circle(radius=40), None, "#00800080", 8),
    "bare path": lambda pen: pen.shape([(20, 20)], Path([(0, 0), (70, 10), (30, 60)]), None, "b", 7),
    "polygons": lambda pen: pen.polygons([[(5, 5), (60, 5), (5, 60)], [(70, 20), (99, 90), (50, 90)]], "g"),
    "squares": lambda pen: pen.squares((8, 12), 9, CODES, [None, "#ff0000", "#0000ff"]),
    "many squares": lambda pen: pen.squares((0, 0), 2, np.tile(CODES, (7, 5)), [None, "#ff0000", "#0000ff"]),
    "indented code": lambda pen: pen.code((0, 50), "  #  #", 32),
    "text": lambda pen: [pen.text((60, 20 + 60 * at), "Mix", 34, bold=True, align=at) for at in (0, 0.5, 1)],
}


def on_white(rgba):
    opacity = rgba[..., 3:] / 255
    return rgba[..., :3] * opacity + 255 * (1 - opacity)


@pytest.fixture(scope="module")
def page():
    if not BROWSER and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        yield browser.new_page(viewport={"width": 120, "height": 100})


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_browser_shows_the_svg_as_matplotlib_draws_it(name, page):
    page.set_content(f"<body style='margin:0;overflow:hidden'>{svg(DRAWINGS[name], Area(0, 0, 120, 100))}")
    shown, drawn = on_white(pixels(page.screenshot())), on_white(raster.render(DRAWINGS[name], 120, 100))
    inked = (drawn.min(axis=2) < 200).sum()
    unlike = (abs(shown - drawn).max(axis=2) > 110).sum()
    assert unlike < inked * (
        0.4 if name in ("text", "indented code") else 0.03
    )  # A browser hints and kerns its letters.


@pytest.mark.parametrize("scale", [1, 4])
def test_squares_are_where_boxes_would_be(scale):
    def boxes(pen):
        for code, colour in (1, "#ff0000"), (2, "#0000ff"):
            pen.box(np.argwhere(code == CODES)[:, ::-1] * 9 + (12, 16), 9, 9, colour)

    grids = [on_white(raster.render(draw, 120, 100, scale)) for draw in (DRAWINGS["squares"], boxes)]
    assert np.array_equal(*grids)


def test_a_users_text_stays_text():
    hostile = "</text><script>&amp; \"'  x"
    drawn = svg(lambda pen: pen.text((0, 0), hostile + "\x00\x1b"), Area(0, 0, 9, 9))
    assert [text.words for text in texts_in(drawn)] == [hostile + "□□"]


def test_a_browsers_widths_are_the_fonts_own_or_a_little_more():
    for character in vector.WIDTHS:
        assert 0 <= vector.advance(character, "plain") - raster.advance(character, "plain") < 0.011
    assert vector.advance("i", "mono") == pytest.approx(raster.advance("W", "mono"), abs=0.002)
    assert vector.advance("汉", "plain") >= 1


WITH_NO_MATPLOTLIB = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "PIL", "zlib_ng"]))
from backtrack_lessons import host
host.CAN_DRAW_PIXELS = False
from backtrack_lessons import *

trace = trace_queens(4)
player = play(trace)
player.slider.value = 1
print(bytes(player._png.value[:18]).decode(), player.still().kind)
player.save("step.svg")
player.save("run.html")
for figure in compare(trace), filmstrip(trace), gallery(trace.solutions), worksheet(trace):
    figure.save("figure.svg")
    print(*figure._repr_mimebundle_())
for job in [lambda: player.save("a.pdf"), lambda: player.save("a.gif"), lambda: figure.save("a.png")]:
    try:
        job()
    except ValueError as error:
        print(error)
"""


def test_everything_draws_with_no_matplotlib_and_the_rest_says_so(tmp_path):
    environment = os.environ | {"PYTHONPATH": str(File(__file__).parents[2])}
    command = [sys.executable, "-c", WITH_NO_MATPLOTLIB]
    lines = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).splitlines()
    assert lines[:5] == ["data:image/svg+xml image/svg+xml", *["image/svg+xml"] * 4]
    assert [line.partition(":")[0] for line in lines[5:]] == [
        f"A {kind} cannot be made in a browser" for kind in ("PDF", "GIF", "PNG")
    ]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["figure.svg", "run.html", "step.svg"]
    step = [text.words for text in texts_in((tmp_path / "step.svg").read_bytes())]
    assert "Row 0, column 0 is safe: put a queen there." in step


def test_a_trees_pixels_go_when_its_scene_does():
    def play_once():
        scene = Scene(record(fib, 10))
        scene.png(len(scene.trace) - 1)
        del scene
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    play_once()
    tracemalloc.start()
    try:
        first, *_, fourth = [play_once() for _ in range(4)]
    finally:
        tracemalloc.stop()
    assert fourth - first < 100_000


def test_a_pdf_has_real_text_unless_it_needs_another_font(tmp_path):
    for text, has_a_font in ("fib(3) → ▢", True), ("汉", False):
        Sheet(99, 30, lambda pen, text=text: pen.text((50, 15), text), "").save(tmp_path / "text.pdf")
        assert (b"DejaVuSans" in (tmp_path / "text.pdf").read_bytes()) == has_a_font


def test_a_letter_comes_from_any_installed_font_without_a_warning(tmp_path, monkeypatch, caplog, recwarn):
    def picture(text):
        return raster.render(lambda p: p.text((20, 20), text, 20, bold=True), 40, 40).tobytes()

    # This font has a script A, which DejaVu Sans lacks. The copy is on no list of matplotlib's.
    font = shutil.copy(findfont("STIXGeneral"), tmp_path / "new.ttf")
    (damaged := tmp_path / "damaged.ttf").write_bytes(bytes(10**6))
    monkeypatch.setattr(fonts, "_installed", lambda: [str(damaged), str(font)])
    assert str(font) not in {entry.fname for entry in fontManager.ttflist}
    with caplog.at_level(logging.WARNING):
        assert picture("\U0001d49c") != picture("\U0010fffd") == picture("□")
    assert not caplog.records
    assert not any("Glyph" in str(warning.message) for warning in recwarn)


def test_chinese_labels_are_not_boxes():
    if not any("CJK" in name for name in fontManager.get_font_names()):
        pytest.skip("no CJK font is installed")
    assert len({raster.render(lambda p, c=c: p.text((9, 9), c), 18, 18).tobytes() for c in "汉字□"}) == 3


def test_code_is_monospaced_in_one_font_that_has_the_stacks_symbols():
    assert len({text_width(character, 20, "mono") for character in "iW →▢…"}) == 1
    assert FT2Font(findfont(fonts.FONTS["mono"])).get_char_index(ord("▢"))
