"""The lessons' exercises: the worked answers pass, independent judges agree, and usual slips are caught."""

import itertools
import random
import re
import runpy

import nbformat
import pytest
from tasks import NOTEBOOKS, tasks_in
from week_one_judges import INPUTS, JUDGES, outcome, worked_answer

from backtrack_lessons import check, record, solvers

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
CELLS = [cell for lesson in LESSONS for cell in nbformat.read(lesson, 4).cells]
CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]
TASKS = [task for lesson in LESSONS for task in tasks_in(lesson)]
BY_NAME = {task.name: task for task in TASKS}
PATIENTS = [match.groups() for source in CODE if (match := re.match(r'# check\("(\w+)", (\w+)', source))]


@pytest.fixture(autouse=True)
def beside_the_lessons(monkeypatch):
    monkeypatch.syspath_prepend(NOTEBOOKS)


def define(name):
    """A function as its lesson defines it, with the helpers that the lessons give it."""
    names = runpy.run_path(NOTEBOOKS / "solutions/clinic_wanderer.py") | {"safe": solvers.safe}
    exec(next(source for source in CODE if f"def {name}(" in source).split("\n\n\n")[0], names)
    return names[name]


def answer(file, name):
    return runpy.run_path(NOTEBOOKS / f"solutions/{file}.py")[name]


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_each_answer_passes_and_no_blank_does(task):
    feedback = check(task.exercise(), task.run(task.blank)[task.check["function"]])
    assert not feedback.passed
    assert "not attempted yet" in feedback.message.lower()
    assert check(task.exercise(), task.worked_answer()).passed
    assert task.answer_file.read_text(encoding="utf-8").splitlines()[-1] == task.check[0]


@pytest.mark.parametrize(("exercise", "name"), PATIENTS)
def test_each_patient_is_ill_and_its_repair_works(exercise, name):
    assert "It goes wrong on" in check(exercise, define(name)).message
    assert check(exercise, answer(f"clinic_{name}", name)).passed


def test_every_answer_belongs_to_an_exercise():
    files = {path.stem for path in (NOTEBOOKS / "solutions").glob("*.py")}
    assert files == {task.name for task in TASKS} | {f"clinic_{name}" for _, name in PATIENTS}


@pytest.mark.parametrize("name", JUDGES)
def test_an_exercises_answer_agrees_with_the_worked_one_on_fresh_inputs(name):
    JUDGES[name](BY_NAME[name].exercise().answer, random.Random(1))


@pytest.mark.parametrize("name", JUDGES)
def test_an_exercises_answer_holds_for_inner_calls(name):
    function, dice = worked_answer(name), random.Random(3)
    model = BY_NAME[name].exercise().answer
    for _ in range(3):
        trace = record(function, *min((INPUTS[name](dice) for _ in range(2)), key=repr))
        for call in [call for call in trace.calls if call.function is trace[0].call.function][:50]:
            args = (call.args[0], []) if name == "flatten" else call.args
            assert outcome(name, model, args) == outcome(name, function, args)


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
        BY_NAME[name].exercise().answer(*args)


def all_distances(grid):
    """The fewest moves between each two open squares that are joined, by Floyd and Warshall's method."""
    squares = [(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == 0]
    apart = {(a, b): abs(a[0] - b[0]) + abs(a[1] - b[1]) for a in squares for b in squares}
    moves = {pair: gap for pair, gap in apart.items() if gap <= 1}
    for via, a, b in itertools.product(squares, repeat=3):
        if (a, via) in moves and (via, b) in moves:
            moves[a, b] = min(moves.get((a, b), 99), moves[a, via] + moves[via, b])
    return squares, moves


@pytest.mark.parametrize("seed", range(12))
def test_the_maze_answers_of_lesson_11_agree_with_a_table_of_all_distances(seed):
    dice = random.Random(seed)
    width = dice.randint(3, 6)
    grid = [dice.choices([0, 1], [5, 2], k=width) for _ in range(dice.randint(2, 5))]
    squares, moves = all_distances(grid)
    assert squares
    for size in BY_NAME["room_size"].exercise().answer, BY_NAME["room_size"].worked_answer():
        assert [size(grid, start) for start in squares] == [sum(a == s for a, _ in moves) for s in squares]
    for find in BY_NAME["shortest_route"].exercise().answer, BY_NAME["shortest_route"].worked_answer():
        for start, goal in itertools.product(squares, repeat=2):
            route = find(grid, start, goal)
            assert len(route) == moves.get((start, goal), -1) + 1
            assert [moves[start, square] for square in route] == [*range(len(route))]
            assert all(moves[pair] == 1 for pair in itertools.pairwise(route))
            assert route[-1:] in ([], [goal])


def test_the_calculators_answers_agree_with_pressing_every_row_of_buttons():
    fewest = {}
    for count in range(10):
        for buttons in itertools.product([(1, 1), (2, 0), (3, 0)], repeat=count):
            shown = 1
            for times, plus in buttons:
                shown = shown * times + plus
            fewest.setdefault(shown, count)
    task = BY_NAME["fewest_presses"]
    for presses in task.exercise().answer, task.worked_answer():
        assert [presses(goal) for goal in range(1, 130)] == [fewest[goal] for goal in range(1, 130)]


@pytest.mark.parametrize(
    ("route", "is_accepted"),
    [
        ([(0, 1), (0, 0), (1, 0), (2, 0), (2, 1)], True),
        ([(0, 1), (0, 2), (1, 2), (2, 2), (2, 1)], True),
        ([(0, 1), (0, 0), (1, 0), (1, 1), (2, 1)], False),  # through the wall
        ([(0, 1), (0, 0), (1, 2), (2, 0), (2, 1)], False),  # with a jump
        ([(0, 1), (0, 0), (1, 0), (2, 0), (1, 0)], False),  # to somewhere else
        ([(0, 1), (0, 0), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1)], False),
        ([], False),
    ],
)
def test_any_shortest_route_is_accepted_and_nothing_else(route, is_accepted):
    exercise = BY_NAME["shortest_route"].exercise()
    args = [[0, 0, 0], [0, 1, 0], [0, 0, 0]], (0, 1), (2, 1)
    assert exercise.accept(route, exercise.answer(*args), *args) == is_accepted


def test_a_recursive_answer_to_lesson_11_is_told_to_use_a_loop():
    def room_size(grid, start):
        row, col = start
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])) or grid[row][col]:
            return 0
        grid[row][col] = 2
        ways = [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)]
        return 1 + sum([room_size(grid, way) for way in ways])

    feedback = check(BY_NAME["room_size"].exercise(), room_size)
    assert not feedback.passed
    assert "allows no recursion" in feedback.message


def check_after_an_edit(name, old, new, folder):
    source = BY_NAME[name].answer_file.read_text(encoding="utf-8")
    assert old in source
    program = folder / "edited.py"
    program.write_text(source.replace(old, new).replace("\ncheck(", "\nfeedback = check("), encoding="utf-8")
    return runpy.run_path(str(program))["feedback"]


BOTH_SIDES = "if key < node.key:\n        return contains(node.left, key)\n    return "
CHANGES_KEYS = "node.key += sum_keys(node.next)\n    return node.key"
SKIPS_A_REPEAT = "if key == node.key:\n        return node\n    node.next ="
SKIPS_A_DISH = "        if dish in chosen:\n            continue\n        chosen.append(dish)"
# An exercise, an ordinary slip in its worked answer, and words from what `check` says.
SLIPS = [
    ("count_letter", "return rest + 1", "return 1", "should have returned 2"),
    ("holds", "if holds(part, wanted):\n            return True", "return holds(part, wanted)", "the loop"),
    ("position", "(low + high) // 2", "low", "too many calls"),
    ("multiply", "return half + half\n", "return half + multiply(number, times // 2)\n", "too many calls"),
    ("whole_root", "(low + high + 1) // 2", "high", "too many calls"),
    ("flatten", "for part in thing", "for part in reversed(thing)", "Not yet"),
    ("quicksort", "else:", "elif number > pivot:", "Not yet"),
    ("can_colour", "colours.pop()", "pass", "Undo each choice"),
    ("has_word", "(row, col) in used or ", "", "Not yet"),
    ("total", "node is None", "node.next is None", "wrong on `sum_keys(None)`"),
    ("total", "node is None", "node is None or node.next is None", "Expected 4, but it returned 0"),
    ("total", "node is None", "not node or not node.key", "Expected 6, but it returned 0"),
    ("total", "return node.key + sum_keys(node.next)", CHANGES_KEYS, "changes `node.key` from 4 to 11"),
    ("total", "node.key +", "int(node.key) +", "Expected 6.75"),
    ("contains", "key < node.key", "str(key) < str(node.key)", "Expected True, but it returned False"),
    ("add", "key < node.key", "str(key) < str(node.key)", "wrong on `add(Node(key=4), 12)`"),
    ("contains", "return False", "return", "Expected False, but it returned None"),
    ("contains", "return True", "return node", "Expected True, but it returned TreeNode"),
    ("contains", "key < node", "key > node", "Expected True, but it returned False"),
    ("contains", "return contains(node.left", "contains(node.left", "does nothing with its answer"),
    ("contains", BOTH_SIDES, "return contains(node.left, key) or ", "search only the side"),
    ("add", "Node(key, node)", "Node(key)", "Expected Node(key=1, next=Node(key=4))"),
    ("add", "node.next = ", "", "does nothing with its answer"),
    ("add", "node.next = ", "return ", "but it returned Node(key=5)"),
    ("add", "return node\n", "", "Is a `return` missing"),
    ("add", " or key < node.key", "", "but it returned Node(key=4, next=Node(key=1))"),
    ("add", "node.next =", SKIPS_A_REPEAT, "wrong on `add(Node(key=4), 4)`"),
    ("room_size", "seen = [start]", "seen = []", "Expected 1, but it returned 0"),
    ("room_size", "    return len(seen)", "        return len(seen)", "Expected 3, but it returned 2"),
    ("shortest_route", "pop(0)", "pop()", "is not accepted"),
    ("shortest_route", "[square] + route", "route + [square]", "is not accepted"),
    ("shortest_route", "route_to(goal,", "route_to(came_from[goal],", "is not accepted"),
    ("shortest_route", "    return []\n", "", "None, is not accepted"),
    ("fewest_presses", "pop(0)", "pop()", "Expected"),
    ("fewest_presses", "way <= goal", "way < goal", "IndexError"),
    ("meals", "        chosen.append(dish)", SKIPS_A_DISH, "is missing"),
]


@pytest.mark.parametrize(("name", "right", "wrong", "words"), SLIPS, ids=[slip[0] for slip in SLIPS])
def test_an_ordinary_slip_is_caught_and_drawn_with_the_exercises_view(name, right, wrong, words, tmp_path):
    feedback = check_after_an_edit(name, right, wrong, tmp_path)
    assert not feedback.passed
    assert words in feedback.message
    view = BY_NAME[name].exercise().view
    assert view is None or type(feedback.player.scene.views[0]) is type(view)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("total", "node is None", "not node"),
        ("contains", "contains(node.left, key)", "node.left is not None and contains(node.left, key)"),
        ("add", "key < node", "key <= node"),
        ("add", "node.next = add(node.next, key)", "node = Node(node.key, add(node.next, key))"),
        ("room_size", "pop()", "pop(0)"),
        ("room_size", "seen.append(way)", "seen.append(way); grid[way[0]][way[1]] = 2"),
        (
            "shortest_route",
            "in ways_on(grid, square, came_from)",
            "in ways_on(grid, square, came_from)[::-1]",
        ),
        ("fewest_presses", "way <= goal and ", ""),
    ],
)
def test_another_right_answer_passes(name, old, new, tmp_path):
    assert check_after_an_edit(name, old, new, tmp_path).passed
