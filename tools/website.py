"""Runs the lessons and writes them as a static website, in which every player can be stepped."""

import argparse
import re
import shutil
import sys
import tempfile
from base64 import b64decode
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import nbformat
from book.outputs import STUB, UNWRITTEN
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert import HTMLExporter
from PIL import Image
from pygments.formatters import HtmlFormatter

from backtrack_lessons import trace_queens
from backtrack_lessons.drawing.pen import Area
from backtrack_lessons.drawing.vector import svg
from backtrack_lessons.saving import page
from backtrack_lessons.views.shape import Shape, arrange
from backtrack_lessons_server import HAS_STILL, WIDGET

TOOLS = Path(__file__).resolve().parent
BOOK = TOOLS / "book"
GENERATOR = "backtrack_lessons/tools/website.py"  # marks a site that may be replaced
KEPT_BACK = "solutions"  # the folder of worked answers, which is never published
JUPYTER_ONLY = "jupyter-only"  # the tag of a cell that the site leaves out
NEEDS_JUPYTER = "needs-jupyter"  # the tag of a cell whose task cannot be done on the site
HOW_TO_MODIFY = '<p class="aside">To try it, <a href="index.html#run">run this lesson in Jupyter</a>.</p>'
ALT_TEXTS = {
    r"<Maze (\d+)x(\d+) from (.+) to (.+)>": r"A maze, \1 by \2, to be crossed from \3 to \4",
    r"<Editor of": "The maze editor's player, showing the search of its maze",
    r"<Quiz on": "The step that the quiz asks about first",
    r"<Gallery of 1>": "The board or route that the code above names",
    r"<Gallery of (.+)>": r"The \1 boards or routes that the code above names, side by side",
    r"<Trees of ([\d,]+ calls)>": r"A call tree of \1",
    r"<Trees of (.+)>": r"Call trees of \1, on one scale",
    r"<Filmstrip of (.+)>": r"Pictures of \1",
    r"<Chart of (.+)>": r"A chart of \1",
}


@dataclass
class Lesson:
    path: Path
    number: str
    title: str
    goals: str

    @classmethod
    def read(cls, path):
        cells = nbformat.read(path, as_version=4).cells
        prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        heading = re.search(r"^# (?:(\d+[a-z]?)\. )?(.+)", prose, re.MULTILINE)
        goals = re.search(r"\*\*Goals:\*\* *(.+?)(\n\n|\Z)", prose, re.DOTALL)
        number, title = heading.groups("") if heading else ("", path.stem)
        return cls(path, number, title, goals[1] if goals else "")

    @property
    def address(self):
        return quote(f"{self.path.stem}.html")


def execute(lesson, site, steps):
    """The lesson with fresh outputs. It runs in a copy of its folder, as a lesson may write files."""
    notebook = nbformat.read(lesson.path, as_version=4)
    setup = (
        f"__import__('runpy').run_path({str(BOOK / 'outputs.py')!r})"
        f"['suit_a_page']({str(site)!r}, {lesson.path.stem!r}, {steps})"
    )
    notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(lesson.path.parent, scratch, dirs_exist_ok=True)
        NotebookClient(notebook, store_widget_state=False, coalesce_streams=True).execute(cwd=scratch)
    del notebook.cells[0]
    return notebook


def fold_predictions(cells):
    """Mark the outputs that answer a prediction: the first after it, and the rest up to the next prose."""
    asked = answered = False
    for cell in cells:
        if cell.cell_type == "markdown":
            asked = "**Predict" in cell.source or (asked and not answered)
            answered = False
        elif asked and cell.get("outputs"):
            cell.metadata.folded = answered = True


def alt_text(picture):
    """A sentence for the picture that has this repr."""
    for pattern, sentence in ALT_TEXTS.items():
        if found := re.match(pattern, picture):
            return found.expand(sentence)
    return "The picture that the code above draws"


def width_of(output):
    """How wide a picture is meant to be shown. A sharp one has more pixels than that, and says so."""
    stated = output.metadata.get("image/png", {}).get("width")
    return stated or Image.open(BytesIO(b64decode(output.data["image/png"]))).width


def suit_a_reader(cell):
    """Drop the outputs of a code cell that a page cannot show, and note what the reader needs Jupyter for."""
    cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]  # progress bars
    if STUB in cell.source:
        cell.outputs, cell.metadata.needs_jupyter = [], "To write your answer and have it checked"
    elif re.search(r"^# *check\(", cell.source, re.MULTILINE):
        cell.metadata.needs_jupyter = "To change the code and have it checked"
    for output in [output for output in cell.outputs if "data" in output]:
        words = output.data.get("text/plain", "")
        output.metadata.alt = cell.metadata.get("alt") or alt_text(words)
        if "image/png" in output.data:
            output.metadata.width = width_of(output)
        if words == UNWRITTEN:
            cell.outputs.remove(output)
            cell.metadata.needs_jupyter = "This plays the function that you write. To watch it"
        elif HAS_STILL in output.data.pop(WIDGET, {}):
            cell.metadata.folded = False  # an editor or a quiz gives nothing away, and the text points to it
            cell.metadata.needs_jupyter = "This is a still picture. To use it"


def mend_prose(soup):
    """Mark goals and predictions, say how to do each task that changes code, and unescape pipes in tables."""
    for label in soup.select(".prose > p > strong:first-child"):
        if kind := re.match("Goals|Predict", label.text):
            label.parent["class"] = kind[0].lower()
    for block in soup.select(".prose > :is(p, ol, ul)"):
        if block.find("strong", string=re.compile("^Modify")) or "new cell" in block.text:
            block.insert_after(BeautifulSoup(HOW_TO_MODIFY, "html.parser"))
    for code in soup.select(".prose td code"):
        code.string = code.text.replace("\\|", "|")


def may_publish(file, folder):
    holds_answers = file.suffix.lower() in (".py", ".ipynb") or folder / KEPT_BACK in file.parents
    return file.is_file() and file.is_relative_to(folder) and not holds_answers


def mend_links(soup, folder, lessons, site):
    """Point links to lessons at their pages, and publish other files from beside them. The rest go."""
    pages = {lesson.path: lesson.address for lesson in lessons}
    for tag in soup.select(".prose a[href], .prose img[src]"):
        attribute = "href" if tag.name == "a" else "src"
        address = urlsplit(tag[attribute])
        if address.scheme or address.netloc or not address.path:
            continue
        target = (folder / unquote(address.path)).resolve()
        if target in pages:
            tag[attribute] = address._replace(path=pages[target]).geturl()
        elif may_publish(target, folder):
            copy = site / target.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(target, copy)
        else:
            tag.unwrap()


def render(template, notebook, **values):
    exporter = HTMLExporter(
        template_file=template, extra_template_paths=[str(BOOK)], exclude_anchor_links=True
    )
    html, _ = exporter.from_notebook_node(notebook, resources={"generator": GENERATOR, **values})
    return BeautifulSoup(html, "html.parser")


def style_sheet():
    light, dark = (
        HtmlFormatter(style=name).get_style_defs(".highlight") for name in ("default", "github-dark")
    )
    return (
        f"@media not (prefers-color-scheme: dark) {{ {light} }}\n"
        f"@media (prefers-color-scheme: dark) {{ {dark} }}\n{(BOOK / 'book.css').read_text(encoding='utf-8')}"
    )


def cover():
    """The whole tree of eight queens, as an SVG file."""
    trace, area = trace_queens(8), Area(0, 0, 880, 220)
    middles, leaves = arrange([call for call in trace.calls if not call.is_test])
    shape = Shape(trace, middles, (area.width - 20) / leaves, (area.height - 20) / 8)
    return svg(lambda pen: shape.draw(pen, (10, 10), len(trace)), area)


def build(site, folder, steps, repository=None):
    lessons = [Lesson.read(path) for path in sorted(folder.glob("*.ipynb"))]
    (site / "players").mkdir()
    (site / "book.css").write_text(style_sheet(), encoding="utf-8")
    for before, lesson, after in zip([None, *lessons], lessons, [*lessons[1:], None]):
        print(lesson.path.name, flush=True)
        notebook = execute(lesson, site, steps)
        notebook.cells = [
            cell for cell in notebook.cells if JUPYTER_ONLY not in cell.metadata.get("tags", [])
        ]
        fold_predictions(notebook.cells)
        for cell in notebook.cells:
            if NEEDS_JUPYTER in cell.metadata.get("tags", []):
                cell.metadata.needs_jupyter = "To try it"
            if cell.cell_type == "code":
                suit_a_reader(cell)
        soup = render("lesson.html.j2", notebook, lesson=lesson, before=before, after=after)
        mend_links(soup, folder, lessons, site)
        mend_prose(soup)
        if soup.h1:
            soup.h1.string = lesson.title  # its number stands above it
        (site / f"{lesson.path.stem}.html").write_text(str(soup), encoding="utf-8")
    (site / "cover.svg").write_text(cover(), encoding="utf-8")
    readme = (TOOLS.parent / "README.md").read_text(encoding="utf-8")
    commands = readme.partition("```sh\n")[2].partition("```")[0]
    values = {"lessons": lessons, "commands": commands, "repository": repository}
    index = render("cover.html.j2", nbformat.v4.new_notebook(), **values)
    (site / "index.html").write_text(str(index), encoding="utf-8")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the site")
    parser.add_argument("--lessons", type=Path, default=TOOLS.parent / "notebooks", help="their folder")
    parser.add_argument("--steps", type=int, default=page.MOST_STEPS, help="the most that a player holds")
    parser.add_argument("--repository", help="the web address at which readers can get the notebooks")
    options = parser.parse_args(arguments)
    index = options.folder / "index.html"
    if not any(options.lessons.glob("*.ipynb")):
        parser.error(f"there are no notebooks in {options.lessons}")
    if options.steps < 1:
        parser.error("--steps must be 1 or more")
    if options.folder.is_file() or (index.exists() and GENERATOR.encode() not in index.read_bytes()):
        parser.error(f"{options.folder} holds something else: choose another folder, so that nothing is lost")
    with tempfile.TemporaryDirectory() as draft:  # a lesson that fails leaves the old site as it was
        try:
            build(Path(draft), options.lessons.resolve(), options.steps, options.repository)
        except CellExecutionError as error:
            sys.exit(f"{error}\nThat lesson failed, so nothing was written.")
        Path(draft).chmod(0o755)  # the folder takes this mode, and a web server must be able to read it
        shutil.copytree(draft, options.folder, dirs_exist_ok=True)
    print(f"Open {index}")


if __name__ == "__main__":
    main()
