"""Tells the blank cells that are open squares from those that are only a margin round the maze."""

from dataclasses import replace

from .rows import Row

FIX = "Type . in it if it is open, or else delete it."


def crop(rows: list[Row], grid: list[list[str]], has_floor: bool, separated: bool = False) -> list[Row]:
    """Give each row its cells from `grid`, with no margin. A blank is "" in the grid, and " " in a row.

    `separated` means that the cells were cut at commas or the like. An empty line gets no cells.
    """
    # For each row that holds anything, the columns where it does.
    used = {r: [c for c, cell in enumerate(cells) if cell] for r, cells in enumerate(grid) if any(cells)}
    if not used:
        return []
    top, bottom = min(used), max(used)
    left = min(cols[0] for cols in used.values())
    right = max(cols[-1] for cols in used.values())

    # A first row that is typed straight after the opening quotes lacks the indent of the others.
    indent = min((used[r][0] for r in used if r > top), default=0)
    if not separated and indent > left + 1 and len(grid[top]) == right + 1 - indent:
        indented = [""] * indent + grid[top]
        return crop(rows[top:], [indented, *grid[top + 1 :]], has_floor)

    has_four_corners = {left, right} <= set(used[top]) & set(used[bottom])
    if not has_four_corners:  # Nothing then shows where the edge is, so a blank row or column may be open.
        if separated:
            left = 0  # A spreadsheet is not indented.
        if all(len(grid[r]) > right + 1 for r in used):
            raise rows[top].error(right + 1 - left, f"this column is empty. {FIX}")
        _refuse_blank_rows(rows[:top] + rows[bottom + 1 :], right + 1, separated)

    maze = []
    for row, cells in zip(rows[top : bottom + 1], grid[top:]):
        is_an_open_row = len(cells) > right and not has_floor
        kept = cells[left : right + 1] if any(cells) or is_an_open_row else []
        maze.append(replace(row, cells=[cell or " " for cell in kept]))
    return maze


def _refuse_blank_rows(margin: list[Row], width: int, separated: bool) -> None:
    """Ask about a row such as ",,", or a row of spaces that is just as wide as the maze."""
    for row in margin:
        may_be_open = bool(row.text.strip()) if separated else len(row.text) == width
        if may_be_open:
            raise row.error(0, f"this row is empty. {FIX}")
