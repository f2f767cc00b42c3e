"""Counts the calls of an unrecorded run, and sees whose functions call themselves."""

from dataclasses import dataclass
from traceback import walk_stack
from types import CodeType, FrameType

from ..facts.source import Source
from ..recording.guard import Guard
from ..recording.observer import Observer
from ..recording.probes import Probes

WORTH_FINISHING = 10_000  # calls. A wrong answer, or endless recursion, says more than a count
FIRST_FEW = 100  # calls of a function on one input. If none of them is recursive, we stop looking


@dataclass
class Counted:
    code: CodeType
    source: Source
    calls: int = 0  # on the present input
    is_recursive: bool = False


class Census(Observer):
    """It halts the run when a recursive function is far past `most_calls`."""

    def __init__(self, guard: Guard) -> None:
        super().__init__(guard)
        self.functions: dict[int, Counted] = {}  # by id, as the same code in two cells is equal
        self.total = 0  # calls, on all the inputs
        self.next_input(None)

    @property
    def recursive(self) -> list[Counted]:
        return [function for function in self.functions.values() if function.is_recursive]

    def is_own(self, function: Counted) -> bool:
        """Whether it is in the cell, or the file, of the student's function."""
        return function.code.co_filename == self.swaps.own_file

    @property
    def recursed(self) -> bool:
        return any(map(self.is_own, self.recursive))

    def next_input(self, most_calls: int | None) -> None:
        self.ceiling = max(most_calls, WORTH_FINISHING) if most_calls else float("inf")
        for function in self.functions.values():
            function.calls = 0

    def enter(self, frame: FrameType, source: Source) -> Probes:
        code = frame.f_code
        if not (function := self.functions.get(id(code))):
            function = self.functions[id(code)] = Counted(code, source)
            self.meet_all(frame)
        function.calls += 1
        self.total += 1
        if function.is_recursive and function.calls > self.ceiling:
            self.guard.halt("enough")
        elif not function.is_recursive and function.calls <= FIRST_FEW:
            function.is_recursive = any(caller.f_code is code for caller, _ in walk_stack(frame.f_back))
        return self.blind
