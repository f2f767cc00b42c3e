"""Rules that a queens search keeps. Each yields the steps of a failing run that break it, and why."""

from collections.abc import Iterator

from ...trace import Trace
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


def drops_a_count(trace: Trace, expected: int) -> Iterator[tuple[int, str]]:
    """The helper that counts is the student's own, so the exercise cannot judge its calls one by one."""
    for call in trace.returns:
        total = sum(inner.result for inner in call.inner if type(inner.result) is int)
        if type(call.result) is int and call.result < total <= expected:
            fact = f"The answers of its inner calls add up to {total}, but this call returns {call.result}"
            yield call.last, f"{fact}. Should it add each one to its total, with `+=`?"
