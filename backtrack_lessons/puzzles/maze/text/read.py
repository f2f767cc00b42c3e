"""Finds the rectangle of cells in a text or a list, below any title or size."""

import re
from functools import lru_cache
from statistics import multimode
from typing import Any

from .cells import split, without_empty_lines
from .pasted import unwrap
from .rows import GAPS, KNOWN, WALLS, MazeError, Row, plain
from .titles import UNDECODED, WORD, is_title, refuse_if_a_row

MAX_SIDE = 256
MAX_TEXT = 2_000_000  # characters: room for the largest maze as np.savetxt writes it
MAX_LINES = MAX_SIDE * (MAX_SIDE + 3)  # JSON can give each square a line
TOO_BIG = f"This maze is too big: use at most {MAX_SIDE} rows and {MAX_SIDE} columns."
NO_MAZE = "There is no maze here: type rows such as S.#G or [[0, 1]]. Or pass a file's name to Maze.load."
SIZE = re.compile(r"\s*+ \d{1,3} (?: [\s,;X×*]++ \d{1,3} )? [\s,;]*+", re.VERBOSE)  # 6   6 5   6x5   6,5,,


def read_rows(source: Any, given: set[str]) -> tuple[list[Row], list[Row]]:
    """A rectangle of cells, and the lines that were skipped; `given` are the caller's own symbols."""
    rows, skipped = _from_text(source, given) if isinstance(source, str) else _from_lists(source, given)
    width = _width(rows)
    if not width or max(len(rows), width) > MAX_SIDE:
        raise MazeError(TOO_BIG if width else NO_MAZE)
    for row in rows:
        if (count := len(row.cells)) != width:
            fix = "Type the missing squares (. or 0 is open)" if count < width else "Remove the extra squares"
            problem = f"this row is {count} wide, but the maze is {width} wide. {fix}, or delete the line"
            raise row.error(min(count, width), f"{problem} if it is not part of the maze.")
    return rows, skipped


def _from_lists(source: Any, given: set[str]) -> tuple[list[Row], list[Row]]:
    try:
        if all(isinstance(row, str) for row in source):
            lines = [row.rstrip("\r\n") for row in source]
            return _from_text("\n".join(lines), given, quoted=len(set(map(len, lines))) == 1)
        if max(len(source), *map(len, source)) > MAX_SIDE:
            raise MazeError(TOO_BIG)
        spell = lru_cache(typed=True)(plain)
        grid = [[spell(cell).strip() or " " for cell in row] for row in source]
    except TypeError:
        raise MazeError(NO_MAZE) from None
    return [Row(number, " ".join(cells), cells=cells) for number, cells in enumerate(grid, 1)], []


def _from_text(text: str, given: set[str], quoted: bool = False) -> tuple[list[Row], list[Row]]:
    lines = text.splitlines()
    if len(text) > MAX_TEXT or len(lines) > MAX_LINES or text.count("[") > 10 * MAX_SIDE:
        raise MazeError(TOO_BIG)
    rows = unwrap(lines, given, quoted)
    filled = [i for i, row in enumerate(rows) if row.quoted or row.text.strip(GAPS)]
    if len(filled) > 2 * MAX_SIDE or any(len(row.text) > 100 * MAX_SIDE for row in rows):
        raise MazeError(TOO_BIG)
    titles = [i for i in filled if is_title(rows[i].text, given)]
    body = [i for i in filled if i not in titles]
    underline = body and body[0] - 1 in titles and re.fullmatch(r"\s*([-=])\1+\s*", rows[body[0]].text)
    if underline and not any(underline[1] in rows[i].text for i in body[1:]):  # - can be floor too
        del body[0]
    maze: list[Row] = []
    for count in (2, 1, 0):  # how many lines give the size: "6" and "5", or "6 5", or none
        sizes = [rows[i] for i in body[:count]]
        if len(body) > count and all(SIZE.fullmatch(row.text) for row in sizes):
            above = max((i for i in filled if i < body[count]), default=-1)
            below = min((i for i in filled if i > body[-1]), default=len(rows))
            maze = split(rows[above + 1 : below], given)
            if not sizes or _is_size(sizes, maze, given):
                break
    if UNDECODED in text and not any((WALLS | given) & set(row.cells) for row in maze):
        raise MazeError("Some symbols in this file cannot be read: save it again as text in UTF-8.")
    maze = without_empty_lines(maze, given)
    for place in titles:
        refuse_if_a_row(rows[place], _width(maze), KNOWN | given)
    kept, written = {row.number for row in maze}, {row.number for row in rows if row.text.strip()}
    others = [Row(n, line, remark=plain(line)) for n, line in enumerate(lines, 1) if n not in kept]
    return maze, [row for row in others if row.number in written or WORD.search(row.remark)]


def _width(rows: list[Row]) -> int:
    """The commonest; in a tie the greater, since squares are left out more often than added."""
    return max(multimode(len(row.cells) for row in rows if row.cells), default=0)


def _is_size(lines: list[Row], maze: list[Row], given: set[str]) -> bool:
    """Whether these lines state the size of this maze. "1 1" or "101" may be a row, so it has to be right."""
    numbers = sorted(int(number) for row in lines for number in re.findall(r"\d+", row.text))
    height, width = sum(bool(row.cells) for row in maze), _width(maze)
    if all(len(row.cells) == width and set(row.cells) <= KNOWN | given for row in split(lines, given)):
        return False
    rooms = sorted([(height - 1) / 2, (width - 1) / 2])  # +-| drawings count the rooms between the lines
    return max(numbers) > 1 and numbers in (sorted([height, width]), rooms, [height], [width])
