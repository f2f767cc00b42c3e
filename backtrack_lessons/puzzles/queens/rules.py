"""The rule that a queens search keeps, for explaining a run that failed."""

from collections.abc import Iterator

from ...trace import Trace
from .attacks import attack_sentence, queen_squares


def keeps_attacked_queen(trace: Trace, expected: object) -> Iterator[tuple[int, str]]:
    """Trying an attacked square is allowed. Keeping that queen in a saved solution is not."""
    for index, solution in zip(trace.solved_at, trace.found):
        queens = queen_squares(solution)
        for count, (row, col) in enumerate(queens):
            if fact := attack_sentence(queens[:count], (row, col)):
                while index and (row, col) in queen_squares(trace[index - 1].state):
                    index -= 1
                line = "diagonal" if "diagonal" in fact else "column" if "its column" in fact else "row"
                yield index, f"{fact}, yet it gets a queen: two queens share a {line}."
                return
