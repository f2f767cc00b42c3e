"""Read a maze as people write it: text becomes rows, and rows become cells."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from ...errors import PlainError

MAX_SIDE = 256
MAX_TEXT = 2_000_000  # characters: room for the largest maze as np.savetxt writes it
MAX_LINES = MAX_SIDE * (MAX_SIDE + 3)  # JSON can give each square a line
TOO_BIG = f"This maze is too big: use at most {MAX_SIDE} rows and {MAX_SIDE} columns."
NO_MAZE = "There is no maze here: give rows such as S.#G or [[0, 1]], or read a file with Maze.load."

WALLS, FLOORS = set("1#█■%@X+|"), set("0.-O□")
MARKS = {"start": set("SAP&"), "goal": set("GEFB&")}
SPELLED_ENDS = {"START", "END", "FINISH", "GOAL", "EXIT"}
KNOWN = WALLS | FLOORS | MARKS["start"] | MARKS["goal"]
GAPS = " \t,;"
# Each separator and the sign that it is one: | may be a wall, and a tab among spaces is just more space.
SEPARATORS = {
    "|": r"(?m)0 ?\||\| ?0|(^|\|) ?# ?(\||$)",
    ",": ",",
    ";": ";",
    "\t": r"(?s)^(?!.*\S +\S).*\t",
}
UNDECODED = "\ufffd"

LOOKALIKES = str.maketrans("。、“”‘’【】", ".,\"\"''[]", "\ufeff\u200b\x1a")  # those that NFKC leaves alone
SPELLED_BIT = re.compile(  # True, 1.0 or 1.000e+00, as a cell of its own
    r"""(?i)(?<![^\s,;\[{("'])(true|false|[01](?:\.0+|(?:\.0+)?e\+00|\.(?= *[,\]]| +\d)))(?![^\s,;\]})"'])"""
)
WORD = re.compile(rf"[^\W\d_]{{2,}}|{UNDECODED}")
CLUMP = re.compile(r"[01]{2,}|(?!\d+$|['\"].['\"]$)..+")  # several squares with nothing between them
QUOTED = r""""[^"\n]*"|'[^'\n]*'"""
COMMENT = re.compile(  # a # starts one only after code or before words; elsewhere it is a wall
    rf"""(?P<keep>{QUOTED})|(?:(?<=[\]}}])|(?<=[\]}})"'],))\s*+(?:#|//).*|/\*[^*]*\*/|, *dtype=.*"""
    r"|(?P<prose>(?<!\S)(?:#(?= \w|\w{3})|//|<-)(?:(?!//|<-)[^#])*+$)"
)
DECLARATION = re.compile(  # "int[][] maze =" or "np.array" before a list or a long string, and long quotes
    r"""^\s*+(?:[^=]*+=[^"'{]*?|[a-zA-Z.]{4,})(?=[\[{(]\s*+(?:[\[{("']|$)|\"{3}|'{3})|\"{3}|'{3}|```\w*|^""$"""
)
UNDERLINE = re.compile(r"\s*([-=])\1+\s*")
SIZE = re.compile(r"\s*+(\d{1,3})(?:[\s,;x×*]++(\d{1,3}))?[\s,;]*+", re.I)


class MazeError(PlainError, ValueError):
    """A maze cannot be made; the message says what to change."""


@dataclass(frozen=True)
class Row:
    """One row of a maze, and the line that it came from."""

    number: int
    line: str
    text: str = ""
    quoted: bool = False  # inside quotes, a space at the edge is a square and not a margin
    cells: list[str] = field(default_factory=list)
    margin: int = 0  # how many blank cells were dropped from its ends

    def error(self, col: int, problem: str) -> MazeError:
        shown = self.line if len(self.line) <= 300 else (self.text or self.line)[:300] + " ..."
        return MazeError(f"Line {self.number}, column {col + 1}: {problem}\n    {shown}")


@lru_cache(256, typed=True)
def symbol(value: object) -> str:
    """The one spelling of a cell: 1, 1.0, True and a full-width 1 are all "1", and s is "S"."""
    return _plain(str(value)).upper()


def read_rows(source: Any, given: set[str]) -> tuple[list[Row], list[int]]:
    """A rectangle of cells and the numbers of the lines skipped; `given` are the caller's own symbols."""
    rows, skipped = _from_text(source, given) if isinstance(source, str) else _from_lists(source, given)
    if not (width := _usual_width(rows)):
        raise MazeError(NO_MAZE)
    if max(len(rows), width) > MAX_SIDE:
        raise MazeError(TOO_BIG)
    for row in rows:
        if (count := len(row.cells)) != width:
            fix = "Type the missing squares (. or 0 is open)" if count < width else "Remove the extra squares"
            problem = f"this row is {count} wide, but the maze is {width} wide. {fix}, or delete the line"
            raise row.error(min(count, width), f"{problem} if it is not part of the maze.")
    return rows, skipped


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES)
    return SPELLED_BIT.sub(lambda bit: "1" if bit[0][0] in "1tT" else "0", text)


def _from_lists(source: Any, given: set[str]) -> tuple[list[Row], list[int]]:
    try:
        if all(isinstance(row, str) for row in source):
            lines = [row.rstrip("\r\n") for row in source]
            return _from_text("\n".join(lines), given, quoted=len(set(map(len, lines))) == 1)
        if max(len(source), *map(len, source)) > MAX_SIDE:
            raise MazeError(TOO_BIG)
        grid = [[symbol(cell).strip() or " " for cell in row] for row in source]
    except TypeError:
        raise MazeError(NO_MAZE) from None
    return [Row(number, " ".join(cells), cells=cells) for number, cells in enumerate(grid, 1)], []


def _from_text(text: str, given: set[str], quoted: bool = False) -> tuple[list[Row], list[int]]:
    lines = text.splitlines()
    if len(text) > MAX_TEXT or len(lines) > MAX_LINES or text.count("[") > 10 * MAX_SIDE:
        raise MazeError(TOO_BIG)
    rows = _unwrap(lines, given, quoted)
    filled = [i for i, row in enumerate(rows) if row.quoted or row.text.strip(GAPS)]
    if len(filled) > 2 * MAX_SIDE or any(len(row.text) > 100 * MAX_SIDE for row in rows):
        raise MazeError(TOO_BIG)
    titles = [i for i in filled if _is_title(rows[i].text, given)]
    body = [i for i in filled if i not in titles]
    underline = body and body[0] - 1 in titles and UNDERLINE.fullmatch(rows[body[0]].text)
    if underline and not any(underline[1] in rows[i].text for i in body[1:]):  # - can be floor too
        del body[0]
    maze: list[Row] = []
    for count in (2, 1, 0):  # how many lines give the size: "6" and "5", or "6 5", or none
        sizes = [rows[i] for i in body[:count]]
        if len(body) > count and all(SIZE.fullmatch(row.text) for row in sizes):
            maze = _split(rows[body[count] : body[-1] + 1] if titles or sizes else rows, given)
            if not sizes or _is_size(sizes, maze, given):
                break
    if UNDECODED in text and not any((WALLS | given) & set(row.cells) for row in maze):
        raise MazeError("Some symbols in this file cannot be read: save it again as text in UTF-8.")
    width = _usual_width(maze)
    for place in titles:
        _refuse_if_a_row(rows[place], width, KNOWN | given)
    written = {row.number for row in rows if row.line.strip()}
    if maze:  # an empty line inside may once have been a row of spaces
        written |= {n for n in range(maze[0].number, maze[-1].number) if not lines[n - 1].strip()}
    return maze, sorted(written - {row.number for row in maze})


def _refuse_if_a_row(title: Row, width: int, symbols: set[str]) -> None:
    """Words may be a slip in a row, or a remark after one, and then the line must not be skipped."""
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


def _unwrap(lines: list[str], given: set[str], quoted: bool) -> list[Row]:
    """Rows without the code round them: comments, names, brackets and quotes."""

    def uncomment(match: re.Match[str]) -> str:
        return match[0] if match["keep"] or (match["prose"] and not _is_title(match[0], given)) else ""

    plain = _plain("\n".join(lines)).split("\n")
    code = "\n".join(DECLARATION.sub("", COMMENT.sub(uncomment, line)) for line in plain)
    if re.search(r"[\[{(]\s*+[\[{(]", code):  # in a nested list, a row runs on to its closing bracket
        innermost = r"[\[{(][^\[\]{}()]*+[\]})]"
        code = re.sub(innermost, lambda row: row[0].replace("\n", " ") + "\n" * row[0].count("\n"), code)
    rows = []
    for number, (line, bare) in enumerate(zip(lines, code.split("\n")), 1):
        pieces = [bare] if bare or WORD.search(plain[number - 1]) else []
        if re.search(r"^[\[{(]|[\]})]$", bare.strip(GAPS)) and not _is_title(bare, given):
            pieces = [piece for piece in re.split(r"[\[\]{}()]", bare) if piece.strip(GAPS)]
        for piece in pieces:
            # Long strings are rows, as in ["S.#", "#.G"]; short ones are cells, as in "S",".","#".
            strings = [string[1:-1] for string in re.findall(QUOTED, piece)]
            if strings and min(map(len, strings)) > 1 and not re.sub(QUOTED, "", piece).strip(GAPS):
                rows += [Row(number, line, string, quoted=True) for string in strings]
            else:
                rows.append(Row(number, line, piece, quoted))
    return rows


def _is_title(text: str, given: set[str]) -> bool:
    """Whether a line is words. A row with a slip in it is still mostly walls and floor."""
    text, squares = text.upper().strip(), WALLS | FLOORS | given
    if UNDECODED in text or re.fullmatch(r"[A-Z]\w* +=|SEP=.", text):  # "m =" above a list, or Excel's hint
        return True
    spellings = [set(word) - squares for word in WORD.findall(text) if word not in given]
    if not any(letters - KNOWN and _weight("".join(letters)) >= 3 for letters in spellings):
        return False
    if re.match(r"[^\w\s]++ ++[^\W\d]", text):  # a comment or a banner
        return True
    tokens = re.findall(r"[^\s,;]+", text)
    enclosed = " " not in text and {text[0], text[-1]} <= squares
    spread_out = sum(token in squares for token in tokens) > len(tokens) / 2
    return not (enclosed or spread_out) and _weight(text) > sum(char in squares for char in text)


def _weight(text: str) -> int:
    """How many letters there are. A Chinese character counts as two, since two of them make a word."""
    return sum(2 if unicodedata.east_asian_width(char) == "W" else 1 for char in text if char.isalpha())


def _is_size(lines: list[Row], maze: list[Row], given: set[str]) -> bool:
    """Whether these lines state the size of this maze. "1 1" or "101" may be a row, so it has to be right."""
    numbers = sorted(int(number) for row in lines for number in re.findall(r"\d+", row.text))
    height, width = len(maze), _usual_width(maze)
    if all(len(row.cells) == width and set(row.cells) <= KNOWN | given for row in _split(lines, given)):
        return False
    rooms = sorted([(height - 1) / 2, (width - 1) / 2])  # +-| drawings count the rooms between the lines
    return max(numbers) > 1 and numbers in (sorted([height, width]), rooms, [height], [width])


def _split(rows: list[Row], given: set[str]) -> list[Row]:
    """Cut rows into cells, all in the same way: at a separator, at spaces, or at each character."""
    texts = [row.text.upper() for row in rows]
    filled = [text.strip(GAPS) for text in texts if text.strip(GAPS)]
    whole = "\n".join(filled)
    for separator, sign in SEPARATORS.items():
        signed = re.search(sign, whole) or len(whole) < 2 * len(filled)  # or each row fills only one cell
        if signed and sum(separator in text for text in texts) > len(filled) / 2:
            grid = [[cell.strip().strip("\"';") for cell in text.split(separator)] for text in texts]
            return _crop(rows, grid, given, separated=True)
    words = [text.split() for text in filled]
    # One row with squares run together is a slip; more than one, and the spaces are floor.
    clumped = sum(any(CLUMP.fullmatch(word) and word not in given for word in row) for row in words)
    spaced = sum(len(row) > 1 for row in words) > len(words) / 2 and clumped <= min(1, len(words) // 2)
    singles = {word for word in whole.split() if len(word) == 1}
    if spaced and (_shows_floor(singles, given) or set(whole.split()) == {"1"}):
        grid = [[cell.strip("\"'") for cell in text.strip(GAPS).split()] for text in texts]
        return _crop(rows, grid, given)
    if any(row.quoted for row in rows):
        return _crop(rows, [list(text.rstrip(",;")) for text in texts], given)
    if _shows_floor(set("".join(filled)), given) and " " not in whole:
        return _crop(rows, [list(text.strip(GAPS)) for text in texts], given)
    maze = _crop(rows, [[char.strip() for char in text.rstrip(",;").expandtabs(4)] for text in texts], given)
    if spaced and len(maze) > 1 and all(set(row.cells[1::2]) <= {" "} for row in maze):
        return [replace(row, cells=row.cells[::2]) for row in maze]  # "# # #" above "#   #"
    return maze


def _shows_floor(symbols: set[str], given: set[str]) -> bool:
    """Whether open squares have a symbol of their own, so that a blank need not be one."""
    lines = set("-O") if symbols & set("+|") else set()
    return "0" in symbols or bool(symbols - (KNOWN - FLOORS) - given - lines - {"", " "})


def _crop(rows: list[Row], grid: list[list[str]], given: set[str], separated: bool = False) -> list[Row]:
    """Drop the blank cells ("") that are margin, and make the rest " "."""
    used = {r: [c for c, cell in enumerate(cells) if cell] for r, cells in enumerate(grid) if any(cells)}
    if not used:
        return []
    top, bottom = min(used), max(used)
    left, right = min(map(min, used.values())), max(map(max, used.values()))
    indent = min((used[r][0] for r in used if r > top), default=0)
    if not separated and indent > left + 1 and len(grid[top]) == right + 1 - indent:  # typed right after '''
        return _crop(rows[top:], [[""] * indent + grid[top], *grid[top + 1 :]], given)
    holes = any(len(cols) <= right - left for cols in used.values())
    blank_is_floor = holes or not _shows_floor(set().union(*grid), given)
    walled = {left, right} <= set(used[top]) & set(used[bottom])  # all four corners are filled
    if blank_is_floor and not walled:
        if separated:  # a spreadsheet's empty cells are all squares
            left, right = 0, max(len(grid[r]) for r in used) - 1
        for row in rows[:top] + rows[bottom + 1 :]:
            is_a_row = bool(row.text.strip()) if separated else len(row.text) == right + 1
            if is_a_row:
                raise row.error(0, "this row is empty. Type . in it if it is open, or else delete it.")
    maze = []
    for r, (row, cells) in enumerate(zip(rows, grid)):
        if r in used or (blank_is_floor and top < r < bottom and len(cells) > right):
            kept = [cell or " " for cell in cells[left : right + 1]]
            maze.append(replace(row, cells=kept, margin=len(cells) - len(kept)))
    return maze


def _usual_width(rows: list[Row]) -> int:
    """The commonest width; in a tie the greater, since squares are left out more often than added."""
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)
