"""Runs a job within limits, with probes in each of the student's functions that it comes to."""

import sys
from collections.abc import Callable
from threading import get_ident
from types import FrameType
from typing import Any

from ..facts.source import Source
from .functions import code_of, names_used
from .guard import Guard
from .probes import LIMITS_ONLY, OBSERVERS, Probes
from .sourceless import trace_calls
from .swaps import Swaps


class Observer:
    """This one only keeps the limits. The recorder, and `check`'s count of calls, add to `enter`."""

    def __init__(self, guard: Guard, wanted: frozenset[str] = LIMITS_ONLY, on_new: Any = id) -> None:
        self.guard, self.swaps = guard, Swaps(wanted, on_new, lambda: trace_calls(self))
        self.blind = Probes(guard, self.swaps.meet)

    def observe(self, function: Any, job: Callable[[], Any]) -> None:
        """`function` is the one that the job is about to call."""
        if OBSERVERS:
            raise RuntimeError(
                "check(...) or record(...) is inside the function that it runs: "
                "move that line to the left edge, below the function."
            )
        usual_trace, self.swaps.own_file = sys.gettrace(), getattr(code_of(function), "co_filename", "")
        try:
            OBSERVERS[get_ident()] = self
            self.swaps.meet(function)
            self.guard.run(job)
        finally:
            OBSERVERS.clear()
            sys.settrace(usual_trace)
            self.swaps.undo()

    def enter(self, frame: FrameType, source: Source) -> Probes:
        """Called as each call begins. It gives the probes for that call."""
        return self.blind

    def meet_all(self, frame: FrameType) -> None:
        """Probe what a function can name, as Python may call it unasked: in map(f, items), or for a < b."""
        for value in [*frame.f_locals.values(), *map(frame.f_globals.get, names_used(frame.f_code))]:
            self.swaps.meet(value if callable(value) else type(value))
