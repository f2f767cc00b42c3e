import csv
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import homework
import nbformat
import pytest
from attempts import lesson_from_the_guide
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from tasks import NOTEBOOKS, tasks_in

from backtrack_lessons import check

TASKS = [task for lesson in sorted(NOTEBOOKS.glob("*.ipynb")) for task in tasks_in(lesson)]


@pytest.fixture(scope="module")
def assignments(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    homework.make_course(course)
    return {path.stem: nbformat.read(path, 4) for path in course.glob("source/*/*.ipynb")}


def work_cells(notebook):
    return [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("solution")]


def as_released(notebook):
    return re.sub(r"(?s)### BEGIN.*?### END", "", "\n".join(cell.source for cell in notebook.cells))


def test_every_exercise_in_the_lessons_is_set_once(assignments):
    lessons = [nbformat.read(path, 4) for path in NOTEBOOKS.glob("*.ipynb")]
    code = [cell.source for lesson in lessons for cell in lesson.cells if cell.cell_type == "code"]
    blanks = [source for source in code if "# your code here" in source]
    assert sum(len(work_cells(notebook)) for notebook in assignments.values()) == len(blanks) > 10


def test_an_assignment_holds_its_tasks_and_what_they_may_use(assignments):
    maze = as_released(assignments["02_maze"])
    assert re.findall(r"def (\w+)", maze) == ["my_solve", "reachable"]
    assert "MOVES = " in maze
    assert "Hint 1" in maze
    assert "**Modify" not in maze
    queens = as_released(assignments["04_eight_queens"])
    assert queens.index("import safe") > queens.index('check("safe"')
    assert "Check your answer" not in queens
    links = as_released(assignments["01e_links_and_trees"])
    assert re.findall(r"(?m)^(?:class|def) (\w+)", links) == [
        "Node",
        "sum_keys",
        "TreeNode",
        "contains",
        "add",
    ]
    assert "links import" not in links
    assert all(cell.source for notebook in assignments.values() for cell in notebook.cells)


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_a_worked_answer_needs_nothing_that_is_left_out(task, assignments):
    cells = assignments[task.lesson.stem].cells
    work = next(cell for cell in cells if cell.metadata.get("nbgrader", {}).get("grade_id") == task.name)
    above = cells[: cells.index(work)]
    given = [cell.source for cell in above if cell.cell_type == "code" and not cell.metadata]
    exec("\n".join([*given, work.source]), names := {})
    exercise = task.exercise()
    one_case = replace(exercise, cases=[exercise.cases[len(exercise.cases) // 2]], recursive=False)
    assert check(one_case, names[task.check["function"]]).passed


def test_a_course_is_never_written_over(tmp_path):
    (tmp_path / "marks.csv").touch()
    with pytest.raises(ValueError, match="name a new folder"):
        homework.make_course(tmp_path)


def lesson_with_a_node(folder, files, given="LAST = None"):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    cells = [
        new_markdown_cell("# Chains\n\n**Exercise.** How long is a chain of `Node` objects?"),
        new_code_cell(given, metadata={"tags": ["given"]}),
        new_code_cell("def size(node):\n    pass  # your code here\n\ncheck(SIZE, size)"),
        new_code_cell("def more():\n    pass  # your code here"),
        new_code_cell("from chain_tasks import SIZE\n" + f"from {min(files)[:-3]} import Node"),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "chains.ipynb")
    return folder


SIZE = "from backtrack_lessons import Exercise\nSIZE = Exercise('size(node)', [(None,)], lambda node: 0)\n"


def test_a_file_that_the_students_need_is_handed_out(tmp_path, capsys):
    apart = lesson_with_a_node(tmp_path / "apart", {"chain_tasks.py": SIZE, "chain.py": "class Node: ..."})
    homework.make_course(tmp_path / "course", apart)
    assert {path.name for path in tmp_path.glob("course/source/*/*")} == {"chains.ipynb", "chain.py"}
    assert "LAST = None" in as_released(nbformat.read(tmp_path / "course/source/chains/chains.ipynb", 4))
    assert "cell 4 is left out" in capsys.readouterr().out


CLASS = """@dataclass
class Node:
    next: object = END  # the rest"""


def test_a_class_from_a_file_with_an_exercise_is_copied_into_a_cell_with_what_it_needs(tmp_path):
    file = f"from dataclasses import dataclass\n{SIZE}END = None\nUNUSED = [END for next in 'ab']\n{CLASS}\n"
    homework.make_course(
        tmp_path / "course", lesson_with_a_node(tmp_path / "lessons", {"chain_tasks.py": file})
    )
    [notebook] = tmp_path.glob("course/source/*/*")
    cells = [cell.source for cell in nbformat.read(notebook, 4).cells]
    assert f"from dataclasses import dataclass\n\n\nEND = None\n\n\n{CLASS}" in cells


@pytest.mark.parametrize(
    ("file", "given", "words"),
    [
        (SIZE + "class Node:\n    task = SIZE", "", "gives away SIZE"),
        (
            "def right(node): ...\nclass Node:\n    size = right\n" + SIZE.replace("lambda node: 0", "right"),
            "",
            "gives away right",
        ),
        (SIZE + "class Node: ...", "import chain_tasks", r"all of chain_tasks\.py, which holds an Exercise"),
    ],
)
def test_an_answer_is_never_handed_out(file, given, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        homework.make_course(
            tmp_path / "course", lesson_with_a_node(tmp_path / "l", {"chain_tasks.py": file}, given)
        )
    assert not (tmp_path / "course").exists()


def nbgrader(course, *words):
    settings = {
        "JUPYTER_DATA_DIR": str(course.parent / "jupyter"),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    subprocess.run(["nbgrader", *words], cwd=course, env=os.environ | settings, check=True)


def hand_in(course, name, student, answers):
    notebook = nbformat.read(course / "release" / name / f"{name}.ipynb", 4)
    for cell, answer in zip(work_cells(notebook), answers):
        cell.source = answer
    (course / "submitted" / student / name).mkdir(parents=True)
    nbformat.write(notebook, course / "submitted" / student / name / f"{name}.ipynb")


def test_submissions_are_marked_and_get_their_feedback(tmp_path):
    pytest.importorskip("nbgrader", reason="install the homework extra")
    course, lesson = tmp_path / "course", lesson_from_the_guide(tmp_path / "lessons")
    for name in ("02_maze.ipynb", "01e_links_and_trees.ipynb", "links.py"):
        shutil.copy(NOTEBOOKS / name, lesson.parent)
    homework.make_course(course, lesson.parent)
    power = (lesson.parent / "solutions/power.py").read_text().split("\n\n\n")[1]
    maze = [(NOTEBOOKS / f"solutions/{name}.py").read_text() for name in ("maze", "reachable")]
    borrowed = ["from backtrack_lessons.solvers import solve as my_solve", maze[1].replace("= 1", "= 0")]
    total, contains, add = (
        (NOTEBOOKS / f"solutions/{name}.py").read_text().split("\n\n\n")[1]
        for name in ("total", "contains", "add")
    )
    work = {
        "01e_links_and_trees": {
            "right": [total.replace("node is None", "not isinstance(node, Node)"), contains, add],
            "wrong": [total.replace(":", "", 1), contains, add.replace("node.next = ", "")],
        },
        lesson.stem: {"right": [power], "wrong": [power.replace("base *", "base +")]},
        "02_maze": {"right": maze, "wrong": borrowed, "blank": []},
    }
    for name, students in work.items():
        nbgrader(course, "generate_assignment", name)
        for student, answers in students.items():
            hand_in(course, name, student, answers)
        nbgrader(course, "autograde", name)
        nbgrader(course, "generate_feedback", name, "--student=wrong")
    assert {path.suffix for path in course.glob("release/*/*")} == {".ipynb"}
    nbgrader(course, "export")
    with (course / "grades.csv").open() as sheet:
        rows = [row for row in csv.DictReader(sheet) if row["student_id"] in work[row["assignment"]]]
    marks = sorted((row["student_id"], float(row["score"])) for row in rows)
    assert marks == [("blank", 0), *(("right", n) for n in (1, 2, 3)), *(("wrong", n) for n in (0, 0, 1))]
    for name in work:
        page = (course / "feedback/wrong" / name / f"{name}.html").read_text(encoding="utf-8")
        text = BeautifulSoup(page, "html.parser").body.text
        assert [
            words for words in ("AssertionError", "HIDDEN", "feedback.", "sys.path") if words in text
        ] == []
        assert str(tmp_path) not in page
        assert page.index("Not yet. It goes wrong") < page.rindex("data:image/png")
