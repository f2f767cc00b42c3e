import csv
import os
import subprocess
import sys
from pathlib import Path

import homework
import nbformat
import pytest

ONE_LINERS = {
    "sum_to": "def {}(n): return sum(range(n + 1))",
    "reverse": "def {}(text): return text[::-1]",
}


@pytest.fixture
def course(tmp_path):
    subprocess.run([sys.executable, homework.__file__, tmp_path / "course"], check=True)
    return tmp_path / "course"


def nbgrader(course, *words, folder=None):
    settings = {
        "JUPYTER_CONFIG_DIR": str(course),  # so that students find the exchange
        "JUPYTER_DATA_DIR": str(course.parent / "jupyter"),  # for its copies of what is submitted
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    subprocess.run(["nbgrader", *words], cwd=folder or course, env=os.environ | settings, check=True)


def work_cells(notebook):
    return [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("solution")]


def test_every_exercise_in_the_lessons_is_set_once(course):
    lessons = [nbformat.read(path, 4) for path in homework.NOTEBOOKS.glob("*.ipynb")]
    code = [cell.source for lesson in lessons for cell in lesson.cells if cell.cell_type == "code"]
    notebooks = [nbformat.read(path, 4) for path in course.glob("source/*/*.ipynb")]
    blanks = [source for source in code if "# your code here" in source]
    assert sum(len(work_cells(notebook)) for notebook in notebooks) == len(blanks) > 10


def test_a_course_is_never_written_over(course):
    again = subprocess.run([sys.executable, homework.__file__, course], capture_output=True, text=True)
    assert again.returncode
    assert "name a new folder" in again.stderr


def hand_in(course, name, student, write):
    desk = course.parent / student
    desk.mkdir(exist_ok=True)
    nbgrader(course, "fetch_assignment", name, folder=desk)
    path = desk / name / f"{name}.ipynb"
    notebook = nbformat.read(path, 4)
    assert "SOLUTION" not in path.read_text(encoding="utf-8")
    for cell in work_cells(notebook):
        cell.source = write(cell.metadata.nbgrader.grade_id, cell.source)
    nbformat.write(notebook, path)
    nbgrader(course, "submit", name, f"--student={student}", folder=desk)


def worked_answer(exercise, blank):
    return (homework.NOTEBOOKS / "solutions" / f"{exercise}.py").read_text()


def one_liner(exercise, blank):
    return ONE_LINERS[exercise].format(blank.split("def ")[1].split("(")[0])


def test_three_submissions_are_graded_into_a_sheet(course):
    pytest.importorskip("nbgrader", reason="install the homework extra")
    name = min(path.name for path in (course / "source").iterdir())
    nbgrader(course, "generate_assignment", name)
    nbgrader(course, "release_assignment", name)
    hand_in(course, name, "blank", lambda exercise, blank: blank)
    hand_in(course, name, "worked", worked_answer)
    hand_in(course, name, "library", one_liner)
    nbgrader(course, "collect", name)
    nbgrader(course, "autograde", name)
    nbgrader(course, "export")
    with (course / "grades.csv").open() as sheet:
        marks = {
            row["student_id"]: float(row["score"]) / float(row["max_score"]) for row in csv.DictReader(sheet)
        }
    assert marks == {"blank": 0, "worked": 1, "library": 0}
    graded = Path(course, "autograded", "library", name, f"{name}.ipynb").read_text(encoding="utf-8")
    assert "right, but not recursive yet" in graded
