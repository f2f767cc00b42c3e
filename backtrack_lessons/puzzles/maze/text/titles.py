"""Tells lines of words from rows, and asks where skipping the words could give another maze."""

import re

from ..squares import Square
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
NEVER_A_ROW = re.compile(r"[A-Z]\w* +=|SEP=.")  # The "m =" above a list, or Excel's "sep=,".
DECORATED = re.compile(r"[^\w\s]++ ++[^\W\d]")  # ### Maze ###


def is_title(text: str, given: set[str]) -> bool:
    """Whether a line is words. A row with a slip in it, such as "#abc#" or "1 1 wall 1", is still a row."""
    text = text.strip()
    squares = WALLS | FLOORS | given
    if UNDECODED in text or NEVER_A_ROW.fullmatch(text):
        return True
    words = set(WORD.findall(text)) - given
    if not any(_is_a_real_word(set(word) - squares) for word in words):
        return False
    if DECORATED.match(text):
        return True
    tokens = re.findall(r"[^\s,;]+", text)
    is_walled_in = " " not in text and {text[0], text[-1]} <= squares
    is_mostly_cells = sum(token in squares for token in tokens) > len(tokens) / 2
    if is_walled_in or is_mostly_cells:
        return False
    letters = filter(str.isalpha, text)
    return sum(map(_weight, letters)) > sum(char in squares for char in text)


def _is_a_real_word(letters: set[str]) -> bool:
    """Whether there are three different letters, or two Chinese characters, and not all are marks like S."""
    if letters <= KNOWN:
        return False
    return len(letters) >= (3 if max(letters).isascii() else 2)


def _weight(letter: str) -> int:
    """A Chinese character says as much as two letters."""
    return 1 if letter.isascii() else 2


def refuse_if_a_row(title: Row, width: int, symbols: set[str]) -> None:
    """Ask about a title that may be a row of the maze, whose width is `width`."""
    if _has_a_word_for_a_cell(title.text, width, symbols) or _begins_with_a_row(title.text, width, symbols):
        raise title.error(0, "this row has words. Give each square one symbol. Put // before a remark.")


def _has_a_word_for_a_cell(text: str, width: int, symbols: set[str]) -> bool:
    """As in "Start,0,1" or "S,wall,0"."""
    cells = [cell.strip() for cell in re.split("[,;\t]", text)]
    has_squares = sum(cell in symbols for cell in cells) > 1 or not SPELLED_ENDS.isdisjoint(cells)
    return has_squares and len(cells) == width > 1


def _begins_with_a_row(text: str, width: int, symbols: set[str]) -> bool:
    """As in "#G# the way out"."""
    before_the_words = WORD.split(text)[0].strip(GAPS)
    squares = re.sub(f"[{GAPS}]", "", before_the_words)
    is_as_wide = width > 2 and width in (len(before_the_words), len(squares))
    has_usual_symbols = len(set(squares) & set("#.SG")) > 1
    return (is_as_wide or has_usual_symbols) and set(squares) <= symbols


def refuse_if_a_legend(rows: list[Row], symbols: set[str], reading: str) -> None:
    """Ask about words that may say what the symbols mean. `reading` says how they would be read."""
    for row in rows:
        if _is_a_legend(row.remark, symbols):
            fix = "Delete them, and if that is wrong, retype the maze with # for walls and . for floor."
            could_be_walls = sorted(symbols - ENDS) or ["#"]
            options = " or ".join(f'wall="{symbol}"' for symbol in could_be_walls)
            problem = f"these words are not read as a legend, so {reading}."
            raise row.error(0, f"{problem} {fix} Or pass {options}.")


def _is_a_legend(words: str, symbols: set[str]) -> bool:
    """A legend names two symbols, as "mur 0, chemin 1" does, or gives one a meaning, as "0 = wall" does."""
    named = symbols & {match["symbol"] for match in NAMED.finditer(words)}
    fewest = 1 if MEANING.search(words) else 2
    return len(named) >= fewest and WORD.search(words) is not None


def refuse_if_placed(end: str, mark: Square | None, rows: list[Row]) -> None:
    """Ask about words that place the start or the goal, unless they agree with its mark.

    They are not obeyed, since "start = (1, 2)" may count from 1, or put the column first.
    """
    placing = re.compile(f"(?<![A-Z]) (?:{NAMES[end]}) {PLACE}", re.VERBOSE)
    for row in rows:
        said = placing.search(row.remark)
        if not said:
            continue
        disagrees = said["row"] and mark != (int(said["row"]), int(said["col"]))
        if disagrees or not mark:
            fix = f"Type {end[0].upper()} on that square and delete the words. Or pass {end}=(row, col)."
            raise row.error(0, f"this line says where the {end} is, but words are not read. {fix}")
