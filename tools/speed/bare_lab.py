"""Builds JupyterLite with nothing of ours in it, to compare the lab with.

A stock JupyterLite fetches Pyodide and its kernel's wheels from the internet. This one has the same
Pyodide as the lab, and the same wheels as the stock one, among its own files. So no network is timed.
"""

import json
import sys
from pathlib import Path

import nbformat
from lite.build import run_jupyterlite
from lite.runtime import FOR_PYODIDE, KERNEL_EXTENSION, fetch_pyodide, lock_entry, run_program

NOTEBOOK = "hello.ipynb"
# The packages that the kernel asks for, each with those that it needs.
NEEDS = {
    "micropip": [],
    "comm": [],
    "jedi": ["parso"],
    "ipython": [
        *("asttokens", "decorator", "executing", "ipython-pygments-lexers", "matplotlib-inline"),
        *(
            "prompt-toolkit",
            "pure-eval",
            "pygments",
            "stack-data",
            "traitlets",
            "typing-extensions",
            "wcwidth",
        ),
    ],
}
VERSIONS = ["ipython==9.12.0", "micropip==0.11.1"]
SETTINGS = {
    "exposeAppInBrowser": True,
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}},
}


def build_bare_lab(folder: Path) -> Path:
    """Build it in a new folder, and give the site. Its one notebook prints a line."""
    runtime = folder / "static/pyodide"
    fetch_pyodide(runtime)
    names = [name for package, needed in NEEDS.items() for name in (package, *needed)]
    download = ["-m", "pip", "download", "--no-deps", f"--dest={runtime}", *FOR_PYODIDE]
    run_program(sys.executable, *download, *names, *VERSIONS)
    lock_file = runtime / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text("utf-8"))
    lock["packages"] = {}
    for name in names:
        (wheel,) = runtime.glob(f"{name.replace('-', '_')}-*.whl")
        lock["packages"][name] = lock_entry(name, wheel) | {"depends": NEEDS.get(name, [])}
    lock_file.write_text(json.dumps(lock), "utf-8")
    (folder / "files").mkdir()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("print('Hello')")])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python", "language": "python"}
    nbformat.write(notebook, folder / "files" / NOTEBOOK)
    run_jupyterlite(folder, SETTINGS, [KERNEL_EXTENSION])
    return folder / "_output"
