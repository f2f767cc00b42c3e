"""Builds the lab: static files with which a browser runs the lessons, with nothing installed."""

import json
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from .runtime import EXTENSIONS, KERNEL_EXTENSION, LOAD_OPTIONS, build_runtime, run_program

HERE = Path(__file__).parent
HANDED_OUT = ["*.ipynb", "*.py", "mazes/*.txt"]
WORKED_ANSWERS = "solutions/*.py"
# Only these go in, whatever else the teacher has installed.
WIDGETS_EXTENSION = EXTENSIONS / "@jupyter-widgets/jupyterlab-manager"
LAB_EXTENSIONS = [KERNEL_EXTENSION, WIDGETS_EXTENSION, HERE / "stills", HERE / "care"]
PAGES = ["index.html", "lab/index.html"]
YOUR_WORK_BUTTON = {
    "name": "your-work",
    "command": "backtrack-lessons:your-work",  # care/static/work.js
    "icon": "ui-components:download",
    "label": "Your work is kept in this browser",
    "rank": 200,
}
SETTINGS = {
    "disabledExtensions": ["@jupyterlab/extensionmanager-extension"],  # It could turn ours off.
    "exposeAppInBrowser": True,  # for driver.py
    # By default the name is made from the site's path, so a site that moved would lose its students' work.
    "contentsStorageName": "backtrack-lessons",
    # Forget which notebooks were open. Each link would reopen them all, and start a Python for each.
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "disablePyPIFallback": True,
            "loadPyodideOptions": LOAD_OPTIONS,
        }
    },
    "settingsOverrides": {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},  # in seconds
        "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},  # when its notebook is closed
        "@jupyterlab/notebook-extension:panel": {"toolbar": [YOUR_WORK_BUTTON]},
    },
}


def build_lab(target: Path, lessons: Path, with_solutions: bool) -> None:
    """Make `target` a lab that holds these lessons. Its page is lab/index.html?path=NOTEBOOK."""
    if not find_spec("jupyterlite_pyodide_kernel"):
        sys.exit('Building the lab needs the extra `site`: python -m pip install --editable ".[site]"')
    with TemporaryDirectory() as scratch:
        source = Path(scratch)
        hand_out(lessons, source / "files", with_solutions)
        build_runtime(source / "static/pyodide")  # JupyterLite looks for both in these places.
        run_jupyterlite(source, SETTINGS, LAB_EXTENSIONS)
        for page in PAGES:
            add_gate(source / "_output" / page)
        shutil.rmtree(target, ignore_errors=True)  # An earlier build may hold the worked answers.
        shutil.copytree(source / "_output", target)


def hand_out(lessons: Path, target: Path, with_solutions: bool) -> None:
    """Copy what students get. A lesson loses its outputs, which give the answers away."""
    patterns = [*HANDED_OUT, WORKED_ANSWERS] if with_solutions else HANDED_OUT
    for pattern in patterns:
        for original in lessons.glob(pattern):
            copy = target / original.relative_to(lessons)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
    for path in target.glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        notebook.metadata.pop("widgets", None)
        notebook.metadata.setdefault("language_info", {"name": "python"})  # Or the lab asks for a kernel.
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
        nbformat.write(notebook, path)


def run_jupyterlite(source: Path, settings: dict[str, object], extensions: list[Path]) -> None:
    """Run JupyterLite's own builder in a folder. It leaves the site there, in _output."""
    page_config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (source / "jupyter-lite.json").write_text(json.dumps(page_config), "utf-8")
    options = {
        "apps": ["lab"],
        "federated_extensions": [str(folder) for folder in extensions],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}), "utf-8")
    run_program(sys.executable, "-m", "jupyterlite_core", "build", folder=source)


def add_gate(page: Path) -> None:
    """Put gate.js ahead of a page's other scripts. It is written out, so that no fetch of it can fail."""
    gate = (HERE / "gate.js").read_text("utf-8")
    html = page.read_text("utf-8").replace("<head>", f"<head>\n<script>\n{gate}</script>", 1)
    page.write_text(html, "utf-8")
