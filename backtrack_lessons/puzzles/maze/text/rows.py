"""A row of a maze, and its symbols. A row knows the line that it came from, so that an error can show it."""

import re
import unicodedata
from dataclasses import dataclass, field

from ....errors import PlainError

WALLS, FLOORS = set("1#█■%@X+|"), set("0.-O□")
MARKS = {"start": set("SAP&"), "goal": set("GEFB&")}
ENDS = MARKS["start"] | MARKS["goal"]
KNOWN = WALLS | FLOORS | ENDS
GAPS = " \t,;"
LOOKALIKES = str.maketrans("。、“”‘’【】", ".,\"\"''[]", "\ufeff\u200b\x1a")  # those that NFKC leaves alone
SPELLED_BIT = re.compile(
    r"""(?<! [^\s,;\[{("'] )                # a whole cell that is
        (?: TRUE | FALSE | [01] \.0+        #   True or 1.0
          | [01] (?:\.0+)? E\+00            #   1.000e+00
          | [01] \. (?= \ *[,\]] | \ +\d )  #   [1. 0.], but not the wall and floor of 1.1
        ) (?! [^\s,;\]})"'] )""",
    re.VERBOSE,
)


class MazeError(PlainError, ValueError):
    """A maze cannot be made. The message says what to type, and perhaps what to pass instead."""

    def for_typing(self) -> str:
        return re.sub(r" Or pass .*", "", str(self), count=1)


@dataclass
class Row:
    number: int
    line: str
    text: str = ""  # the line without any code round it
    remark: str = ""  # the words that were left out of it
    quoted: bool = False  # inside quotes, a space at the edge is a square and not a margin
    cells: list[str] = field(default_factory=list)

    def error(self, col: int, problem: str) -> MazeError:
        shown = self.line if len(self.line) <= 300 else (self.text or self.line)[:300] + " ..."
        return MazeError(f"Line {self.number}, column {col + 1}: {problem}\n    {shown}")


def plain(value: object) -> str:
    """The one spelling of each symbol: 1.0, True and a full-width 1 are all "1", and s is "S"."""
    text = unicodedata.normalize("NFKC", str(value)).translate(LOOKALIKES).upper()
    return SPELLED_BIT.sub(lambda bit: "1" if bit[0][0] in "1T" else "0", text)
