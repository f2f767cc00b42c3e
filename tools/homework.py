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
{import_lines}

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


def secrets_in(file: Path) -> set[str]:
    """The names of a file's exercises and of their answers, which students must not be given."""
    with beside(file):
        values = runpy.run_path(str(file))
    exercises = [value for value in values.values() if isinstance(value, Exercise)]
    secrets = [*exercises, *(exercise.answer for exercise in exercises)]
    return {name for name, value in values.items() if any(value is secret for secret in secrets)}


def names_set(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Assign(targets):
            return names_used("\n".join(map(ast.unparse, targets)))
        case ast.AnnAssign(target) | ast.AugAssign(target):
            return names_used(ast.unparse(target))
    return set()


def extract(name: str, file: Path) -> str:
    """The code that defines a name in a file, and whatever else of that file it needs."""
    source = file.read_text(encoding="utf-8")
    body, needed, taken = statements(source), {name}, []
    while more := [one for one in body if names_set(one) & needed and one not in taken]:
        taken += more
        needed |= names_used("\n".join(map(ast.unparse, more)))
    if secrets := needed & secrets_in(file):
        raise ValueError(f"The students need {name} from {file.name}, which gives away {min(secrets)}.")
    parts = ["\n".join(line for imported, line in single_imports(source).items() if imported in needed)]
    for one in filter(taken.__contains__, body):
        first = min(node.lineno for node in [one, *getattr(one, "decorator_list", [])])
        parts.append("\n".join(source.splitlines()[first - 1 : one.end_lineno]))
    return "\n\n\n".join(filter(None, parts))


def copies(lines: dict[str, str], lesson: Path) -> dict[str, str]:
    """For each name that is imported from a file with an Exercise, code to stand in for the import."""
    return {
        name: extract(name, file)
        for name, line in lines.items()
        for file in lesson.parent.glob("*.py")
        if line == f"from {file.stem} import {name}" and secrets_in(file)
    }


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
    lines = {name: line for name, line in lines.items() if name in needed - own}
    copied = copies(lines, task.lesson)
    allowed = "\n".join(line for name, line in lines.items() if name not in copied)

    marking = MARKING.format(function=task.check["function"])
    test = OPEN_CHECK.format(check=task.check[0], marking=marking)
    if task.check["exercise"].isidentifier():
        import_line = single_imports(known).get(task.check["exercise"])
        if not import_line or not files_imported(import_line, task.lesson):
            raise ValueError(f"{task.lesson.name}: import {task.check['exercise']} from a file beside it.")
        # The real class takes the place of its copy, so that `isinstance` knows the exercise's objects.
        import_lines = "\n".join([import_line, *(lines[name] for name in copied)])
        test = HIDDEN_CHECK.format(
            folder=str(kept_back), import_lines=import_lines, check=task.check[0], marking=marking
        )
    answer = "\n".join(line for line in answer.splitlines() if not line.startswith(("from ", "import ")))
    work = f"{task.blank}\n\n### BEGIN SOLUTION\n{answer.strip()}\n### END SOLUTION"
    return [
        new_markdown_cell(text),
        *[new_code_cell(source) for source in [*copied.values(), allowed, *given] if source],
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
    for file in filter(secrets_in, files):
        raise ValueError(
            f"{lesson.name}: the students would need all of {file.name}, which holds an Exercise. Take names "
            f"from it only with `from {file.stem} import …`, in a cell that is not tagged `given`."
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
