"""Rules that a queens search keeps. Each yields the steps of a failing run that break it, and why."""

from collections.abc import Iterator

from ...reading.trace import Trace
from .attacks import attack_sentence, attacked_queen, queen_squares


def keeps_attacked_queen(trace: Trace, expected: object) -> Iterator[tuple[int, str]]:
    """A search may try an attacked square, but not save a queen there."""
    for index, queens in zip(trace.solved_at, map(queen_squares, trace.found)):
        while attacked_queen(queens[:-1]):
            queens.pop()
        if square := attacked_queen(queens):
            while index and square in queen_squares(trace[index - 1].state):
                index -= 1
            fact = f"{attack_sentence(queens, square)}, yet it gets a queen"
            yield index, f"{fact}: two queens share a {'diagonal' if 'diagonal' in fact else 'column'}."
