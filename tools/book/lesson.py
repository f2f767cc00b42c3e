"""One notebook of the course: what the contents say of it, and how it is run."""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import quote

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

LAB = "run"  # the site's folder for JupyterLite
OUTPUTS = Path(__file__).resolve().with_name("outputs.py")
HEADING = re.compile(r"^# (?:(\d+[a-z]?)\. )?(.+)", re.MULTILINE)  # such as "# 1a. Trust the call"
GOALS = re.compile(r"\*\*Goals:\*\* *(.+?)(\n\n|\Z)", re.DOTALL)


@dataclass
class Lesson:
    """A notebook, with the number, title and goals that its text gives. The number and goals may be empty."""

    path: Path
    number: str
    title: str
    goals: str

    @classmethod
    def read(cls, path: Path) -> Self:
        """A notebook with no heading takes its title from its file's name."""
        cells = nbformat.read(path, as_version=4).cells
        prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        heading = HEADING.search(prose)
        goals = GOALS.search(prose)
        number, title = heading.groups("") if heading else ("", path.stem)
        return cls(path, number, title, goals[1] if goals else "")

    @property
    def address(self) -> str:
        """The address of its page."""
        return quote(f"{self.path.stem}.html")

    @property
    def lab_address(self) -> str:
        """The address at which it opens in the site's lab."""
        return f"{LAB}/lab/index.html?path={quote(self.path.name)}"

    def run(self, site: Path, steps: int) -> NotebookNode:
        """The notebook with fresh outputs. It runs in a copy of its folder, as a lesson may write files."""
        notebook: NotebookNode = nbformat.read(self.path, as_version=4)
        # This leaves no name in the lesson's variables, and no folder on its import path.
        suit_a_page = f"__import__('runpy').run_path({str(OUTPUTS)!r})['suit_a_page']"
        setup = f"{suit_a_page}({str(site)!r}, {self.path.stem!r}, {steps})"
        notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(self.path.parent, scratch, dirs_exist_ok=True)
            NotebookClient(notebook, store_widget_state=False, coalesce_streams=True).execute(cwd=scratch)
        del notebook.cells[0]
        return notebook
