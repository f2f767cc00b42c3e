"""Makes an nbgrader course in FOLDER: an assignment for each lesson, and a mark for each exercise."""

import argparse
import re
import shutil
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
CHECK = re.compile(r'^check\("(\w+)", \w+\)', re.MULTILINE)
LEFT_OUT = re.compile(
    r"^.*(solutions/|\.ipynb\)).*$", re.MULTILINE
)  # lines on files that students do not get
CONFIG = """c = get_config()
c.CourseDirectory.course_id = "recursion"
c.Exchange.root = {exchange!r}
c.ClearSolutions.code_stub = {{"python": ""}}  # each cell has its own blank
c.ExecutePreprocessor.timeout = 300
"""


def graded_cell(source: str, grade_id: str, **role: object) -> nbformat.NotebookNode:
    nbgrader = {"schema_version": 3, "grade_id": grade_id, "grade": False, "solution": False, "locked": False}
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": nbgrader | role})


def exercise_cells(source: str, check: re.Match[str]) -> list[nbformat.NotebookNode]:
    """The blank, with the answer that nbgrader takes out; then a test, since `check` alone never raises."""
    name, line = check[1], check[0]
    answer = CHECK.sub("", (NOTEBOOKS / "solutions" / f"{name}.py").read_text(encoding="utf-8")).strip()
    blank, rest = source[: check.start()].rstrip(), source[check.start() :]
    work = f"{blank}\n\n### BEGIN SOLUTION\n{answer}\n### END SOLUTION\n{rest}"
    test = (
        f"from backtrack_lessons import check\n\nfeedback = {line}\nassert feedback.passed, feedback.message"
    )
    return [
        graded_cell(work, name, solution=True),
        graded_cell(test, f"{name}_test", grade=True, locked=True, points=1),
    ]


def assignment(lesson: Path) -> nbformat.NotebookNode | None:
    """The lesson with its exercises marked, or None if it has none."""
    notebook, cells = nbformat.read(lesson, 4), []
    notebook.nbformat_minor = nbformat.v4.nbformat_minor
    for cell in notebook.cells:
        if cell.cell_type != "code":
            cells.append(nbformat.v4.new_markdown_cell(LEFT_OUT.sub("", cell.source)))
        elif "# your code here" in cell.source and (check := CHECK.search(cell.source)):
            cells += exercise_cells(cell.source, check)
        elif source := LEFT_OUT.sub("", cell.source).strip():
            cells.append(nbformat.v4.new_code_cell(source, metadata=cell.metadata))
    notebook.cells = cells
    return notebook if any("nbgrader" in cell.metadata for cell in cells) else None


def make_course(folder: Path) -> None:
    (folder / "exchange").mkdir(parents=True)
    config = CONFIG.format(exchange=str(folder.resolve() / "exchange"))
    (folder / "nbgrader_config.py").write_text(config, encoding="utf-8")
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        if notebook := assignment(lesson):
            source = folder / "source" / lesson.stem
            shutil.copytree(NOTEBOOKS / "mazes", source / "mazes")
            nbformat.write(notebook, source / lesson.name)
            print(source)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="a new or empty folder")
    folder = parser.parse_args().folder
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        parser.error(f"{folder} is in use, and may hold students' work: name a new folder")
    make_course(folder)
