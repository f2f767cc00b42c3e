"""Gives the browser's kernel what the lessons rely on in the installed one. It runs in the browser."""

import functools
import importlib.util
import sys
import warnings
from collections.abc import Callable
from typing import TextIO

from IPython.core.interactiveshell import InteractiveShell

MOST_PRINTED = 1_000_000  # characters, for each run of a cell
COST_OF_A_WRITE = 100  # in characters, as each write is a message that the page must handle
TOO_MUCH = "\n[This cell has printed too much, so the rest is not shown.]\n"


class Rationed:
    """Limits what a cell prints. An endless loop that prints would freeze the page and its restart button."""

    def __init__(self, stream: TextIO) -> None:
        self.send = stream.write
        self.refill()

    def refill(self, _cell: object = None) -> None:
        """Start afresh, for another cell."""
        self.left = MOST_PRINTED

    def write(self, text: str) -> int:
        """Show the text, or as much of it as is allowed."""
        if self.left > 0:
            self.send(text[: self.left])
            self.left -= len(text) + COST_OF_A_WRITE
            if self.left <= 0:
                self.send(TOO_MUCH)
        return len(text)


def load_ipython_extension(shell: InteractiveShell) -> None:
    """IPython calls this when lite_startup.py asks for it."""
    shell.Completer.use_jedi = False
    # A player learns from the request which cell made it.
    type(shell).parent_header = property(lambda shell: shell.kernel.get_parent())
    type(shell).set_next_input = set_next_input
    # Python would not notice a .py file that the student has just made.
    shell.events.register("pre_run_cell", lambda _: importlib.invalidate_caches())
    warnings.filterwarnings("ignore", "tqdm:disabling monitor")  # Its progress bars work without threads.
    make_caches_safe()
    name_errors_plainly(shell)
    kernel = sys.modules["pyodide_kernel"]
    for stream in kernel.stdout_stream, kernel.stderr_stream:
        rationed = Rationed(stream)
        stream.write = rationed.write
        shell.events.register("pre_run_cell", rationed.refill)


def set_next_input(shell: InteractiveShell, text: str, replace: bool = False) -> None:
    """Ask the notebook to put text into a cell, as `%load` does."""
    shell.payload_manager.write_payload({"source": "set_next_input", "text": text, "replace": replace})


def make_caches_safe() -> None:
    """Have `functools.cache` use functools' own Python version of itself, for the student's functions.

    The built-in one takes room on the browser's small stack, so `fib(400)` would kill the kernel.
    """
    spec = importlib.util.find_spec("functools")
    in_python = importlib.util.module_from_spec(spec)
    built_in_part = sys.modules["_functools"]
    sys.modules["_functools"] = None  # Importing it now fails, so functools does without.
    spec.loader.exec_module(in_python)
    sys.modules["_functools"] = built_in_part

    def cached(function: Callable, *options: object) -> Callable:
        is_the_helpers = str(getattr(function, "__module__", "")).startswith("backtrack_lessons.")
        version = built_in_part if is_the_helpers else in_python  # The helper needs the speed.
        return version._lru_cache_wrapper(function, *options)

    functools._lru_cache_wrapper = cached


def name_errors_plainly(shell: InteractiveShell) -> None:
    """Have a notebook store an error's name as "ValueError", and not as "<class 'ValueError'>"."""
    show = shell._showtraceback
    shell._showtraceback = lambda kind, error, lines: show(kind.__name__, error, lines)
