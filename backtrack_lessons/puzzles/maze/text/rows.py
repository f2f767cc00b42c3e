"""A row of a maze, and its symbols. A row knows the line that it came from, so that an error can show it."""

import re
import unicodedata
from dataclasses import dataclass, field

from ....errors import PlainError
from ..squares import Square

Symbol = str | int | None  # As a caller names one, in wall="#" or goal=3.
Place = Square | Symbol

WALLS = set("1#█■%@X+|")
FLOORS = set("0.-O□")
STARTS = set("SAP&")
GOALS = set("GEFB&")
ENDS = STARTS | GOALS
KNOWN = WALLS | FLOORS | ENDS
GAPS = " \t,;"
MOST_SHOWN = 300  # The characters of a line that an error quotes.
LOOKALIKES = str.maketrans("。、“”‘’【】", ".,\"\"''[]", "\ufeff\u200b\x1a")  # NFKC leaves these alone.
SPELLED_BIT = re.compile(
    r"""(?<! [^\s,;\[{("'] )                # a whole cell that is
        (?: TRUE | FALSE | [01] \.0+        #   True or 1.0
          | [01] (?:\.0+)? E\+00            #   1.000e+00
          | [01] \. (?= \ *[,\]] | \ +\d )  #   [1. 0.], but not the wall and floor of 1.1
        ) (?! [^\s,;\]})"'] )""",
    re.VERBOSE,
)
BITS = {"T": "1", "1": "1", "F": "0", "0": "0"}  # By the first character of the spelling.


class MazeError(PlainError, ValueError):
    """A maze cannot be made. The message says what to type, and perhaps what to pass instead."""

    def for_typing(self) -> str:
        """The message for the editor, where there is no argument to pass."""
        return re.sub(r" Or pass .*", "", str(self), count=1)


@dataclass
class Row:
    """One row of a maze, or a line that may turn out to be one."""

    number: int  # Of its line, from 1.
    line: str  # As it was written.
    text: str = ""  # The line without any code round it.
    remark: str = ""  # The words that were left out of it.
    quoted: bool = False  # Inside quotes, a space at the edge is a square and not a margin.
    cells: list[str] = field(default_factory=list)

    def error(self, col: int, problem: str) -> MazeError:
        """An error that names a square of this row, and quotes its line."""
        shown = self.line
        if len(shown) > MOST_SHOWN:
            shown = (self.text or self.line)[:MOST_SHOWN] + " ..."
        return MazeError(f"Line {self.number}, column {col + 1}: {problem}\n    {shown}")


def plain(value: object) -> str:
    """The one spelling of each symbol: 1.0, True and a full-width 1 are all "1", and s is "S"."""
    text = unicodedata.normalize("NFKC", str(value)).translate(LOOKALIKES).upper()
    return SPELLED_BIT.sub(lambda bit: BITS[bit[0][0]], text)


def is_symbol(value: object) -> bool:
    """Whether an argument is one text or number, NumPy's included, and not a (row, col)."""
    return isinstance(value, str | int | float) or getattr(value, "ndim", None) == 0
