"""The texts in which a function may have been written. `compiling` checks each against the running code."""

import ast
import linecache
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

# IPython keeps a cell that begins with `%%time` as `get_ipython().run_cell_magic('time', '', 'def ...')`.
MAGICS = "get_ipython().run_cell_magic", "get_ipython().run_line_magic"

_versions = defaultdict[str, dict[str, None]](dict)  # The texts that each file has had, as keys in order.


def texts_for(file: str) -> Iterator[str]:
    """The text of a cell or a file, then what it held before it was edited, then what magics have run.

    Python keeps no text for the code under `%%time`, whose file is just "<timed exec>".
    """
    linecache.checkcache(file)
    text = "".join(linecache.getlines(file))
    earlier = list(_versions[file])
    _versions[file].setdefault(text)
    yield text
    yield from reversed(earlier)
    for code in reversed(_run_by_magics()):
        yield code
        yield "def inner():\n" + textwrap.indent(code, "    ")  # `%%timeit` runs its cell inside a function.


def _run_by_magics() -> list[str]:
    """The code that each magic has been given, as plain Python, oldest first."""
    codes = []
    for line in _lines_of_cells():
        if line.startswith(MAGICS):
            from IPython.core.inputtransformer2 import TransformerManager  # A script need not load IPython.

            with suppress(SyntaxError, ValueError):  # It was typed by hand, with more than plain text.
                *_, given = ast.literal_eval(line.partition("_magic")[2])
                transformer = TransformerManager()  # type: ignore[no-untyped-call, unused-ignore]
                codes.append(transformer.transform_cell(given))
    return codes


def _lines_of_cells() -> Iterator[str]:
    """Python's cache of lines has the cells. They differ from its files in having no time of change."""
    for entry in list(linecache.cache.values()):
        match entry:
            case _, None, lines, _:
                yield from lines
