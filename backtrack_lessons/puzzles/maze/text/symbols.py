"""The symbols of a maze, and the one spelling of each."""

import re
import unicodedata
from functools import lru_cache

WALLS, FLOORS = set("1#█■%@X+|"), set("0.-O□")
MARKS = {"start": set("SAP&"), "goal": set("GEFB&")}
ENDS = MARKS["start"] | MARKS["goal"]
KNOWN = WALLS | FLOORS | ENDS
GAPS = " \t,;"
LOOKALIKES = str.maketrans("。、“”‘’【】", ".,\"\"''[]", "\ufeff\u200b\x1a")  # those that NFKC leaves alone
SPELLED_BIT = re.compile(
    r"""(?<! [^\s,;\[{("'] )                # a whole cell that is
        (?: true | false                    #   True
          | [01] \.0+                       #   1.0
          | [01] (?:\.0+)? e\+00            #   1.000e+00
          | [01] \. (?= \ *[,\]] | \ +\d )  #   [1. 0.], but not the wall and floor of 1.1
        ) (?! [^\s,;\]})"'] )""",
    re.VERBOSE | re.IGNORECASE,
)


def plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES)
    return SPELLED_BIT.sub(lambda bit: "1" if bit[0][0] in "1tT" else "0", text)


@lru_cache(256, typed=True)
def symbol(value: object) -> str:
    """1, 1.0, True and a full-width 1 are all "1", and s is "S"."""
    return plain(str(value)).upper()
