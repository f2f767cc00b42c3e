"""Records a queens search, with the lessons' solver or a student's."""

from typing import Any

from ... import solvers
from ...reading.reading import SavingReading
from ...recording.guard import Limits
from ...trace import Trace
from ...tracing import Solver, record_with
from ...values import whole_number
from .view import QueensView

MOST_QUEENS = 30


def trace_queens(
    n: int, first: bool = False, solver: Solver | None = None, limits: Limits | None = None
) -> Trace:
    """Record the search for every way to place n queens, or only for the `first` way."""
    found: list[Any] = []
    args: tuple[Any, ...] = whole_number(n, MOST_QUEENS), [], found
    solver = solvers.place if solver is None else solver
    reading = SavingReading(solver, args, state=1, puzzle="queens", view=QueensView(args[0]))
    reading.advice = "Use a smaller board, or count_queens(n) to count."
    if not first:
        reading.advice = "Use first=True to stop at the first solution, a smaller board, or count_queens(n)."
    return record_with(reading, solver, args, limits, until=lambda: first and found)
