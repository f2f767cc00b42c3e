import logging
import shutil
from itertools import permutations

import pytest
from matplotlib.font_manager import findfont, fontManager
from matplotlib.ft2font import FT2Font
from samples import MAZE_A, fib, pixels

from backtrack_lessons import (
    Limits,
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
from backtrack_lessons.drawing import palette, pen
from backtrack_lessons.drawing.raster import render
from backtrack_lessons.figures.slide import slide

SHEETS = {
    "compare": lambda: compare(trace_queens(5), record(fib, 4)),
    "filmstrip": lambda: filmstrip(record(fib, 8)),
    "orderings": lambda: gallery(trace_permutations("$<汉").solutions),
    "routes": lambda: gallery(trace_maze(MAZE_A).solutions, maze=MAZE_A),
}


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
        ([[1, 3, 0, 2]], "1 3 0 2"),
        (trace_permutations([0, 1]).solutions[:], "0 1 1 0"),
        ([[3, 5], [8], []], "3 5 8 []"),
        ([[[1, 2, 3], [2, 3, 1], [3, 1, 2]]], "1 2 3 2 3 1 3 1 2"),
        (trace_maze("SG").solutions, "(0, 0) (0, 1)"),
        (["(())", 7, {1: 2}], "(()) 7 {1: 2}"),
    ],
)
def test_gallery_draws_other_values_as_they_are(values, tiles, monkeypatch):
    assert " ".join(written(monkeypatch, gallery(values))) == tiles


def test_gallery_draws_queens_when_a_search_or_a_size_says_so(monkeypatch):
    assert "♛" in written(monkeypatch, gallery(trace_queens(4).solutions))
    for board, n in ([0], 1), ([[0, 1], [1, 0]], 2), ([0, 2], 4):
        assert "♛" in written(monkeypatch, gallery([board], n=n))


def test_an_empty_gallery_says_so(monkeypatch):
    for sheet in gallery(trace_queens(3).solutions), gallery(trace_maze("S#G").solutions), gallery(iter([])):
        assert written(monkeypatch, sheet) == ["no solutions"]


def test_gallery_refuses_what_it_cannot_draw():
    with pytest.raises(ValueError, match="Give gallery boards"):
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
        "backtrack_lessons.figures.sheets.display", lambda data, **more: shown.update(data, **more)
    )
    SHEETS["compare"]()._ipython_display_()
    assert pixels(shown["image/png"]).shape[1] == 2 * shown["metadata"]["image/png"]["width"] == 1760


def sum_to(n):
    if n == 0:
        return 0
    rest = sum_to(n - 1)
    return n + rest


@pytest.fixture
def saved(monkeypatch, tmp_path):
    """Saves a player's step, and gives each text in it with where it is, and the heights of lit lines."""

    def save(player, **options):
        texts, lit = {}, []
        for kind in "text", "code":
            monkeypatch.setattr(
                pen.Pen, kind, lambda _, at, text, *__, **___: texts.update({text.strip(): at})
            )
        monkeypatch.setattr(pen.Pen, "box", lambda _, at, w, h, fill, *__, **___: lit.append((at, fill)))
        player.save(tmp_path / "step.svg", **options)
        return texts, [at[1] for at, fill in lit if fill == palette.FOCUS_TINT]

    return save


def test_a_step_saves_in_each_format(tmp_path):
    player = play(record(sum_to, 2))
    for suffix, start in {"png": b"\x89PNG", "pdf": b"%PDF", "SVG": b"<?xml"}.items():
        player.save(tmp_path / f"step.{suffix}")
        assert (tmp_path / f"step.{suffix}").read_bytes().startswith(start)
    assert b"<image" not in (tmp_path / "step.SVG").read_bytes()
    assert len(player.still().data) < 15_000


def test_a_saved_step_has_the_source_with_its_line_and_the_stack(saved):
    player = play(record(sum_to, 3))
    player.slider.value = player.trace.calls[2].last
    texts, lit = saved(player)
    running = "sum_to(1) → 1  rest = 0"
    assert lit == [texts["5     return n + rest"][1], texts[running][1]]
    assert texts[running][1] < texts["sum_to(2)"][1] < texts["sum_to(3)"][1]
    assert "Call stack, 3 deep, newest first" in texts
    texts, lit = saved(player, code=False)
    assert not lit
    assert not {"5     return n + rest", running} & texts.keys()


def test_code_is_monospaced_in_one_font_that_has_the_stacks_symbols():
    assert len({pen.text_width(character, 20, face=pen.MONO) for character in "iW →▢…"}) == 1
    assert FT2Font(findfont(pen.MONO)).get_char_index(ord("▢"))


def test_a_saved_step_has_the_newest_of_what_was_printed_so_far(saved):
    def count(n):
        for number in range(n):
            print(f"line {number}")

    player = play(record(count, 30))
    for prints, first in (3, 0), (12, 0), (13, 2), (30, 19):
        player.slider.value = player.trace.printed_at[prints - 1]
        texts, _ = saved(player)
        assert [text for text in texts if text.startswith("line")] == [
            f"line {n}" for n in range(first, prints)
        ]
        assert ("…" in texts) == (first > 0)
    assert "Printed so far" not in saved(play(record(sum_to, 1)))[0]


def test_all_steps_of_a_run_save_at_one_size_with_whole_lines(saved):
    player, sizes = play(trace_queens(4)), set()
    for index in range(0, len(player.trace), 5):
        sizes.add(slide(player.scene, index, None, code=True).bbox.bounds)
        player.slider.value = index
        assert not [text for text in saved(player)[0] if text.endswith("…")]
    assert len(sizes) == 1


def test_a_saved_step_has_the_errors_message_and_counts_the_calls_left_out(saved):
    player = play(record(sum_to, -1, limits=Limits(depth=50)))
    texts, _ = saved(player)
    assert player.notice.replace("`", "") in " ".join(texts)
    assert f"… and {player.trace[-1].call.depth + 1 - 13} more" in texts


@pytest.mark.parametrize("word", ["returns", "WWW@MMM"])
def test_a_long_caption_is_whole_and_has_no_backticks(word, saved, monkeypatch):
    words = " ".join([word] * 16)

    class Wordy(View):
        def width(self, height):
            return 170

        def draw(self, pen, area, index):
            pass

        def explain(self, index):
            return f"Because `n == 0`, {words}."

    trace, whole = record(sum_to, 1), f"Because n == 0, {words}."
    lines = written(monkeypatch, filmstrip(trace, Wordy(), [0]))[1:]
    assert " ".join(lines) == whole
    assert max(pen.text_width(line, 11) for line in lines) < 170
    if word.islower():
        assert whole in " ".join(saved(play(trace, Wordy()))[0])
