"""Records a queens search, with the lessons' solver or a student's."""

from typing import Any

from ... import solvers
from ...facts.run import Declared
from ...facts.text import whole_number
from ...pipeline import Solver, record_with, saving_in_last
from ...reading.trace import Solutions, Trace
from ...recording.guard import Limits
from ...views.defaults import illustrated
from .view import QueensView

MOST_QUEENS = 30


class Boards(Solutions):
    """Each is the column of the queen in each row."""


def trace_queens(
    n: int,
    first: bool = False,
    solver: Solver | None = None,
    limits: Limits | None = None,
    by_line: bool = False,
) -> Trace:
    """Record the search for every way to place n queens, or only for the `first` way."""
    found: list[Any] = []
    args: tuple[Any, ...] = whole_number(n, MOST_QUEENS), [], found
    solver = solvers.place if solver is None else solver
    advice = "Use first=True to stop at the first solution, a smaller board, or count_queens(n)."
    if first:
        advice = "Use a smaller board, or count_queens(n) to count."
    declared = Declared(by_line=by_line, until=lambda: first and found, advice=advice)
    trace = record_with(saving_in_last(solver, args, 1, declared), solver, args, limits)
    return illustrated(trace, QueensView(args[0]), Boards)
