"""Makes an nbgrader course in FOLDER: an assignment for each lesson, and a mark for each exercise."""

import argparse
import ast
import re
import runpy
import shutil
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from tasks import BLANK, CHECK, NOTEBOOKS, Task, beside, imports, statements, tasks_in

from backtrack_lessons import Exercise

CONFIG = """c = get_config()
c.CourseDirectory.course_id = "recursion"
c.Exchange.root = {exchange!r}
c.ClearSolutions.code_stub = {{"python": ""}}  # each cell has its own blank
c.ExecutePreprocessor.timeout = 300
c.ExecutePreprocessor.store_widget_state = False  # so that feedback shows each player's still picture
"""
INTRODUCTION = """{title}: homework

Each exercise is worth one mark. Write your answer, with its helpers, in the cell that is made for it.
Look back at the lesson as you need to, but its functions are not here: your answer may use only what is
in this notebook."""
OPEN_CHECK = """from backtrack_lessons import check

feedback = {check}
feedback
### BEGIN HIDDEN TESTS
{marking}
### END HIDDEN TESTS"""
HIDDEN_CHECK = """# This exercise is checked after you hand it in. Try your function on inputs of your own.
### BEGIN HIDDEN TESTS
import sys

sys.path.insert(0, {folder!r})
from backtrack_lessons import check
{import_line}

feedback = {check}
{marking}
### END HIDDEN TESTS"""
MARKING = """from backtrack_lessons.exercises.feedback import Feedback

if getattr({function}, "__module__", "__main__") != "__main__":
    feedback = Feedback(False, "No mark: `{function}` is imported. Write it yourself.")
display(Feedback(feedback.passed, feedback.message))
if feedback.player:
    display(feedback.player)
None if feedback.passed else 0  # a number here is the mark, and None is full marks"""
TASK_START = re.compile(r"^#+ .*|^\*\*(?:Exercise|Problem).*", re.MULTILINE)
FOLDED_ANSWER = re.compile(
    r"""<details [^>]*> \s* <summary>
    (?! [^/]* Hint )  # a hint stays
    .*? </details>""",
    re.DOTALL | re.VERBOSE | re.IGNORECASE,
)
LINK_TO_A_FILE = re.compile(r"(?<!!)\[([^]]*)\]\((?!http)[^)]*\)")


def graded_cell(source: str, grade_id: str, **role: object) -> nbformat.NotebookNode:
    nbgrader = {"schema_version": 3, "grade_id": grade_id, "grade": False, "solution": False, "locked": False}
    return new_code_cell(source, metadata={"nbgrader": nbgrader | role})


def wording(task: Task, cells: list[nbformat.NotebookNode]) -> str:
    """The markdown above a blank, back to a heading or to **Exercise**, with its hints and no answers."""
    text = ""
    for cell in reversed(cells[: task.index]):
        if cell.cell_type == "markdown":
            text = f"{cell.source}\n\n{text}"
        elif not is_given(cell):
            break
        if starts := [*TASK_START.finditer(text)]:
            text = text[starts[-1].start() :]
            break
    lines = [line for line in FOLDED_ANSWER.sub("", text).splitlines() if "solutions/" not in line]
    return LINK_TO_A_FILE.sub(r"\1", "\n".join(lines)).strip()


def is_given(cell: nbformat.NotebookNode) -> bool:
    return cell.cell_type == "code" and "given" in cell.metadata.get("tags", [])


def single_imports(source: str) -> dict[str, str]:
    """For each name that some code imports, a line that imports it alone."""
    lines = {}
    for statement in statements(source):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            start = f"from {statement.module} import" if isinstance(statement, ast.ImportFrom) else "import"
            for alias in statement.names:
                lines[alias.asname or alias.name.partition(".")[0]] = f"{start} {ast.unparse(alias)}"
    return lines


def names_used(source: str) -> set[str]:
    nodes = [node for statement in statements(source) for node in ast.walk(statement)]
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def constants(cells: list[nbformat.NotebookNode]) -> dict[str, str]:
    """The lines of a lesson such as MOVES = {...}, by name."""
    lines = {}
    for cell in cells:
        for statement in statements(cell.source) if cell.cell_type == "code" else []:
            match statement:
                case ast.Assign([ast.Name(name)]) if name.isupper():
                    lines[name] = ast.unparse(statement)
    return lines


def files_imported(source: str, lesson: Path) -> set[Path]:
    """The files beside a lesson that some code imports, and those that they import."""
    files: set[Path] = set()
    unread = [source]
    while unread:
        for line in single_imports(unread.pop()).values():
            file = lesson.parent / f"{line.split()[1]}.py"
            if file.is_file() and file not in files:
                files.add(file)
                unread.append(file.read_text(encoding="utf-8"))
    return files


def holds_answers(file: Path) -> bool:
    with beside(file):
        return any(isinstance(value, Exercise) for value in runpy.run_path(str(file)).values())


def task_cells(
    task: Task, cells: list[nbformat.NotebookNode], kept_back: Path
) -> list[nbformat.NotebookNode]:
    """Its words, what it may use, its blank with the answer that nbgrader takes out, and its test."""
    text, known = wording(task, cells), "\n".join(imports(task.lesson))
    worked = task.answer_file.read_text(encoding="utf-8") if task.answer_file.exists() else ""
    answer = CHECK.sub("", worked).strip()
    given = [cell.source for cell in cells[: task.index] if is_given(cell)]
    lines = constants(cells) | single_imports(known) | single_imports(worked)
    needed = names_used("\n".join([*given, task.blank, answer]))
    needed |= set(re.findall(r"`([A-Z]\w*)`", text))  # as in "You may use `MOVES`"
    own = {task.check["exercise"], task.check["function"], *constants([new_code_cell(answer)])}
    allowed = "\n".join(lines[name] for name in lines if name in needed - own)

    marking = MARKING.format(function=task.check["function"])
    test = OPEN_CHECK.format(check=task.check[0], marking=marking)
    if task.check["exercise"].isidentifier():
        import_line = single_imports(known).get(task.check["exercise"])
        if not import_line or not files_imported(import_line, task.lesson):
            raise ValueError(f"{task.lesson.name}: import {task.check['exercise']} from a file beside it.")
        test = HIDDEN_CHECK.format(
            folder=str(kept_back), import_line=import_line, check=task.check[0], marking=marking
        )
    answer = "\n".join(line for line in answer.splitlines() if not line.startswith(("from ", "import ")))
    work = f"{task.blank}\n\n### BEGIN SOLUTION\n{answer.strip()}\n### END SOLUTION"
    return [
        new_markdown_cell(text),
        *[new_code_cell(source) for source in [allowed, *given] if source],
        graded_cell(work, task.name, solution=True),
        graded_cell(test, f"{task.name}_test", grade=True, locked=True, points=1),
    ]


def assignment(lesson: Path, kept_back: Path) -> nbformat.NotebookNode | None:
    """The lesson's exercises and nothing else, or None if it has none."""
    notebook, tasks = nbformat.read(lesson, 4), tasks_in(lesson)
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "code" and BLANK in cell.source and index not in [task.index for task in tasks]:
            print(f"{lesson.name}: cell {index + 1} is left out, as its blank has no check(...) line.")
    title = re.match(r"# .*", notebook.cells[0].source) if tasks else None
    cells = [
        new_markdown_cell(INTRODUCTION.format(title=title[0] if title else f"# {lesson.stem}")),
        new_code_cell("from backtrack_lessons import check, play, record"),
    ]
    for task in tasks:
        for cell in task_cells(task, notebook.cells, kept_back):
            if cell.cell_type == "markdown" or cell.metadata or cell.source not in [c.source for c in cells]:
                cells.append(cell)
    return new_notebook(cells=cells, metadata=notebook.metadata) if tasks else None


def handed_out_with(notebook: nbformat.NotebookNode, lesson: Path) -> set[Path]:
    """The files that the students' cells need. One with an Exercise in it would give its answer away."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    visible = "\n".join(source.partition("### BEGIN")[0] for source in code)
    files = files_imported(visible, lesson)
    for file in filter(holds_answers, files):
        raise ValueError(
            f"{lesson.name}: the students need something from {file.name}, which holds an Exercise and its "
            "answer. Move what they need into another file, or into a cell with the tag `given`."
        )
    return files | {maze for maze in lesson.parent.glob("mazes/*") if maze.name in visible}


def make_course(folder: Path, lessons: Path = NOTEBOOKS) -> None:
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ValueError(f"{folder} is in use, and may hold students' work: name a new folder")
    kept_back, assignments = folder.resolve() / "exercises", []
    for lesson in sorted(lessons.resolve().glob("*.ipynb")):
        if notebook := assignment(lesson, kept_back):
            assignments.append((lesson, notebook, handed_out_with(notebook, lesson)))
    if not assignments:
        raise ValueError(f"No notebook in {lessons} has a cell with `{BLANK}` and a check(...) line.")
    (folder / "exchange").mkdir(parents=True)
    config = CONFIG.format(exchange=str(folder.resolve() / "exchange"))
    (folder / "nbgrader_config.py").write_text(config, encoding="utf-8")
    kept_back.mkdir()
    for file in lessons.glob("*.py"):
        shutil.copy(file, kept_back)
    for lesson, notebook, files in assignments:
        source = folder / "source" / lesson.stem
        source.mkdir(parents=True)
        nbformat.write(notebook, source / lesson.name)
        for file in files:
            copy = source / file.relative_to(lesson.parent)
            copy.parent.mkdir(exist_ok=True)
            shutil.copy(file, copy)
        print(source)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="a new or empty folder")
    parser.add_argument("--lessons", type=Path, default=NOTEBOOKS, help="default: the course's notebooks")
    options = parser.parse_args()
    try:
        make_course(options.folder, options.lessons)
    except ValueError as error:
        parser.error(str(error))
