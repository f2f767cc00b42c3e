"""Tells lines of words from rows, and asks where skipping the words would give another maze."""

import re
import unicodedata

from .rows import Row
from .symbols import FLOORS, GAPS, KNOWN, WALLS

UNDECODED = "\ufffd"
WORD = re.compile(rf"[^\W\d_]{{2,}}|{UNDECODED}")  # two letters or more
SPELLED_ENDS = {"START", "END", "FINISH", "GOAL", "EXIT"}
NAMES = {"start": "start|begin|entr|source|src|origin", "goal": "goal|end|finish|exit|target|dest"}
PLACE = r"""(?: \D{0,24} (?P<row>\d{1,3}) [ ,]+ (?P<col>\d{1,3})  # start = (1, 1)   or   Start at 1 1
              | \w*+ \ *+ [=:] \D{0,24} \d )                      # start_row = 1"""


def is_title(text: str, given: set[str]) -> bool:
    """Whether a line is words. A row with a slip in it is still mostly walls and floor."""
    text, squares = text.upper().strip(), WALLS | FLOORS | given
    if UNDECODED in text or re.fullmatch(r"[A-Z]\w* +=|SEP=.", text):  # "m =" above a list, or Excel's hint
        return True
    spellings = [set(word) - squares for word in WORD.findall(text) if word not in given]
    if not any(letters - KNOWN and _weight("".join(letters)) >= 3 for letters in spellings):
        return False
    if re.match(r"[^\w\s]++ ++[^\W\d]", text):  # "### Maze ###"
        return True
    tokens = re.findall(r"[^\s,;]+", text)
    enclosed = " " not in text and {text[0], text[-1]} <= squares  # "#abc#"
    spread_out = sum(token in squares for token in tokens) > len(tokens) / 2  # "1 1 wall 1"
    return not (enclosed or spread_out) and _weight(text) > sum(char in squares for char in text)


def _weight(text: str) -> int:
    """How many letters there are. A Chinese character counts as two, since two of them make a word."""
    return sum(2 if unicodedata.east_asian_width(char) == "W" else 1 for char in text if char.isalpha())


def refuse_if_a_row(title: Row, width: int, symbols: set[str]) -> None:
    """Words may be a slip in a row, as in "Start,0,1", or a remark after one, as in "#G# the way out"."""
    text = title.text.upper()
    cells = [cell.strip() for cell in re.split("[,;\t]", text)]
    words = [col for col, cell in enumerate(cells) if cell.isalpha() and cell not in symbols]
    has_squares = sum(cell in symbols for cell in cells) > 1 or SPELLED_ENDS.intersection(cells)
    if words and has_squares and len(cells) == width > 1:
        raise title.error(words[0], "this square holds a word. Type one symbol, such as S for the start.")
    lead = WORD.split(text)[0].strip(GAPS)
    squares = [char for char in lead if char not in GAPS]
    like_a_row = (width > 2 and width in (len(lead), len(squares))) or len(set(lead) & set("#.SG")) > 1
    if like_a_row and set(squares) <= symbols:
        raise title.error(width, "this looks like a row with words after it. Put // before the words.")


def refuse_if_placed(role: str, mark: tuple[int, int] | None, rows: list[Row]) -> None:
    """Words that place an end are not obeyed, as they may count from 1 or put the column first."""
    placing = re.compile(f"(?<![a-z]) (?:{NAMES[role]}) {PLACE}", re.VERBOSE | re.IGNORECASE)
    for row in rows:
        said = placing.search(row.line)
        if said and (not mark or (said["row"] and mark != (int(said["row"]), int(said["col"])))):
            fix = f"Type {role[0].upper()} on that square and delete the words, or pass {role}=(row, col)."
            raise row.error(0, f"this line says where the {role} is, but words are not read. {fix}")
