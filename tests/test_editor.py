from samples import MAZE_A

from backtrack_lessons import Maze, edit, solvers, trace_maze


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
    assert (editor.text.value, editor.maze) == ("S..\n##G\n#", Maze("S..\n##G"))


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


def test_the_code_on_show_makes_the_maze():
    names = {"Maze": Maze}
    exec(edit(MAZE_A).code, names)
    assert names["maze"] == MAZE_A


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
    assert "there already" in editor.message


def test_a_large_maze_is_typed_not_clicked():
    editor = edit(Maze.random(41, 41, 0))
    assert not editor.squares
    assert "can be clicked" in editor.message
