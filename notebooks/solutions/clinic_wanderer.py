from backtrack_lessons import check

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def inside(grid, row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0])


def wanderer(grid, row, col, goal):
    if not inside(grid, row, col) or grid[row][col] != 0:  # the repair: refuse marked squares too
        return False
    grid[row][col] = 2
    if (row, col) == goal:
        return True
    for down, right in MOVES:
        if wanderer(grid, row + down, col + right, goal):
            return True
    grid[row][col] = 3
    return False


check("maze", wanderer)
