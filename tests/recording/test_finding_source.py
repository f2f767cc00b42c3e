"""A function keeps its source, and so its reasons and its speed, however IPython came to run it."""

from pathlib import Path

import pytest
from jupyter_client.manager import run_kernel

FIB = '''\
def fib(n):
    """The nth Fibonacci number."""
    if (n == 0 or
            n == 1): return n  # the base case
    return fib(n - 1) + fib(n - 2)
'''
PRELUDE = """\
import inspect, sys
from backtrack_lessons import *
from backtrack_lessons import solvers

def report(fib):
    trace = record(fib, 2)
    leaf = trace.calls[-1]
    line = leaf.function.source.lines[trace[leaf.last].line - leaf.function.first_line]
    print(trace.result, line.strip())
"""
REPORT = "1 n == 1): return n  # the base case\n"


@pytest.fixture
def run(tmp_path):
    """Runs a cell, and gives what it printed. The kernel is new, or an earlier test's text could be found."""

    def run_cell(code):
        outputs = []
        reply = client.execute_interactive(code, output_hook=outputs.append, timeout=60)
        assert reply["content"]["status"] == "ok", reply["content"]
        return "".join(output["content"].get("text", "") for output in outputs)

    with run_kernel(cwd=Path(__file__).parents[2]) as client:
        run_cell(PRELUDE + f"sys.path.append({str(tmp_path)!r})\nsys.dont_write_bytecode = True")
        yield run_cell


@pytest.mark.parametrize("magic", ["%%time", "%%time\n", "%%capture", "%%capture\n%%time", "%%prun -q"])
def test_under_a_cell_magic(run, magic):
    run(f"{magic}\n%pwd\n{FIB}")
    assert run("report(fib)") == REPORT


def test_under_timeit(run):
    assert run(f"%%timeit -q -n1 -r1\n{FIB}report(fib)") == REPORT


def test_under_a_line_magic(run):
    run("%time fib = lambda n: n if n < 2 else fib(n - 1) + fib(n - 2)")
    assert run("report(fib)") == "1 fib = lambda n: n if n < 2 else fib(n - 1) + fib(n - 2)\n"


def test_each_of_two_timed_cells_has_its_own_source(run):
    run(f"%%time\n{FIB}older = fib")
    run("%%time\ndef fib(n):\n    return 7")
    assert run("report(fib)") == "7 return 7\n"
    assert run("fib = older\nreport(fib)") == REPORT


def test_a_timed_solver_searches_a_large_maze_to_its_end(run):
    solver = run("print(inspect.getsource(solvers.solve))")
    run(f"%%time\nMOVES = solvers.MOVES\n{solver}")
    code = "maze = Maze.random(101, 101, seed=1)\n"
    assert run(code + "print(trace_maze(maze, solver=solve).tries == trace_maze(maze).tries)") == "True\n"


def test_a_file_that_was_run(run, tmp_path):
    file = tmp_path / "script.py"
    file.write_text(FIB)
    run(f"%run {file}")
    assert run("report(fib)") == REPORT


def test_a_module_that_is_edited_and_not_loaded_again(run, tmp_path):
    file = tmp_path / "edited.py"
    file.write_text(FIB)
    run("import edited")
    file.write_text("# This moves the function.\n\n" + FIB)
    assert run("report(edited.fib)") == REPORT
    for edit in FIB.replace("return n ", "return 100 "), "def fib(n:":
        file.write_text(edit)
        assert run("report(edited.fib)") == REPORT


def test_a_module_under_autoreload(run, tmp_path):
    file = tmp_path / "reloaded.py"
    below = FIB.replace("fib", "other")
    file.write_text("import math\n\ndef fib(n):\n    return 0\n\n" + below)
    for cell in "%load_ext autoreload\n%autoreload 2", "import reloaded", "reloaded.fib(1)":
        run(cell)
    file.write_text("import math\n\n" + FIB + "\n" + below)
    assert run("report(reloaded.fib)\nreport(reloaded.other)") == 2 * REPORT
