"""Finds the exercises that a lesson sets, for the homework and for the tests."""

import ast
import importlib
import re
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from backtrack_lessons import Exercise
from backtrack_lessons.exercises.cases import EXERCISES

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


def statements(source: str) -> list[ast.stmt]:
    """Those of a cell, which may hold magics. One with an error on purpose has none."""
    try:
        return ast.parse(TransformerManager().transform_cell(source)).body
    except SyntaxError:
        return []


def imports(lesson: Path) -> list[str]:
    """The import lines of a lesson's cells."""
    lines = []
    for cell in nbformat.read(lesson, 4).cells:
        if cell.cell_type == "code":
            lines += [one for one in statements(cell.source) if isinstance(one, ast.Import | ast.ImportFrom)]
    return list(dict.fromkeys(map(ast.unparse, lines)))


@dataclass
class Task:
    """A cell with a blank in it, and a `check` line below the blank."""

    lesson: Path
    index: int  # of the cell
    check: re.Match[str]

    @property
    def name(self) -> str:
        return self.check["exercise"].strip("\"'").lower()

    @property
    def blank(self) -> str:
        return self.check.string[: self.check.start()].rstrip()

    @property
    def answer_file(self) -> Path:
        return self.lesson.parent / "solutions" / f"{self.name}.py"

    def run(self, source: str) -> dict[str, Any]:
        """The names that some code defines, after the lesson's imports."""
        names: dict[str, Any] = {}
        with beside(self.lesson):
            exec("\n".join([*imports(self.lesson), source]), names)
        return names

    def exercise(self) -> Exercise:
        written = self.check["exercise"]
        return self.run(self.blank)[written] if written.isidentifier() else EXERCISES[self.name]

    def worked_answer(self) -> Any:
        with beside(self.lesson):
            names = runpy.run_path(str(self.answer_file))
        return names[self.check["function"]]


def tasks_in(lesson: Path) -> list[Task]:
    tasks = []
    for index, cell in enumerate(nbformat.read(lesson, 4).cells):
        if cell.cell_type == "code" and BLANK in cell.source and (check := CHECK.search(cell.source)):
            tasks.append(Task(lesson, index, check))
    return tasks
