"""The Maze class, and the mazes that come with the lessons."""

import io
import itertools
import random
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
from lab import write_notebook
from PIL import Image, ImageColor
from refresh import execute

from backtrack_lessons.drawing import palette
from backtrack_lessons.puzzles.maze.maze import Maze, MazeError

MAZES = Path(__file__).parents[2] / "notebooks" / "mazes"
CLASSIC = "11111\n11001\n00011\n10001\n10111\n10111"


def open_squares(grid):
    return {(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value == 0}


def beside(square):
    r, c = square
    return {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}


def every_route(maze):
    def extend(route, free):
        if route[-1] == maze.goal:
            yield route
        else:
            for square in beside(route[-1]) & free:
                yield from extend([*route, square], free - {square})

    return list(extend([maze.start], open_squares(maze.grid) - {maze.start}))


def small_mazes(count):
    chance = random.Random(0)
    for _ in range(count):
        rows, cols, density = chance.randint(1, 4), chance.randint(1, 5), chance.choice([0, 0.3, 0.7])
        grid = [[int(chance.random() < density) for _ in range(cols)] for _ in range(rows)]
        if free := sorted(open_squares(grid)):
            yield Maze(grid, chance.choice(free), chance.choice(free))


def test_text_round_trips():
    for maze in small_mazes(2000):
        assert Maze(str(maze)) == Maze(maze) == maze
        assert hash(Maze(str(maze))) == hash(maze)


def test_start_on_the_goal_has_its_own_symbol():
    assert str(Maze([[0]])) == "&"
    assert str(Maze("S.G", goal=(0, 0))) == "&.."


def test_shortest_path_is_a_shortest_of_all_routes():
    for maze in small_mazes(300):
        routes, path = every_route(maze), maze.shortest_path()
        assert (path in routes and len(path) == min(map(len, routes))) if routes else path is None


def test_a_maze_does_not_change():
    rows = [[0, 0]]
    maze = Maze(rows)
    rows[0][0] = maze.grid[0][1] = 1
    assert maze.grid == [[0, 0]]
    with pytest.raises(AttributeError):
        maze.start = (0, 1)


def test_equality_counts_walls_start_and_goal():
    assert len({Maze("S.G"), Maze("000"), Maze("G.S"), Maze("SG."), Maze("S#G")}) == 4
    assert Maze("S.G") != "S.G"


def test_numpy_numbers_become_plain_ones():
    maze = Maze(np.zeros((2, 2)), start=np.array([1, 0]), goal=(np.int8(0), np.int64(1)))
    assert {type(number) for number in (*maze.start, *maze.goal, *maze.grid[0])} == {int}


def test_note_and_repr():
    maze = Maze(f"Maze A\n{CLASSIC}", start=(2, 0))
    assert repr(maze) == "<Maze 6x5 from (2, 0) to (5, 1)>"
    assert maze.note == (
        "6 rows, 5 columns; 1 is a wall; the start is (2, 0); "
        "no goal marked, so it is a gap in the outer wall, (5, 1); skipped line 1."
    )


@pytest.mark.parametrize("role", ["start", "goal"])
@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ((0, 0), "in a wall"),
        ((6, 1), "off the grid"),
        ((-1, 1), "off the grid"),
        ((2, 0.5), "whole numbers"),
        ((1, 2, 3), "whole numbers"),
        ("Q", "No square holds"),
    ],
)
def test_a_bad_start_or_goal_gets_one_sentence(role, place, cause):
    with pytest.raises(MazeError, match=cause) as caught:
        Maze(CLASSIC, **{role: place})
    assert role in str(caught.value) and ". " not in str(caught.value)


def test_save_and_load(tmp_path):
    maze = Maze(CLASSIC, start=(2, 0))
    maze.save(tmp_path / "mine.txt")
    assert (tmp_path / "mine.txt").read_text(encoding="utf-8") == str(maze)
    assert Maze.load(tmp_path / "mine.txt") == maze
    with pytest.raises(MazeError, match="folder that exists"):
        maze.save(tmp_path / "nowhere" / "mine.txt")


@pytest.mark.parametrize("old", ["", "S.G", "&", "S.\n#G\n", "S.\r\n#G"])
def test_save_replaces_a_saved_maze(tmp_path, old):
    (tmp_path / "mine.txt").write_text(old)
    Maze("S#G").save(tmp_path / "mine.txt")
    assert (tmp_path / "mine.txt").read_text() == "S#G"


def test_save_replaces_nothing_else(tmp_path):
    others = [path.read_bytes() for path in MAZES.parent.glob("**/*") if path.suffix in (".ipynb", ".py")]
    others += [b"my notes", b"Notes\n...", b"\x89PNG\0", b"Dear diary\nI made\nthis maze\nS.#\n#.G", b"{}"]
    others += [b"0,1\n0,0", b"0\n1\n0", b"Maze A\nS.#\n...\n#.G", b"S.G  // my best", b"..."]
    for content in others:
        (tmp_path / "work").write_bytes(content)
        with pytest.raises(MazeError, match="another name"):
            Maze("S.G").save(tmp_path / "work")
        assert (tmp_path / "work").read_bytes() == content
    with pytest.raises(MazeError, match="another name"):
        Maze("S.G").save(tmp_path)


def test_a_save_that_fails_keeps_the_old_maze(tmp_path, monkeypatch):
    def fill_the_disk(path, *_, **__):
        path.write_bytes(b"S")
        raise OSError(28, "No space left on device")

    Maze("S.G").save(tmp_path / "mine.txt")
    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with pytest.raises(MazeError, match="No space left"):
        Maze("S#G").save(tmp_path / "mine.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["S.G"]


def test_a_maze_that_cannot_be_kept_is_not_replaced(tmp_path):
    Maze("S.G").save(longest := tmp_path / ("m" * 251 + ".txt"))
    with pytest.raises(MazeError, match="Cannot save"):
        Maze("S#G").save(longest, keep_old=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["S.G"]


def test_any_saved_maze_reads_back(tmp_path):
    """The format is written out here, so that files saved by any version stay readable."""
    chance = random.Random(3)
    for _ in range(3000):
        rows, cols, density = chance.randint(1, 6), chance.randint(1, 6), chance.choice([0, 0.3, 0.7, 1])
        lines = [["#" if chance.random() < density else "." for _ in range(cols)] for _ in range(rows)]
        start, goal = ((chance.randrange(rows), chance.randrange(cols)) for _ in "SG")
        lines[start[0]][start[1]] = "S"
        lines[goal[0]][goal[1]] = "&" if goal == start else "G"
        (tmp_path / "saved.txt").write_text(
            "\n".join(map("".join, lines)), newline=chance.choice(["\n", "\r\n"])
        )
        maze = Maze.load(tmp_path / "saved.txt")
        assert maze.grid == [[int(char == "#") for char in line] for line in lines]
        assert (maze.start, maze.goal) == (start, goal)


def test_a_notebook_shows_a_png_and_the_note(tmp_path):
    write_notebook(tmp_path / "n.ipynb", 'from backtrack_lessons import Maze\nMaze("My maze\\nS#G")')
    picture, note = execute(tmp_path / "n.ipynb").cells[0].outputs
    assert set(picture.data) == {"image/png", "text/plain"}
    image = Image.open(io.BytesIO(b64decode(picture.data["image/png"])))
    colours = {colour[:3] for _, colour in image.getcolors(10**5)}
    assert {ImageColor.getrgb(colour) for colour in (palette.WALL, palette.ACTIVE, palette.SOLVED)} <= colours
    assert "skipped line 1" in note.data["text/html"]


def test_files_that_hold_no_maze(tmp_path):
    (tmp_path / "sheet.xlsx").write_bytes(b"PK\3\4\0\0")
    (tmp_path / "huge.txt").write_bytes(b"." * 10**7)
    for name, cause in [("gone.txt", "no file"), ("", "no file"), ("sheet.xlsx", "CSV"), ("huge.txt", "256")]:
        with pytest.raises(MazeError, match=cause):
            Maze.load(tmp_path / name)


@pytest.mark.parametrize(("rows", "cols"), list(itertools.product([5, 6, 9, 12], repeat=2)))
def test_a_random_maze_has_its_size_one_route_and_a_wrong_turn(rows, cols):
    for seed in range(10):
        maze = Maze.random(rows, cols, seed)
        [route] = every_route(maze)
        assert np.shape(maze.grid) == (rows, cols)
        assert any(beside(square) & (open_squares(maze.grid) - set(route)) for square in route[:-1])


def test_random_mazes_follow_their_seed():
    assert Maze.random(11, 15, 1) == Maze.random(11, 15, np.int64(1)) != Maze.random(11, 15, 2)


def test_the_largest_random_maze():
    maze = Maze.random(256, 256, seed=0)
    assert maze.shortest_path()[-1] == (254, 254)
    assert Maze(str(maze)) == maze


@pytest.mark.parametrize("size", [(4, 9), (9, 257), (-5, 5), (7.5, 7), ("7", 7)])
def test_a_random_maze_of_a_bad_size_is_refused(size):
    with pytest.raises(MazeError, match="from 5 to 256"):
        Maze.random(*size)


@pytest.mark.parametrize(("name", "routes"), [("spiral", 1), ("comb", 1), ("garden", 14), ("no_way_out", 0)])
def test_the_lesson_mazes(name, routes):
    assert len(every_route(Maze.load(MAZES / f"{name}.txt"))) == routes
