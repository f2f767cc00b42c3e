"""The one module that knows whether Python is installed, or is running inside a browser.

The others ask it what can be done here, and never test for a browser themselves.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from time import process_time

_IN_BROWSER = sys.platform == "emscripten"
if _IN_BROWSER:
    from pyodide_js import _module as emscripten  # type: ignore[import-not-found]

    _stack_position = emscripten._emscripten_stack_get_current  # It falls as the stack grows.
    _STACK_START = emscripten._emscripten_stack_get_base()
else:
    import psutil

    _process = cache(psutil.Process)  # To make one takes five times as long as to ask it for its memory.

CAN_DRAW_PIXELS = not _IN_BROWSER  # A browser has no matplotlib, so its pictures are SVG.
DEEPEST = 1_000 if _IN_BROWSER else 25_000  # A run may have this many calls on the stack, by default.
SLOWNESS = 3 if _IN_BROWSER else 1  # Python takes about this many times as long there.
_MOST_STACK = 128_000  # In bytes. Chromium gives way at about three times this, and other browsers differ.
_MOST_HEAP = 2**30  # In bytes. A browser's heap never shrinks, so each runaway would add to the last one's.
_NO_LIMIT = -1


def seconds_worked() -> float:
    """The processor time so far. In a browser it runs slow, so that a limit allows about as much work."""
    return process_time() / SLOWNESS


def check_stack() -> None:
    """Raise RecursionError if a browser's own stack is getting full, as passing its end kills the kernel.

    Plain recursion takes none of it. Recursion through a built-in, as in `sum(map(size, items))`, does.
    """
    if _IN_BROWSER and _STACK_START - _stack_position() > _MOST_STACK:
        raise RecursionError("maximum recursion depth exceeded")


def memory_in_use() -> int:
    """The bytes of memory that the kernel has taken."""
    if _IN_BROWSER:
        return int(emscripten._malloc_footprint())
    return _process(os.getpid()).memory_info().rss


@contextmanager
def memory_capped(room: int) -> Iterator[None]:
    """Make an operation such as `[0] * 10**10` fail: on Linux, if it needs over `room` more bytes."""
    with ExitStack() as afterwards:
        if _IN_BROWSER:
            emscripten._malloc_set_footprint_limit(_MOST_HEAP)
            afterwards.callback(emscripten._malloc_set_footprint_limit, _NO_LIMIT)
        elif sys.platform == "linux":
            process = _process(os.getpid())
            usual, hard = process.rlimit(psutil.RLIMIT_DATA)
            cap = process.memory_info().data + room
            lower = cap if usual == psutil.RLIM_INFINITY else min(cap, usual)
            process.rlimit(psutil.RLIMIT_DATA, (lower, hard))
            afterwards.callback(process.rlimit, psutil.RLIMIT_DATA, (usual, hard))
        yield


def trim_memory() -> None:
    """Hand freed memory back to the system, as Linux would keep it. A browser cannot take it back."""
    if not _IN_BROWSER and hasattr(psutil, "heap_trim"):
        psutil.heap_trim()
