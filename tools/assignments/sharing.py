"""Decides what students may have of the files beside a lesson, so that no answer is given away.

A file with no Exercise in it is handed out whole. From one that has an Exercise, they get a copy of just
the code that they need: `from links import Node` becomes a cell that holds the class `Node`.
"""

import ast
import runpy
from pathlib import Path

from tasks import beside, statements

from backtrack_lessons.exercises.exercise import Exercise

from .names import Lines, names_in, names_set, single_imports


def files_imported(source: str, lesson: Path) -> set[Path]:
    """The files beside a lesson that some code imports, and those that they import."""
    files: set[Path] = set()
    unread = [source]
    while unread:
        for line in single_imports(unread.pop()).values():
            module = line.split()[1]  # The second word of both `import links` and `from links import Node`.
            file = lesson.parent / f"{module}.py"
            if file.is_file() and file not in files:
                files.add(file)
                unread.append(file.read_text(encoding="utf-8"))
    return files


def secrets_in(file: Path) -> set[str]:
    """The names of a file's exercises and of their answers, which students must not be given."""
    with beside(file):
        values = runpy.run_path(str(file))
    secret_ids = set()
    for value in values.values():
        if isinstance(value, Exercise):
            secret_ids |= {id(value), id(value.answer)}
    return {name for name, value in values.items() if id(value) in secret_ids}


def statements_behind(name: str, body: list[ast.stmt]) -> list[ast.stmt]:
    """The statements that define a name, and those that define what they use, in the order of the file."""
    taken: list[ast.stmt] = []
    while True:
        needed = {name} | names_in(*taken)
        defining = [statement for statement in body if names_set(statement) & needed]
        if defining == taken:
            return taken
        taken = defining


def text_of(statement: ast.stmt, source: str) -> str:
    """A statement as it is written, with its decorators and comments."""
    decorators = getattr(statement, "decorator_list", [])
    first = min(node.lineno for node in [statement, *decorators])
    return "\n".join(source.splitlines()[first - 1 : statement.end_lineno])


def excerpt(name: str, file: Path) -> str:
    """The code that defines a name in a file, and whatever else of that file it needs."""
    source = file.read_text(encoding="utf-8")
    taken = statements_behind(name, statements(source))
    needed = {name} | names_in(*taken)
    secrets = needed & secrets_in(file)
    if secrets:
        raise ValueError(f"The students need {name} from {file.name}, which gives away {min(secrets)}.")
    imports = "\n".join(line for imported, line in single_imports(source).items() if imported in needed)
    definitions = [text_of(statement, source) for statement in taken]
    return "\n\n\n".join([imports, *definitions]).lstrip("\n")


def copies(lines: Lines, lesson: Path) -> Lines:
    """For each name that is imported from a file with an Exercise, code to stand in for the import."""
    copied = {}
    for name, line in lines.items():
        for file in lesson.parent.glob("*.py"):
            if line == f"from {file.stem} import {name}" and secrets_in(file):
                copied[name] = excerpt(name, file)
    return copied


def files_to_hand_out(visible_code: str, lesson: Path) -> set[Path]:
    """The files and mazes that the students' cells need. One with an Exercise in it is refused."""
    files = files_imported(visible_code, lesson)
    for file in files:
        if secrets_in(file):
            raise ValueError(
                f"{lesson.name}: the students would need all of {file.name}, which holds an Exercise. Take "
                f"names from it only with `from {file.stem} import …`, in a cell that is not tagged `given`."
            )
    mazes = {maze for maze in lesson.parent.glob("mazes/*") if maze.name in visible_code}
    return files | mazes
