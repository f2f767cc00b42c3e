"""Counts the calls of an unrecorded run, and sees whose functions call themselves."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from traceback import walk_stack
from types import CodeType, FrameType

from ..ownership import is_students
from ..recording.functions import names_used

MANY_CALLS = 100_000
WORTH_FINISHING = 10_000  # calls. A wrong answer, or endless recursion, says more than a count
FIRST_FEW = 100  # calls of a function on one input. If none of them is recursive, we stop looking


def _recurses(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_varnames[:1] == (".0",):  # a comprehension, which is only part of a function
        return False
    if code.co_name in (*names_used(code), *code.co_freevars):
        values = [*frame.f_locals.values(), *map(frame.f_globals.get, code.co_names)]
        named = frame.f_locals.get(code.co_name) or frame.f_globals.get(code.co_name)
        is_decorated = callable(named) and getattr(named, "__code__", None) is not code
        if is_decorated or any(isinstance(value, dict) for value in values):
            return True  # a memo or a cache that is full already leaves it no call to make
    return any(caller.f_code is code for caller, _ in walk_stack(frame.f_back))


@dataclass
class Counted:
    code: CodeType
    calls: int = 0  # on the present input
    is_recursive: bool = False


class Census:
    """`see` is a trace function. It calls `stop` when a recursive function is far past `most_calls`."""

    def __init__(self, stop: Callable[[], None]) -> None:
        self.stop, self.total = stop, 0
        self.most_calls: int | None = None
        self.functions: dict[int, Counted] = {}  # by id, as the same code in two cells is equal

    @property
    def recursive(self) -> list[Counted]:
        return [function for function in self.functions.values() if function.is_recursive]

    @property
    def busiest(self) -> int:
        """How many calls the recursive function has made on this input."""
        return max((function.calls for function in self.recursive), default=0)

    def next_input(self, most_calls: int | None) -> None:
        self.most_calls = most_calls
        self.ceiling = max(most_calls, WORTH_FINISHING) if most_calls else sys.maxsize
        for function in self.functions.values():
            function.calls = 0
        sys.settrace(self.see)

    def see(self, frame: FrameType, *_: object) -> None:
        code = frame.f_code
        is_new = frame.f_lineno == code.co_firstlineno  # and not a generator that carries on
        if is_new and is_students(code.co_filename):
            if id(code) not in self.functions:
                self.functions[id(code)] = Counted(code)
            function = self.functions[id(code)]
            function.calls += 1
            self.total += 1
            if not function.is_recursive:
                function.is_recursive = function.calls <= FIRST_FEW and _recurses(frame)
            elif function.calls > self.ceiling:
                self.stop()
        if self.total >= MANY_CALLS and not self.most_calls:
            sys.settrace(None)  # watching slows the run
