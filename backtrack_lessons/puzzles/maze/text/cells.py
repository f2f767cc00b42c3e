"""Cuts rows into cells: at a separator as in 0,1,0, at spaces as in 0 1 0, or at each character."""

import re
from dataclasses import replace
from itertools import pairwise

from .margins import crop
from .rows import ENDS, FLOORS, GAPS, KNOWN, Row

BARS_SEPARATE = re.compile(r'0[ "]*\||(^|\|)[ "]*[0#][ "]*(\||$)', re.M)  # 0|1 or S|#|G; other bars are walls
CLUMP = re.compile(r"""[01]{2,}|(?!\d+$|['"].['"]$)..+""")  # 0110 or S.#, but not 200 or '#'


def split(rows: list[Row], given: set[str]) -> list[Row]:
    """The rows with their cells, all cut in the same way, and with no margins."""
    has_floor = _has_floor(rows, given)
    separator = _separator(rows)
    if separator:
        grid = [[cell.strip().strip("\"';") for cell in row.text.split(separator)] for row in rows]
        return crop(rows, grid, has_floor, separated=True)

    texts = [row.text.strip(GAPS) for row in rows]
    is_spaced = _is_spaced(texts, given)
    is_quoted = any(row.quoted for row in rows)
    if has_floor and is_spaced:
        return crop(rows, [[cell.strip("\"'") for cell in text.split()] for text in texts], has_floor)
    if has_floor and not is_quoted and " " not in "".join(texts):
        return crop(rows, list(map(list, texts)), has_floor)

    # Blanks may be squares, so each character must stay in its column.
    texts = [row.text.rstrip(",;").expandtabs(4) for row in rows]
    if is_quoted:
        return crop(rows, list(map(list, texts)), has_floor)
    maze = crop(rows, [[char.strip() for char in text] for text in texts], has_floor)
    return _without_spacing(maze) if is_spaced else maze


def without_empty_lines(maze: list[Row], given: set[str]) -> list[Row]:
    """Drop the empty lines of a double-spaced text. Any other may be an open row, or the end of a maze."""
    filled = [row for row in maze if row.cells]
    distances = {below.number - above.number for above, below in pairwise(filled)}
    is_evenly_spaced = len(filled) > 2 and len(distances) == 1
    if is_evenly_spaced and (_has_floor(maze, given) or _has_outer_wall(maze)):
        return filled
    for row in maze:
        if not row.cells:
            fix = "If it is an open row, type them (. or 0). If not, delete it, and any second maze below it."
            raise row.error(0, f"this line has no squares. {fix}")
    return maze


def _separator(rows: list[Row]) -> str | None:
    """The character that most rows have between their cells. The comma that ends "S.#," is not one."""
    lines = [row.text.strip(GAPS) for row in rows if row.text.strip(GAPS)]
    whole = "\n".join(lines)
    candidates = [",", ";"]
    if BARS_SEPARATE.search(whole):
        candidates.insert(0, "|")
    if not re.search(r"\S +\S", whole):  # Among spaces, a tab is just more space.
        candidates.append("\t")
    has_one_symbol_a_line = len(whole) < 2 * len(lines)  # As in "S,," above ",#,".
    for candidate in candidates:
        is_in_most = sum(candidate in row.text for row in rows) > len(lines) / 2
        if is_in_most and (candidate in whole or has_one_symbol_a_line):
            return candidate
    return None


def _is_spaced(texts: list[str], given: set[str]) -> bool:
    """Whether spaces stand between the squares, as in "# . #".

    One row with squares run together, such as "# .#", is a slip. With more, the spaces are open squares.
    """
    rows = [text.split() for text in texts if text]
    with_spaces = sum(len(words) > 1 for words in rows)
    run_together = sum(any(map(CLUMP.fullmatch, set(words) - given)) for words in rows)
    return with_spaces > len(rows) / 2 and run_together <= min(1, len(rows) // 2)


def _without_spacing(maze: list[Row]) -> list[Row]:
    """Drop every second column if all of those are blank, as in "# # #" above "#   #"."""
    if len(maze) < 2 or not all(set(row.cells[1::2]) <= {" "} for row in maze):
        return maze
    narrow = [replace(row, cells=row.cells[::2]) for row in maze]
    if not _has_outer_wall(narrow):
        raise narrow[0].error(1, "every second column is blank. Type . for each open square.")
    return narrow


def _has_floor(rows: list[Row], given: set[str]) -> bool:
    """Whether open squares have a symbol of their own, so that a blank need not be one."""
    symbols = set("".join(row.text for row in rows)) - set(GAPS + "\"'")
    not_floor = (KNOWN - FLOORS) | given
    if symbols & set("+|"):
        not_floor |= set("-O")  # In a line drawing, these are walls and posts.
    return "0" in symbols or not symbols <= not_floor


def _has_outer_wall(maze: list[Row]) -> bool:
    """Whether over four fifths of the edge is wall, in a maze whose open squares are blanks."""
    grid = [row.cells for row in maze if row.cells]
    edge = grid[0] + grid[-1]
    for cells in grid[1:-1]:
        edge += [cells[0], cells[-1]]
    open_symbols = ENDS | {" "}
    return sum(cell not in open_symbols for cell in edge) > 0.8 * len(edge)
