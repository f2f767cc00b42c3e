"""Cuts rows into cells, and tells the blanks that are squares from those that are only layout."""

import re
from dataclasses import replace
from itertools import pairwise

from .rows import Row
from .symbols import ENDS, FLOORS, GAPS, KNOWN

SEPARATORS = {  # each with the sign that it is one
    "|": r"""0\ ?\| | \|\ ?0                # 0|1, as a bar may be a wall
           | (?:^|\|) \ ?\#\ ? (?:\||$)     # S|#|G""",
    ",": ",",
    ";": ";",
    "\t": r"\A (?! [\s\S]* \S\ +\S )        # no 1 0 anywhere, as a tab among spaces is just more space",
}
CLUMP = re.compile(
    r"""[01]{2,}                            # 0110 is several squares,
      | (?! \d+$ | ['"].['"]$ ) ..+         # and so is S.#, but not 200 or '#'""",
    re.VERBOSE,
)


def split(rows: list[Row], given: set[str]) -> list[Row]:
    """Cut all rows in the same way: at a separator, at spaces, or at each character."""
    texts = [row.text.upper() for row in rows]
    filled = [text.strip(GAPS) for text in texts if text.strip(GAPS)]
    whole = "\n".join(filled)
    for separator, sign in SEPARATORS.items():
        common = sum(separator in text for text in texts) > len(filled) / 2
        one_cell_each = len(whole) < 2 * len(filled)
        if common and (one_cell_each or (separator in whole and re.search(sign, whole, re.X | re.M))):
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
        maze = [replace(row, cells=row.cells[::2]) for row in maze]  # "# # #" above "#   #"
        if not _has_outer_wall(maze):
            fix = "Type . for each open square, or take the spaces out."
            raise maze[0].error(1, f"every second column is blank: is it open, or only spacing? {fix}")
    return maze


def without_empty_lines(maze: list[Row], given: set[str]) -> list[Row]:
    """An empty line may be an open row or the end of a maze, unless the whole text is double-spaced."""
    filled = [row for row in maze if row.cells]
    steps = {below.number - above.number for above, below in pairwise(filled)}
    never_blank = _shows_floor({cell for row in filled for cell in row.cells}, given)
    if filled == maze or (len(filled) > 2 and len(steps) == 1 and (never_blank or _has_outer_wall(maze))):
        return filled
    fix = "If it is an open row, type them (. or 0). If not, delete it, and any second maze below it."
    raise next(row for row in maze if not row.cells).error(0, f"this line has no squares. {fix}")


def _shows_floor(symbols: set[str], given: set[str]) -> bool:
    """Whether open squares have a symbol of their own, so that a blank need not be one."""
    lines = set("-O") if symbols & set("+|") else set()
    return "0" in symbols or bool(symbols - (KNOWN - FLOORS) - given - lines - {"", " "})


def _has_outer_wall(maze: list[Row]) -> bool:
    """Whether over four fifths of the edge is wall, in a maze whose open squares are blanks."""
    grid = [row.cells for row in maze if row.cells]
    edge = grid[0] + grid[-1] + [cells[side] for cells in grid[1:-1] for side in (0, -1)]
    return sum(cell != " " and cell not in ENDS for cell in edge) > 0.8 * len(edge)


def _crop(rows: list[Row], grid: list[list[str]], given: set[str], separated: bool = False) -> list[Row]:
    """Drop the blank cells ("") that are margin, and make the rest " ". An empty line gets no cells."""
    used = {r: [c for c, cell in enumerate(cells) if cell] for r, cells in enumerate(grid) if any(cells)}
    if not used:
        return []
    top, bottom = min(used), max(used)
    left, right = min(cols[0] for cols in used.values()), max(cols[-1] for cols in used.values())
    indent = min((used[r][0] for r in used if r > top), default=0)
    if not separated and indent > left + 1 and len(grid[top]) == right + 1 - indent:  # typed right after '''
        return _crop(rows[top:], [[""] * indent + grid[top], *grid[top + 1 :]], given)
    holes = any(len(cols) <= right - left for cols in used.values())
    blank_is_floor = holes or not _shows_floor(set().union(*grid), given)
    has_corners = {left, right} <= set(used[top]) & set(used[bottom])
    if blank_is_floor and not has_corners:  # nothing shows where the maze ends
        if separated:  # a spreadsheet's empty cells are all squares
            left, right = 0, max(len(grid[r]) for r in used) - 1
        elif all(len(grid[r]) > right + 1 for r in used):
            fix = "Type . in it if it is open, or else delete the spaces."
            raise rows[top].error(right + 1 - left, f"this column is empty. {fix}")
        for row in rows[:top] + rows[bottom + 1 :]:
            if row.text.strip() if separated else len(row.text) == right + 1:
                raise row.error(0, "this row is empty. Type . in it if it is open, or else delete it.")
    maze = []
    for row, cells in zip(rows[top : bottom + 1], grid[top:]):
        is_a_row = any(cells) or (blank_is_floor and len(cells) > right)
        kept = [cell or " " for cell in cells[left : right + 1]] if is_a_row else []
        maze.append(replace(row, cells=kept, margin=len(cells) - len(kept)))
    return maze
