"""Records a search for orderings, with the lessons' solver or a student's."""

from collections.abc import Iterable
from itertools import islice

from ... import solvers
from ...facts.run import Declared
from ...facts.text import show
from ...pipeline import Solver, record_with, saving_in_last
from ...reading.trace import Trace
from ...recording.guard import Limits
from ...views.defaults import illustrated
from .view import PermutationsView

MOST_ITEMS = 20


def trace_permutations(
    items: Iterable[object], solver: Solver | None = None, limits: Limits | None = None, by_line: bool = False
) -> Trace:
    """Record the search for every ordering of a string or a list."""
    if not isinstance(items, Iterable):
        raise TypeError(f'items is {show(items)}: make it a string or a list, such as "ABC" or [1, 2, 3].')
    items = list(islice(items, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise ValueError(f"There are more than {MOST_ITEMS} items: use fewer (up to 7 can be played whole).")
    if solver is None:
        solver = solvers.arrange
    args: tuple[object, ...] = items, 0, []
    advice = "Use 7 items or fewer: each extra item multiplies the work."
    declared = saving_in_last(solver, args, state=0, declared=Declared(advice=advice, by_line=by_line))
    return illustrated(record_with(declared, solver, args, limits), PermutationsView())
