"""The player's buttons and speeds, which the live player and the saved page share."""

from bisect import bisect_left, bisect_right

from ..reading.trace import Trace

SPEEDS = {"slow": 1200, "steady": 500, "fast": 150, "fastest": 20}  # milliseconds for each step


def buttons(trace: Trace, last: int) -> dict[str, tuple[str, str]]:
    """The words and tooltip of each move that can go anywhere in steps 0 to `last`."""
    back = "backtrack" if trace.is_search else "return"
    find = "solution" if trace.knows_solutions else "save"
    every = {
        "previous step": ("◂ step", "Previous step", last > 0),
        "next step": ("step ▸", "Next step", last > 0),
        "next backtrack": (f"{back} ▸", f"Next {back}", any(0 < at <= last for at in trace.backtracked_at)),
        "end of this call": ("end of call ▸", "End of this call", last > 0),
        "previous solution": (f"◂ {find}", f"Previous {find}", any(at < last for at in trace.solved_at)),
        "next solution": (f"{find} ▸", f"Next {find}", any(0 < at <= last for at in trace.solved_at)),
    }
    return {move: (words, tip) for move, (words, tip, is_useful) in every.items() if is_useful}


def destination(trace: Trace, index: int, move: str) -> int:
    """The step that a move leads to. With nowhere to go, it stays."""
    if move == "end of this call":
        ends = (call.last for call in trace[index].call.stack() if call.last > index and call.first >= 0)
        return min(next(ends, index), len(trace) - 1)
    way, stop = move.split()
    steps = {"step": range(len(trace)), "backtrack": trace.backtracked_at, "solution": trace.solved_at}[stop]
    place = bisect_right(steps, index) if way == "next" else bisect_left(steps, index) - 1
    return steps[place] if 0 <= place < len(steps) else index
