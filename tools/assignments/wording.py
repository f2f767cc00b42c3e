"""Takes the words of a task from its lesson."""

import re

from nbformat import NotebookNode

TASK_START = re.compile(r"^#+ .*|^\*\*(?:Exercise|Problem).*", re.MULTILINE)
FOLDED_ANSWER = re.compile(
    r"""<details [^>]*> \s* <summary>
    (?! [^/]* Hint )  # a hint stays
    .*? </details>""",
    re.DOTALL | re.VERBOSE | re.IGNORECASE,
)
LINK_TO_A_FILE = re.compile(r"(?<!!)\[([^]]*)\]\((?!http)[^)]*\)")


def is_given(cell: NotebookNode) -> bool:
    """Whether it is a code cell with the tag `given`, which goes into the assignment as it is."""
    return cell.cell_type == "code" and "given" in cell.metadata.get("tags", [])


def markdown_of_the_task(cells_above: list[NotebookNode]) -> str:
    """The markdown above a blank, back to a heading, to **Exercise, or to a code cell that is not given."""
    text = ""
    for cell in reversed(cells_above):
        if cell.cell_type == "markdown":
            text = f"{cell.source}\n\n{text}"
        elif not is_given(cell):
            break
        starts = list(TASK_START.finditer(text))
        if starts:
            return text[starts[-1].start() :]
    return text


def wording(cells_above: list[NotebookNode]) -> str:
    """A task with its hints, but with no answers, and no links to files that the students will not have."""
    text = FOLDED_ANSWER.sub("", markdown_of_the_task(cells_above))
    lines = [line for line in text.splitlines() if "solutions/" not in line]
    return LINK_TO_A_FILE.sub(r"\1", "\n".join(lines)).strip()
