"""Writes the website's pages: one for each lesson, and the cover.

A lesson is run (lesson.py) with outputs that need no kernel (outputs.py). Its cells are prepared (cells.py)
and set in a template (lesson.html.j2), and the HTML of its text is then mended (prose.py).
"""

from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from backtrack_lessons import showing, trace_queens
from backtrack_lessons.drawing.pen import Area
from backtrack_lessons.drawing.svg_pen import svg
from backtrack_lessons.views.shape import Shape, arrange

from .cells import for_a_reader
from .lesson import Lesson
from .prose import mend_links, mend_prose, say_how_to_try

HERE = Path(__file__).resolve().parent
README = HERE.parents[1] / "README.md"
GENERATOR = "backtrack_lessons/tools/website.py"  # marks a site that may be replaced


class Book:
    """The pages for a folder of lessons. With `has_lab`, they send the reader there to change the code."""

    def __init__(self, site: Path, folder: Path, steps: int, repository: str | None, has_lab: bool) -> None:
        self.site = site
        self.folder = folder
        self.steps = steps
        self.repository = repository
        self.has_lab = has_lab
        self.lessons = [Lesson.read(path) for path in sorted(folder.glob("*.ipynb"))]

    def write(self) -> None:
        """Run every lesson, and write every file."""
        (self.site / "players").mkdir()
        self._save("book.css", _style_sheet())
        earlier = [None, *self.lessons]
        later = [*self.lessons[1:], None]
        for before, lesson, after in zip(earlier, self.lessons, later):
            print(lesson.path.name, flush=True)
            self._write_lesson(lesson, before, after)
        self._write_cover()

    def _write_lesson(self, lesson: Lesson, before: Lesson | None, after: Lesson | None) -> None:
        notebook = lesson.run(self.site, self.steps)
        notebook.cells = for_a_reader(notebook.cells)
        link = self._link_to_run(lesson)
        page = self._render("lesson.html.j2", notebook, lesson=lesson, before=before, after=after, link=link)
        mend_links(page, self.folder, self.lessons, self.site)
        mend_prose(page)
        say_how_to_try(page, link)
        if page.h1:
            page.h1.string = lesson.title  # Its number stands above it.
        self._save(f"{lesson.path.stem}.html", str(page))

    def _link_to_run(self, lesson: Lesson) -> str:
        if self.has_lab:
            return f'<a href="{lesson.lab_address}">run this lesson in your browser</a>'
        return '<a href="index.html#run">run this lesson in Jupyter</a>'

    def _write_cover(self) -> None:
        self._save("cover.svg", _tree_of_eight_queens())
        page = self._render(
            "cover.html.j2",
            nbformat.v4.new_notebook(),
            lessons=self.lessons,
            commands=_commands_to_install(),
            repository=self.repository,
        )
        self._save("index.html", str(page))

    def _render(self, template: str, notebook: NotebookNode, **values: object) -> BeautifulSoup:
        """The template finds each of the values in `resources`."""
        exporter = HTMLExporter(
            template_file=template, extra_template_paths=[str(HERE)], exclude_anchor_links=True
        )
        resources = {"generator": GENERATOR, "has_lab": self.has_lab, **values}
        html, _ = exporter.from_notebook_node(notebook, resources)
        return BeautifulSoup(html, "html.parser")

    def _save(self, name: str, text: str) -> None:
        (self.site / name).write_text(text, encoding="utf-8")


def _style_sheet() -> str:
    """The colours of code in each theme, the player's style for the steps of a quiz, and the book's own."""
    light = HtmlFormatter(style="default").get_style_defs(".highlight")
    dark = HtmlFormatter(style="github-dark").get_style_defs(".highlight")
    parts = [
        f"@media not (prefers-color-scheme: dark) {{ {light} }}",
        f"@media (prefers-color-scheme: dark) {{ {dark} }}",
        Path(showing.__file__).with_name("style.css").read_text(encoding="utf-8"),
        (HERE / "book.css").read_text(encoding="utf-8"),
    ]
    return "\n".join(parts)


def _commands_to_install() -> str:
    """The README's first block of shell commands."""
    from_the_block = README.read_text(encoding="utf-8").partition("```sh\n")[2]
    return from_the_block.partition("```")[0]


def _tree_of_eight_queens() -> str:
    """The cover's picture, as an SVG file."""
    trace = trace_queens(8)
    area = Area(0, 0, 880, 220)
    margin = 10
    middles, leaves = arrange([call for call in trace.calls if not call.is_test])
    leaf_width = (area.width - 2 * margin) / leaves
    row_height = (area.height - 2 * margin) / 8
    shape = Shape(trace, middles, leaf_width, row_height)
    return svg(lambda pen: shape.draw(pen, (margin, margin), len(trace)), area)
