"""The player's buttons and speeds, which the live player and the saved page share."""

from bisect import bisect_left, bisect_right

from ..trace import Trace

SPEEDS = {"slow": 1200, "steady": 500, "fast": 150, "fastest": 20}  # milliseconds for each step


def buttons(trace: Trace) -> dict[str, tuple[str, str, bool]]:
    """Each move's words and tooltip, and whether this trace has any use for it."""
    back = "backtrack" if trace.is_search else "return"
    find = "solution" if trace.knows_solutions else "save"
    return {
        "previous step": ("◂ step", "Previous step", True),
        "next step": ("step ▸", "Next step", True),
        "next backtrack": (f"{back} ▸", f"Next {back}", bool(trace.backtracked_at)),
        "end of this call": ("end of call ▸", "End of this call", True),
        "previous solution": (f"◂ {find}", f"Previous {find}", bool(trace.solved_at)),
        "next solution": (f"{find} ▸", f"Next {find}", bool(trace.solved_at)),
    }


def destination(trace: Trace, index: int, move: str) -> int:
    """The step that a move leads to. With nowhere to go, it stays."""
    if move == "end of this call":
        ends = (call.last for call in trace[index].call.stack() if call.last > index and call.first >= 0)
        return min(next(ends, index), len(trace) - 1)
    way, landmark = move.split()
    stops = {"step": range(len(trace)), "backtrack": trace.backtracked_at, "solution": trace.solved_at}
    steps = stops[landmark]
    place = bisect_right(steps, index) if way == "next" else bisect_left(steps, index) - 1
    return steps[place] if 0 <= place < len(steps) else index
