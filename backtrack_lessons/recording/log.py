"""The steps of a run, as they are made."""

from dataclasses import replace
from typing import Any

from ..facts.run import Declared, Function, Step
from .guard import Guard


class Log:
    def __init__(self, guard: Guard, declared: Declared) -> None:
        self.guard, self.until, self.steps = guard, declared.until, guard.events
        self.printed_outside = ""  # by a decorator's wrapper, before or after the first call
        self.loops: list[tuple[Function, Any, int]] = []
        self._ending: tuple[BaseException | None, int, Step] | None = None

    def add(self, step: Step) -> None:
        if self.guard.is_running and not self.guard.cause:
            self.steps.append(step)
            if step.changes and self.until and self.until():
                self.guard.halt("enough")
            elif len(self.steps) >= self.guard.limits.events:
                self.guard.halt("steps")

    def print(self, step: Step, text: str) -> None:
        """A step for each line, however many pieces it is written in."""
        for line in text.splitlines(keepends=True):
            last = self.steps[-1]
            if last.kind == "print" and last.call is step.call and not last.detail.endswith("\n"):
                last.detail += line
            else:
                self.add(replace(step, kind="print", detail=line))

    def may_end(self, step: Step, error: BaseException | None) -> None:
        """Keep the place where an error began, or with None, where the run was halted."""
        if not self._ending or self._ending[0] is not error:
            self._ending = error, len(self.steps), step

    def close(self) -> None:
        """A run that was cut short ends on the line at fault, before its calls unwind."""
        guard, last = self.guard, replace(self.steps[-1], kind="stop", changes=())
        if guard.cause not in (None, "enough"):
            error, count, stop = self._ending or (None, len(self.steps), last)
            if error not in (None, guard.error):  # it was caught
                count, stop = len(self.steps), last
            self.steps[count:] = [replace(stop, detail="stalled" if guard.is_stalled else None)]
        lines = self.printed_outside.splitlines(keepends=True)
        self.steps[-1:-1] = [replace(last, kind="print", detail=line) for line in lines]
