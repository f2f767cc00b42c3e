"""Writes the test that marks one task."""

from pathlib import Path

from tasks import Task, imports

from .names import single_imports
from .sharing import files_imported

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


def marking_cell_source(task: Task, copied_imports: list[str], kept_back: Path) -> str:
    """Students can run the check of an exercise that is in the package. Any other stays in `kept_back`.

    `copied_imports` are the lines for which the assignment has a copy of a class or a function.
    """
    marking = MARKING.format(function=task.check["function"])
    if not task.is_beside_the_lesson:
        return OPEN_CHECK.format(check=task.check[0], marking=marking)
    constant = task.check["exercise"]
    import_line = single_imports(imports(task.lesson)).get(constant, "")
    if not files_imported(import_line, task.lesson):
        raise ValueError(f"{task.lesson.name}: import {constant} from a file beside it.")
    # The real class takes the place of its copy, so that `isinstance` knows the exercise's objects.
    import_lines = "\n".join([import_line, *copied_imports])
    return HIDDEN_CHECK.format(
        folder=str(kept_back), import_lines=import_lines, check=task.check[0], marking=marking
    )
