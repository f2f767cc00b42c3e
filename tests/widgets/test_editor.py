import re
from random import Random
from types import SimpleNamespace
from uuid import uuid4

import pytest
from samples import MAZE_A, MAZE_B

from backtrack_lessons import Maze, edit, solvers, trace_maze
from backtrack_lessons.widgets import panel

SMALL = Maze("S..\n..G")


def test_typing_changes_the_maze_and_the_picture():
    editor = edit(MAZE_A)
    picture = editor.player.png
    editor.text.value = "s . .\n# # g\n"
    assert editor.maze == Maze("S..\n##G")
    assert editor.text.value == "s . .\n# # g\n"
    assert editor.player.png != picture
    assert editor.player.trace.solutions == [[(0, 0), (0, 1), (0, 2), (1, 2)]]
    assert len(editor._grid.children) == 6


def test_a_half_typed_maze_keeps_the_text_and_the_picture():
    editor = edit("S..\n##G")
    picture = editor.player.png
    editor.text.value = "S..\n##G\n#"
    assert "Line 3" in editor.message
    assert (editor.text.value, editor.player.png, editor.maze) == ("S..\n##G\n#", picture, Maze("S..\n##G"))
    editor.squares[0, 1].click()
    editor.buttons["undo"].click()
    assert editor.text.value == "S..\n##G\n#"


def test_clicks_and_undo():
    editor = edit("S..\n##G")
    seen = [str(editor.maze)]
    for tool, square in ("wall", (0, 1)), ("start", (1, 0)), ("goal", (1, 0)):
        editor.tool.value = tool
        editor.squares[square].click()
        seen.append(str(editor.maze))
    assert seen == ["S..\n##G", "S#.\n##G", ".#.\nS#G", ".#.\n&#."]
    editor.tool.value = "wall"
    editor.squares[1, 0].click()
    assert "cannot be walls" in editor.message
    for text in [*reversed(seen), seen[0]]:
        assert str(editor.maze) == editor.text.value == text
        editor.buttons["undo"].click()


def test_order_random_and_solver():
    editor = edit(MAZE_A, solver=solvers.solve)
    editor.order.value = "URDL"
    assert (
        editor.player.trace.solutions == trace_maze(MAZE_A, "URDL").solutions != trace_maze(MAZE_A).solutions
    )
    editor.buttons["random"].click()
    assert editor.maze != MAZE_A
    assert editor.player.trace.result is True
    lazy = edit(MAZE_A, solver=lambda grid, row, col, goal: "no")
    assert (lazy.player.trace.result, lazy.order.disabled) == ("no", True)


def test_saving_overwrites_only_its_own_file(tmp_path):
    editor = edit(MAZE_A)
    editor.file_name.value = str(path := tmp_path / "maze.txt")
    editor.buttons["save"].click()
    editor.squares[0, 0].click()
    editor.buttons["save"].click()
    assert Maze.load(path) == editor.maze != MAZE_A
    path.write_text("homework")
    editor.buttons["save"].click()
    assert path.read_text() == "homework"
    assert "Not saved" in editor.message and "another name" in editor.message


def test_a_large_maze_is_typed_not_clicked():
    editor = edit(Maze.random(41, 41, 0))
    assert not editor.squares
    assert "can be clicked" in editor._message.value


def type_in(editor, text):
    for length in range(len(text) + 1):
        editor.text.value = text[:length]


def test_text_that_cannot_be_read_is_not_saved(tmp_path):
    editor = edit(MAZE_A)
    editor.file_name.value = str(tmp_path / "maze.txt")
    type_in(editor, "S.#..\n.##.#\n...#\n#...G")
    editor.buttons["save"].click()
    assert editor.message.startswith("Not saved. Line 3")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["", "  ", ".", "nowhere/maze.txt", "x" * 300])
def test_a_bad_file_name_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = edit(MAZE_A)
    editor.file_name.value = name
    editor.buttons["save"].click()
    assert editor.message.startswith("Not saved.")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("seed", range(5))
def test_undo_takes_back_one_edit_of_any_kind(seed):
    chance, editor = Random(seed), edit("S...\n....\n...G")

    def seen():
        return editor.text.value, editor.maze, editor.player.trace.tries

    edits = {
        "type": lambda: type_in(editor, chance.choice(["S.#\n..G", "S..\n#..\n..G", "G.\n.S"])),
        "click": lambda: editor.squares[0, 1].click(),
        "random": editor.buttons["random"].click,
        "reset": editor.buttons["reset"].click,
    }
    history, last = [seen()], None
    for _ in range(12):
        kind = chance.choice([kind for kind in edits if kind != last])
        edits[kind]()
        if seen() != history[-1]:
            history.append(seen())
            last = kind
    while history:
        assert seen() == history.pop()
        editor.buttons["undo"].click()


@pytest.fixture
def run_cell(monkeypatch):
    """Makes editors as one notebook cell does, each time that it is run."""
    cell = {"cellId": str(uuid4())}

    def run(*mazes):
        shell = SimpleNamespace(parent_header={"metadata": cell, "header": {"msg_id": uuid4()}})
        monkeypatch.setattr(panel, "get_ipython", lambda: shell)
        return [edit(maze) for maze in mazes]

    return run


def test_running_the_cell_again_keeps_each_editors_work(run_cell):
    first, second = run_cell(MAZE_A, MAZE_A)
    first.squares[0, 0].click()
    first.order.value = "URDL"
    second.text.value = "S.\n."
    mine = first.maze
    first, second = run_cell(MAZE_A, MAZE_A)
    assert (first.maze, first.order.value, second.text.value) == (mine, "URDL", "S.\n.")
    assert first.player.trace.tries == trace_maze(mine, "URDL").tries
    assert "kept" in first.message
    first.buttons["reset"].click()
    second.buttons["undo"].click()
    assert first.maze == second.maze == MAZE_A != mine


def test_a_cell_that_gives_another_maze_shows_it_and_loses_nothing(run_cell):
    [editor] = run_cell(MAZE_A)
    editor.squares[0, 0].click()
    mine = editor.maze
    [editor] = run_cell(MAZE_B)
    assert editor.maze == MAZE_B
    editor.buttons["undo"].click()
    assert editor.maze == mine


def test_a_cell_that_loads_keeps_the_changes_made_since_the_save(run_cell, tmp_path):
    MAZE_A.save(path := tmp_path / "maze.txt")
    [editor] = run_cell(Maze.load(path))
    editor.file_name.value = str(path)
    editor.squares[0, 0].click()
    editor.buttons["save"].click()
    editor.squares[0, 1].click()
    mine = editor.maze
    [editor] = run_cell(Maze.load(path))
    assert editor.maze == mine != Maze.load(path)


def test_a_name_may_begin_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = edit(MAZE_A)
    editor.file_name.value = "~best maze.txt"
    editor.buttons["save"].click()
    assert Maze.load(tmp_path / "~best maze.txt") == MAZE_A


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def save(editor, name=None):
    if name is not None:
        editor.file_name.value = name
    editor.buttons["save"].click()
    return editor.message.startswith("Saved")


def test_running_the_cell_again_keeps_the_file_name(run_cell, folder):
    [editor] = run_cell(SMALL)
    assert save(editor)
    editor.squares[0, 1].click()
    assert save(editor, "third.txt")
    editor.squares[0, 2].click()
    [editor] = run_cell(SMALL)
    assert save(editor)
    assert (Maze.load("my_maze.txt"), Maze.load("third.txt")) == (SMALL, Maze("S##\n..G"))


@pytest.mark.parametrize("clicks", [0, 1])
def test_a_cell_changed_to_load_a_file_shows_that_file(run_cell, folder, clicks):
    [editor] = run_cell(SMALL)
    for _ in range(clicks):
        editor.squares[0, 1].click()
    assert save(editor, "mine.txt")
    editor.buttons["random"].click()
    editor.file_name.value, random = "other.txt", editor.maze
    [editor] = run_cell(Maze.load("mine.txt"))
    assert (editor.maze, editor.file_name.value) == (Maze.load("mine.txt"), "mine.txt")
    editor.buttons["undo"].click()
    assert editor.maze == random


def test_a_cell_that_loads_shows_a_file_that_was_changed_elsewhere(run_cell, folder):
    for maze in MAZE_A, MAZE_B:
        maze.save("mine.txt")
        [editor] = run_cell(Maze.load("mine.txt"))
        assert editor.maze == maze


def test_save_keeps_the_maze_that_was_there_and_says_where(folder):
    MAZE_A.save("my_maze.txt")
    (folder / "my_maze_1.txt").write_text("notes")
    editor = edit(MAZE_B)
    assert save(editor) and save(editor)
    _, carry_on, _, spare, _ = editor.message.split("`")
    importing, editing = carry_on.split("; ")
    exec(importing, fresh := {})
    assert (eval(editing, fresh).maze, Maze.load(spare), spare) == (MAZE_B, MAZE_A, "my_maze_2.txt")
    assert (folder / "my_maze_1.txt").read_text() == "notes" and len(list(folder.iterdir())) == 3


@pytest.mark.parametrize("seed", range(3))
def test_no_saved_maze_is_ever_lost(run_cell, folder, seed):
    chance, ever_saved = Random(seed), set()
    [editor] = run_cell(SMALL)
    for _ in range(25):
        action = chance.choice(["click", "type", "undo", "reset", "random", "run"])
        if action == "click":
            editor.squares[0, 1].click()
        elif action == "type":
            editor.text.value = "S" + "." * chance.randint(1, 9) + "G"
        elif action == "run":
            [editor] = run_cell(chance.choice([SMALL, *map(Maze.load, sorted(folder.iterdir()))]))
        else:
            editor.buttons[action].click()
        assert save(editor, chance.choice([None, "my_maze.txt", "my_maze_1.txt"]))
        ever_saved.add(editor.maze)
        assert Maze.load(editor.file_name.value) == editor.maze
        assert set(map(Maze.load, folder.iterdir())) == ever_saved


def test_a_file_from_elsewhere_is_not_offered_for_replacing(folder):
    (folder / "sheet.csv").write_text("S,0,0\n0,0,G\n")
    assert edit(Maze.load("sheet.csv")).file_name.value == "my_maze.txt"


@pytest.mark.parametrize("name", ["", " ", "lesson.ipynb", "new.ipynb", "random.py"])
def test_a_name_that_suits_no_maze_gets_an_example(folder, name):
    (folder / "lesson.ipynb").write_text("{}")
    editor = edit(SMALL)
    assert not save(editor, name)
    assert "such as my_maze.txt" in editor.message and len(list(folder.iterdir())) == 1


@pytest.mark.parametrize(
    "text", ["", "S*G", "S.#X\n####", "SS.G", "G..", "100\n110\n011", "0 = wall\n0S1G", "start at 0, 1\n..."]
)
def test_the_advice_can_be_typed_in_the_box(folder, text):
    editor = edit(SMALL)
    editor.text.value = text
    for message in editor.message, save(editor) or editor.message:
        assert re.search(r"(?i)type|keep|mark", message)
        assert not re.search(r"(?i)pass|\w=|load", message)


def test_the_counts_are_those_of_the_whole_search():
    editor = edit(MAZE_A)
    editor.order.value = "URDL"
    assert "30 tries, 3 backtracks" in editor._counts.value


def test_the_start_on_the_goal_is_explained():
    editor = edit(SMALL)
    editor.tool.value = "start"
    editor.squares[1, 2].click()
    assert "both (1, 2), which is written &" in editor.message
    assert (editor.squares[1, 2].description, editor.squares[1, 2].tooltip) == ("&", "(1, 2): start and goal")
