"""The maze editor's widgets. What its buttons do is tested on its model, in test_editor_draft.py."""

from types import SimpleNamespace
from uuid import uuid4

import pytest
from samples import MAZE_A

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


def test_a_large_maze_is_typed_not_clicked():
    editor = edit(Maze.random(41, 41, 0))
    assert not editor.squares
    assert "can be clicked" in editor._message.value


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


def test_save_writes_the_file_that_is_named_in_its_box(tmp_path):
    editor = edit(SMALL)
    editor.file_name.value = str(tmp_path / "maze.txt")
    editor.squares[0, 1].click()
    editor.buttons["save"].click()
    assert (tmp_path / "maze.txt").read_text() == "S#.\n..G"


@pytest.mark.parametrize("order", [("value", "answered"), ("answered", "value")])
def test_an_editor_that_is_replaced_still_takes_the_typing_that_was_on_its_way(run_cell, tmp_path, order):
    """`set_state` is how a browser's message arrives."""
    [old] = run_cell(SMALL)
    old.file_name.value = str(tmp_path / "maze.txt")
    box = old.text
    box.set_state({"value": "S"})
    old.buttons["save"].click()
    [new] = run_cell(SMALL)
    late = {"value": "S#G", "answered": 1}
    box.set_state({name: late[name] for name in order})
    box.set_state({"answered": box.asked})
    assert (tmp_path / "maze.txt").read_text() == new.text.value == "S#G"
    assert new.player.trace.result is False
    assert (repr(old), box.comm) == ("<Closed editor>", None)
