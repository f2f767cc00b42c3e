"""Makes an nbgrader course in FOLDER: an assignment for each lesson, and a mark for each exercise."""

import argparse
import shutil
from pathlib import Path

import nbformat
from assignments.assignment import Assignment, assignment_for
from tasks import BLANK, NOTEBOOKS

CONFIG = '''c = get_config()
c.CourseDirectory.course_id = "recursion"
c.Exchange.root = {exchange!r}
c.ClearSolutions.code_stub = {{"python": ""}}  # each cell has its own blank
c.ExecutePreprocessor.timeout = 300
c.ExecutePreprocessor.store_widget_state = False  # so that feedback shows each player's still picture
c.Execute.extra_arguments = ["--InteractiveShell.xmode=Minimal"]  # a traceback would show tests and paths


def without_tests(notebook, resources):
    """Leaves of each test its score, message and picture: not its code, nor the number that it ends on."""
    for cell in notebook.cells:
        if cell.cell_type == "code" and "### BEGIN HIDDEN TESTS" in cell.source:
            cell.source = "# The result of the check is below."
            cell.outputs = [output for output in cell.outputs if output.output_type != "execute_result"]
    return notebook, resources


c.GenerateFeedback.preprocessors.append(without_tests)
'''


def write_assignment(assignment: Assignment, course: Path) -> None:
    """Put an assignment and its files where nbgrader looks for the teacher's version."""
    lesson = assignment.lesson
    source = course / "source" / lesson.stem
    source.mkdir(parents=True)
    nbformat.write(assignment.notebook, source / lesson.name)
    for file in assignment.files:
        copy = source / file.relative_to(lesson.parent)
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(file, copy)
    print(source)


def make_course(folder: Path, lessons: Path = NOTEBOOKS) -> None:
    """Write a course into a new or empty folder. If any lesson is refused, nothing is written."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ValueError(f"{folder} is in use, and may hold students' work: name a new folder")
    kept_back = folder.resolve() / "exercises"  # The hidden tests import the lessons' files from here.
    exchange = folder.resolve() / "exchange"
    assignments = []
    for lesson in sorted(lessons.resolve().glob("*.ipynb")):
        assignment = assignment_for(lesson, kept_back)
        if assignment:
            assignments.append(assignment)
    if not assignments:
        raise ValueError(f"No notebook in {lessons} has a cell with `{BLANK}` and a check(...) line.")

    exchange.mkdir(parents=True)
    (folder / "nbgrader_config.py").write_text(CONFIG.format(exchange=str(exchange)), encoding="utf-8")
    kept_back.mkdir()
    for file in lessons.glob("*.py"):
        shutil.copy(file, kept_back)
    for assignment in assignments:
        write_assignment(assignment, folder)


def main() -> None:
    """The command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="a new or empty folder")
    parser.add_argument("--lessons", type=Path, default=NOTEBOOKS, help="default: the course's notebooks")
    options = parser.parse_args()
    try:
        make_course(options.folder, options.lessons)
    except ValueError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
