"""Cuts rows into cells, and tells the blanks that are squares from those that are only layout."""

import re
from dataclasses import replace
from itertools import pairwise

from .rows import ENDS, FLOORS, GAPS, KNOWN, Row

BARS_SEPARATE = re.compile(r'0[ "]*\||(^|\|)[ "]*[0#][ "]*(\||$)', re.M)  # 0|1 or S|#|G; other bars are walls
CLUMP = re.compile(r"""[01]{2,}|(?!\d+$|['"].['"]$)..+""")  # 0110 or S.#, but not 200 or '#'


def split(rows: list[Row], given: set[str]) -> list[Row]:
    """Cut all rows in the same way: at a separator, at spaces, or at each character."""
    has_floor, bare = _has_floor(rows, given), [row.text.strip(GAPS) for row in rows]
    if separator := _separator(rows):
        grid = [[cell.strip().strip("\"';") for cell in row.text.split(separator)] for row in rows]
        return _crop(rows, grid, has_floor, separated=True)
    words = [text.split() for text in bare if text]
    # One row with squares run together is a slip; more than one, and the spaces are floor.
    clumped = sum(any(map(CLUMP.fullmatch, set(row) - given)) for row in words)
    spaced = sum(len(row) > 1 for row in words) > len(words) / 2 and clumped <= min(1, len(words) // 2)
    if has_floor and spaced:
        return _crop(rows, [[cell.strip("\"'") for cell in text.split()] for text in bare], has_floor)
    quoted = any(row.quoted for row in rows)
    if has_floor and not quoted and " " not in "".join(bare):
        return _crop(rows, [list(text) for text in bare], has_floor)
    texts = [row.text.rstrip(",;").expandtabs(4) for row in rows]
    maze = _crop(rows, [[char if quoted else char.strip() for char in text] for text in texts], has_floor)
    if spaced and not quoted and len(maze) > 1 and all(set(row.cells[1::2]) <= {" "} for row in maze):
        maze = [replace(row, cells=row.cells[::2]) for row in maze]  # "# # #" above "#   #"
        if not _has_outer_wall(maze):
            raise maze[0].error(1, "every second column is blank. Type . for each open square.")
    return maze


def without_empty_lines(maze: list[Row], given: set[str]) -> list[Row]:
    """An empty line may be an open row or the end of a maze, unless the whole text is double-spaced."""
    filled = [row for row in maze if row.cells]
    evenly = len(filled) > 2 and len({below.number - above.number for above, below in pairwise(filled)}) == 1
    if filled == maze or (evenly and (_has_floor(maze, given) or _has_outer_wall(maze))):
        return filled
    fix = "If it is an open row, type them (. or 0). If not, delete it, and any second maze below it."
    raise next(row for row in maze if not row.cells).error(0, f"this line has no squares. {fix}")


def _separator(rows: list[Row]) -> str | None:
    """The character that most rows have, unless it is only at the ends of rows of several squares."""
    lines = [row.text.strip(GAPS) for row in rows if row.text.strip(GAPS)]
    whole = "\n".join(lines)
    bar = "|" if BARS_SEPARATE.search(whole) else ""
    tab = "" if re.search(r"\S +\S", whole) else "\t"  # among spaces, a tab is just more space
    common = [each for each in f"{bar},;{tab}" if sum(each in row.text for row in rows) > len(lines) / 2]
    return next((each for each in common if each in whole or len(whole) < 2 * len(lines)), None)


def _has_floor(rows: list[Row], given: set[str]) -> bool:
    """Whether open squares have a symbol of their own, so that a blank need not be one."""
    symbols = set("".join(row.text for row in rows)) - set(GAPS + "\"'")
    lines = set("-O") if symbols & set("+|") else set()
    return "0" in symbols or bool(symbols - (KNOWN - FLOORS) - given - lines)


def _has_outer_wall(maze: list[Row]) -> bool:
    """Whether over four fifths of the edge is wall, in a maze whose open squares are blanks."""
    grid = [row.cells for row in maze if row.cells]
    edge = grid[0] + grid[-1] + [cells[side] for cells in grid[1:-1] for side in (0, -1)]
    return sum(cell != " " and cell not in ENDS for cell in edge) > 0.8 * len(edge)


def _crop(rows: list[Row], grid: list[list[str]], has_floor: bool, separated: bool = False) -> list[Row]:
    """Drop the blank cells ("") that are margin, and make the rest " ". An empty line gets no cells."""
    used = {r: [c for c, cell in enumerate(cells) if cell] for r, cells in enumerate(grid) if any(cells)}
    if not used:
        return []
    top, bottom = min(used), max(used)
    left, right = min(cols[0] for cols in used.values()), max(cols[-1] for cols in used.values())
    indent = min((used[r][0] for r in used if r > top), default=0)
    if not separated and indent > left + 1 and len(grid[top]) == right + 1 - indent:  # typed right after '''
        return _crop(rows[top:], [[""] * indent + grid[top], *grid[top + 1 :]], has_floor)
    if not {left, right} <= set(used[top]) & set(used[bottom]):  # with no corners, nothing shows the edge
        left = 0 if separated else left  # a spreadsheet is not indented
        fix = "Type . in it if it is open, or else delete it."
        if all(len(grid[r]) > right + 1 for r in used):
            raise rows[top].error(right + 1 - left, f"this column is empty. {fix}")
        for row in rows[:top] + rows[bottom + 1 :]:
            if row.text.strip() if separated else len(row.text) == right + 1:
                raise row.error(0, f"this row is empty. {fix}")
    maze = []
    for row, cells in zip(rows[top : bottom + 1], grid[top:]):
        is_a_row = any(cells) or (len(cells) > right and not has_floor)
        maze.append(replace(row, cells=[cell or " " for cell in cells[left : right + 1] if is_a_row]))
    return maze
