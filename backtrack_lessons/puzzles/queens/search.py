"""Records a queens search, with the lessons' solver or a student's."""

from ... import solvers
from ...facts.run import Declared
from ...facts.text import whole_number
from ...pipeline import Solver, record_with, saving_in_last
from ...reading.trace import Trace
from ...recording.guard import Limits
from ...views.defaults import illustrated
from .picture import Boards
from .placing import MOST_QUEENS
from .view import QueensView


def trace_queens(
    n: int,
    first: bool = False,
    solver: Solver | None = None,
    limits: Limits | None = None,
    by_line: bool = False,
) -> Trace:
    """Record the search for every way to place n queens, or only for the `first` way."""
    n = whole_number(n, MOST_QUEENS)
    if solver is None:
        solver = solvers.place
    found: list[object] = []
    args: tuple[object, ...] = n, [], found
    if first:
        advice = "Use a smaller board, or count_queens(n) to count."
        declared = Declared(by_line=by_line, advice=advice, until=lambda: bool(found))
    else:
        advice = "Use first=True to stop at the first solution, a smaller board, or count_queens(n)."
        declared = Declared(by_line=by_line, advice=advice)
    declared = saving_in_last(solver, args, 1, declared)
    return illustrated(record_with(declared, solver, args, limits), QueensView(n), Boards)
