import logging
import shutil
from itertools import permutations

import pytest
from matplotlib.font_manager import findfont, fontManager
from samples import MAZE_A, fib, pixels

from backtrack_lessons import (
    compare,
    filmstrip,
    gallery,
    record,
    trace_maze,
    trace_permutations,
    trace_queens,
)
from backtrack_lessons.drawing import pen
from backtrack_lessons.drawing.raster import render

SHEETS = {
    "compare": lambda: compare(trace_queens(5), record(fib, 4)),
    "filmstrip": lambda: filmstrip(record(fib, 8)),
    "orderings": lambda: gallery(trace_permutations("$<汉").solutions),
    "routes": lambda: gallery(trace_maze(MAZE_A).solutions, maze=MAZE_A),
}


def found(puzzle, solutions):
    return type("Found", (list,), {"puzzle": puzzle})(solutions)


def written(monkeypatch, sheet):
    """Each text that a sheet draws."""
    texts = []
    monkeypatch.setattr(pen.Pen, "text", lambda self, at, text, *_, **__: texts.append(text))
    sheet._repr_png_()
    return texts


@pytest.mark.parametrize("name", SHEETS)
def test_sheets_show_and_save(name, tmp_path):
    sheet = SHEETS[name]()
    assert pixels(sheet._repr_png_())[..., :3].std() > 5
    for suffix, start in {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}.items():
        sheet.save(tmp_path / f"sheet.{suffix}")
        assert (tmp_path / f"sheet.{suffix}").read_bytes().startswith(start)
    assert b"<image" not in (tmp_path / "sheet.svg").read_bytes()


def test_a_save_that_fails_keeps_the_old_file(tmp_path, monkeypatch):
    (path := tmp_path / "boards.svg").write_text("old")
    monkeypatch.setattr(pen.Pen, "text", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        gallery([[0]]).save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize(
    ("values", "tiles"),
    [
        (list(permutations("AB")), "A B B A"),
        (list(permutations([1, 2])), "1 2 2 1"),
        (found("permutations", [[1, 3, 0, 2]]), "1 3 0 2"),
        (found(None, [[0, 1], [1, 0]]), "0 1 1 0"),
        ([[3, 5], [8], []], "3 5 8 []"),
        ([[[1, 2, 3], [2, 3, 1], [3, 1, 2]]], "1 2 3 2 3 1 3 1 2"),
        (["(())", 7, {1: 2}], "(()) 7 {1: 2}"),
    ],
)
def test_gallery_draws_other_values_as_they_are(values, tiles, monkeypatch):
    assert " ".join(written(monkeypatch, gallery(values))) == tiles


@pytest.mark.parametrize(
    ("boards", "n"),
    [
        (found("queens", [[0, 2]]), 1),
        (found(None, [[1, 3, 0, 2]]), 1),
        ([[0, 1, 2, 3]], 1),
        ([[[0, 1], [1, 0]]], 1),
        ([[0, 2]], 4),
    ],
)
def test_gallery_draws_queens_on_a_board(boards, n, monkeypatch):
    assert "♛" in written(monkeypatch, gallery(boards, n=n))


def test_gallery_refuses_what_it_cannot_draw():
    with pytest.raises(ValueError, match="maze=maze"):
        gallery(found("maze", [[(0, 0)]]))
    with pytest.raises(ValueError, match="list of boards"):
        gallery([["A", "B"]], n=4)
    with pytest.raises(ValueError, match="too long"):
        gallery([list(range(500))])


def test_a_letter_comes_from_any_installed_font_without_a_warning(tmp_path, monkeypatch, caplog, recwarn):
    def picture(text):
        return render(lambda p: p.text((20, 20), text, 20, bold=True), 40, 40).tobytes()

    # This font has a script A, which DejaVu Sans lacks. The copy is on no list of matplotlib's.
    font = shutil.copy(findfont("STIXGeneral"), tmp_path / "new.ttf")
    (damaged := tmp_path / "damaged.ttf").write_bytes(bytes(10**6))
    monkeypatch.setattr(pen, "_installed", lambda: [str(damaged), str(font)])
    assert str(font) not in {entry.fname for entry in fontManager.ttflist}
    with caplog.at_level(logging.WARNING):
        assert picture("\U0001d49c") != picture("\U0010fffd") == picture("□")
    assert not caplog.records
    assert not any("Glyph" in str(warning.message) for warning in recwarn)


def test_chinese_labels_are_not_boxes():
    if not any("CJK" in name for name in fontManager.get_font_names()):
        pytest.skip("no CJK font is installed")
    assert len({render(lambda p, c=c: p.text((9, 9), c), 18, 18).tobytes() for c in "汉字□"}) == 3


def test_a_notebook_gets_a_png_at_twice_the_size_that_it_shows(monkeypatch):
    shown = {}
    monkeypatch.setattr(
        "backtrack_lessons.drawing.sheets.display", lambda data, **more: shown.update(data, **more)
    )
    SHEETS["compare"]()._ipython_display_()
    assert pixels(shown["image/png"]).shape[1] == 2 * shown["metadata"]["image/png"]["width"] == 1760
