"""Gives the browser's kernel what the lessons rely on in the installed one. It runs in the browser."""

import importlib

from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: InteractiveShell) -> None:
    """IPython calls this when lite_startup.py asks for it."""
    shell.Completer.use_jedi = False
    # A player learns from the request which cell made it.
    type(shell).parent_header = property(lambda shell: shell.kernel.get_parent())
    type(shell).set_next_input = set_next_input
    # Python would not notice a .py file that the student has just made.
    shell.events.register("pre_run_cell", lambda _: importlib.invalidate_caches())


def set_next_input(shell: InteractiveShell, text: str, replace: bool = False) -> None:
    """Ask the notebook to put text into a cell, as `%load` does."""
    shell.payload_manager.write_payload({"source": "set_next_input", "text": text, "replace": replace})
