"""Runs a job within limits, with probes in each of the student's functions that it comes to."""

import sys
from collections.abc import Callable
from threading import get_ident
from types import FrameType, FunctionType

from ..facts.source import Source
from .entry import ONE_AT_A_TIME, RUNS
from .functions import code_of, names_used
from .guard import Guard
from .probes import LIMITS_ONLY, Probes
from .sourceless import Tracing
from .swaps import Swaps


class Observer:
    """Keeps a run within its limits, and sees nothing. To see calls, override `enter`, as `Recorder` does."""

    def __init__(self, guard: Guard, wanted: frozenset[str] = LIMITS_ONLY) -> None:
        self.guard = guard
        self.swaps = Swaps(wanted, self.on_new_function, self._trace_lines)
        self.blind = Probes(guard, self.swaps.meet)  # The probes of every call that is not recorded.

    def observe(self, function: Callable[..., object], job: Callable[[], object]) -> None:
        """Run the job, which is about to call `function`. The outcome is left in `self.guard`."""
        with ONE_AT_A_TIME:
            self._observe_alone(function, job)

    def _observe_alone(self, function: Callable[..., object], job: Callable[[], object]) -> None:
        if RUNS:
            raise RuntimeError(
                "check(...) or record(...) is inside the function that it runs: "
                "move that line to the left edge, below the function."
            )
        usual_trace = sys.gettrace()
        self.swaps.own_file = getattr(code_of(function), "co_filename", "")
        try:
            RUNS[get_ident()] = self
            self.swaps.meet(function)
            self.guard.run(job)
        finally:
            RUNS.clear()
            sys.settrace(usual_trace)
            self.swaps.undo()

    def enter(self, frame: FrameType, source: Source) -> Probes:
        """The probes for a call that is beginning."""
        return self.blind

    def on_new_function(self, function: object) -> None:
        """Called once for each of the student's functions, as the run comes to it."""

    def adopt(self, function: FunctionType) -> None:
        """Take charge of a function that was born with probes, inside a function that has them."""
        self.swaps.swapped.add(function)

    def meet_all(self, frame: FrameType) -> None:
        """Probe what a function can name, as Python may call it unasked: in map(f, items), or for a < b."""
        named_globals = map(frame.f_globals.get, names_used(frame.f_code))
        for value in [*frame.f_locals.values(), *named_globals]:
            self.swaps.meet(value if callable(value) else type(value))

    def _trace_lines(self) -> None:
        Tracing(self.blind, self.enter, self.swaps.is_followed).start()
