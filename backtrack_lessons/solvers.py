"""The lessons' searches: plain recursive functions on plain lists.

The notebooks show this text word for word, so it has no annotations and no tracing calls.
"""

# mypy: allow-untyped-defs

from .puzzles.maze.squares import MOVES


def solve(grid, row, col, goal, order="DRUL"):
    if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
        return False  # off the edge
    if grid[row][col] != 0:
        return False  # a wall, or we have been here
    grid[row][col] = 2  # mark: on the route
    if (row, col) == goal:
        return True
    for direction in order:
        down, right = MOVES[direction]
        if solve(grid, row + down, col + right, goal, order):
            return True
    grid[row][col] = 3  # mark: a dead end
    return False


def safe(queens, col):
    row = len(queens)
    for other_row in range(row):
        gap = abs(col - queens[other_row])
        if gap == 0 or gap == row - other_row:
            return False  # same column, or same diagonal
    return True


def place(n, queens, found):
    if len(queens) == n:
        found.append(queens[:])  # save a copy
        return
    for col in range(n):
        if safe(queens, col):
            queens.append(col)  # choose
            place(n, queens, found)  # explore
            queens.pop()  # undo


def arrange(items, start, found):
    if start == len(items):
        found.append(items[:])  # save a copy
        return
    for pick in range(start, len(items)):
        items[start], items[pick] = items[pick], items[start]  # choose
        arrange(items, start + 1, found)  # explore
        items[start], items[pick] = items[pick], items[start]  # undo
