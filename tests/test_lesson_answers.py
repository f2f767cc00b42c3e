"""The lessons' folded answers: they stay folded, and their numbers are what the lessons' code gives."""

import re
from pathlib import Path

import nbformat
import pytest

import backtrack_lessons

FOLDER = Path(__file__).parent.parent / "notebooks"
LESSONS = {int(path.name[:2]): nbformat.read(path, 4).cells for path in sorted(FOLDER.glob("*.ipynb"))}
FOLD = re.compile(r"<details.*?</details>", re.DOTALL)

SPOILERS = {
    1: ["15 calls", "1, 2, 3.", "no base case"],
    2: ["(1, 3)", "30 tries", "three dead ends"],
    3: ["RUDL", "184", "197"],
    4: ["2 solutions", "876", "92", "Twelve"],
    5: ["mirror", "341", "256", "1,296", "2,057"],
    6: ["CBA", "720", "ABA"],
    7: ["grid[-1]", "negative", "copy", "start + 1"],
    8: ["5 ways", "% 2", "nested loops"],
    9: ["73", "wrong answer", "start + 2"],
    10: ["414", "17", "never backtracks"],
}

# A lesson, words from each cell to run, the student's edit, a figure, and the answer's words for it.
NO_EDIT = ("", "")
PRUNING = ["def place_blindly", "def place(", "n = 4"]
ROUTES = "routes(little.grid, 0, 0, little.goal, four_ways, {})"
MEMO_CALLS = "len(record(memo_teams, 12, 6, {}).calls)"
CUT = ["yard =", "def explore", "def improve"]
DISTANCE = ("if length", "if length + abs(goal[0] - row) + abs(goal[1] - col)")
KNIGHT = ["def jumps", "def tour"]
IN_A_CORNER = ("col = 2, 2", "col = 0, 0")
FIGURES = [
    (1, ["def fib"], NO_EDIT, "[*record(fib, 5)[17].frames()][1][1]['first']", "`fib(2)` has `first = {}`"),
    (5, PRUNING, NO_EDIT, "len(blind.calls)", "makes {} calls"),
    (5, PRUNING, ("n = 4", "n = 5"), "len(blind.calls)", "of {},"),
    (8, ["def climb"], ("[1, 2]", "[1, 2, 3]"), "len(record(climb, 4, [], []).solutions)", "are {} ways"),
    (9, ["def routes", "two_ways ="], NO_EDIT, ROUTES, "but `routes` says {}."),
    (9, ["def memo_teams"], NO_EDIT, MEMO_CALLS, "To {}."),
    (9, ["def memo_teams"], (", memo)\n", ", {})\n"), MEMO_CALLS, "all {} calls are back"),
    (9, ["def memo_teams"], ("= (people, size)", "= people"), "memo_teams(5, 2, {})", "No, it is {}."),
    (10, CUT, NO_EDIT, "len(every.calls)", "instead of {}."),
    (10, CUT, NO_EDIT, "len(with_cut.calls)", "makes {} calls"),
    (10, CUT, DISTANCE, "len(with_cut.calls)", "now in {} calls"),
    (10, ["def hope"], NO_EDIT, "best[0]", "8 + 7 + 2 = {}."),
    (10, ["def hope"], ("return total", "return total // 3"), "best[0]", "falls to {},"),
    (10, KNIGHT, IN_A_CORNER, "len(plain.calls)", "with {} calls"),
    (10, KNIGHT, IN_A_CORNER, "len(record(tour, board, 0, 2, 1, True).calls)", "with {} calls"),
]


def text_of(number):
    return "\n".join(cell.source for cell in LESSONS[number])


@pytest.mark.parametrize("number", LESSONS)
def test_each_prediction_has_a_folded_answer_before_the_next(number):
    assert all("<details" in after for after in text_of(number).split("**Predict:**")[1:])


@pytest.mark.parametrize("number", SPOILERS)
def test_no_answer_stands_in_the_open(number):
    in_the_open = FOLD.sub("", text_of(number))
    assert [words for words in SPOILERS[number] if words in in_the_open] == []


@pytest.mark.parametrize(("number", "cells", "edit", "figure", "words"), FIGURES)
def test_an_answers_figure_is_what_the_code_gives(number, cells, edit, figure, words, tmp_path):
    code = [cell.source for cell in LESSONS[number] if cell.cell_type == "code"]
    source = "\n".join(next(cell for cell in code if mark in cell) for mark in cells)
    assert edit[0] in source
    program, names = tmp_path / "cells.py", vars(backtrack_lessons).copy()
    program.write_text(source.replace(*edit), encoding="utf-8")
    exec(compile(program.read_bytes(), program, "exec"), names)
    assert words.format(f"{eval(figure, names):,}") in "".join(FOLD.findall(text_of(number)))
