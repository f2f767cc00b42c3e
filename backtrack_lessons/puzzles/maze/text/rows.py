"""A row of a maze, which knows the line that it came from, so that an error can show it."""

from collections import Counter
from dataclasses import dataclass, field

from ....errors import PlainError


class MazeError(PlainError, ValueError):
    """A maze cannot be made; the message says what to change."""


@dataclass(frozen=True)
class Row:
    number: int
    line: str
    text: str = ""  # the line without any code round it
    quoted: bool = False  # inside quotes, a space at the edge is a square and not a margin
    cells: list[str] = field(default_factory=list)
    margin: int = 0  # how many blank cells were dropped from its ends

    def error(self, col: int, problem: str) -> MazeError:
        shown = self.line if len(self.line) <= 300 else (self.text or self.line)[:300] + " ..."
        return MazeError(f"Line {self.number}, column {col + 1}: {problem}\n    {shown}")


def usual_width(rows: list[Row]) -> int:
    """The commonest width; in a tie the greater, since squares are left out more often than added."""
    widths = Counter(len(row.cells) for row in rows if row.cells)
    return max(widths, key=lambda width: (widths[width], width), default=0)
