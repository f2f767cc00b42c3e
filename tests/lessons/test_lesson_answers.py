"""The lessons' folded answers: they stay folded, and their numbers are what the lessons' code gives."""

import re
import runpy
from itertools import permutations
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

import backtrack_lessons
from backtrack_lessons import solvers
from backtrack_lessons.showing.readout import readout

FOLDER = Path(__file__).parents[2] / "notebooks"
LESSONS = {
    path.name.split("_")[0].lstrip("0"): nbformat.read(path, 4).cells
    for path in sorted(FOLDER.glob("*.ipynb"))
}
BESIDE = {name: value for file in FOLDER.glob("*.py") for name, value in runpy.run_path(file).items()}
FOLD = re.compile(r"<details.*?</details>", re.DOTALL)

SPOILERS = {
    "1": ["15 calls", "1, 2, 3.", "no base case", "bottom left"],
    "1a": ["13", "63", "2 × moves"],
    "1b": ["15", "cv, cat"],
    "1c": ["17 calls", "191", "n log n"],
    "1d": ["27", "243"],
    "1e": ["1, 2, 4", "6, 2, 1", "1, 4, 2"],
    "2": ["(1, 3)", "30 tries", "three dead ends"],
    "3": ["RUDL", "184", "197", "2 × 2"],
    "4": ["2 solutions", "[1, 3, 0, 2]", "876", "92", "Twelve"],
    "5": ["mirror", "341", "256", "1,296", "2,057"],
    "6": ["CBA", "720", "ABA"],
    "7": ["grid[-1]", "negative", "copy", "start + 1", "<= 1"],
    "8": ["5 ways", "% 2", "nested loops"],
    "9": ["73", "wrong answer", "start + 2"],
    "10": ["414", "17", "never backtracks"],
    "11": ["(3, 0)", "10 moves", "9,802", "ripple", "came_from"],
}

# A lesson, words from each cell to run, the student's edit, a figure or several, and the answer's words.
NO_EDIT = ("", "")
PRUNING = ["def place_blindly", "def place(", "n = 4"]
ROUTES = "routes(little.grid, 0, 0, little.goal, four_ways, {})"
MEMO_CALLS = "len(record(memo_teams, 12, 6, {}).calls)"
CUT = ["yard =", "def explore", "def improve"]
DISTANCE = ("if length", "if length + abs(goal[0] - row) + abs(goal[1] - col)")
KNIGHT = ["def jumps", "def tour"]
ORDERS = ["rows = ", "MOVES = ", "def solve", "maze_b = ", "for order in"]
IN_A_CORNER = ("col = 2, 2", "col = 0, 0")
MOVES = "len(record(hanoi, {}, 'A', 'C', 'B').output.splitlines())"
INSIDE_THE_LOOP = ("    return total", "        return total")
FOLDERS = ["folders = {", "def look_in", "def list_files"]
TRIANGLES = "len(record(triangle, 0, 0, {}, [], solutions_in='shapes').solutions)"
CALLS = "len(record({}).calls)"
POWERS = ["def slow_power"]
TWICE = ("return half * half\n", "return half * fast_power(base, n // 2)\n")
LOOKS = "[numbers[sum(call.args[2:]) // 2] for call in record(binary_search, numbers, 41, 0, 14).calls]"
MERGES = "[call for call in record(merge_sort, {}).calls if call.function.name == 'merge']"
SORTING, EIGHT = ["def merge(", "def merge_sort"], "[5, 2, 7, 4, 8, 1, 6, 3]"
LEVELS = f"len(set(call.depth for call in {MERGES}))"
STUCK = "record(binary_search, numbers, 42, 0, 14, limits=Limits(depth=20)).calls[-1].args[2:]"
WAITING = "[*record(deep_sum, box)[4].frames()][1][1]"
WALKED, WALKING = "', '.join(record(walk, tree).output.split())", ["chain =", "def height", "def walk"]
LEFT, KEY, RIGHT = "    walk(node.left)\n", "    print(node.key)\n", "    walk(node.right)\n"
PARK = "park.grid, park.start, park.goal"
SEARCHES = ["def ways_on", "def with_stack", "def with_queue", "hall ="]
DEAD_ENDS = f"tuple(str(call.args[1]) for call in record(with_stack, {PARK}).calls if call.result == [])"
FIGURES = [
    (
        "1",
        ["def fib"],
        NO_EDIT,
        "tuple(call.args[0] for call in record(fib, 4).calls)",
        "{}, {}, {}, {}, {}, {}, {}, {} and {}, in that order",
    ),
    ("1e", WALKING, NO_EDIT, WALKED, "It prints {}."),
    ("1e", WALKING, (LEFT + KEY, KEY + LEFT), WALKED, "Pre-order prints {},"),
    ("1e", WALKING, (KEY + RIGHT, RIGHT + KEY), WALKED, "Post-order prints {},"),
    ("4", ["def safe", "def place("], NO_EDIT, "tuple(four.solutions)", "`{}` and `{}`. Each is"),
    ("11", SEARCHES, NO_EDIT, DEAD_ENDS, "{} and then {}, the dead end"),
    ("11", SEARCHES, NO_EDIT, f"with_stack({PARK})", "bottom row, in {} moves"),
    ("11", SEARCHES, NO_EDIT, "len(trace_maze(park).solutions[0]) - 1", "bottom row, in {} moves"),
    ("11", SEARCHES, NO_EDIT, "len(park.shortest_path()) - 1", "It gets {},"),
    ("11", SEARCHES, NO_EDIT, f"with_queue({PARK})", "It gets {},"),
    ("11", SEARCHES, NO_EDIT, "with_stack(hall, (0, 0), (0, 2))", "The stack's has {}:"),
    ("1", ["def fib"], NO_EDIT, "[*record(fib, 5)[17].frames()][1][1]['first']", "`fib(2)` has `first = {}`"),
    ("1a", ["def add_up"], NO_EDIT, "record(add_up, [5, 3, 8, 2]).calls[1].result", "hands back {}."),
    ("1a", ["def hanoi"], NO_EDIT, MOVES.format(3), "which makes {}."),
    ("1a", ["def hanoi"], NO_EDIT, MOVES.format(4), "{} moves for 4"),
    ("1a", ["def hanoi"], NO_EDIT, MOVES.format(6), "{} moves for 6"),
    (
        "1b",
        ["def deep_sum"],
        NO_EDIT,
        "(*map(deep_sum, box), deep_sum(box))",
        "{}, {} and {}, which make {}.",
    ),
    ("1b", ["def deep_sum"], INSIDE_THE_LOOP, "deep_sum(box)", "The answer is {}."),
    ("1b", ["def deep_sum"], NO_EDIT, WAITING + "['total']", "`[2, 3]` has `total = {}`"),
    ("1b", FOLDERS, NO_EDIT, "', '.join(files)", "The order is {}."),
    (
        "1b",
        FOLDERS,
        NO_EDIT,
        "tuple(call.args[1] for call in record(look_in, folders, 'home', 'sea').calls[-1].stack())[::-1]",
        "file: {}, {}, {}, {}.",
    ),
    ("1c", ["def binary_search"], NO_EDIT, f"tuple({LOOKS})", "With {}, then {}, then {} itself"),
    (
        "1c",
        ["def binary_search"],
        NO_EDIT,
        CALLS.format("binary_search, numbers, 42, 0, 14"),
        "after {} calls",
    ),
    ("1c", ["def binary_search"], ("middle + 1", "middle"), STUCK, "`low` is {} and `high` is {},"),
    ("1c", POWERS, NO_EDIT, CALLS.format("slow_power, 2, 16"), "one off makes {} calls"),
    ("1c", POWERS, NO_EDIT, CALLS.format("fast_power, 2, 16"), "Halving makes {} calls"),
    ("1c", POWERS, NO_EDIT, CALLS.format("slow_power, 2, 64"), "and then {} calls. The fast"),
    ("1c", POWERS, NO_EDIT, CALLS.format("fast_power, 2, 64"), "and then {} calls. For a"),
    ("1c", POWERS, NO_EDIT, CALLS.format("fast_power, 1, 10**6"), "only {} calls"),
    ("1c", POWERS, TWICE, CALLS.format("fast_power, 2, 64"), "makes {} calls, which is worse"),
    ("1c", SORTING, NO_EDIT, f"{MERGES.format(EIGHT)}[-1].args", "`{}` and `{}`: the two halves"),
    ("1c", SORTING, NO_EDIT, LEVELS.format("[*range(16)]"), "16 numbers need {}."),
    ("1d", ["def triangle"], NO_EDIT, TRIANGLES.format(16), "There are {}."),
    ("1d", ["def triangle"], NO_EDIT, TRIANGLES.format(64), "with {} triangles"),
    ("1d", ["def triangle"], ("(half, 0), ", ""), TRIANGLES.format(64), "Only {} triangles"),
    ("3", ["def all_subsets"], NO_EDIT, "len(found)", "2 × 2 × 2 = {}."),
    ("5", PRUNING, NO_EDIT, "len(blind.calls)", "makes {} calls"),
    ("5", PRUNING, ("n = 4", "n = 5"), "len(blind.calls)", "of {},"),
    ("8", ["def climb"], ("[1, 2]", "[1, 2, 3]"), "len(record(climb, 4, [], []).solutions)", "are {} ways"),
    ("9", ["def routes", "two_ways ="], NO_EDIT, ROUTES, "but `routes` says {}."),
    ("9", ["def memo_teams"], NO_EDIT, MEMO_CALLS, "To {}."),
    ("9", ["def memo_teams"], (", memo)\n", ", {})\n"), MEMO_CALLS, "all {} calls are back"),
    ("9", ["def memo_teams"], ("= (people, size)", "= people"), "memo_teams(5, 2, {})", "No, it is {}."),
    ("10", CUT, NO_EDIT, "len(every.calls)", "instead of {}."),
    ("10", CUT, NO_EDIT, "len(with_cut.calls)", "makes {} calls"),
    ("10", CUT, DISTANCE, "len(with_cut.calls)", "now in {} calls"),
    ("10", ["def hope"], NO_EDIT, "best[0]", "8 + 7 + 2 = {}."),
    ("10", ["def hope"], ("return total", "return total // 3"), "best[0]", "falls to {},"),
    ("10", KNIGHT, IN_A_CORNER, "len(plain.calls)", "with {} calls"),
    (
        "10",
        KNIGHT,
        IN_A_CORNER,
        "len(record(tour, board, 0, 2, 1, True, search=True).calls)",
        "with {} calls",
    ),
]


# A lesson, words from each cell to run, a step of their player that the prose names, and what it shows.
STEPS = [
    ("1", ["def factorial"], 9, ["is true: n is 0", "1 * ▢", "4 * ▢"]),
    ("1", ["def fib", "play(record(fib"], 17, ["fib(2) line 5", "fib(3) line 4", "fib(5) line 5"]),
    ("1a", ["def hanoi"], 8, ["hanoi(2, 'A', 'B', 'C') line 7", "hanoi(3, 'A', 'C', 'B') line 5"]),
    ("1a", ["def add_up"], 1, ["5 + ▢"]),
    ("1a", ["def add_up"], 4, ["add_up([]), which returns 0"]),
    ("1b", ["def deep_sum"], 4, ["deep_sum(3), which returns"]),
    ("8", ["def climb"], 26, ["stride <= stairs is false", "stride is 5", "stride = 2"]),
]

# A lesson, words from each cell to run, an edit that walls the goal off, and words from what is printed.
NO_ROUTE = [
    ("2", ORDERS, ("###...#", "#######"), "no route found"),
    ("3", ["garden.txt", "tries = {}", "gallery(["], ("garden", "no_way_out"), "This maze has no route."),
]


def text_of(number):
    return "\n".join(cell.source for cell in LESSONS[number])


@pytest.fixture
def run_cells(tmp_path, monkeypatch):
    """Runs some cells of a lesson, after a student's edit, and gives the names that they define."""
    monkeypatch.syspath_prepend(FOLDER)
    monkeypatch.chdir(FOLDER)

    def run(number, marks, edit):
        code = [cell.source for cell in LESSONS[number] if cell.cell_type == "code"]
        source = "\n".join(next(cell for cell in code if mark in cell) for mark in marks)
        assert edit[0] in source
        program, names = tmp_path / "cells.py", dict(BESIDE, __name__="cells", permutations=permutations)
        names |= {name: getattr(backtrack_lessons, name) for name in backtrack_lessons.__all__}
        program.write_text(source.replace(*edit), encoding="utf-8")
        exec(compile(program.read_bytes(), program, "exec"), names)
        return names

    return run


@pytest.mark.parametrize("number", LESSONS)
def test_each_prediction_has_a_folded_answer_before_the_next(number):
    assert all("<details" in after for after in text_of(number).split("**Predict:**")[1:])


@pytest.mark.parametrize("number", SPOILERS)
def test_no_answer_stands_in_the_open(number):
    in_the_open = FOLD.sub("", text_of(number))
    assert [words for words in SPOILERS[number] if words in in_the_open] == []


@pytest.mark.parametrize(("number", "cells", "edit", "figure", "words"), FIGURES)
def test_an_answers_figure_is_what_the_code_gives(number, cells, edit, figure, words, run_cells):
    result = eval(figure, run_cells(number, cells, edit))
    figures = result if isinstance(result, tuple) else [result]
    written = [f"{one:,}" if isinstance(one, int) else one for one in figures]
    assert words.format(*written) in "".join(FOLD.findall(text_of(number)))


@pytest.mark.parametrize(("number", "cells", "step", "shown"), STEPS)
def test_a_step_that_the_prose_names_shows_what_it_says(number, cells, step, shown, run_cells):
    assert re.search(rf"step {step}\b", text_of(number))
    player = run_cells(number, cells, ("\nplay(", "\nplayer = play("))["player"]
    text = BeautifulSoup(readout(player.scene, step), "html.parser").text
    assert [words for words in shown if words not in text] == []


@pytest.mark.parametrize(("number", "cells", "edit", "words"), NO_ROUTE)
def test_a_maze_with_no_route_is_said_to_have_none(number, cells, edit, words, run_cells, capsys):
    run_cells(number, cells, edit)
    assert words in capsys.readouterr().out


def test_the_growth_of_fib_is_what_its_recurrence_gives():
    calls = [1, 1]
    while len(calls) <= 30:
        calls.append(1 + calls[-1] + calls[-2])
    words = f"takes {calls[10]} calls, `fib(20)` takes {calls[20]:,}, and `fib(30)` takes {calls[30]:,}."
    assert words in text_of("1")


def test_the_stack_finds_the_route_of_solve_and_the_modified_stack_a_shortest_one(run_cells):
    cells = ["def ways_on", "def with_stack"]
    with_stack = run_cells("11", cells, NO_EDIT)["with_stack"]
    source = next(cell.source for cell in LESSONS["11"] if "def with_stack" in cell.source)
    modified = source.replace("waiting[-1]", "waiting[0]").replace("waiting.pop()", "waiting.pop(0)")
    with_oldest = run_cells("11", cells, (source, modified))["with_stack"]
    for text in ["S... .##. ...G", "..G. .#.. S...", "G... .... ..#S", "..#.... S...#.G .#..#.. .#....."]:
        maze = backtrack_lessons.Maze(text.split())
        [route] = backtrack_lessons.trace_maze(maze).solutions
        assert with_stack(maze.grid, maze.start, maze.goal) == len(route) - 1
        assert with_oldest(maze.grid, maze.start, maze.goal) == len(maze.shortest_path()) - 1


def test_the_lessons_symmetry_code_gives_the_published_counts():
    names = {}
    exec(
        next(cell.source for cell in LESSONS["4"] if "def versions(" in cell.source).rsplit("\n\n\n", 1)[0],
        names,
    )
    counts = []
    for n in range(1, 11):
        solvers.place(n, [], found := [])
        counts.append(sum(queens == min(names["versions"](queens)) for queens in found))
    assert counts == [1, 0, 0, 1, 2, 1, 6, 12, 46, 92]  # OEIS A002562
