"""The package keeps the layers that docs/architecture.md describes."""

import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

import backtrack_lessons

ROOT = Path(__file__).parents[1]


def test_each_folder_imports_only_those_beneath_it():
    lint = "from importlinter.cli import lint_imports; raise SystemExit(lint_imports(no_cache=True))"
    done = subprocess.run([sys.executable, "-c", lint], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_no_import_runs_in_a_circle():
    graph = grimp.build_graph("backtrack_lessons", cache_dir=None, exclude_type_checking_imports=True)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # Sheet(...) looks for its own subclass as it runs.
    imports["backtrack_lessons.figures.sheet"].remove("backtrack_lessons.figures.figure_sheet")
    order = list(TopologicalSorter(imports).static_order())  # This raises on a circle.
    assert order.index("backtrack_lessons.facts.run") < order.index("backtrack_lessons.reading.trace")


def test_only_one_module_asks_whether_it_is_in_a_browser():
    files = (ROOT / "backtrack_lessons").rglob("*.py")
    assert [file.name for file in files if "emscripten" in file.read_text(encoding="utf-8")] == ["host.py"]


@pytest.mark.parametrize(
    ("program", "unloaded"),
    [
        ("from backtrack_lessons import Maze; Maze('S.G')", ["ipywidgets", "IPython", "matplotlib"]),
        (
            "from backtrack_lessons import check; assert check('gcd', lambda a, b: a).message",
            ["ipywidgets", "IPython", "matplotlib"],
        ),
        ("from backtrack_lessons import count_queens; count_queens(8)", ["tqdm"]),
        ("from backtrack_lessons import *", ["matplotlib", "PIL", "tqdm"]),
    ],
)
def test_a_job_loads_only_what_it_needs(program, unloaded):
    command = [sys.executable, "-c", f"{program}\nimport sys\nprint(*sys.modules)"]
    loaded = subprocess.check_output(command, cwd=ROOT, text=True).split()
    assert not set(unloaded).intersection(loaded)


def test_each_public_name_is_there_and_no_other():
    assert all(getattr(backtrack_lessons, name).__name__ == name for name in dir(backtrack_lessons))
    assert not hasattr(backtrack_lessons, "plya")
