"""The one module that knows whether Python is installed, or is running inside a browser.

The others ask it what can be done here, and never test for a browser themselves.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

_IN_BROWSER = sys.platform == "emscripten"

CAN_DRAW_PIXELS = not _IN_BROWSER  # A browser has no matplotlib, so its pictures are SVG.
DEEPEST = 1_000 if _IN_BROWSER else 25_000  # A run may have this many calls on the stack, by default.


def memory_in_use() -> int:
    """The bytes of memory that the kernel has taken."""
    if _IN_BROWSER:
        return int(import_module("pyodide_js")._module.HEAP8.length)
    import psutil

    return psutil.Process().memory_info().rss


@contextmanager
def memory_capped(room: int) -> Iterator[None]:
    """On Linux, make an operation such as `[0] * 10**10` fail if it needs over `room` more bytes."""
    if sys.platform != "linux":
        yield
        return
    import psutil

    process = psutil.Process()
    usual, hard = process.rlimit(psutil.RLIMIT_DATA)
    cap = process.memory_info().data + room
    process.rlimit(psutil.RLIMIT_DATA, (cap if usual == psutil.RLIM_INFINITY else min(cap, usual), hard))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_DATA, (usual, hard))


def trim_memory() -> None:
    """Hand freed memory back to the system, as Linux would keep it. A browser cannot take it back."""
    if _IN_BROWSER:
        return
    import psutil

    if hasattr(psutil, "heap_trim"):
        psutil.heap_trim()
