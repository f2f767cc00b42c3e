"""Counts the calls of an unrecorded run, and sees which functions call themselves."""

from dataclasses import dataclass
from math import inf
from traceback import walk_stack
from types import CodeType, FrameType

from ..facts.source import Source
from ..recording.guard import Guard
from ..recording.observer import Observer
from ..recording.probes import Probes

# A run may always make this many calls, since a wrong answer or endless recursion says more than a count.
WORTH_FINISHING = 10_000
# Looking down the stack is slow, so it is done only for this many calls of a function on each input.
FIRST_FEW = 100


@dataclass
class Counted:
    """One of the functions that ran."""

    code: CodeType
    source: Source
    calls: int = 0  # on the present input
    is_recursive: bool = False  # whether it was called, on any input, while a call of it was waiting


class Census(Observer):
    """Counts each function's calls, and halts the run when a recursive one is far past `most_calls`."""

    def __init__(self, guard: Guard) -> None:
        super().__init__(guard)
        self.functions: dict[int, Counted] = {}  # by the id of their code, as equal code can be in two cells
        self.total = 0  # calls, on all the inputs
        self._ceiling = inf

    @property
    def recursive(self) -> list[Counted]:
        """The functions that have called themselves."""
        return [function for function in self.functions.values() if function.is_recursive]

    def is_own(self, function: Counted) -> bool:
        """Whether a function is in the same cell, or file, as the one that is being checked."""
        return function.code.co_filename == self.swaps.own_file

    @property
    def recursed(self) -> bool:
        """Whether one of the student's own functions has called itself."""
        return any(map(self.is_own, self.recursive))

    def next_input(self, most_calls: int) -> None:
        """Start counting afresh, for an input that may take this many calls, or any number for 0."""
        self._ceiling = max(most_calls, WORTH_FINISHING) if most_calls else inf
        for function in self.functions.values():
            function.calls = 0

    def enter(self, frame: FrameType, source: Source) -> Probes:
        """Count a call that is beginning."""
        code = frame.f_code
        function = self.functions.get(id(code))
        if not function:
            function = self.functions[id(code)] = Counted(code, source)
            self.meet_all(frame)
        function.calls += 1
        self.total += 1
        if function.is_recursive:
            if function.calls > self._ceiling:
                self.guard.halt("enough")
        elif function.calls <= FIRST_FEW:
            function.is_recursive = any(caller.f_code is code for caller, _ in walk_stack(frame.f_back))
        return self.blind
