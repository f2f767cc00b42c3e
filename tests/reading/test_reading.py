"""What is claimed about code in other styles must be true, whatever things are called."""

import ast
import functools
import linecache
import random
import re

import numpy as np
import pytest
from programs import NOT_SEARCHES, SEARCHES
from samples import MAZE_A, captions, digits

from backtrack_lessons import (
    ListView,
    Maze,
    MazeView,
    QueensView,
    play,
    record,
    trace_maze,
    trace_permutations,
    trace_queens,
)
from backtrack_lessons.drawing import palette
from backtrack_lessons.showing.readout import readout
from backtrack_lessons.showing.scene import Scene

SOURCES = {name: source for name, (source, *_) in {**SEARCHES, **NOT_SEARCHES}.items()}
MISLEADING = [
    "found",
    "solutions",
    "results",
    "row",
    "col",
    "r",
    "c",
    "n",
    "grid",
    "path",
    "memo",
    "board",
    "x",
]


def run(source, **options):
    names = {"__name__": "program"}
    file = f"cell-{hash(source)}"  # as IPython keeps a cell's source
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return record(names["run"], **options)


def declared(name, names=None):
    store = SEARCHES[name][3] if name in SEARCHES else None
    return {"solutions_in": (names or {}).get(store, store)} if store else {"search": name in SEARCHES}


def claims(trace):
    return trace.tally(len(trace)) if trace.is_search else None, trace.found


def rewritten(source, chance):
    """The same program with misleading names and its parameters in another order, and the new names."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    names = dict(zip(sorted(own), chance.sample(MISLEADING, len(own))))
    orders = {
        node.name: chance.sample(range(len(node.args.args)), len(node.args.args))
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    }
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            node.args.args = [node.args.args[place] for place in orders[node.name]]
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in orders:
            node.args = [node.args[place] for place in orders[node.func.id]]
        elif isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names[node.arg]
    return ast.unparse(tree), names


def in_a_function(source):
    return "def run():\n" + re.sub("(?m)^", "    ", source.replace("run(", "begin(")) + "\n    return begin()"


def in_a_class(source):
    for name in re.findall(r"(?m)^def (\w+)", source):
        source = re.sub(rf"(?<!def )\b{name}\(", f"self.{name}(", source)
    source = re.sub(r"(?m)^(def \w+\()", r"\1self, ", source)
    return "class Puzzle:\n" + re.sub("(?m)^", "    ", source) + "\nrun = Puzzle().run"


@pytest.mark.parametrize("name", SEARCHES)
def test_declared_searches(name):
    source, state, count, _ = SEARCHES[name]
    trace = run(source, **declared(name))
    assert (trace.is_search, trace.watch) == (True, state)
    if count is None:
        assert "solution" not in " ".join([repr(trace), *captions(play(trace))])
        with pytest.raises(ValueError, match="does not show its solutions"):
            _ = trace.solutions
    else:
        assert len(trace.solutions) == count


@pytest.mark.parametrize("name", SOURCES)
def test_with_no_options_nothing_is_claimed(name):
    trace = run(SOURCES[name])
    player = play(trace)
    buttons = [button.description + button.tooltip for button in player.buttons.values()]
    words = " ".join([repr(trace), *captions(player), *buttons])
    assert not re.search(r"backtrack|solution|\btry|tries|refuse", words)
    assert not any(call.refused for call in trace.calls)
    assert "search" not in readout(player.scene, 0).split("bl-following")[-1]
    for total in "tries", "backtracks":
        with pytest.raises(ValueError, match=r"solutions_in=|search=True"):
            getattr(trace, total)
    assert name in SEARCHES or trace.watch == NOT_SEARCHES[name][1]


@pytest.mark.parametrize("name", [name for name in SEARCHES if SEARCHES[name][3]])
def test_saves_are_found_with_no_options(name):
    source, *_, store = SEARCHES[name]
    trace = run(source)
    assert trace.solutions == run(source, solutions_in=store).solutions
    with pytest.raises(ValueError, match=f'solutions_in="{store}"'):
        _ = trace.tries
    player = play(trace)
    player.jump("next solution")
    assert not trace.found or re.fullmatch(f"Save .* in {store}.", player.caption)


def test_a_forgotten_undo_is_still_a_search():
    source = SEARCHES["finds none"][0].replace("bag.pop()", "pass")
    trace = run(source, solutions_in="hits")
    assert (trace.tries, trace.backtracks, trace.watch) == (7, 7, "bag")
    assert "Undo" not in " ".join(captions(play(trace)))


def test_undo_is_said_of_each_undo_and_of_nothing_else():
    said = captions(play(run(SEARCHES["helpers choose and undo"][0])))
    assert [text for text in said if "Undo" in text] == [text for text in said if " off cols" in text] != []
    assert "Undo" not in " ".join(captions(play(run(SEARCHES["overwritten list"][0]))))


@pytest.mark.parametrize("name", [name for name in SOURCES if "=None" not in SOURCES[name]])
def test_names_order_and_wrapping_change_nothing(name):
    original = run(SOURCES[name], **declared(name))
    for seed in range(3):
        source, names = rewritten(SOURCES[name], random.Random(seed))
        for variant in source, in_a_function(source), in_a_class(source):
            trace = run(variant, **declared(name, names))
            assert claims(trace) == claims(original), variant
            assert trace.watch == names.get(original.watch), variant


def test_a_test_of_the_base_case_is_not_a_try():
    trace, lessons = run(SEARCHES["helpers choose and undo"][0], search=True), trace_queens(6, first=True)
    assert (trace.tries, trace.backtracks, trace.solutions) == (
        lessons.tries,
        lessons.backtracks,
        lessons.solutions,
    )
    assert {call.function.name for call in trace.calls} == {"run", "put", "attacked", "down", "up"}


def test_options_choose_the_state_and_the_solutions():
    trace = run(SEARCHES["flags beside a list"][0], watch="taken")
    assert (trace.watch, trace[-1].state, len(trace.solutions)) == ("taken", [False] * 4, 9)
    assert run(NOT_SEARCHES["leaves of a tree"][0], solutions_in="leaves").solutions == [1, 2, 3, 4, 5]
    with pytest.raises(ValueError, match="no variable called 'leafs': check solutions_in="):
        run(NOT_SEARCHES["leaves of a tree"][0], solutions_in="leafs")


def test_a_usual_sudoku_records_whole_and_backtracks_once_for_each_undo():
    def allowed(grid, row, col, digit):
        box = [grid[row // 3 * 3 + k // 3][col // 3 * 3 + k % 3] for k in range(9)]
        return digit not in grid[row] + box + [line[col] for line in grid]

    def fill(grid):
        nonlocal undos
        for square in range(81):
            row, col = divmod(square, 9)
            if grid[row][col] == 0:
                for digit in range(1, 10):
                    if allowed(grid, row, col, digit):
                        grid[row][col] = digit
                        if fill(grid):
                            return grid
                        grid[row][col] = 0
                        undos += 1
                return None
        return grid

    undos = 0
    puzzle = "530070000 600195000 098000060 800060003 400803001 700020006 060000280 000419005 000080079"
    trace = record(fill, digits(puzzle), search=True)
    assert trace.solutions == [trace.result]
    assert all(sorted(line) == list(range(1, 10)) for line in [*trace.result, *zip(*trace.result)])
    assert trace.backtracks == undos > 1000


def test_returns_after_a_flag_has_stopped_the_search_are_not_backtracks():
    def spell(word):
        nonlocal done, undos
        done = word == list("bab")
        for letter in "ab" if len(word) < 3 else "":
            word.append(letter)
            spell(word)
            if done:
                return
            word.pop()
            undos += 1

    done, undos = False, 0
    assert record(spell, [], search=True).backtracks == undos == 8


def test_counting_routes_has_the_same_refusals_with_or_without_the_maze():
    def count(grid, row, col, goal):
        if not inside(3, 3, row, col) or grid[row][col] or (row, col) == goal:
            return int((row, col) == goal)
        grid[row][col] = 2
        total = sum(count(grid, row + r, col + c, goal) for r, c in [(0, 1), (1, 0), (0, -1), (-1, 0)])
        grid[row][col] = 0
        return total

    room = digits("000 000 000")
    plain, as_maze = record(count, room, 0, 0, (2, 2), search=True), trace_maze(room, solver=count)
    assert [call.refused for call in plain.calls] == [call.refused for call in as_maze.calls]


def labels(trace, *views):
    narrator = Scene(trace, *views).narrator
    return [narrator.label(call) for call in trace.calls]


def test_a_label_leaves_out_only_what_never_changes():
    def lattice(r, c, unit):
        return unit if not r or not c else lattice(r - 1, c, unit) + lattice(r, c - 1, unit)

    assert labels(record(lattice, 2, 1, 1)) == [
        f"lattice({at},…)" for at in ("2,1", "1,1", "0,1", "1,0", "2,0")
    ]


def test_a_call_that_marks_on_entry_is_not_labelled_with_its_callers_square():
    def roam(grid, r, c):
        if r < 2 and c < 2:
            grid[r][c] = 1
            roam(grid, r + 1, c)
            roam(grid, r, c + 1)
            grid[r][c] = 0

    def slide(grid, r, c):
        grid[r][c] = 1
        if c == 1 or slide(grid, r + 1, c + 1):
            return True
        grid[r][c] = 0

    for function in roam, slide:
        trace = record(function, [[0, 0], [0, 0]], 0, 0)
        expected = [f"{function.__name__}(…,{call.args[1]},{call.args[2]})" for call in trace.calls]
        assert labels(trace, ListView()) == expected


def test_helpers_that_do_the_work_stay_in_the_tree():
    assert sum(call.function.name == "merge" for call in run(NOT_SEARCHES["merge sort"][0]).calls) == 4


def column_first(grid, row, col, goal):
    def go(x, y):
        if not (0 <= y < len(grid) and 0 <= x < len(grid[0])) or grid[y][x]:
            return False
        grid[y][x] = 2
        return (y, x) == goal or go(x, y - 1) or go(x + 1, y) or go(x, y + 1) or go(x - 1, y)

    return go(col, row)


def with_a_set(grid, row, col, goal):
    def go(steps, square, seen):
        r, c = square
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] or square in seen:
            return False
        seen.add(square)
        nears = (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)
        return square == goal or any(go(steps + 1, near, seen) for near in nears)

    return go(0, (row, col), set())


def asks_first(grid, row, col, goal):
    grid[row][col] = 2
    if (row, col) == goal:
        return True
    for y, x in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
        if inside(len(grid), len(grid[0]), y, x) and not grid[y][x] and asks_first(grid, y, x, goal):
            return True
    return False


def inside(height, width, y, x):
    return 0 <= y < height and 0 <= x < width


@pytest.mark.parametrize("solver", [column_first, with_a_set, asks_first])
def test_a_route_is_the_one_that_was_walked(solver):
    trace = trace_maze(MAZE_A, solver=solver)
    assert trace.solutions == trace_maze(MAZE_A, "URDL").solutions
    for caption in captions(play(trace)):
        if said := re.search(r"\((-?\d), (-?\d)\) is (a wall|off the edge)", caption):
            row, col = int(said[1]), int(said[2])
            assert said[3] == ("a wall" if inside(6, 5, row, col) else "off the edge")
            assert said[3] != "a wall" or MAZE_A.grid[row][col] == 1


def test_a_helper_names_the_square_that_it_was_asked_about():
    said = captions(play(trace_maze("S.\n#G", solver=asks_first)))
    assert [re.findall(r"(\(\S+ \S+\)) is off", text) for text in said if "edge" in text] == [
        ["(-1, 0)"],
        ["(-1, 1)"],
        ["(0, 2)"],
    ]


def steps_from(grid, row, col):
    nears = (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)
    return [near for near in nears if inside(len(grid), len(grid[0]), *near)]


def looks_ahead(grid, row, col, goal):
    grid[row][col] = 2
    nears = steps_from(grid, row, col)
    return any(not grid[r][c] and ((r, c) == goal or looks_ahead(grid, r, c, goal)) for r, c in nears)


def answers_in_words(grid, row, col, goal):
    if grid[row][col]:
        return "no"
    grid[row][col] = 3
    if (row, col) == goal:
        return "yes"
    for r, c in steps_from(grid, row, col):
        if answers_in_words(grid, r, c, goal) == "yes":
            return "yes"
    return "no"


@pytest.mark.parametrize("solver", [looks_ahead, answers_in_words])
@pytest.mark.parametrize("seed", range(10))
def test_routes_and_backtracks_do_not_depend_on_how_a_solver_answers(solver, seed):
    chance = random.Random(seed)
    maze = Maze([[int(0 < r + c < 8 and chance.random() < 0.25) for c in range(5)] for r in range(5)], wall=1)
    trace, lessons = trace_maze(maze, solver=solver), trace_maze(maze, "URDL")
    assert (trace.found, trace.backtracks) == (lessons.solutions, lessons.backtracks)
    for index, caption in enumerate(captions(play(trace))):
        if said := re.search(r"\((\d), (\d)\) is (already on the route|a known dead end)", caption):
            waiting = [call.args[1:3] for call in trace[index].call.parent.stack()]
            assert ((int(said[1]), int(said[2])) in waiting) == ("route" in said[3])


def test_a_solver_that_takes_x_first_is_described_as_it_moves():
    def east(grid, x, y, goal):
        if x < 2:
            grid[y][x] = 2
            east(grid, x + 1, y, goal)

    assert "From (0, 0), try right: (0, 1)." in captions(play(trace_maze("S.\n.G", solver=east)))


def test_a_solver_whose_squares_cannot_be_told_still_plays():
    player = play(trace_maze("S.G", solver=lambda *args: True))
    assert "solution" not in repr(player.trace) + player.caption


def test_a_view_refuses_what_it_would_draw_falsely():
    def place(n, queens, found):
        for col in range(n) if len(queens) < 2 else ():
            queens.append((len(queens), col))
            place(n, queens, found)
            queens.pop()

    trace = trace_queens(3, solver=place)
    assert type(Scene(trace).narrator) is ListView
    with pytest.raises(ValueError, match="list of columns from 0 to 2"):
        play(trace, QueensView())
    with pytest.raises(ValueError, match="0 for an open square"):
        play(record(lambda grid: grid[0].reverse(), [["#", "."]]), MazeView())


def test_a_list_that_is_rewritten_gives_no_count():
    def rebuild(items, start, found):
        found[:] = [items[:start]]
        return start < 2 and rebuild(items, start + 1, found)

    assert "solution" not in repr(trace_permutations("AB", solver=rebuild))


def test_what_a_decorator_prints_is_kept():
    def logged(function):
        def wrapper(*args):
            print("in", *args)
            return function(*args)

        return functools.wraps(function)(wrapper)

    down = logged(lambda n: n and down(n - 1))
    assert record(down, 2).output == "in 2\nin 1\nin 0\n"


def test_a_fill_has_no_goal():
    def fill(grid, row, col):
        if not inside(1, 3, row, col) or grid[row][col]:
            return 0
        grid[row][col] = 1
        return 1 + fill(grid, row, col + 1) + fill(grid, row, col - 1)

    said = " ".join(captions(play(record(fill, [[0, 0, 0]], 0, 0), MazeView())))
    assert "returns 0, because `grid[row][col]`" in said
    assert not re.search("goal|solved|wall|route", said)


def test_a_refused_queen_is_named_whatever_the_order_of_arguments():
    def ok(queens, col, row):
        return all(abs(other - col) not in (0, row - above) for above, other in enumerate(queens))

    def place(n, queens, found):
        if len(queens) == n:
            found.append(queens[:])
            return
        for col in range(n):
            if ok(queens, col, len(queens)):
                queens.append(col)
                place(n, queens, found)
                queens.pop()

    expected = captions(play(trace_queens(5)))
    assert captions(play(trace_queens(5, solver=place))) == expected
    assert captions(play(record(place, 5, [], [], solutions_in="found"), QueensView())) == expected


def test_each_call_shows_its_own_variables():
    trace = trace_queens(4)
    html = readout(Scene(trace), trace.solved_at[0])
    assert re.findall(r"col = (\d)", html) == ["2", "0", "3", "1"]
    assert "found = [[1, 3, 0, 2]]" in html


def test_all_three_pegs_are_shown():
    def hanoi(n, source, spare, target):
        if n:
            hanoi(n - 1, source, target, spare)
            target.append(source.pop())
            hanoi(n - 1, spare, source, target)

    trace = record(hanoi, 2, [2, 1], [], [])
    html = readout(Scene(trace), len(trace) - 1).split("Shared")[1]
    assert re.findall(r"<div>(.*?)</div>", html) == ["source = []", "spare = []", "target = [2, 1]"]


@pytest.mark.parametrize(("lines", "shown"), [(7, 7), (250, 200)])
def test_printed_lines_are_never_cut_silently(lines, shown):
    def chatter(n):
        for number in range(n):
            print(f"line-{number}")

    trace = record(chatter, lines)
    html = readout(Scene(trace), len(trace) - 1).split("Printed so far")[1]
    assert html.count("line-") == shown
    assert ("50 earlier" in html) == (shown < lines)


def test_a_list_view_draws_its_items_and_marks_a_change():
    class Notes:
        def __init__(self):
            self.texts, self.edged = [], []

        def text(self, at, text, *_, **__):
            self.texts.append((text, at))

        def box(self, at, width, height, fill, edge=None, **_):
            self.edged += list(np.reshape(at, (-1, 2))) if fill == palette.FOCUS_TINT else []

    def rename(items):
        items[1] = "y"

    for items in ["a", "b", "c"], [["a", "b"], ["c", "d"]]:
        function = rename if isinstance(items[0], str) else lambda grid: grid[1].reverse()
        scene, pen = Scene(record(function, items), ListView()), Notes()
        scene.draw(pen, 1)
        letters = {text: tuple(at) for text, at in pen.texts if len(text) == 1 and text.isalpha()}
        assert "".join(letters) in ("ayc", "abdc")
        assert [tuple(at) for at in pen.edged] == [
            letters[text] for text in ("y" if "y" in letters else "dc")
        ]
