"""`record`: the recorder's facts and one reading of them make a trace."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from . import host
from .errors import interruptible
from .facts.run import Declared
from .reading.reading import read
from .reading.search import Search
from .reading.trace import Trace
from .recording.entry import ONE_AT_A_TIME
from .recording.functions import name_arguments
from .recording.guard import Limits
from .recording.recorder import Recorder

Solver = Callable[..., Any]
MOST_DROPPED = 200_000  # This many steps of old traces may pile up before garbage is collected.
_recent_lengths: list[int] = []  # Of the traces that have been made since it last was.


def record(
    function: Solver,
    /,
    *args: object,
    watch: str | None = None,
    solutions_in: str | None = None,
    search: bool = False,
    by_line: bool = False,
    limits: Limits | None = None,
    **keywords: object,
) -> Trace:
    """Run `function(*args, **keywords)` and keep every step. The arguments are left as they were.

    `watch` names the variable to draw, and `by_line` makes a step of each test and assignment too.
    To count tries, backtracks and solutions, say that it is a search: `solutions_in` names the list
    that solutions are added to, and `search=True` means that it returns them.
    """
    options = {"watch": watch, "solutions_in": solutions_in}
    for option, name in options.items():
        if name is not None and not isinstance(name, str):
            raise TypeError(f'Give {option} the name of a variable in quotes, as in {option}="board".')
    declared = Declared(
        watch=watch, solutions_in=solutions_in, by_line=by_line, search=Search if search else None
    )
    trace = record_with(declared, function, args, limits, keywords=keywords)
    for option, name in options.items():
        if name and not trace.stopped and not any(name in step.variables for step in trace):
            raise ValueError(
                f"{trace[0].call.function.name} has no variable called {name!r}: check {option}=."
            )
    return trace


def saving_in_last(solver: Solver, args: tuple[object, ...], state: int, declared: Declared) -> Declared:
    """Declare that a solver saves its solutions in its last argument, and works on the one at `state`."""
    names = list(name_arguments(solver, *args))
    return replace(declared, usual_state=names[min(state, len(names) - 1)], solutions_in=names[-1])


def record_with(
    declared: Declared,
    solver: Solver,
    args: tuple[object, ...],
    limits: Limits | None,
    keywords: Mapping[str, object] | None = None,
) -> Trace:
    """Record a run, and read it by what has been declared."""
    with interruptible(), ONE_AT_A_TIME, _collector_paused():
        run = Recorder(limits or Limits(), declared).run(solver, args, keywords or {})
        trace = read(run, declared)
    _recent_lengths.append(len(trace))
    if trace.cause == "memory":
        host.trim_memory()
        _recent_lengths.append(MOST_DROPPED)  # However few its steps, it must go before the next run.
    return trace


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A recording keeps all that it makes, so looking for garbage in it would only double its time."""
    if sum(_recent_lengths) >= MOST_DROPPED:
        _recent_lengths.clear()
        gc.collect()
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This pair files the new objects as old ones, so that the collector does not start on them at once.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()
