"""A worksheet and its key, read back from the pen and held against the tree that was walked."""

import random
from itertools import combinations, pairwise

import numpy as np
import pytest
from samples import fib, pixels
from svg_reader import texts_in, words_on

from backtrack_lessons import record, trace_queens, worksheet
from backtrack_lessons.drawing.svg_pen import SvgPen

MILLIMETRE = 100 / 25.4


class Paper(SvgPen):
    """Notes each box as its left, top, right and bottom, and the ends of each line."""

    def __init__(self, sheet):
        super().__init__()
        self.boxes, self.links = [], []
        sheet.drawing(self)
        self.texts = texts_in(sheet.as_svg())

    def box(self, at, width, height, *looks, **more):
        self.boxes.append((at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2))

    def line(self, points, *looks):
        self.links += [(points[0], points[-1])] if points else []

    def words_in(self, box):
        return " ".join(text.words for text in self.texts if reaches((text.x, text.y), box, 0))


def reaches(point, box, slack=3.5):
    return box[0] - slack <= point[0] <= box[2] + slack and box[1] - slack <= point[1] <= box[3] + slack


def test_only_the_first_call_is_given_and_the_key_has_them_all():
    blank, key = (Paper(worksheet(record(fib, 3), answers=answers)) for answers in (False, True))
    assert blank.boxes == key.boxes
    assert [blank.words_in(box) for box in blank.boxes] == ["fib(3)", "", "", "", ""]
    assert [key.words_in(box) for box in key.boxes] == [
        "fib(3) → 2",
        "fib(2) → 1",
        "fib(1) → 1",
        "fib(0) → 0",
        "fib(1) → 1",
    ]
    assert any("return n if n < 2" in text.words for text in blank.texts)


@pytest.mark.parametrize("seed", range(24))
def test_any_tree_of_up_to_25_calls_has_room_to_write_on_a4(seed):
    chance = random.Random(seed)
    reach, count = [1, 2, 4, 99][seed % 4], chance.choice([25, 25, 14, 6])
    parents = {n: 0 if seed == 3 else chance.randrange(max(0, n - reach), n) for n in range(1, count)}

    def size(n, padding):
        return 1 + sum(size(child, padding) for child in parents if parents[child] == n)

    padding = "word" * chance.choice([0, 4])
    paper = Paper(worksheet(record(size, 0, padding), answers=True))
    box_of = {paper.words_in(box): box for box in paper.boxes}
    boxes = [box_of[f"size({n}, {padding!r}) → {size(n, padding)}"] for n in range(count)]
    for child, parent in parents.items():
        assert any(reaches(start, boxes[parent]) and reaches(end, boxes[child]) for start, end in paper.links)
    for left, top, right, bottom in boxes:
        assert right - left > 18 * MILLIMETRE and bottom - top > 7 * MILLIMETRE
        assert min(left, top, 210 * MILLIMETRE - right, 297 * MILLIMETRE - bottom) > 10 * MILLIMETRE
    for one, other in combinations(boxes, 2):
        assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]
    for elder, younger in pairwise(child for child in parents if parents[child] == 0):
        assert boxes[elder][:2] < boxes[younger][:2]


def test_it_prints_in_black_and_white_on_a4(tmp_path):
    for answers in False, True:
        worksheet(record(fib, 4), answers).save(tmp_path / "sheet.png")
        colours = pixels((tmp_path / "sheet.png").read_bytes())[..., :3].astype(int)
        assert np.divide(colours.shape[:2], 200 / 25.4) == pytest.approx((297, 210), abs=0.2)
        assert not np.ptp(colours, axis=2).any()


def test_a_notebook_shows_the_page_as_far_as_its_last_box():
    sheet = worksheet(record(fib, 2))
    lowest = max(bottom for *_, bottom in Paper(sheet).boxes)
    assert lowest < len(pixels(sheet._repr_png_())) / 2 < lowest + 40


def test_a_search_has_no_box_for_a_helper_and_says_so():
    sheet = worksheet(trace_queens(4))
    assert len(Paper(sheet).boxes) == 17  # the partial boards of four queens, with the empty one
    assert "Calls of safe have no box." in " ".join(words_on(sheet))


PRICES = [3, 5]


def test_it_gives_what_the_calls_name_and_do_not_spell_out():
    def total(at):
        return PRICES[at] + total(at + 1)

    def safely():
        try:
            return total(0)
        except IndexError:
            return None

    def cost(at):
        return 0 if at == len(PRICES) else PRICES[at] + cost(at + 1)

    assert "At the start, PRICES = [3, 5]" in words_on(worksheet(record(cost, 0)))
    key = Paper(worksheet(record(safely), answers=True))
    assert [key.words_in(box) for box in key.boxes[:2]] == ["safely() → None", "total(0) raises IndexError"]


def test_it_asks_for_a_smaller_input_or_a_run_that_ends():
    assert len(Paper(worksheet(record(fib, 6))).boxes) == 25
    with pytest.raises(ValueError, match=r"41 calls.* smaller input"):
        worksheet(record(fib, 7))
    with pytest.raises(ValueError, match="a run that ends"):
        worksheet(record(fib, "no number"))
    with pytest.raises(TypeError, match="not a trace"):
        worksheet(fib)
