"""Mazes as people type, paste and save them."""

import io
import json
import random
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from backtrack_lessons.puzzles.maze.maze import Maze, MazeError

GRID = [[1, 1, 1, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 1, 1], [1, 0, 0, 0, 0], [1, 0, 1, 1, 1], [1, 0, 1, 1, 1]]
MARKED = ["#####", "##..#", "S..##", "#....", "#.###", "#G###"]


def written(between="", symbols="01", row="{}", grid=GRID):
    return "\n".join(row.format(between.join(symbols[value] for value in line)) for line in grid)


def savetxt(grid, **options):
    file = io.StringIO()
    np.savetxt(file, grid, **options)
    return file.getvalue()


def full_width(text):
    return "".join({" ": "\u3000", "\n": "\n"}.get(char, chr(ord(char) + 0xFEE0)) for char in text)


def refusal(source, **options):
    with pytest.raises(MazeError) as caught:
        Maze(source, **options)
    return str(caught.value)


PLAIN = [
    *(written(between) for between in ["", " ", "  ", "\t", ",", ", ", ";", " ; ", ",\t", "|", " | "]),
    *(written("", symbols) for symbols in [".#", " #", " █", " %", "-@", "OX", "ox", " 1"]),
    *(written(" ", symbols) for symbols in [".#", " #", "ox"]),
    *(written(between, ["", "1"]) for between in ",;\t"),
    written(",", ['"0"', '"1"']),
    written(",", ["FALSE", "TRUE"]),
    written(",", row="{},"),
    written(";", row=";{};;"),
    written(",", row='"{}"'),
    written(", ", row="[{}],"),
    written(" ", row="{}  # a row of the maze"),
    written("", ".#", row="{}  // a row of the maze"),
    written("", " #", row="    {}   "),
    written("", ".#", row="\t{}\n"),
    full_width(written(",")),
    full_width(written("", " #")),
    savetxt(GRID),
    savetxt(GRID, fmt="%.0E"),
    savetxt(GRID, fmt="%.1f", delimiter=","),
]
CODE = [
    str(GRID),
    f"maze = {tuple(map(tuple, GRID))}",
    json.dumps(GRID, indent=2),
    f"np.array({GRID})",
    *(show(np.array(GRID, kind)) for show in (str, repr) for kind in (int, float, bool, np.int8)),
    "int[][] maze = {\n" + written(", ", row="    {{{}}},  // 1") + "\n};",
    "int[][] maze = new int[][] {\n" + written(",", row="{{{}}},") + "\n};",
    "int maze[6][5] =\n{\n" + written(",", row="{{ {} }}, /* row */") + "\n};",
    "maze = [  # the garden\n" + written(", ", ["False", "True"], row="    [{}],  # 0") + "\n]\nprint(maze)",
    "m = [\n" + written("", " #", row='    "{}",  # 0') + "\n]",
    "Maze([\n" + written("", ".#", row="    '{}',") + "\n])",
    str(written("", " #").split("\n")),
    str([list(row) for row in written("", " #").split("\n")]),
    'maze = """\n' + written("", " #", row="    {}") + '\n    """',
    'Maze("""' + written("", " #", row="    {}").lstrip() + '""")',
]
TITLES = [
    "Maze 1",
    "Maze A",
    "Level",
    "map",
    "迷宫",
    "迷宫 1",
    "# my maze",
    "sep=,",
    "### Maze ###",
    "Maze (6 by 5)",
    "Maze\n=====",
    "```txt\nMaze",
    'Maze\n""',
]
SIZES = ["6 5", "5,6", "6x5", "6\n5", "6", "6,5,,,", "Maze 1\n\n6 5", "6 5\nMaze 1"]


@pytest.mark.parametrize("text", PLAIN + CODE)
def test_each_way_of_writing_gives_the_same_maze(text):
    maze = Maze(text)
    assert (maze.grid, maze.start, maze.goal) == (GRID, (1, 2), (5, 1))


@pytest.mark.parametrize("heading", TITLES + SIZES)
def test_a_title_or_size_is_skipped_and_noted(heading):
    for text in PLAIN:
        maze = Maze(f"{heading}\n{text}")
        assert maze.grid == GRID, text
        assert "skipped line" in maze.note


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_windows_saves_them(tmp_path, encoding, line_end):
    for text in PLAIN + CODE:
        (tmp_path / "maze.txt").write_bytes(f"{text}\n".replace("\n", line_end).encode(encoding))
        assert Maze.load(tmp_path / "maze.txt").grid == GRID, text


@pytest.mark.parametrize(
    "rows",
    [GRID, np.array(GRID), np.array(GRID, float), np.array(GRID, bool), written("", " #").split("\n")],
)
def test_lists_and_arrays(rows):
    assert Maze(rows).grid == GRID


@pytest.mark.parametrize("marks", ["SG", "SE", "SF", "AB", "sg", "ab"])
@pytest.mark.parametrize("between", ["", " ", ","])
def test_marks(marks, between):
    maze = Maze("\n".join(between.join(row) for row in MARKED).translate(str.maketrans("SG", marks)))
    assert (maze.grid, maze.start, maze.goal) == (GRID, (2, 0), (5, 1))


def test_pac_man_heads_for_the_only_dot():
    maze = Maze("%%%%%\n%. P%\n%   %\n%%%%%")
    assert (maze.start, maze.goal) == ((1, 3), (1, 1))


def test_a_line_drawing_under_its_size_in_rooms():
    assert str(Maze("2 1\n+-+-+\n|    \n+-+-+")) == "#####\n#S..G\n#####"


@pytest.mark.parametrize("post", "+o.*")
def test_the_posts_of_a_line_drawing_are_walls(post):
    drawing = "+---+---+\n|S      |\n+---+   +\n|G      |\n+---+---+".replace("+", post)
    assert str(Maze(drawing)) == "#########\n#S......#\n#####...#\n#G......#\n#########"


def test_a_line_under_a_title_is_a_row_only_where_it_is_floor():
    assert str(Maze("Maze\n---\nS.#\n#.G")) == "S.#\n#.G"
    assert str(Maze("Maze\n---\nS-#\n#-G")) == "...\nS.#\n#.G"


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("11111 11001 00011 10001 10111 10111", (2, 0), (5, 1)),
        ("#.### #..S# #...# #####", (1, 3), (0, 1)),
        ("#.# #S# ###", (1, 1), (0, 1)),
        ("##### #.G.# #.... #####", (2, 4), (1, 2)),
        ("#G# #.# #.#", (2, 1), (0, 1)),
        ("##### #...# ....# #####", (1, 1), (2, 3)),  # one gap for two ends
        ("##### #.S.# ..... #####", (1, 2), (2, 4)),  # two gaps for one end
        ("111111 100001 000000 111111", (2, 0), (2, 5)),
        ("1011 1000 1111", (0, 1), (1, 3)),  # 1s join two corners, but as an outer wall
    ],
)
def test_unmarked_ends_are_the_gaps_in_the_outer_wall_if_there_is_one_for_each(text, start, goal):
    maze = Maze(text.split())
    assert (maze.start, maze.goal) == (start, goal)


@pytest.mark.parametrize("text", ["100 110 011", "1000 1101 0100 1111", "100 111 111", "101 111 011"])
def test_where_1_may_be_the_path_the_reader_asks(text):
    rows = [[int(char) for char in row] for row in text.split()]
    assert "wall=0" in refusal(rows)
    assert Maze(rows, wall=1).grid == rows
    assert Maze(rows, wall=0).shortest_path()[-1] == (len(rows) - 1, len(rows) - 1)


@pytest.mark.parametrize(
    "text", ["1 E 1\n1 0 1", "1E1\n101\n101", "####\n#.S#\n####", "G..", "111\n101\n111"]
)
def test_a_guessed_end_never_lands_on_the_other(text):
    assert "Mark both S and G" in refusal(text)


@pytest.mark.parametrize("separator", ",;\t")
def test_empty_cells_are_squares_unless_they_are_outside_the_wall(separator):
    def read(text):
        return Maze(text.replace(",", separator))

    assert str(read("S,,.\n#,#,\nG,,")) == "S..\n##.\nG.."
    assert "column 4: this column is empty" in refusal("S,,#,\n#,,,\n,,G,".replace(",", separator))
    assert str(read(",,S\n,#,#\n,,G")) == "..S\n.##\n..G"
    assert str(read("S,,\n,#,\n,,G")) == "S..\n.#.\n..G"
    assert str(read("S,#,#,\n,,,\n#,#,G,")) == "S##\n...\n##G"
    assert str(read(",,,,\n,#,S,#,\n,#,,#,\n,#,G,#,\n,,,,")) == "#S#\n#.#\n#G#"


def test_rows_that_are_dropped_are_in_the_note():
    assert "skipped lines 1, 4" in Maze(",,\n0,0,1\n1,0,0\n,,").note


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis", "big5"])
@pytest.mark.parametrize("title", ["迷路", "地 1", "第一 6x5"])
def test_a_line_that_cannot_be_decoded_is_a_title(tmp_path, encoding, title):
    (tmp_path / "maze.txt").write_bytes(f"{title}\r\n{written(' ')}".encode(encoding))
    maze = Maze.load(tmp_path / "maze.txt")
    assert maze.grid == GRID and "skipped line 1" in maze.note


def test_walls_that_cannot_be_decoded_are_not_titles(tmp_path):
    (tmp_path / "maze.txt").write_bytes("███\nS G\n███".encode("cp437"))
    with pytest.raises(MazeError, match="UTF-8"):
        Maze.load(tmp_path / "maze.txt")


def test_own_symbols():
    assert str(Maze("1 0 4\n1 1 1", wall="04")) == "S##\n..G"
    assert str(Maze("1,0,0,\n1,1,1,", wall=0)) == "S##\n..G"
    assert Maze(GRID, wall=0).grid == [[1 - value for value in row] for row in GRID]
    assert str(Maze("WWWW\nWp?W\nSppE", wall="w")) == "####\n#..#\nS..G"
    assert str(Maze("1,201,1\n200,0,1", start=200, goal="201")) == "#G#\nS.#"
    assert str(Maze("墙墙墙\n起路终", wall="墙", start="起", goal="终")) == "###\nS.G"


def test_spaces_at_the_edge_are_squares_but_a_margin_is_not():
    assert str(Maze("     #G#  \n    S   \n    ##    \n")) == ".#G#\nS...\n##.."
    assert str(Maze("S##\n   \n##G")) == "S##\n...\n##G"
    assert str(Maze("S.#\n  #.G\n   ")) == "S.#\n#.G"
    assert str(Maze([" S# ", " #G "])) == ".S#.\n.#G."


def test_a_row_of_separators_is_open_only_where_empty_cells_are():
    assert Maze(",,\n1,0,1\n0,0,1\n,,").grid == [[1, 0, 1], [0, 0, 1]]
    assert Maze("1,,1\n,,\n,,1").grid == [[1, 0, 1], [0, 0, 0], [0, 0, 1]]


@pytest.mark.parametrize(
    ("text", "where", "advice"),
    [
        ("####\n#S?#\n##G#", "Line 2, column 3", "wall="),
        ("Title\n\n####\n#S#\n##G#", "Line 4, column 4", "missing"),
        ("####\n#S G#\n####", "Line 2, column 5", "extra"),
        ("#####\n#S\n###G#", "Line 2, column 3", "missing"),
        ("####\n#SS#\n##G#", "Line 2, column 3", "second start"),
        ("####\n#SG#\n##E#", "Line 3, column 3", "second goal"),
        ("####\n#SX#\n####", "Line 2, column 3", "no meaning"),
        ("1,0,1\n1,,1\n1,0,1", "Line 2, column 2", "blank"),
        ("S.#\nMaze two\n#.G", "Line 2, column 4", "delete the line"),
        ("7 7\nS..#\n#..G", "Line 1, column 4", "delete the line"),
        ("111 the top row\n101\n100", "Line 1", "Put //"),
        ("#S#\n#.#\n#G# the way out", "Line 3", "Put //"),
        ("S.#..\n.##.#\n...#\n#...G", "Line 3, column 5", "missing"),
        ("S...\n....\n..G the goal", "Line 3", "Put //"),
        ("S.\ufffd\n.#.\n..G", "Line 1", "Put //"),
        ("S,#,G\n,#,\n,,", "Line 3, column 1", "empty"),
        ("Maze 1\nS,#,G\n,#,\n,,", "Line 4, column 1", "empty"),
        ("1 1\n1 1", "Line 1, column 1", "every square"),
        ("S.-\n..G", "Line 1, column 3", 'wall="-"'),
        ("SOO\nO.G", "Line 1, column 2", 'wall="O"'),
        ("S.#\n-.G", "Line 2, column 1", 'wall="#-"'),
        ("-----\nS   G\n-----", "Line 1, column 1", 'wall="-"'),
        ("S,,O\n,,G", "Line 1, column 3", 'wall="O"'),
        (".....\nS   G\n.....", "Line 2, column 2", ". for an open square"),
        ("S##\n\n##G", "Line 2, column 1", "no squares"),
        ("S##\n\n# #\n\n##G", "Line 2, column 1", "no squares"),
        ("1,0,1\n,,\n0,0,1", "Line 2, column 1", "no squares"),
        ("S.#\n#..\n\n..#\n#.G", "Line 3, column 1", "second maze"),
        ("01\n00\n// another\n00\n10", "Line 3, column 1", "second maze"),
        ('a = """\n01\n00"""\nb = """\n00\n10"""', "Line 4, column 1", "second maze"),
        ("a = [[0, 1], [0, 0]]\nb = [[0, 0], [1, 0]]", "Line 2, column 1", "second list"),
        ('["S.#", "..."]\n\n["...", "#.G"]', "Line 3, column 1", "second list"),
        ("S # G\n  #  \n#   #", "Line 1, column 2", "every second column"),
        ("# # #\nS   G\n# # #", "Line 1, column 2", "every second column"),
        ("S  \n## \nG  ", "Line 1, column 3", "column is empty"),
    ],
)
def test_an_error_names_the_place_shows_the_line_and_says_what_to_do(text, where, advice):
    message = refusal(text)
    assert message.startswith(where) and advice in message
    assert message.endswith(text.split("\n")[int(where[5]) - 1])


@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize("symbols", ["01", ".#", "OX"])
def test_a_slip_in_the_first_row_is_not_a_title(between, symbols):
    rest = written(between, symbols, grid=GRID[1:])
    for slip in [
        "##l##",
        "l####",
        "#ll##",
        "#Sq##",
        "#abc#",
        "##墙##",
        "##2##",
        "####=",
        "####",
        "##",
        "#",
        "######",
    ]:
        first = between.join(slip.replace("#", symbols[1]))
        assert refusal(f"{first}\n{rest}").startswith("Line 1,"), first


def test_a_first_row_that_looks_like_a_size_is_kept():
    assert len(Maze("10\n" * 11).grid) == 11
    assert Maze("1 1\n0 0").grid == [[1, 1], [0, 0]]


def test_a_printed_array_with_rows_left_out_is_refused():
    refusal(str(np.zeros((40, 40), int)))


def test_a_printed_array_with_wrapped_rows():
    maze = Maze.random(5, 60, seed=1)
    assert Maze(str(np.array(maze.grid))) == Maze(repr(np.array(maze.grid))) == maze
    assert "skipped" not in Maze(str(np.array(maze.grid))).note


def test_the_size_limit():
    assert len(Maze(savetxt(np.zeros((256, 256)))).grid) == 256
    for source in ["." * 257, ".\n" * 257, "0 " * 10**5, "." * 10**7, ".\n" * 10**5, np.zeros((2, 999))]:
        assert "256" in refusal(source)


@pytest.mark.parametrize("name", ["maze.txt", "a.csv", "mazes/spiral.txt", r"C:\mazes\1.map", Path("maze")])
def test_a_file_name_points_to_load(name):
    assert "Maze.load" in refusal(name)


@pytest.mark.parametrize("source", ["", " \n", "Maze 1", [], [[]], None, 5, [0, 1], b"01", {1: 2}, [[[0]]]])
def test_what_is_no_maze_is_refused(source):
    refusal(source)


def test_random_grids_survive_each_way_of_writing():
    chance = random.Random(1)
    for _ in range(300):
        width = chance.randint(1, 7)
        grid = [[chance.randint(0, 1) for _ in range(width)] for _ in range(chance.randint(1, 7))]
        grid[-1][0] = 0
        texts = [
            written(between, symbols, grid=grid) for between in ["", " ", ","] for symbols in ["01", ".#"]
        ]
        for text in [*texts, str(grid), str(np.array(grid)), savetxt(grid)]:
            assert Maze(text, start=(len(grid) - 1, 0), goal=(len(grid) - 1, 0)).grid == grid, text


def test_a_marked_maze_reads_the_same_however_it_is_saved():
    chance = random.Random(4)
    for seed in range(600):
        clean = str(Maze.random(chance.randint(5, 8), chance.randint(5, 8), seed))
        between = chance.choice(["", " ", ",", ";", "\t", ", "])
        symbols = str.maketrans(".#SG", chance.choice([".#SG", " #SG", "01SE", "oxab", "-@sg"]))
        end = chance.choice(["", between]) + chance.choice(["\n", "\r\n", "\n\n"])
        text = "".join(between.join(row.translate(symbols)) + end for row in clean.split())
        assert str(Maze(chance.choice(["", "\n", "Maze 1\n", "My maze\n\n"]) + text)) == clean, text


def test_any_text_gives_a_maze_or_a_maze_error():
    chance = random.Random(2)
    bits = [*"01#. \n\n\t,;[]{}()\"'SGP&+-|=/x2ß²٣迷\r\0", "Maze", "True", "1.0", '"""', "6 5\n"]
    for _ in range(4000):
        text = list(chance.choice(["", "", *chance.sample(PLAIN + CODE, 2)]))
        for _ in range(chance.randint(1, 8)):
            at = chance.randint(0, len(text))
            text[at : at + chance.randint(0, 2)] = chance.choice(bits)
        try:
            maze = Maze("".join(text), wall=chance.choice([None, "#", 0]))
        except MazeError as error:
            advice = error.for_typing().split("\n")[0]
            assert advice.startswith("No square holds") or not re.search(r"(wall|start|goal)=|load", advice)
            continue
        assert Maze(str(maze)) == maze


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Start,,,X,\n,X,,X,\n,,,,G", "Line 1, column 1: this row has words"),
        ("S,wall,1,0\n1,0,1,0\n0,0,0,G", "Line 1, column 1: this row has words"),
        ("S\t\t\tX\t\n\tX\t\t\tX\nX\t\t\t\tEnd", "Line 3, column 1: this row has words"),
        ("S#G\n # \n   ", "Line 3, column 1: this row is empty"),
        ("   \n # \nS#G", "Line 1, column 1: this row is empty"),
    ],
)
def test_a_row_is_not_dropped_as_a_title_or_a_margin(text, words):
    with pytest.raises(MazeError, match=words):
        Maze(text)


def test_bars_separate_squares():
    assert Maze("S|.|#\n#|.|G") == Maze("S.#\n#.G")


def test_bars_beside_other_walls_stay_walls():
    assert Maze("|S.#|\n|#.G|", wall="#|") == Maze("#S.##\n##.G#")


@pytest.mark.parametrize(
    ("words", "role"),
    [
        ("start = (2, 1)", "start"),
        ("goal = [2,1]", "goal"),
        ("end=(2, 1)  # the way out", "goal"),
        ("# Start at 2 1", "start"),
        ("int startRow = 2;", "start"),
        ("Point exit = new Point(2, 1);", "goal"),
        ("goal = (len(maze) - 4, 1)", "goal"),
    ],
)
def test_words_that_place_an_end_are_asked_about(words, role):
    for text in f"maze = {GRID}\n{words}", f"{words}\n\n{written()}", [*written().split(), words]:
        assert f"says where the {role} is" in refusal(text)
        assert getattr(Maze(text, **{role: (2, 1)}), role) == (2, 1)


def test_words_may_agree_with_a_mark_or_place_nothing():
    for words in "start = (0, 1)", "Starter maze 1":
        assert Maze(f"{words}\n0S0\n100").start == (0, 1)
    assert "says where the start is" in refusal("start = (0, 2)\n0S0\n100")


LEGENDS = [
    "0 = wall, 1 = path",
    "Legend: 0 wall, 1 open",
    "Walls are 0",
    "0s are walls",
    "# 1 is the path",
    "wall (0)",
    "WALL = 0",
    "Maze 1, 0=wall",
    "mur 0, chemin 1",
    "Wand: 0",
    "0 ist Wand",
    "0表示墙",
    "通路为1",
]


@pytest.mark.parametrize("legend", LEGENDS)
def test_a_legend_is_asked_about_and_wall_answers(legend):
    for text in (
        f"{legend}\n0 0 0\nS 1 G",
        f"000\nS1G\n\n{legend}",
        f"m = [[0, 0, 0],  # {legend}\n[S, 1, G]]",
    ):
        message = refusal(text)
        assert "legend" in message and 'wall="0"' in message and legend in message
        assert str(Maze(text, wall=0)) == "###\nS.G"


@pytest.mark.parametrize(
    "text", ["# = path\nS#G", "x is open, o is a wall\nSxoG", "A = goal, B = start\nA.B"]
)
def test_a_legend_of_other_symbols_is_asked_about(text):
    assert "legend" in refusal(text)


@pytest.mark.parametrize(
    "title",
    [
        "Level 1: the garden",
        "Sheet 1 of 1",
        "1. Maze",
        "A small maze",
        "Bob's maze is open.",
        "# the path",
        "print(m[0][1])",
    ],
)
def test_a_symbol_in_a_title_is_no_legend(title):
    for rows in "S01\n10G", "A.#\n#.B":
        assert str(Maze(f"{title}\n{rows}")) == "S.#\n#.G"


@pytest.mark.parametrize(
    ("symbols", "advice"),
    [
        (".*SG", ['wall="*"']),
        (" WSG", ['wall="W"']),
        (".#SX", ['goal="X"']),
        (" #?G", ['start="?"']),
        ("*#SG", ['wall="#*"', 'wall="#"']),
    ],
)
def test_the_advice_fits_the_maze(symbols, advice):
    clean = Maze.random(7, 7, seed=1)
    text = str(clean).translate(str.maketrans(".#SG", symbols))
    assert re.findall(r'\w+="[^"]*"', refusal(text)) == advice
    name, value = advice[-1].split("=")
    assert Maze(text, **{name: value.strip('"')}) == clean


def test_a_named_wall_that_is_not_there_is_refused_unless_all_is_open():
    assert 'wall="*"' in refusal("***\nS.G", wall="W")
    assert 'wall="1"' in refusal("111\n000", wall="#")
    assert Maze("S.G", wall="#") == Maze([[1, 1, 1]], wall=0) == Maze([[0, 0, 0]], wall=1)


def test_empty_lines_and_comments_inside_a_list_mean_nothing():
    assert Maze("m = [\n  [0, 1],\n\n  # the last row\n  [0, 0],\n]").grid == [[0, 1], [0, 0]]
    assert Maze('m = [\n  "S#",\n\n  ".G",\n]').grid == [[0, 1], [0, 0]]


def test_a_maze_whose_open_squares_are_spaces_is_read_truly_or_asked_about():
    """Its first row and column hold the ends, so no margin is in doubt. An editor may trim empty rows."""
    chance, read = random.Random(5), 0
    for _ in range(1500):
        height, width = chance.randint(2, 5), chance.randint(2, 5)
        lines = [chance.choices(" #", [2, 1], k=width) for _ in range(height)]
        lines[0][0], lines[-1][-1] = "S", "G"
        text = "\n".join("".join(line) if set(line) != {" "} else "" for line in lines)
        with suppress(MazeError):
            assert Maze(text).grid == [[int(char == "#") for char in line] for line in lines], text
            read += 1
    assert read > 800
