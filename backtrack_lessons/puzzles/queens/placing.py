"""A recorded run, seen as queens that are put down and lifted."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from ...facts.run import Call
from ...facts.values import differences, is_grid
from ...reading.trace import Trace
from .attacks import Attack, Square, attack, queen_squares

MOST_QUEENS = 30


class Moved(NamedTuple):
    """The queens that one step put down, and those that it lifted."""

    put: list[Square]
    lifted: list[Square]


class Placing:
    """What the picture and the captions of a queens search both need to know.

    `row_of` gives the row that a call is to fill. It raises ValueError for a run that is not about queens.
    """

    def __init__(self, trace: Trace, n: int | None, row_of: Callable[[Call], int]) -> None:
        state = trace.first_state
        if not isinstance(state, list | tuple):
            raise ValueError('QueensView needs a list: name it, as in record(..., watch="queens").')
        self.trace = trace
        self.row_of = row_of
        self.n = n or _size(trace)
        # Some solvers start from [0] * n or [-1] * n and overwrite it. Only the rows reached so far count.
        self._is_prefilled = not is_grid(state) and len(state) > 1 and state.count(state[0]) == len(state)
        if not all(map(self._can_draw, range(min(100, len(trace))))):
            raise ValueError(f"QueensView needs a 2-D board, or a list of columns from 0 to {self.n - 1}.")
        searching = (call for call in trace.calls if call.function is trace.main)
        self.goes_by_rows = all(map(self._has_a_queen_in_each_row_above, islice(searching, 300)))
        self.tests_first = any(map(self.refused_by, trace.calls[:300]))

    def queens(self, index: int) -> list[Square]:
        """Where the queens stand after a step."""
        step = self.trace[index]
        queens = [queen for queen in queen_squares(step.state) if max(queen) < self.n]
        if not self._is_prefilled:
            return queens
        rows = self.row_of(step.call)
        next_step = self.trace[min(index + 1, len(self.trace) - 1)]
        if step.edits and next_step.kind in ("call", "test"):
            rows += 1  # This step chooses the queen of its own row.
        return queens[:rows]

    def moved(self, index: int) -> Moved:
        """What a step did to the queens."""
        before = set(self.queens(max(0, index - 1)))
        after = set(self.queens(index))
        return Moved(put=sorted(after - before), lifted=sorted(before - after))

    def refused_by(self, call: Call) -> Attack | None:
        """The attack for which a test such as `safe(queens, col)` refused a square."""
        if not (call.is_test and call.choice and self.goes_by_rows):
            return None
        col = call.choice.value
        if type(col) is not int or not 0 <= col < self.n:
            return None
        return attack(self.queens(call.first), (self.row_of(call), col))

    def fills_a_row(self, call: Call) -> bool:
        """Whether a call may be named "the call for row 2"."""
        return self.goes_by_rows and call.function is self.trace.main

    def _has_a_queen_in_each_row_above(self, call: Call) -> bool:
        return [row for row, _ in self.queens(call.first)] == list(range(self.row_of(call)))

    def _can_draw(self, index: int) -> bool:
        """A step cannot be drawn if the queens are kept as pairs, or counted from 1, or newest first."""
        step = self.trace[index]
        state = step.state or ()
        if is_grid(state):
            return all(len(row) == len(state) for row in state)
        before = self.trace[max(0, index - 1)].state or ()
        if len(state) == len(before) + 1 and list(state[:-1]) != list(before):
            return False  # The new queen was not put last.
        if step.edits and self._is_prefilled:
            own_row = (self.row_of(step.call),)
            if differences(before, state) not in ([], [own_row]):
                return False
        return all(map(self._is_a_column, state))

    def _is_a_column(self, value: object) -> bool:
        """None and -1 stand for a row with no queen."""
        return value is None or (type(value) is int and -1 <= value < self.n)


def _size(trace: Trace) -> int:
    """The smallest number given to the first call that has room for every queen seen."""
    states = [step.state or () for step in trace.steps[:3000] if step.kind == "call"]
    widths = [col + 1 for state in states for _, col in queen_squares(state)]
    least = max([1, *map(len, states), *widths])
    if is_grid(trace.first_state):
        return least
    given = [size for size in trace[0].call.args if type(size) is int and least <= size <= MOST_QUEENS]
    return min(given, default=least)
