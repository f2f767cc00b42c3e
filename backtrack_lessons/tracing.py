"""`record`: the recorder's facts and one reading of them make a trace."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .errors import interruptible
from .reading.reading import Reading
from .reading.stopping import why_stopped
from .recording.guard import Limits
from .recording.recorder import Recorder
from .trace import Trace

Solver = Callable[..., Any]
MOST_DROPPED = 200_000  # steps of old traces that may pile up. One that filled the memory counts as all
_recent_lengths: list[int] = []


def record(
    function: Solver,
    /,
    *args: Any,
    watch: str | None = None,
    solutions_in: str | None = None,
    limits: Limits | None = None,
    **keywords: Any,
) -> Trace:
    """Run `function(*args, **keywords)` and keep every step. The arguments are left as they were.

    `watch` names the variable to draw, and `solutions_in` the list that solutions are added to.
    Without them, both are worked out from what the function does.
    """
    options = {"watch": watch, "solutions_in": solutions_in}
    for option, name in options.items():
        if name is not None and not isinstance(name, str):
            raise TypeError(f'Give {option} the name of a variable in quotes, as in {option}="board".')
    trace = record_with(Reading(watch, solutions_in), function, args, limits, keywords=keywords)
    for option, name in options.items():
        if name and not trace.stopped and not any(name in step.variables for step in trace):
            raise ValueError(
                f"{trace[0].call.function.name} has no variable called {name!r}: check {option}=."
            )
    return trace


def record_with(
    reading: Reading,
    solver: Solver,
    args: tuple[Any, ...],
    limits: Limits | None = None,
    until: Callable[[], Any] | None = None,
    keywords: dict[str, Any] | None = None,
) -> Trace:
    """Record a run and read it. `until` ends the run early, with nothing amiss."""
    with interruptible(), _collector_paused():
        run = Recorder(limits or Limits(), reading.watch, until).run(solver, args, keywords or {})
        trace = Trace(**vars(run))
        reading.read(trace)
    trace.found.puzzle = trace.puzzle
    trace.stopped = why_stopped(trace, reading.advice)
    _recent_lengths.append(MOST_DROPPED if trace.cause == "memory" else len(trace))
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
        gc.freeze()  # this pair files the new objects as old ones, with no look at them
        gc.unfreeze()
        if was_enabled:
            gc.enable()
