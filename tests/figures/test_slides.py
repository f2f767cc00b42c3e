"""A step as a slide, and steps as a deck."""

import re
from itertools import combinations

import numpy as np
import pytest
from samples import MAZE_A, fib, pixels
from svg_reader import texts_in, words_on

from backtrack_lessons import Limits, View, play, record, trace_maze, trace_queens
from backtrack_lessons.drawing import palette
from backtrack_lessons.drawing.lettering import text_width
from backtrack_lessons.drawing.svg_pen import SvgPen
from backtrack_lessons.figures.slide import Slides
from backtrack_lessons.showing.scene import Scene


def sum_to(n):
    if n == 0:
        return 0
    rest = sum_to(n - 1)
    return n + rest


def chatty(n):
    if n == 0:
        return 0  # a comment that is far longer than any line of the code, and still goes on, and on, and on
    rest = chatty(n - 1)
    return n + rest


def hanoi(n, source, target, spare):
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print(source, "to", target)
        hanoi(n - 1, spare, target, source)


def slide(player, code=True):
    return Slides(player.scene, player.notice, code).sheet(player.index)


def lit_heights(sheet):
    heights = []

    class Noting(SvgPen):
        def box(self, at, width, height, fill, edge=None, radius=0):
            heights.extend([at[1]] if fill == palette.FOCUS_TINT else [])

    sheet.drawing(Noting())
    return heights


def test_a_step_saves_in_each_format(tmp_path):
    player = play(record(sum_to, 2))
    for suffix, start in {"png": b"\x89PNG", "pdf": b"%PDF", "SVG": b"<?xml"}.items():
        player.save(tmp_path / f"step.{suffix}")
        assert (tmp_path / f"step.{suffix}").read_bytes().startswith(start)
    assert b"<image" not in (tmp_path / "step.SVG").read_bytes()


def test_a_slide_has_the_source_with_its_line_and_the_stack():
    player = play(record(sum_to, 3))
    player.slider.value = player.trace.calls[2].last
    heights = {text.words.strip(): text.y for text in texts_in(slide(player).as_svg())}
    running = "sum_to(1) → 1  rest = 0"
    lit = lit_heights(slide(player))
    assert lit == pytest.approx([heights["5     return n + rest"] - 6, heights[running] - 6], abs=1)
    assert heights[running] < heights["sum_to(2)"] < heights["sum_to(3)"]
    assert "Call stack, 3 deep, newest first" in heights
    assert not lit_heights(slide(player, code=False))
    assert running not in words_on(slide(player, code=False))


def test_a_slide_has_the_line_at_which_each_call_waits():
    player = play(record(hanoi, 3, "A", "C", "B"))
    player.slider.value = player.trace.calls[0].children[1].children[0].first
    assert [words for words in words_on(slide(player)) if words.startswith("line")] == ["line 3", "line 5"]


def test_a_slide_has_the_newest_of_what_was_printed_so_far():
    def count(n):
        for number in range(n):
            print(f"row {number}")

    player = play(record(count, 30))
    player.slider.value = player.trace.printed_at[2]
    assert [words for words in words_on(slide(player)) if words.startswith("row")] == [
        "row 0",
        "row 1",
        "row 2",
    ]
    player.slider.value = player.trace.printed_at[-1]
    rows = [words for words in words_on(slide(player)) if words.startswith("row")]
    assert rows == [f"row {number}" for number in range(30)][-len(rows) :]
    assert f"… ({30 - len(rows)} earlier lines)" in words_on(slide(player))
    assert "Printed so far" not in words_on(slide(play(record(sum_to, 1))))


def test_a_slide_has_the_errors_message_and_counts_the_calls_left_out():
    player = play(record(sum_to, -1, limits=Limits(depth=50)))
    texts = texts_in(slide(player).as_svg())
    assert player.notice.replace("`", "") in " ".join(text.words for text in texts)
    shown = sum(text.face == "mono" and text.words.startswith("sum_to(") for text in texts)
    assert f"… and {50 - shown} more" in [text.words for text in texts]


RUNS = {
    "queens": lambda: trace_queens(6),
    "maze": lambda: trace_maze(MAZE_A),
    "hanoi": lambda: record(hanoi, 3, "A", "C", "B"),
    "a long comment": lambda: record(chatty, 4),
    "a runaway": lambda: record(fib, "no number"),
}


@pytest.mark.parametrize("code", [True, False])
@pytest.mark.parametrize("name", RUNS)
def test_a_slide_is_16_by_9_and_fills_its_page(name, code, tmp_path):
    player = play(RUNS[name]())
    player.slider.value = len(player.trace) - 1
    player.save(tmp_path / "step.png", code=code)
    is_inked = pixels((tmp_path / "step.png").read_bytes())[..., :3].min(axis=2) < 252
    assert is_inked.shape == (1080, 1920)
    rows, cols = np.nonzero(is_inked)
    assert np.ptp(rows) > 0.94 * 1080 and np.ptp(cols) > 0.94 * 1920


@pytest.mark.parametrize("name", RUNS)
def test_the_caption_is_whole_and_no_smaller_than_the_code_and_no_words_collide(name):
    player = play(RUNS[name]())
    slides = Slides(player.scene, player.notice, code=True)
    for index in range(0, len(player.trace), 1 + len(player.trace) // 12):
        texts = texts_in(slides.sheet(index).as_svg())
        caption = [text for text in texts if text.anchor == "start" and text.y < 70]
        code = [text for text in texts if text.face == "mono"]
        assert " ".join(text.words for text in caption) == player.scene.caption(index).replace("`", "")
        assert caption[0].size >= code[0].size >= 12
        for one, other in combinations(code, 2):
            end = one.x + text_width(one.words, one.size, "mono")
            assert end < 960 and (one.y != other.y or end < other.x)


def test_a_long_comment_costs_neither_picture_nor_code():
    plain, commented = (Slides(Scene(record(function, 4)), None, code=True) for function in (sum_to, chatty))
    assert (commented.picture, commented.font) == (plain.picture, plain.font)


@pytest.fixture
def noted():
    """A player of fib(3), and the steps that its view has drawn."""
    drawn = []

    class Noting(View):
        def draw(self, pen, area, index):
            drawn.append(index)

    return play(record(fib, 3), Noting()), drawn


@pytest.mark.parametrize(
    ("steps", "pages"), [("all", range(7)), ([6, 0, 0], [6, 0, 0]), (np.arange(2), [0, 1]), (iter([3]), [3])]
)
def test_a_deck_has_a_page_for_each_step(steps, pages, noted, tmp_path, capsys):
    player, drawn = noted
    drawn.clear()
    player.save(tmp_path / "deck.pdf", steps=steps)
    sizes = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", (tmp_path / "deck.pdf").read_bytes())
    assert [float(width) / float(height) for width, height in sizes] == pytest.approx([16 / 9] * len(pages))
    assert drawn == list(pages)
    assert f"/{len(pages)} " in capsys.readouterr().err  # the progress bar


@pytest.mark.parametrize("steps", [[], [7], [-1], [1.5], 3, "some", ["all"]])
def test_steps_that_the_run_lacks_are_refused(steps, noted, tmp_path):
    with pytest.raises(ValueError, match="whole numbers from 0 to 6"):
        noted[0].save(tmp_path / "deck.pdf", steps=steps)
    assert not list(tmp_path.iterdir())


def test_a_deck_is_a_pdf_of_at_most_2000_pages(tmp_path):
    player = play(record(fib, 15))
    with pytest.raises(ValueError, match="Only a PDF"):
        player.save(tmp_path / "deck.png", steps=[0, 1])
    with pytest.raises(ValueError, match="2,959 pages"):
        player.save(tmp_path / "deck.pdf", steps="all")
