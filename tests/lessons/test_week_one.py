"""The exercises and the pictures of lessons 1a to 1d."""

import random
import runpy
from pathlib import Path

import pytest
from samples import triangle
from week_one_judges import INPUTS, JUDGES, outcome, worked_answer

from backtrack_lessons import check, record
from backtrack_lessons.drawing import palette
from backtrack_lessons.drawing.pen import Area
from backtrack_lessons.drawing.raster import render
from backtrack_lessons.exercises.cases import week_one

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
pictures = runpy.run_path(NOTEBOOKS / "pictures.py")
EXERCISES = week_one.EXERCISES | {"hanoi": pictures["HANOI"]}
WIDTH, HEIGHT = 330, 284


@pytest.fixture(autouse=True)
def beside_the_lessons(monkeypatch):
    monkeypatch.syspath_prepend(NOTEBOOKS)


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercises_answer_agrees_with_the_worked_one_on_fresh_inputs(name):
    JUDGES[name](EXERCISES[name].answer, random.Random(1))


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercises_answer_holds_for_inner_calls(name):
    function, dice = worked_answer(name), random.Random(3)
    for _ in range(3):
        trace = record(function, *min((INPUTS[name](dice) for _ in range(2)), key=repr))
        for call in [call for call in trace.calls if call.function is trace[0].call.function][:50]:
            args = (call.args[0], []) if name == "flatten" else call.args
            assert outcome(name, EXERCISES[name].answer, args) == outcome(name, function, args)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("largest", ([1, 2], 2)),
        ("position", ([1, 2], 1, 0, 2)),
        ("multiply", (7, 2.5)),
        ("stars", (-1,)),
        ("count_paths", (-1, 3)),
        ("whole_root", (40, 7, 9)),
        ("hanoi", (-1, "A", "C", "B")),
    ],
)
def test_a_question_with_no_answer_is_given_none(name, args):
    with pytest.raises(ValueError):
        EXERCISES[name].answer(*args)


# An exercise, an ordinary slip in its worked answer, and words from what `check` says.
SLIPS = [
    ("count_letter", "return rest + 1", "return 1", "should have returned 2"),
    ("holds", "if holds(part, wanted):\n            return True", "return holds(part, wanted)", "the loop"),
    ("position", "(low + high) // 2", "low", "too many calls"),
    ("multiply", "return half + half\n", "return half + multiply(number, times // 2)\n", "too many calls"),
    ("whole_root", "(low + high + 1) // 2", "high", "too many calls"),
    ("flatten", "for part in thing", "for part in reversed(thing)", "Not yet"),
    ("quicksort", "else:", "elif number > pivot:", "Not yet"),
    ("can_colour", "colours.pop()", "pass", "Undo it"),
    ("has_word", "(row, col) in used or ", "", "Not yet"),
]


@pytest.mark.parametrize(("name", "right", "wrong", "words"), SLIPS, ids=[slip[0] for slip in SLIPS])
def test_an_ordinary_slip_is_caught(name, right, wrong, words, tmp_path):
    source = (NOTEBOOKS / "solutions" / f"{name}.py").read_text(encoding="utf-8")
    assert right in source
    program = tmp_path / "slip.py"
    program.write_text(
        source.replace(right, wrong).replace("\ncheck(", "\nfeedback = check("), encoding="utf-8"
    )
    assert words in runpy.run_path(str(program))["feedback"].message


def hanoi(n, source, target, spare):
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print(source, "to", target)
        hanoi(n - 1, spare, target, source)


def muddled_plan(n, source, target, spare):
    if n == 0:
        return []
    first = muddled_plan(n - 1, source, target, spare)
    return [*first, source + target, *muddled_plan(n - 1, spare, target, source)]


def pixels_of(colour, view, trace, index):
    """Which pixels of a step's picture have a colour."""
    bound = view.bound_to(trace)
    picture = render(lambda pen: bound.draw(pen, Area(0, 0, WIDTH, HEIGHT), index), WIDTH, HEIGHT, 1)
    return (picture == [*bytes.fromhex(colour[1:]), 255]).all(axis=2)


def discs_seen(view, trace, index, colours=(palette.ACTIVE, palette.FAINT)):
    """The discs on each peg from the bottom up, read from the widths of what is drawn, for 3 discs."""
    is_disc = sum(pixels_of(colour, view, trace, index) for colour in colours)
    pegs = []
    for left in range(0, WIDTH, WIDTH // 3):
        rows = [is_disc[y, left : left + WIDTH // 3].nonzero()[0] for y in (207, 181, 155)]
        pegs.append([round((row[-1] - row[0] - 24) / 26) for row in rows if len(row)])
    return pegs


def test_the_pegs_show_each_move():
    trace, pegs = record(hanoi, 3, "A", "C", "B"), [[3, 2, 1], [], []]
    moves = iter([(0, 2), (0, 1), (2, 1), (0, 2), (1, 0), (1, 2), (0, 2)])
    for index, step in enumerate(trace):
        if step.kind == "print":
            old, new = next(moves)
            pegs[new].append(pegs[old].pop())
        assert discs_seen(pictures["PegsView"](), trace, index) == pegs
    assert pegs == [[], [], [3, 2, 1]]


def test_the_running_calls_discs_are_blue():
    trace = record(hanoi, 3, "A", "C", "B")
    assert discs_seen(pictures["PegsView"](), trace, trace.calls[1].last, [palette.ACTIVE]) == [
        [],
        [2, 1],
        [],
    ]


def test_the_pegs_stop_at_a_move_that_breaks_the_rules():
    trace = record(muddled_plan, 2, "A", "C", "B")
    view, last = pictures["PlanView"](), len(trace) - 1
    assert discs_seen(view, trace, 0) == [[2, 1], [], []]
    assert discs_seen(view, trace, last) == [[2], [], [1]]
    assert "disc 2 would lie on a smaller one" in view.bound_to(trace).explain(last)


def test_a_wrong_plan_opens_on_the_pegs():
    assert "disc 2 would lie on a smaller one" in check(pictures["HANOI"], muddled_plan).player.caption


def test_the_fractal_grows_into_sierpinskis_triangle():
    trace = record(triangle, 0, 0, 16, [])
    saves = [index + 1 for index, step in enumerate(trace) if step.kind in ("solution", "change")]
    # The triangle in row r from the top, and place k in it, is there if "r choose k" is odd.
    middles = {
        (r, k): (round(44 + 28.7 * (r + 0.1)), 165 + 33 * k - 33 * r // 2)
        for r in range(8)
        for k in range(r + 1)
    }

    def seen(index):
        is_green = pixels_of(palette.SOLVED, pictures["TrianglesView"](), trace, index)
        return {place for place, pixel in middles.items() if is_green[pixel]}

    assert seen(0) == set()
    assert seen(saves[1]) == {(7, 0), (7, 1)}
    assert seen(len(trace) - 1) == {(r, k) for r, k in middles if r & k == k}


@pytest.mark.parametrize("view", ["PegsView", "TrianglesView"])
def test_a_picture_refuses_a_run_that_is_not_its_own(view):
    with pytest.raises(ValueError, match="need a call like"):
        pictures[view]().bound_to(record(lambda n: n, 3))
