"""Makes a student's attempt by changing a few words of a right function."""

import inspect
import re
import runpy
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from tasks import beside

from backtrack_lessons import solvers
from backtrack_lessons.exercises.cases.course import EXERCISES

ANSWERS = Path(__file__).parents[2] / "notebooks/solutions"
SOURCES = {
    name: (ANSWERS / f"{name}.py").read_text().split("\ncheck(")[0]
    for name in [*EXERCISES, "flatten", "largest", "count_files"]
} | {
    "maze": "from backtrack_lessons.solvers import MOVES\n" + inspect.getsource(solvers.solve),
    "queens": inspect.getsource(solvers.safe) + inspect.getsource(solvers.place),
    "permutations": inspect.getsource(solvers.arrange),
}
EDGE = "not (0 <= row < len(grid) and 0 <= col < len(grid[0]))"
CALL = "solve(grid, row + down, col + right, goal, order)"
SWAP_BACK = "items[start], items[pick] = items[pick], items[start]  # undo"
MARK = "    grid[row][col] = 2  # mark: on the route\n"
RIGHT = [
    *[(name, {}) for name in EXERCISES],
    ("maze", {"= 3": "= 0", "DRUL": "LURD"}),
    ("maze", {"return True": "return 1", "return False": "return None"}),
    ("maze", {MARK: "", "    for d": f"{MARK}    for d"}),
    ("maze", {"grid": "rooms", "    for d": "    print('far too much ' * 100)\n    for d"}),
    ("reachable", {"= 2": "= 1"}),
    ("queens", {"queens[:]": "tuple(queens)", "in range(n)": "in reversed(range(n))"}),
    (
        "queens",
        {"queens.append(col)": "", "queens.pop()": "", "queens, found)  #": "[*queens, col], found)  #"},
    ),
    ("permutations", {"items[:]": "''.join(items)"}),
    ("permutations", {SWAP_BACK: "", "(items, start + 1": "(items[:], start + 1"}),
    ("sudoku", {"[1, 2, 3, 4]": "[4, 3, 2, 1]"}),
]


def attempt(exercise, changes, folder):
    source = SOURCES[exercise]
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    path = folder / f"attempt{len(list(folder.iterdir()))}.py"
    path.write_text(source)
    return runpy.run_path(path)[re.findall(r"(?m)^def (\w+)", source)[-1]]


def check_changed(name, changes, folder):
    """The feedback on a worked answer with a few words changed."""
    source = (ANSWERS / f"{name}.py").read_text(encoding="utf-8").replace("\ncheck(", "\nfeedback = check(")
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    path = folder / f"attempt{len(list(folder.iterdir()))}.py"
    path.write_text(source, encoding="utf-8")
    with beside(ANSWERS):
        return runpy.run_path(path)["feedback"]


def lesson_from_the_guide(folder):
    """Follows "A lesson of your own" in the teacher's guide, and gives the notebook that it makes."""
    guide = (ANSWERS.parent.parent / "docs/teaching.md").read_text(encoding="utf-8")
    section = guide.split("## A lesson of your own")[1].split("\n## Homework")[0]
    (folder / "solutions").mkdir(parents=True)
    cells = []
    for language, text in re.findall(r"(?s)```(py|markdown)\n(.*?)\n```", section):
        if file := re.match(r"# notebooks/(\S+)\n", text):
            (folder / file[1]).write_text(text[file.end() :] + "\n", encoding="utf-8")
        else:
            cells.append(new_code_cell(text) if language == "py" else new_markdown_cell(text))
    lesson = folder / re.search(r"`notebooks/(\w+\.ipynb)`", section)[1]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), lesson)
    return lesson
