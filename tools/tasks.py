"""Finds the exercises that a lesson sets, for the homework and for the tests."""

import ast
import importlib
import re
import runpy
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from backtrack_lessons.exercises.cases import EXERCISES
from backtrack_lessons.exercises.exercise import Exercise

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
BLANK = "# your code here"
CHECK = re.compile(
    r"""^check\(\s*
    (?P<exercise> "\w+" | '\w+' | \w+ ) ,\s*  # "reverse", or POWER
    (?P<function> \w+ ) \s*\)""",
    re.MULTILINE | re.VERBOSE,
)


@contextmanager
def beside(lesson: Path) -> Iterator[None]:
    """Lets code import the files beside a lesson, as it can in the lesson's kernel."""
    sys.path.insert(0, str(lesson.parent))
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(lesson.parent))


def code_cells(lesson: Path) -> dict[int, str]:
    """The source of each code cell, by its place among all the lesson's cells."""
    cells = nbformat.read(lesson, 4).cells
    return {index: cell.source for index, cell in enumerate(cells) if cell.cell_type == "code"}


def statements(source: str) -> list[ast.stmt]:
    """The statements of a cell, which may hold magics. A cell with a syntax error on purpose has none."""
    try:
        return ast.parse(TransformerManager().transform_cell(source)).body
    except SyntaxError:
        return []


def imports(lesson: Path) -> str:
    """The import lines of a lesson's cells, each once."""
    lines = []
    for source in code_cells(lesson).values():
        for statement in statements(source):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                lines.append(ast.unparse(statement))
    return "\n".join(dict.fromkeys(lines))


@dataclass
class Task:
    """A cell with a blank in it, and a `check` line below the blank."""

    lesson: Path
    index: int  # of the cell
    check: re.Match[str]  # that line. Its groups are "exercise" and "function"

    @property
    def name(self) -> str:
        """It is "reverse" for `check("reverse", …)`, and "power" for `check(POWER, …)`."""
        return self.check["exercise"].strip("\"'").lower()

    @property
    def is_beside_the_lesson(self) -> bool:
        """Whether its exercise is a constant such as POWER, and not one that the package knows by name."""
        return self.check["exercise"].isidentifier()

    @property
    def blank(self) -> str:
        """The cell down to its `check` line."""
        cell = self.check.string
        return cell[: self.check.start()].rstrip()

    @property
    def answer_file(self) -> Path:
        """Where its worked answer belongs."""
        return self.lesson.parent / "solutions" / f"{self.name}.py"

    def run(self, source: str) -> dict[str, object]:
        """The names that some code defines, after the lesson's imports."""
        names: dict[str, object] = {}
        with beside(self.lesson):
            exec(f"{imports(self.lesson)}\n{source}", names)
        return names

    def exercise(self) -> Exercise:
        """The exercise that its `check` line names."""
        if not self.is_beside_the_lesson:
            return EXERCISES[self.name]
        exercise = self.run(self.blank)[self.check["exercise"]]
        assert isinstance(exercise, Exercise)
        return exercise

    def worked_answer(self) -> Callable[..., object]:
        """The function that its answer file defines."""
        with beside(self.lesson):
            names = runpy.run_path(str(self.answer_file))
        function: Callable[..., object] = names[self.check["function"]]
        return function


def blanks_in(lesson: Path) -> dict[int, str]:
    """The code cells that hold a blank for the student to fill."""
    return {index: source for index, source in code_cells(lesson).items() if BLANK in source}


def tasks_in(lesson: Path) -> list[Task]:
    """A lesson's tasks, in order."""
    tasks = []
    for index, source in blanks_in(lesson).items():
        check = CHECK.search(source)
        if check:
            tasks.append(Task(lesson, index, check))
    return tasks
