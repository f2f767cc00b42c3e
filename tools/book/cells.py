"""Prepares the cells of a lesson that has been run. What it notes in their metadata, lesson.html.j2 reads."""

import re
from base64 import b64decode
from io import BytesIO

from nbformat import NotebookNode
from PIL import Image

from backtrack_lessons.drawing.picture import PNG, SVG
from backtrack_lessons.widgets.panel import WIDGET

from .outputs import STUB, UNWRITTEN

JUPYTER_ONLY = "jupyter-only"  # the tag of a cell that the site leaves out
NEEDS_JUPYTER = "needs-jupyter"  # the tag of a cell whose task cannot be done on the site
TO_TRY_IT = "To try it"
# These figures suit a dark page. Any other, such as a worksheet or a teacher's own, was drawn for white.
FOLLOWS_THEME = ("<Gallery of", "<Trees of", "<Filmstrip of", "<Chart of")
ALT_TEXTS = {  # by the picture's repr
    r"<Maze (\d+)x(\d+) from (.+) to (.+)>": r"A maze, \1 by \2, to be crossed from \3 to \4",
    r"<Editor of": "The maze editor's player, showing the search of its maze",
    r"<Gallery of 1>": "The board or route that the code above names",
    r"<Gallery of (.+)>": r"The \1 boards or routes that the code above names, side by side",
    r"<Trees of ([\d,]+ calls)>": r"A call tree of \1",
    r"<Trees of (.+)>": r"Call trees of \1, on one scale",
    r"<Filmstrip of (.+)>": r"Pictures of \1",
    r"<Chart of (.+)>": r"A chart of \1",
    r"<Worksheet for (.+)>": r"A worksheet for \1: its source, and a call tree of boxes to fill in",
    r"<Key for (.+)>": r"The worksheet for \1, filled in",
}


def for_a_reader(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells that go on the page, each noted with what to fold and what it needs Jupyter for."""
    kept = [cell for cell in cells if JUPYTER_ONLY not in cell.metadata.get("tags", [])]
    for cell in kept:
        if NEEDS_JUPYTER in cell.metadata.get("tags", []):
            cell.metadata.needs_jupyter = TO_TRY_IT
    _fold_predictions(kept)
    for cell in kept:
        if cell.cell_type == "code":
            _suit_code(cell)
    return kept


def _fold_predictions(cells: list[NotebookNode]) -> None:
    """Mark the outputs that answer a prediction: the first after it, and the rest up to the next prose."""
    is_asked = False
    is_answered = False
    for cell in cells:
        if cell.cell_type == "markdown":
            is_still_open = is_asked and not is_answered
            is_asked = "**Predict" in cell.source or is_still_open
            is_answered = False
        elif is_asked and cell.get("outputs"):
            cell.metadata.folded = True
            is_answered = True


def _suit_code(cell: NotebookNode) -> None:
    """Drop the outputs that a page cannot show, and note what the reader needs Jupyter for."""
    cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]  # progress bars
    if STUB in cell.source:
        cell.outputs = []
        cell.metadata.needs_jupyter = "To write your answer and have it checked"
    elif re.search(r"^# *check\(", cell.source, re.MULTILINE):
        cell.metadata.needs_jupyter = "To change the code and have it checked"
    shown = [output for output in cell.outputs if "data" in output]
    for output in shown:
        _suit_output(cell, output)


def _suit_output(cell: NotebookNode, output: NotebookNode) -> None:
    words = output.data.get("text/plain", "")
    output.data.pop(WIDGET, None)
    output.metadata.alt = cell.metadata.get("alt") or _alt_text(words)
    output.metadata.width = _width(output)
    output.metadata.on_paper = not words.startswith(FOLLOWS_THEME)
    if words == UNWRITTEN:
        cell.outputs.remove(output)
        cell.metadata.needs_jupyter = "This plays the function that you write. To watch it"
    # An editor or a quiz gives nothing away, and the text points to it, so neither is folded.
    if words.startswith(("<Editor of", "<Quiz on")):
        cell.metadata.folded = False
    if words.startswith("<Editor of"):
        cell.metadata.needs_jupyter = "This is a still picture. To use it"


def _alt_text(picture: str) -> str:
    """A sentence for the picture that has this repr."""
    for pattern, sentence in ALT_TEXTS.items():
        if found := re.match(pattern, picture):
            return found.expand(sentence)
    return "The picture that the code above draws"


def _width(output: NotebookNode) -> int:
    """How wide a picture is meant to be shown, or 0 if that is not known. A sharp PNG has more pixels."""
    kind = SVG if SVG in output.data else PNG
    stated: int = output.metadata.get(kind, {}).get("width", 0)
    if stated or PNG not in output.data:
        return stated
    return Image.open(BytesIO(b64decode(output.data[PNG]))).width
