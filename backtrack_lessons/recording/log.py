"""The steps of a run, as they are made."""

from dataclasses import replace
from typing import NamedTuple

from ..facts.run import Declared, OpenLoop, Step
from .guard import Guard


class Ending(NamedTuple):
    """A place where the run may turn out to have ended."""

    error: BaseException | None  # None if the run was halted by a limit.
    steps_before: int
    stop: Step


class Log:
    """Collects the steps, and halts the run when there are too many."""

    def __init__(self, guard: Guard, declared: Declared) -> None:
        self.guard = guard
        self.until = declared.until
        self.steps = guard.events
        self.printed_outside = ""  # By a decorator's wrapper, before or after the first call.
        self.loops: list[OpenLoop] = []
        self._ending: Ending | None = None

    def add(self, step: Step) -> None:
        """Keep a step, unless the run is over or is being unwound."""
        guard = self.guard
        if guard.is_running and not guard.cause:
            self.steps.append(step)
            if step.changes and self.until and self.until():
                guard.halt("enough")
            elif len(self.steps) >= guard.limits.events:
                guard.halt("steps")

    def print(self, step: Step, text: str) -> None:
        """Keep a step for each printed line, however many pieces it is written in."""
        for line in text.splitlines(keepends=True):
            last = self.steps[-1]
            if last.kind == "print" and last.call is step.call and not last.detail.endswith("\n"):
                last.detail += line
            else:
                self.add(replace(step, kind="print", detail=line))

    def may_end(self, stop: Step, error: BaseException | None) -> None:
        """Note that an error is leaving a call. Of all the calls that it leaves, the first is at fault."""
        if not self._ending or self._ending.error is not error:
            self._ending = Ending(error, len(self.steps), stop)

    def close(self) -> None:
        """Finish the steps. A run that was cut short ends on the line at fault, before its calls unwind."""
        last = replace(self.steps[-1], kind="stop", changes=())
        if self.guard.cause not in (None, "enough"):
            ending = self._ending
            if not ending or ending.error not in (None, self.guard.error):  # That error was caught.
                ending = Ending(None, len(self.steps), last)
            stop = replace(ending.stop, detail="stalled" if self.guard.is_stalled else None)
            self.steps[ending.steps_before :] = [stop]
        lines = self.printed_outside.splitlines(keepends=True)
        self.steps[-1:-1] = [replace(last, kind="print", detail=line) for line in lines]
