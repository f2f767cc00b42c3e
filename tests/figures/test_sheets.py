"""Filmstrips, galleries and comparisons, as figures and as files."""

from itertools import permutations

import pytest
from matplotlib.figure import Figure
from samples import MAZE_A, fib, pixels
from svg_reader import words_on

from backtrack_lessons import (
    View,
    compare,
    filmstrip,
    gallery,
    play,
    record,
    trace_maze,
    trace_permutations,
    trace_queens,
)
from backtrack_lessons.drawing.lettering import text_width
from backtrack_lessons.drawing.pen import Pen

SHEETS = {
    "compare": lambda: compare(trace_queens(5), record(fib, 4)),
    "filmstrip": lambda: filmstrip(record(fib, 8)),
    "orderings": lambda: gallery(trace_permutations("$<汉").solutions),
    "routes": lambda: gallery(trace_maze(MAZE_A).solutions, maze=MAZE_A),
}


@pytest.mark.parametrize("name", SHEETS)
def test_sheets_show_and_save(name, tmp_path):
    sheet = SHEETS[name]()
    assert isinstance(sheet, Figure)
    assert pixels(sheet._repr_png_())[..., :3].std() > 5
    for suffix, start in {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}.items():
        sheet.save(tmp_path / f"sheet.{suffix}")
        assert (tmp_path / f"sheet.{suffix}").read_bytes().startswith(start)
    assert b"<image" not in (tmp_path / "sheet.svg").read_bytes()


def test_a_save_that_fails_keeps_the_old_file(tmp_path, monkeypatch):
    (path := tmp_path / "boards.svg").write_text("old")
    monkeypatch.setattr(Pen, "text", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        gallery([[0]]).save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize(
    ("values", "tiles"),
    [
        (list(permutations("AB")), "A B B A"),
        (list(permutations([1, 2])), "1 2 2 1"),
        ([[1, 3, 0, 2]], "1 3 0 2"),
        (trace_permutations([0, 1]).solutions[:], "0 1 1 0"),
        ([[3, 5], [8], []], "3 5 8 []"),
        ([[[1, 2, 3], [2, 3, 1], [3, 1, 2]]], "1 2 3 2 3 1 3 1 2"),
        (trace_maze("SG").solutions, "(0, 0) (0, 1)"),
        (["(())", 7, {1: 2}], "(()) 7 {1: 2}"),
    ],
)
def test_gallery_draws_other_values_as_they_are(values, tiles):
    assert " ".join(words_on(gallery(values))) == tiles


def test_gallery_draws_queens_when_a_search_or_a_size_says_so():
    assert "♛" in words_on(gallery(trace_queens(4).solutions))
    for board, n in ([0], 1), ([[0, 1], [1, 0]], 2), ([0, 2], 4):
        assert "♛" in words_on(gallery([board], n=n))


def test_an_empty_gallery_says_so():
    for sheet in gallery(trace_queens(3).solutions), gallery(trace_maze("S#G").solutions), gallery(iter([])):
        assert words_on(sheet) == ["no solutions"]


def test_gallery_refuses_what_it_cannot_draw():
    with pytest.raises(ValueError, match="Give gallery boards"):
        gallery([["A", "B"]], n=4)
    with pytest.raises(ValueError, match="too long"):
        gallery([list(range(500))])


def test_a_notebook_gets_a_png_at_twice_the_size_that_it_shows(monkeypatch):
    shown = {}
    monkeypatch.setattr(
        "backtrack_lessons.figures.figure_sheet.display", lambda data, **more: shown.update(data, **more)
    )
    SHEETS["compare"]()._ipython_display_()
    assert pixels(shown["image/png"]).shape[1] == 2 * shown["metadata"]["image/png"]["width"] == 1760


@pytest.mark.parametrize("word", ["returns", "WWW@MMM"])
def test_a_filmstrips_long_caption_is_whole_and_has_no_backticks(word):
    words = " ".join([word] * 16)

    class Wordy(View):
        def width(self, height):
            return 170

        def draw(self, pen, area, index):
            pass

        def explain(self, index):
            return f"Because `n == 0`, {words}."

    lines = words_on(filmstrip(record(fib, 1), Wordy(), [0]))[1:]
    assert " ".join(lines) == f"Because n == 0, {words}."
    assert max(text_width(line, 11) for line in lines) < 170


def test_a_still_is_small_and_has_no_background():
    still = play(record(fib, 4)).still().data
    assert len(still) < 15_000
    assert (pixels(still)[..., 3] == 0).mean() > 0.7
