"""The maze editor's model, with no widget."""

import re
import subprocess
import sys
from random import Random

import pytest
from samples import MAZE_A, MAZE_B

from backtrack_lessons import Maze
from backtrack_lessons.widgets.editor_draft import Draft

SMALL = Maze("S..\n..G")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def type_in(draft, text):
    for length in range(len(text) + 1):
        draft.text = text[:length]


def save(draft, name=None):
    if name is not None:
        draft.file_name = name
    draft.save()
    return draft.message.startswith("Saved")


def run_again(draft, maze):
    draft.meet(maze)()


def loaded(maze, name="mine.txt"):
    maze.save(name)
    return Maze.load(name)


def test_editing_a_maze_loads_nothing_that_shows_it():
    code = """import sys
from backtrack_lessons import Maze
from backtrack_lessons.widgets.editor_draft import Draft
Draft(Maze("S.G")).random()
print({"ipywidgets", "IPython", "matplotlib"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_clicks_and_undo():
    draft = Draft(Maze("S..\n##G"))
    seen = [draft.text]
    for tool, square in ("wall", (0, 1)), ("start", (1, 0)), ("goal", (1, 0)):
        draft.click(square, tool)
        seen.append(draft.text)
    assert seen == ["S..\n##G", "S#.\n##G", ".#.\nS#G", ".#.\n&#."]
    assert "both (1, 0), which is written &" in draft.message
    draft.click((1, 0), "wall")
    assert "cannot be walls" in draft.message
    for text in [*reversed(seen), seen[0]]:
        assert str(draft.maze) == draft.text == text
        draft.undo()


@pytest.mark.parametrize("seed", range(10))
def test_undo_takes_back_one_edit_of_any_kind(seed):
    chance, draft = Random(seed), Draft(Maze("S...\n....\n...G"))
    edits = {
        "type": lambda: type_in(draft, chance.choice(["S.#\n..G", "S..\n#..\n..G", "G.\n.S"])),
        "click": lambda: draft.click((0, 1), "wall"),
        "random": draft.random,
        "reset": draft.reset,
    }
    history, last = [(draft.text, draft.maze)], None
    for _ in range(12):
        kind = chance.choice([kind for kind in edits if kind != last])
        edits[kind]()
        if (draft.text, draft.maze) != history[-1]:
            history.append((draft.text, draft.maze))
            last = kind
    while history:
        assert (draft.text, draft.maze) == history.pop()
        draft.undo()


@pytest.mark.parametrize(
    "text", ["", "S*G", "S.#X\n####", "SS.G", "G..", "100\n110\n011", "0 = wall\n0S1G", "start at 0, 1\n..."]
)
def test_the_advice_can_be_typed_in_the_box(text):
    draft = Draft(SMALL)
    draft.text = text
    for message in draft.message, save(draft) or draft.message:
        assert re.search(r"(?i)type|keep|mark", message)
        assert not re.search(r"(?i)pass|\w=|load", message)


def test_saving_overwrites_only_its_own_file(folder):
    draft = Draft(MAZE_A)
    assert save(draft, "maze.txt")
    draft.click((0, 0), "wall")
    assert save(draft)
    assert Maze.load("maze.txt") == draft.maze != MAZE_A
    (folder / "maze.txt").write_text("homework")
    assert not save(draft)
    assert (folder / "maze.txt").read_text() == "homework"
    assert "another name" in draft.message


def test_text_that_cannot_be_read_is_not_saved(folder):
    draft = Draft(MAZE_A)
    type_in(draft, "S.#..\n.##.#\n...#\n#...G")
    draft.save()
    assert draft.message.startswith("Not saved. Line 3")
    assert (draft.saves_answered, list(folder.iterdir())) == (1, [])


@pytest.mark.parametrize("name", [".", "nowhere/maze.txt", "x" * 300])
def test_a_bad_file_name_is_refused(name, folder):
    draft = Draft(MAZE_A)
    save(draft, name)
    assert draft.message.startswith("Not saved.")
    assert not list(folder.iterdir())


@pytest.mark.parametrize("name", ["", " ", "lesson.ipynb", "new.ipynb", "random.py"])
def test_a_name_that_suits_no_maze_gets_an_example(folder, name):
    (folder / "lesson.ipynb").write_text("{}")
    draft = Draft(SMALL)
    assert not save(draft, name)
    assert "such as my_maze.txt" in draft.message and len(list(folder.iterdir())) == 1


def test_a_name_may_begin_with_a_tilde(folder):
    assert save(Draft(MAZE_A), "~best maze.txt")
    assert Maze.load(folder / "~best maze.txt") == MAZE_A


def test_a_file_from_elsewhere_is_not_offered_for_replacing(folder):
    (folder / "sheet.csv").write_text("S,0,0\n0,0,G\n")
    assert Draft(Maze.load("sheet.csv")).file_name == "my_maze.txt"


def test_save_keeps_the_maze_that_was_there_and_says_where(folder):
    MAZE_A.save("my_maze.txt")
    (folder / "my_maze_1.txt").write_text("notes")
    draft = Draft(MAZE_B)
    assert save(draft) and save(draft)
    assert draft.message.endswith("The maze that it replaced is now `my_maze_2.txt`.")
    assert (Maze.load("my_maze.txt"), Maze.load("my_maze_2.txt")) == (MAZE_B, MAZE_A)
    assert (folder / "my_maze_1.txt").read_text() == "notes" and len(list(folder.iterdir())) == 3


@pytest.mark.parametrize("seed", range(5))
def test_no_saved_maze_is_ever_lost(folder, seed):
    chance, ever_saved, draft = Random(seed), set(), Draft(SMALL)
    actions = [
        lambda: draft.click((0, 1), "wall"),
        lambda: type_in(draft, "S" + "." * chance.randint(1, 9) + "G"),
        lambda: run_again(draft, chance.choice([SMALL, *map(Maze.load, sorted(folder.iterdir()))])),
        *(draft.undo, draft.reset, draft.random),
    ]
    for _ in range(25):
        chance.choice(actions)()
        draft.text = str(draft.maze)
        assert save(draft, chance.choice([None, "my_maze.txt", "my_maze_1.txt"]))
        ever_saved.add(draft.maze)
        assert Maze.load(draft.file_name) == draft.maze
        assert set(map(Maze.load, folder.iterdir())) == ever_saved


def test_running_the_cell_again_keeps_the_file_name():
    draft = Draft(SMALL)
    assert save(draft)
    draft.click((0, 1), "wall")
    assert save(draft, "third.txt")
    draft.click((0, 2), "wall")
    run_again(draft, Maze("S..\n..G"))
    assert "kept" in draft.message and "Saved" not in draft.message
    assert save(draft)
    assert (Maze.load("my_maze.txt"), Maze.load("third.txt")) == (SMALL, Maze("S##\n..G"))


def test_a_cell_that_gives_another_maze_shows_it_and_loses_nothing():
    draft = Draft(MAZE_A)
    draft.click((0, 0), "wall")
    mine = draft.maze
    run_again(draft, MAZE_B)
    assert draft.maze == MAZE_B
    draft.undo()
    assert draft.maze == mine


@pytest.mark.parametrize("clicks", [0, 1])
def test_a_cell_changed_to_load_a_file_shows_that_file(clicks):
    draft = Draft(SMALL)
    for _ in range(clicks):
        draft.click((0, 1), "wall")
    assert save(draft, "mine.txt")
    draft.random()
    draft.file_name, random = "other.txt", draft.maze
    run_again(draft, Maze.load("mine.txt"))
    assert (draft.maze, draft.file_name) == (Maze.load("mine.txt"), "mine.txt")
    draft.undo()
    assert draft.maze == random


@pytest.mark.parametrize("loads_again", [True, False])
def test_a_cell_that_loads_keeps_the_changes_made_since_the_save(loads_again):
    draft = Draft(first := loaded(SMALL))
    draft.click((0, 1), "wall")
    assert save(draft)
    draft.click((0, 2), "wall")
    run_again(draft, Maze.load("mine.txt") if loads_again else first)
    assert draft.text == "S##\n..G" and "kept" in draft.message


def test_a_cell_that_loads_claims_no_changes_if_all_are_saved():
    draft = Draft(loaded(SMALL))
    draft.click((0, 1), "wall")
    assert save(draft)
    run_again(draft, Maze.load("mine.txt"))
    assert (draft.text, draft.message) == ("S#.\n..G", draft.maze.note)


@pytest.mark.parametrize("work", ["", "click", "click save", "click save click"])
@pytest.mark.parametrize("newer", [MAZE_B, Maze("S.#\n#.G")])
def test_a_cell_that_loads_shows_a_file_that_was_changed_elsewhere(work, newer):
    draft = Draft(loaded(SMALL))
    for action in work.split():
        draft.click((0, 1), "wall") if action == "click" else draft.save()
    mine = draft.maze
    run_again(draft, loaded(newer))
    assert draft.maze == newer and "kept" not in draft.message
    draft.undo()
    assert draft.maze == mine


@pytest.mark.parametrize("going_back", [Draft.undo, Draft.reset])
def test_a_cell_that_loads_shows_no_maze_that_a_later_save_replaced(going_back):
    draft = Draft(loaded(SMALL))
    for col in 1, 2:
        draft.click((0, col), "wall")
        assert save(draft)
    going_back(draft)
    run_again(draft, Maze.load("mine.txt"))
    assert draft.text == "S##\n..G" and "kept" not in draft.message


@pytest.mark.parametrize(("name", "shown"), [("mine.txt", "S#G"), ("other.txt", str(MAZE_B))])
def test_a_save_that_the_cell_overtook_writes_what_was_typed(name, shown):
    MAZE_B.save("other.txt")
    draft = Draft(loaded(SMALL))
    carry_on = draft.meet(Maze.load(name))
    draft.text = "S#G"
    draft.save()
    carry_on()
    assert (Maze.load("mine.txt"), Maze.load("other.txt")) == (Maze("S#G"), MAZE_B)
    assert (draft.text, draft.file_name) == (shown, name)
