"""Finds the rectangle of cells in a text or a list, below any title or size.

Throughout this folder, `given` is the set of the caller's own symbols, such as the W of `wall="W"`.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from statistics import multimode
from typing import NamedTuple

from .cells import split, without_empty_lines
from .pasted import unwrap
from .rows import GAPS, KNOWN, WALLS, MazeError, Row, plain
from .titles import UNDECODED, WORD, is_title, refuse_if_a_row

TextOrRows = str | Collection[Collection[object]]

MAX_SIDE = 256
MAX_TEXT = 2_000_000  # Characters: room for the largest maze as np.savetxt writes it.
MAX_LINES = MAX_SIDE * (MAX_SIDE + 3)  # JSON can give each square a line.
TOO_BIG = f"This maze is too big: use at most {MAX_SIDE} rows and {MAX_SIDE} columns."
NO_MAZE = "There is no maze here: type rows such as S.#G or [[0, 1]]. Or pass a file's name to Maze.load."
SIZE = re.compile(r"\s*+ \d{1,3} (?: [\s,;X×*]++ \d{1,3} )? [\s,;]*+", re.VERBOSE)  # 6   6 5   6x5   6,5,,
UNDERLINE = re.compile(r"\s*([-=])\1+\s*")


class Rectangle(NamedTuple):
    """The rows of a maze, and the lines round them that were skipped."""

    rows: list[Row]
    skipped: list[Row]


def read_rows(source: TextOrRows, given: set[str]) -> Rectangle:
    """The rows that a text or a list holds, all of one width."""
    found = _from_text(source, given) if isinstance(source, str) else _from_lists(source, given)
    width = _width(found.rows)
    if not width:
        raise MazeError(NO_MAZE)
    if max(len(found.rows), width) > MAX_SIDE:
        raise MazeError(TOO_BIG)
    for row in found.rows:
        count = len(row.cells)
        if count != width:
            fix = "Type the missing squares (. or 0 is open)" if count < width else "Remove the extra squares"
            problem = f"this row is {count} wide, but the maze is {width} wide. {fix}, or delete the line"
            raise row.error(min(count, width), f"{problem} if it is not part of the maze.")
    return found


def _from_lists(source: Collection[Collection[object]], given: set[str]) -> Rectangle:
    @lru_cache(typed=True)
    def spell(cell: object) -> str:
        return plain(cell).strip() or " "

    try:
        if all(isinstance(row, str) for row in source):
            lines = [str(row).rstrip("\r\n") for row in source]
            have_one_length = len(set(map(len, lines))) == 1
            return _from_text("\n".join(lines), given, quoted=have_one_length)
        if max(len(source), *map(len, source)) > MAX_SIDE:
            raise MazeError(TOO_BIG)
        grid = [list(map(spell, row)) for row in source]
    except TypeError:
        raise MazeError(NO_MAZE) from None
    rows = [Row(number, " ".join(cells), cells=cells) for number, cells in enumerate(grid, 1)]
    return Rectangle(rows, skipped=[])


def _from_text(text: str, given: set[str], quoted: bool = False) -> Rectangle:
    lines = text.splitlines()
    if len(text) > MAX_TEXT or len(lines) > MAX_LINES or text.count("[") > 10 * MAX_SIDE:
        raise MazeError(TOO_BIG)
    rows = unwrap(lines, given, quoted)
    # These three lists hold places in `rows`.
    filled = [at for at, row in enumerate(rows) if row.quoted or row.text.strip(GAPS)]
    if len(filled) > 2 * MAX_SIDE or any(len(row.text) > 100 * MAX_SIDE for row in rows):
        raise MazeError(TOO_BIG)
    titles = [at for at in filled if is_title(rows[at].text, given)]
    body = sorted(set(filled) - set(titles))
    if _begins_with_an_underline(rows, body, titles):
        del body[0]

    maze = _below_any_size(rows, filled, body, given)
    if UNDECODED in text and not any((WALLS | given) & set(row.cells) for row in maze):
        raise MazeError("Some symbols in this file cannot be read: save it again as text in UTF-8.")
    maze = without_empty_lines(maze, given)
    for at in titles:
        refuse_if_a_row(rows[at], _width(maze), KNOWN | given)
    return Rectangle(maze, _skipped(lines, rows, maze))


def _begins_with_an_underline(rows: list[Row], body: list[int], titles: list[int]) -> bool:
    """Whether the first line is a ----- beneath a title. It is a row if other rows have - for their floor."""
    if not body or body[0] - 1 not in titles:
        return False
    underline = UNDERLINE.fullmatch(rows[body[0]].text)
    return underline is not None and not any(underline[1] in rows[at].text for at in body[1:])


def _below_any_size(rows: list[Row], filled: list[int], body: list[int], given: set[str]) -> list[Row]:
    """The rows of the body, cut into cells. Its first lines may give its size: "6" and "5", or "6 5"."""

    def split_from(first: int) -> list[Row]:
        """The blank rows above and below are split too, since they may be open squares."""
        above = max((at for at in filled if at < first), default=-1)
        below = min((at for at in filled if at > body[-1]), default=len(rows))
        return split(rows[above + 1 : below], given)

    for count in 2, 1:
        sizes = [rows[at] for at in body[:count]]
        if len(body) > count and all(SIZE.fullmatch(row.text) for row in sizes):
            maze = split_from(body[count])
            if _is_size(sizes, maze, given):
                return maze
    return split_from(body[0]) if body else []


def _is_size(lines: list[Row], maze: list[Row], given: set[str]) -> bool:
    """Whether these lines state the size of this maze. "1 1" or "101" may be a row, so it has to be right."""
    height = sum(bool(row.cells) for row in maze)
    width = _width(maze)
    could_be_rows = all(
        len(row.cells) == width and set(row.cells) <= KNOWN | given for row in split(lines, given)
    )
    if could_be_rows:
        return False
    numbers = sorted(int(number) for row in lines for number in re.findall(r"\d+", row.text))
    rooms = sorted([(height - 1) / 2, (width - 1) / 2])  # A +-| drawing counts the rooms between its lines.
    return max(numbers) > 1 and numbers in (sorted([height, width]), rooms, [height], [width])


def _skipped(lines: list[str], rows: list[Row], maze: list[Row]) -> list[Row]:
    """The lines that are not in the maze, but for those that are blank or hold only brackets and quotes."""
    kept = {row.number for row in maze}
    written = {row.number for row in rows if row.text.strip()}
    others = [Row(n, line, remark=plain(line)) for n, line in enumerate(lines, 1) if n not in kept]
    return [row for row in others if row.number in written or WORD.search(row.remark)]


def _width(rows: list[Row]) -> int:
    """The commonest width. In a tie it is the greater, since squares are left out more often than added."""
    return max(multimode(len(row.cells) for row in rows if row.cells), default=0)
