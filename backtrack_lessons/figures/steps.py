"""Chooses which steps of a run to draw, or checks a user's choice."""

from collections.abc import Iterable, Sequence
from numbers import Integral

import numpy as np

from ..reading.trace import Trace


def _spread(steps: Sequence[int], most: int) -> list[int]:
    """At most `most` of the steps, evenly spaced, with the first and the last among them."""
    places = np.linspace(0, len(steps) - 1, min(most, len(steps)))
    return [steps[round(place)] for place in places]


def key_steps(trace: Trace, most: int) -> list[int]:
    """The start, the end, some solutions and backtracks, then other steps spread over the run."""
    if len(trace) <= most:
        return list(range(len(trace)))
    landmarks = _spread(trace.solved_at, most // 4) + _spread(trace.backtracked_at, most // 8)
    chosen = {0, len(trace) - 1, *landmarks}
    others = np.delete(np.arange(len(trace)), list(chosen)).tolist()
    return sorted(chosen.union(_spread(others, most - len(chosen) + 2)[1:-1]))


def checked_steps(trace: Trace, steps: Iterable[object]) -> list[int]:
    """The steps as a list, if there are some and the trace has each of them."""
    given = list(steps) if isinstance(steps, Iterable) else []
    indexes = [int(index) for index in given if isinstance(index, Integral)]
    if not indexes or len(indexes) < len(given) or min(indexes) < 0 or max(indexes) >= len(trace):
        raise ValueError(f"Give steps as a list of whole numbers from 0 to {len(trace) - 1}.")
    return indexes
