"""Counts the calls of an unrecorded run, and sees whose functions call themselves."""

import sys
from collections import Counter
from collections.abc import Callable
from traceback import walk_stack
from types import CodeType, FrameType

from ..ownership import is_students

MANY_CALLS = 100_000
WORTH_FINISHING = 10_000  # calls. A wrong answer, or endless recursion, says more than a count
FIRST_FEW = 100  # calls of a function on one input. If none of them is recursive, we stop looking


def _recurses(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_varnames[:1] == (".0",):  # a comprehension, which is only part of a function
        return False
    if code.co_name in code.co_names + code.co_freevars:
        values = [*frame.f_locals.values(), *map(frame.f_globals.get, code.co_names)]
        if any(isinstance(value, dict) for value in values):
            return True  # a memo that is full already leaves it no call to make
    return any(caller.f_code is code for caller, _ in walk_stack(frame.f_back))


class Census:
    """`see` is a trace function. It calls `stop` when a recursive function is far past `most_calls`."""

    def __init__(self, stop: Callable[[], None]) -> None:
        self.stop, self.total = stop, 0
        self.recursive: list[CodeType] = []
        self.most_calls: int | None = None
        self.calls: Counter[CodeType] = Counter()  # on the present input

    @property
    def busiest(self) -> int:
        """How many calls the recursive function has made on this input."""
        return max((self.calls[code] for code in self.recursive), default=0)

    @property
    def is_over(self) -> bool:
        return self.most_calls is not None and self.busiest > self.most_calls

    def next_input(self, most_calls: int | None) -> None:
        self.most_calls = most_calls
        self.ceiling = max(most_calls, WORTH_FINISHING) if most_calls else sys.maxsize
        self.calls.clear()
        sys.settrace(self.see)

    def see(self, frame: FrameType, *_: object) -> None:
        code = frame.f_code
        is_new = frame.f_lineno == code.co_firstlineno  # and not a generator that carries on
        if is_new and is_students(code.co_filename):
            self.total += 1
            self.calls[code] += 1
            if code not in self.recursive and self.calls[code] <= FIRST_FEW and _recurses(frame):
                self.recursive.append(code)
            if self.calls[code] > self.ceiling and code in self.recursive:
                self.stop()
        if self.total >= MANY_CALLS and not self.most_calls:
            sys.settrace(None)  # watching slows the run
