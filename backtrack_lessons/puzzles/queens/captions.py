"""The captions of a queens search. Where one of these might be false, the general caption stands."""

from ...facts.run import Call
from ...facts.text import show
from .attacks import Square, attack, clash
from .placing import Placing


def caption(placing: Placing, index: int) -> str | None:
    """A step in the words of the queens puzzle, or None."""
    step, queens = placing.trace[index], placing.queens(index)
    refusal = placing.refused_by(step.call)
    if refusal:
        return f"{refusal}."
    if step.kind == "solution" and len(queens) == placing.n and not clash(queens):
        what = "the solution " if placing.trace.knows_solutions else ""
        return f"Every row has a queen and none is attacked: save {what}{show(step.detail)}."
    put, lifted = placing.moved(index)
    if step.kind in ("change", "call") and len(put) == 1:
        return _putting(put[0], queens)
    if step.kind == "change" and len(lifted) == 1:
        row, col = lifted[0]
        return f"Undo: lift the queen from row {row}, column {col}."
    if not placing.fills_a_row(step.call) or len(queens) != placing.row_of(step.call):
        return None
    if step.kind == "call":
        return _beginning(placing, row=len(queens))
    if step.kind == "return" and not step.edits:
        return _returning(placing, step.call, queens)
    return None


def _putting(square: Square, queens: list[Square]) -> str:
    threat = attack(queens, square)
    if threat:
        return f"{threat}, but a queen is put there."
    row, col = square
    return f"Row {row}, column {col} is safe: put a queen there."


def _beginning(placing: Placing, row: int) -> str:
    if row == placing.n:
        return "A new call finds that there are no rows left to fill."
    task = "looks for a safe column" if placing.tests_first else "chooses a column"
    return f"A new call {task} in row {row}."


def _returning(placing: Placing, call: Call, queens: list[Square]) -> str | None:
    row, trace = len(queens), placing.trace
    if call.answer or clash(queens):
        return None
    if row == placing.n:
        last_try = max(trace.tried_at[-1:], default=0)
        purpose = " to look for more solutions" if trace.is_search and last_try > call.last else ""
        return f"Go back to row {row - 1}{purpose}."
    safe_columns = sum(not attack(queens, (row, col)) for col in range(placing.n))
    if not call.has_looped or len(call.inner) < safe_columns:
        return None  # It leaves with columns untried.
    if row:
        return f"The call for row {row} has no more columns to try: go back to row {row - 1}."
    return "Row 0 has no more columns to try, so the search is over."
