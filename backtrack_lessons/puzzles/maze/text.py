"""Read a maze as people write it: text becomes rows, rows become cells, cells become walls and marks."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

from ...errors import PlainError

MAX_SIDE = 256
MAX_TEXT = 2_000_000  # characters: room for the largest maze as np.savetxt writes it
TOO_BIG = f"This maze is too big: use at most {MAX_SIDE} rows and {MAX_SIDE} columns."

WALLS, FLOORS = set("1#█■%@X+|"), set("0.-O□")
BOTH = "&"  # the square that is start and goal at once
MARKS = {"start": "SAP" + BOTH, "goal": "GEFB" + BOTH}
KNOWN = WALLS | FLOORS | set("".join(MARKS.values()))

LOOKALIKES = str.maketrans("。、“”‘’【】", ".,\"\"''[]", "\ufeff\u200b\x1a")  # those that NFKC leaves alone
SPELLED_BIT = re.compile(
    r"""(?<![^\s,;\[{("'])(?:true|false|[01](?:\.0+|(?:\.0+)?e\+00|\.(?= *[,\]]| +\d)))(?![^\s,;\]})"'])""",
    re.I,
)
GAPS = " \t,;"
WORD = re.compile(r"[^\W\d_]{2,}")
CLUMP = re.compile(r"[01]{2,}|(?!\d+$|['\"].['\"]$)..+")  # several squares with nothing between them
QUOTED = r""""[^"\n]*"|'[^'\n]*'"""
# A # starts a comment only after code or before words; elsewhere it is a wall.
COMMENT = re.compile(
    rf"""(?P<keep>{QUOTED})|(?:(?<=[\]}}])|(?<=[\]}})"'],))\s*+(?:#|//).*|/\*[^*]*\*/|, *dtype=.*"""
    r"|(?P<prose>(?<!\S)(?:#(?= \w|\w{3})|//|<-)(?:(?!//|<-)[^#])*+$)"
)
# What stands before a list or a long string, such as "int[][] maze =" or "np.array", and the long quotes.
DECLARATION = re.compile(
    r"""^\s*+(?:[^=]*+=[^"'{]*?|[a-z.]{4,})(?=[\[{(]\s*+(?:[\[{("']|$)|\"{3}|'{3})|\"{3}|'{3}|```""", re.I
)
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

    def error(self, col: int, problem: str) -> MazeError:
        shown = self.line if len(self.line) <= 300 else (self.text or self.line)[:300] + " ..."
        return MazeError(f"Line {self.number}, column {col + 1}: {problem}\n    {shown}")


def symbol(value: object) -> str:
    """The one spelling of a cell: 1, 1.0, True and a full-width 1 are all "1", and s is "S"."""
    return _plain(str(value)).upper()


def read_rows(source: Any, given: set[str]) -> tuple[list[Row], list[int]]:
    """A rectangle of cells and the numbers of the lines skipped; `given` are the caller's own symbols."""
    if isinstance(source, PathLike) or (isinstance(source, str) and _is_file_name(source)):
        raise MazeError(f"That looks like a file name: to read the file, use Maze.load({str(source)!r}).")
    rows, skipped = _from_text(source, given) if isinstance(source, str) else _from_lists(source, given)
    if not any(row.cells for row in rows):
        raise MazeError(
            "There is no maze here yet: type rows such as S.#G, with # for a wall and . for open."
        )
    if len(rows) > MAX_SIDE or any(len(row.cells) > MAX_SIDE for row in rows):
        raise MazeError(TOO_BIG)
    width = _usual_width(rows)
    for row in rows:
        if (count := len(row.cells)) != width:
            fix = "Type the missing squares (. or 0 is open)" if count < width else "Remove the extra squares"
            raise row.error(
                min(count, width),
                f"this row is {count} wide, but the maze is {width} wide. {fix}, "
                "or delete the line if it is not part of the maze.",
            )
    return rows, skipped


def wall_symbols(rows: list[Row], wall: str | None, marks: set[str]) -> set[str]:
    """The symbols that are walls. Without `wall`, every other symbol has to be a known one."""
    counts = Counter(cell for row in rows for cell in row.cells)
    if wall is not None:
        return {wall} if wall in counts or wall.isalnum() else set(wall)
    # One kind of wall to a maze: an X among #s may well be the treasure.
    walls = set([cell for cell, _ in counts.most_common() if cell in WALLS - marks][:1])
    if walls & set("+|"):
        walls = set("+-|")
    allowed = (KNOWN - WALLS) | walls | marks | (set() if "0" in counts else {" "})
    for row in rows:
        for col, cell in enumerate(row.cells):
            if cell == " " and cell not in allowed:
                raise row.error(col, "this square is blank. Type 0 if it is open, or a wall if it is not.")
            if cell not in allowed:
                usual, floor = min(walls, default="#"), "0" if "0" in counts else "."
                raise row.error(
                    col,
                    f"{cell[:20]!r} has no meaning in this maze. Type {usual} for a wall, {floor} for an "
                    "open square, S for the start or G for the goal, or name your own symbols, as in "
                    'wall="W", start="2", goal="3".',
                )
    return walls & set(counts)


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES)
    return SPELLED_BIT.sub(lambda bit: "1" if bit[0][0] in "1tT" else "0", text)


def _is_file_name(text: str) -> bool:
    name = re.fullmatch(r"[^\n#]{0,250}\w\.([a-zA-Z]{3,4})", text.strip())
    return bool(name and set(name[1].upper()) - KNOWN)


def _from_lists(source: Any, given: set[str]) -> tuple[list[Row], list[int]]:
    try:
        if len(source) > 2 * MAX_SIDE or any(
            len(row) > MAX_SIDE for row in source if not isinstance(row, str)
        ):
            raise MazeError(TOO_BIG)
    except TypeError:
        raise MazeError(
            'Give the maze as text or as a list of rows, such as "S.#G" or [[0, 1], [0, 0]].'
        ) from None
    if all(isinstance(row, str) for row in source):
        lines = [row.rstrip("\r\n") for row in source]
        return _from_text("\n".join(lines), given, quoted=len(set(map(len, lines))) == 1)
    if any(isinstance(cell, list | tuple) or getattr(cell, "ndim", 0) for row in source for cell in row):
        raise MazeError(
            "This maze has lists inside its rows: give one value for each square, as in [[0, 1]]."
        )
    return [
        Row(number, " ".join(map(str, row)), cells=[symbol(cell).strip() or " " for cell in row])
        for number, row in enumerate(source, 1)
    ], []


def _from_text(text: str, given: set[str], quoted: bool = False) -> tuple[list[Row], list[int]]:
    if len(text) > MAX_TEXT or text.count("[") > 10 * MAX_SIDE:
        raise MazeError(TOO_BIG)
    rows, written = _unwrap(text, given, quoted)
    filled = [i for i, row in enumerate(rows) if row.quoted or row.text.strip(GAPS)]
    if len(filled) > 2 * MAX_SIDE or any(len(row.text) > 100 * MAX_SIDE for row in rows):
        raise MazeError(TOO_BIG)
    body = [i for i in filled if not _is_title(rows[i].text, given)]
    maze: list[Row] = []
    for count in (2, 1, 0):  # how many lines give the size: "6" and "5", or "6 5", or none
        sizes = [rows[i] for i in body[:count]]
        if len(body) > count and all(SIZE.fullmatch(row.text) for row in sizes):
            maze = _split(rows[body[count] : body[-1] + 1], given)
            if not sizes or _is_size(sizes, maze, given):
                break
    width = _usual_width(maze)
    for title in (rows[i] for i in set(filled) - set(body)):
        lead = re.split(r"[^\W\d]{2}", title.text.upper())[0].strip(GAPS)
        squares = [char for char in lead if char not in GAPS]
        if width > 2 and width in (len(lead), len(squares)) and set(squares) <= KNOWN | given:
            raise title.error(width, "this looks like a row with words after it. Put // before the words.")
    return maze, sorted(written - {row.number for row in maze})


def _unwrap(text: str, given: set[str], quoted: bool) -> tuple[list[Row], set[int]]:
    """Rows without the code round them (comments, names, brackets, quotes), and the lines with writing."""

    def uncomment(match: re.Match[str]) -> str:
        return match[0] if match["keep"] or (match["prose"] and not _is_title(match[0], given)) else ""

    lines = text.splitlines()
    if len(lines) - lines.count("") > MAX_SIDE * (MAX_SIDE + 3):  # JSON can give each square a line
        raise MazeError(TOO_BIG)
    plain = _plain("\n".join(lines)).split("\n")
    code = "\n".join(line and DECLARATION.sub("", COMMENT.sub(uncomment, line)) for line in plain)
    if nested := re.search(r"[\[{(]\s*+[\[{(]", code):  # then a row runs on to its closing bracket
        innermost = r"[\[{(][^\[\]{}()]*+[\]})]"
        code = re.sub(innermost, lambda row: row[0].replace("\n", " ") + "\n" * row[0].count("\n"), code)
    rows, written = [], set()
    for number, (line, bare) in enumerate(zip(lines, code.split("\n")), 1):
        edges = bare.strip(GAPS)
        if line.strip() and (not nested or edges.strip("[]{}()") or WORD.search(plain[number - 1])):
            written.add(number)
        pieces = [bare] if bare else []
        if edges and (edges[0] in "[{(" or edges[-1] in "]})") and not _is_title(bare, given):
            pieces = [piece for piece in re.split(r"[\[\]{}()]", bare) if piece.strip(GAPS)]
        for piece in pieces:
            # Long strings are rows, as in ["S.#", "#.G"]; short ones are cells, as in "S",".","#".
            strings = [string[1:-1] for string in re.findall(QUOTED, piece)]
            if strings and min(map(len, strings)) > 1 and not re.sub(QUOTED, "", piece).strip(GAPS):
                rows += [Row(number, line, string, quoted=True) for string in strings]
            else:
                rows.append(Row(number, line, piece, quoted))
    return rows, written


def _is_title(text: str, given: set[str]) -> bool:
    """Whether a line is words. A row with a slip in it is still mostly walls and floor."""
    text = text.upper()
    spellings = (set(word) - given - WALLS - FLOORS for word in WORD.findall(text) if word not in given)
    if not any(letters - KNOWN and sum(map(_weight, letters)) >= 3 for letters in spellings):
        return bool(re.fullmatch(r"[A-Z]\w* += *|SEP=.", text))  # "m =" above a list, or Excel's hint
    squares = WALLS | FLOORS | given
    if " " not in (inside := text.strip()) and {inside[0], inside[-1]} <= squares:
        return False
    tokens = re.findall(r"[^\s,;]+", text)
    return bool(re.match(r"\s*+[^\w\s]++ ++[^\W\d]", text)) or (  # a comment or a banner
        2 * sum(token in squares for token in tokens) <= len(tokens)
        and sum(_weight(char) for char in text if char.isalpha()) > sum(char in squares for char in text)
    )


def _weight(letter: str) -> int:
    return 2 if unicodedata.east_asian_width(letter) == "W" else 1  # two Chinese characters make a word


def _is_size(lines: list[Row], maze: list[Row], given: set[str]) -> bool:
    """Whether these lines state the size of this maze. "1 1" or "101" may be a row, so it has to be right."""
    numbers = sorted(int(number) for row in lines for number in re.findall(r"\d+", row.text))
    height, width = len(maze), _usual_width(maze)
    could_be_rows = all(
        len(row.cells) == width and set(row.cells) <= KNOWN | given for row in _split(lines, given)
    )
    rooms = sorted([(height - 1) / 2, (width - 1) / 2])  # +-| drawings count the rooms between the lines
    return (
        max(numbers) > 1
        and not could_be_rows
        and numbers in (sorted([height, width]), rooms, [height], [width])
    )


def _split(rows: list[Row], given: set[str]) -> list[Row]:
    """Cut rows into cells, all in the same way: at a separator, at spaces, or at each character."""
    texts = [row.text.upper() for row in rows]
    filled = [text.strip(GAPS) for text in texts if text.strip(GAPS)]
    inside = "\n".join(filled)
    tokens = [text.split() for text in filled]
    # One row with squares run together is a slip; more than one, and the spaces are floor.
    clumped = sum(any(CLUMP.fullmatch(token) and token not in given for token in row) for row in tokens)
    separator = max(",;\t", key=lambda char: (char != "\t" and char in inside, inside.count(char)))
    if re.search(r"0 ?\||\| ?0", inside):
        separator = "|"
    elif separator == "\t" and re.search(r"\S +\S", inside):
        separator = "\n"  # tabs among spaces are just more space
    if (
        separator != "\n"
        and separator in inside
        and 2 * sum(separator in text for text in texts) > len(filled)
    ):
        cells = [[cell.strip().strip("\"';") for cell in text.split(separator)] for text in texts]
        return _trim(rows, cells, given, ragged=False)
    floor_shown = any(
        token in FLOORS or token not in KNOWN | given for row in tokens for token in row if len(token) == 1
    )
    spaced = 2 * sum(len(row) > 1 for row in tokens) > len(tokens) and clumped <= min(1, len(tokens) // 2)
    if spaced and (floor_shown or set(inside.split()) <= {"1"}):
        cells = [[cell.strip("\"'") for cell in text.strip(GAPS).split()] for text in texts]
        return _trim(rows, cells, given, ragged=True)
    cells = [
        [char if row.quoted else char.strip() for char in text.rstrip(",;").expandtabs(4)]
        for row, text in zip(rows, texts)
    ]
    maze = _trim(rows, cells, given, ragged=True)
    if spaced and not rows[0].quoted and len(maze) > 1 and all(set(row.cells[1::2]) <= {" "} for row in maze):
        return [replace(row, cells=row.cells[::2]) for row in maze]  # "# # #" above "#   #"
    return maze


def _trim(rows: list[Row], cells: list[list[str]], given: set[str], ragged: bool) -> list[Row]:
    """Drop the blank cells ("") that are margin, and make the rest " ". Only `ragged` rows may be shifted."""
    used = [[col for col, cell in enumerate(row) if cell] for row in cells]
    right = max((cols[-1] + 1 for cols in used if cols), default=0)
    indent = min((cols[0] for cols in used[1:] if cols), default=0)
    if ragged and len(cells[0]) == right - indent:  # a row typed right after ''' lacks the others' indent
        cells[0], used[0] = [""] * indent + cells[0], [col + indent for col in used[0]]
    left = min((cols[0] for cols in used if cols), default=0)
    symbols = {cell for row in cells for cell in row}
    floor_shown = symbols & (FLOORS - given - ({"-"} if symbols & set("+|") else set()))
    blank_is_floor = not floor_shown or any(cols[-1] - cols[0] >= len(cols) for cols in used if cols)
    aligned = [
        (row, line[left:right]) for row, line, cols in zip(rows, cells, used) if cols or len(line) >= right
    ]
    stripped = [
        (row, line[cols[0] if ragged else left : cols[-1] + 1])
        for row, line, cols in zip(rows, cells, used)
        if cols
    ]
    even = [way for way in (aligned, stripped) if len({len(line) for _, line in way}) == 1]
    chosen = [*even, aligned][0] if blank_is_floor else stripped
    return [replace(row, cells=[cell or " " for cell in line]) for row, line in chosen]


def _usual_width(rows: list[Row]) -> int:
    """The commonest width; in a tie the greater, since squares are left out more often than added."""
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)
