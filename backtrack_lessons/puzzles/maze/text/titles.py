"""Tells lines of words from rows, and asks where skipping the words could give another maze."""

import re

from .rows import ENDS, FLOORS, GAPS, KNOWN, WALLS, Row

UNDECODED = "\ufffd"
WORD = re.compile(rf"[^\W\d_]{{2,}}|{UNDECODED}")  # two letters or more
SPELLED_ENDS = {"START", "END", "FINISH", "GOAL", "EXIT"}
NAMES = {"start": "START|BEGIN|ENTR|SOURCE|SRC|ORIGIN", "goal": "GOAL|END|FINISH|EXIT|TARGET|DEST"}
PLACE = r"""(?: \D{0,24} (?P<row>\d{1,3}) [ ,]+ (?P<col>\d{1,3})  # start = (1, 1)   or   Start at 1 1
              | \w*+ \ *+ [=:] \D{0,24} \d )                      # start_row = 1"""
NAMED = re.compile(
    rf"""(?:{"|".join(NAMES.values())}) {PLACE}
       | \d+,\ ?\d+[)\]] | \[\d+\] | 'S\b | ^\s*\#(?=\ ?(?!IS\ )\w)  # pass over (0, 1), [0], 's, # a comment
       | (?P<symbol> \d(?=S\b) | [A-Z\d]+ | (?<![A-Z\d])\S )         # 0s, 0, X or #, but not a full stop""",
    re.VERBOSE,
)
MEANING = re.compile(r"=|: ?\w\W*$|^[ #/]*\d ?\w|\b(WALL|PATH|OPEN|FREE|FLOOR|BLOCK|EMPTY|IS |ARE )|墙|通路")


def is_title(text: str, given: set[str]) -> bool:
    """Whether a line is words. A row with a slip in it is still mostly walls and floor."""
    text, squares = text.strip(), WALLS | FLOORS | given
    if UNDECODED in text or re.fullmatch(r"[A-Z]\w* +=|SEP=.", text):  # "m =" above a list, or Excel's hint
        return True
    spellings = [set(word) - squares for word in WORD.findall(text) if word not in given]
    if not any(each - KNOWN and len(each) >= (3 if max(each).isascii() else 2) for each in spellings):
        return False  # no word has three different letters, or two Chinese characters
    if re.match(r"[^\w\s]++ ++[^\W\d]", text):  # "### Maze ###"
        return True
    tokens = re.findall(r"[^\s,;]+", text)
    letters = sum(1 if char.isascii() else 2 for char in text if char.isalpha())
    enclosed = " " not in text and {text[0], text[-1]} <= squares  # "#abc#"
    spread_out = sum(token in squares for token in tokens) > len(tokens) / 2  # "1 1 wall 1"
    return not (enclosed or spread_out) and letters > sum(char in squares for char in text)


def refuse_if_a_row(title: Row, width: int, symbols: set[str]) -> None:
    """Words may be a slip in a row, as in "Start,0,1", or a remark after one, as in "#G# the way out"."""
    cells = [cell.strip() for cell in re.split("[,;\t]", title.text)]
    has_squares = sum(cell in symbols for cell in cells) > 1 or SPELLED_ENDS.intersection(cells)
    lead = WORD.split(title.text)[0].strip(GAPS)
    squares = [char for char in lead if char not in GAPS]
    like_a_row = (width > 2 and width in (len(lead), len(squares))) or len(set(lead) & set("#.SG")) > 1
    if (has_squares and len(cells) == width > 1) or (like_a_row and set(squares) <= symbols):
        raise title.error(0, "this row has words. Give each square one symbol. Put // before a remark.")


def refuse_if_a_legend(rows: list[Row], symbols: set[str], reading: str) -> None:
    """A legend names two of the maze's symbols, or gives one a meaning. "Maze 1" does neither."""
    for row in rows:
        named = symbols & {match["symbol"] for match in NAMED.finditer(row.remark)}
        if WORD.search(row.remark) and len(named) > (0 if MEANING.search(row.remark) else 1):
            fix = "Delete them, and if that is wrong, retype the maze with # for walls and . for floor."
            options = " or ".join(f'wall="{symbol}"' for symbol in sorted(symbols - ENDS) or "#")
            raise row.error(
                0, f"these words are not read as a legend, so {reading}. {fix} Or pass {options}."
            )


def refuse_if_placed(role: str, mark: tuple[int, int] | None, rows: list[Row]) -> None:
    """Words that place an end are not obeyed, as they may count from 1 or put the column first."""
    for row in rows:
        said = re.search(f"(?<![A-Z]) (?:{NAMES[role]}) {PLACE}", row.remark, re.VERBOSE)
        if said and (not mark or (said["row"] and mark != (int(said["row"]), int(said["col"])))):
            fix = f"Type {role[0].upper()} on that square and delete the words. Or pass {role}=(row, col)."
            raise row.error(0, f"this line says where the {role} is, but words are not read. {fix}")
