"""The player's buttons and speeds, which the live player and the saved page share."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ..reading.trace import Trace

SPEEDS = {"slow": 1200, "steady": 500, "fast": 150, "fastest": 20}  # milliseconds for each step


class Button(NamedTuple):
    """What is written on the button of a move."""

    words: str
    tooltip: str


def buttons(trace: Trace, last: int) -> dict[str, Button]:
    """The button of each move that can go anywhere in steps 0 to `last`."""
    # Only a declared search has backtracks and solutions. Any other run has returns and saves.
    back = "backtrack" if trace.is_search else "return"
    find = "solution" if trace.knows_solutions else "save"

    def can_go_on_to(stops: Sequence[int]) -> bool:
        return bisect_right(stops, last) > bisect_right(stops, 0)

    def can_go_back_to(stops: Sequence[int]) -> bool:
        return bisect_left(stops, last) > 0

    every_move = [
        ("previous step", Button("◂ step", "Previous step"), last > 0),
        ("next step", Button("step ▸", "Next step"), last > 0),
        ("next backtrack", Button(f"{back} ▸", f"Next {back}"), can_go_on_to(trace.backtracked_at)),
        ("end of this call", Button("end of call ▸", "End of this call"), last > 0),
        ("previous solution", Button(f"◂ {find}", f"Previous {find}"), can_go_back_to(trace.solved_at)),
        ("next solution", Button(f"{find} ▸", f"Next {find}"), can_go_on_to(trace.solved_at)),
    ]
    return {move: button for move, button, is_useful in every_move if is_useful}


def destination(trace: Trace, index: int, move: str) -> int:
    """The step that a move, such as "next solution", leads to. With nowhere to go, it stays."""
    if move == "end of this call":
        return _end_of_call(trace, index)
    way, kind = move.split()
    stops = {"step": range(len(trace)), "backtrack": trace.backtracked_at, "solution": trace.solved_at}[kind]
    place = bisect_right(stops, index) if way == "next" else bisect_left(stops, index) - 1
    return stops[place] if 0 <= place < len(stops) else index


def _end_of_call(trace: Trace, index: int) -> int:
    """The last step of the running call. From that very step, the last step of its caller."""
    for call in trace[index].call.stack():
        has_steps = call.first >= 0
        if has_steps and call.last > index:
            return min(call.last, len(trace) - 1)  # a call that never finished ends with the run
    return index
