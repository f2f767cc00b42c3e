"""Rules that a queens search keeps, for `check`. A rule yields the steps of a run that break it, and why."""

from collections.abc import Iterator

from ...reading.trace import Trace
from .attacks import clash, queen_squares


def keeps_attacked_queen(trace: Trace, expected: object) -> Iterator[tuple[int, str]]:
    """A search may try an attacked square, but not save a board with a queen there."""
    for index, board in zip(trace.solved_at, trace.found):
        queens = queen_squares(board)
        while clash(queens[:-1]):  # Keep the queens up to the first that is attacked.
            queens.pop()
        attack = clash(queens)
        if not attack:
            continue
        while index and attack.square in queen_squares(trace[index - 1].state):
            index -= 1  # Go back to the step that put it there.
        line = attack.line.split()[-1]
        yield index, f"{attack}, yet it gets a queen: two queens share a {line}."
