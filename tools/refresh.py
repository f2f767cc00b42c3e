"""Runs the lessons named on the command line, or all of them, and stores their outputs."""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from backtrack_lessons.widgets.panel import WIDGET

LESSONS = Path(__file__).parent.parent / "notebooks"


def execute(path):
    """Run a notebook in its own folder, and give it with its new outputs."""
    notebook = nbformat.read(path, as_version=4)
    options = {"store_widget_state": False, "record_timing": False, "coalesce_streams": True, "timeout": 60}
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}, **options).execute()
    return notebook


def refresh(path):
    """Run a notebook, and store its outputs in its file, with stills in place of widgets."""
    notebook = execute(path)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # The still picture stays. It gets no hint, as nbval would miss that output in a fresh run.
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in [*map(Path, sys.argv[1:])] or sorted(LESSONS.glob("*.ipynb")):
        began = time.perf_counter()
        refresh(lesson)
        print(f"{lesson.name}: {time.perf_counter() - began:.1f} s, {lesson.stat().st_size // 1000} KB")
