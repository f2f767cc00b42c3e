"""Puts an assignment together: for each task its words, what it may use, its blank and its test."""

import re
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from tasks import CHECK, Task, blanks_in, code_cells, imports, statements, tasks_in

from .marking import marking_cell_source
from .names import Lines, constants, names_in, single_imports
from .sharing import copies, files_to_hand_out
from .wording import is_given, wording

INTRODUCTION = """{title}: homework

Each exercise is worth one mark. Write your answer, with its helpers, in the cell that is made for it.
Look back at the lesson as you need to, but its functions are not here: your answer may use only what is
in this notebook."""
NAME_IN_THE_WORDS = re.compile(r"`([A-Z]\w*)`")  # as in "You may use `MOVES`"


class Assignment(NamedTuple):
    """A lesson's exercises as a notebook, and the files that go with it."""

    lesson: Path
    notebook: NotebookNode
    files: set[Path]


def graded_cell(source: str, grade_id: str, **role: object) -> NotebookNode:
    """A code cell that nbgrader knows by its id. `role` says whether it is an answer or a test."""
    nbgrader = {"schema_version": 3, "grade_id": grade_id, "grade": False, "solution": False, "locked": False}
    cell: NotebookNode = new_code_cell(source, metadata={"nbgrader": nbgrader | role})
    return cell


def worked_answer(task: Task) -> str:
    """The text of its answer file, without the `check` line. It is empty if there is no such file."""
    text = task.answer_file.read_text(encoding="utf-8") if task.answer_file.exists() else ""
    return CHECK.sub("", text).strip()


def lines_it_may_use(task: Task, words: str, given: list[str], answer: str) -> Lines:
    """The lesson's imports and constants that a task's code or words mention."""
    lines: Lines = {}
    for source in code_cells(task.lesson).values():
        lines |= constants(source)
    lines |= single_imports(imports(task.lesson))
    lines |= single_imports(answer)
    code = "\n".join([*given, task.blank, answer])
    mentioned = names_in(*statements(code)) | set(NAME_IN_THE_WORDS.findall(words))
    its_own = {task.check["exercise"], task.check["function"], *constants(answer)}
    return {name: line for name, line in lines.items() if name in mentioned - its_own}


def blank_with_answer(task: Task, answer: str) -> str:
    """nbgrader takes the answer out again when it makes the students' version."""
    lines = [line for line in answer.splitlines() if not line.startswith(("from ", "import "))]
    solution = "\n".join(lines).strip()
    return f"{task.blank}\n\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION"


def task_cells(task: Task, cells_above: list[NotebookNode], kept_back: Path) -> list[NotebookNode]:
    """Its words, what it may use, its blank and its test."""
    words = wording(cells_above)
    answer = worked_answer(task)
    given = [cell.source for cell in cells_above if is_given(cell)]
    lines = lines_it_may_use(task, words, given, answer)
    copied = copies(lines, task.lesson)
    allowed = "\n".join(line for name, line in lines.items() if name not in copied)
    provided = [new_code_cell(source) for source in [*copied.values(), allowed, *given] if source]
    test = marking_cell_source(task, [lines[name] for name in copied], kept_back)
    return [
        new_markdown_cell(words),
        *provided,
        graded_cell(blank_with_answer(task, answer), task.name, solution=True),
        graded_cell(test, f"{task.name}_test", grade=True, locked=True, points=1),
    ]


def is_a_repeat(cell: NotebookNode, earlier: list[NotebookNode]) -> bool:
    """Whether it provides some code that an earlier task has provided already."""
    is_provided_code = cell.cell_type == "code" and not cell.metadata
    return is_provided_code and cell.source in [other.source for other in earlier]


def visible_code(cells: list[NotebookNode]) -> str:
    """The code that students will see, which is what stands above an answer or a hidden test."""
    return "\n".join(cell.source.partition("### BEGIN")[0] for cell in cells if cell.cell_type == "code")


def assignment_for(lesson: Path, kept_back: Path) -> Assignment | None:
    """The lesson's exercises and nothing else, or None if it has none."""
    tasks = tasks_in(lesson)
    with_no_check = blanks_in(lesson).keys() - {task.index for task in tasks}
    for index in sorted(with_no_check):
        print(f"{lesson.name}: cell {index + 1} is left out, as its blank has no check(...) line.")
    if not tasks:
        return None
    original = nbformat.read(lesson, 4)
    heading = re.match(r"# .*", original.cells[0].source)
    title = heading[0] if heading else f"# {lesson.stem}"
    cells = [
        new_markdown_cell(INTRODUCTION.format(title=title)),
        new_code_cell("from backtrack_lessons import check, play, record"),
    ]
    for task in tasks:
        for cell in task_cells(task, original.cells[: task.index], kept_back):
            if not is_a_repeat(cell, cells):
                cells.append(cell)
    notebook = new_notebook(cells=cells, metadata=original.metadata)
    return Assignment(lesson, notebook, files_to_hand_out(visible_code(cells), lesson))
