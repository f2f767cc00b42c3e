from backtrack_lessons import check

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def inside(grid, row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0])


def forgetful(grid, row, col, goal):
    if not inside(grid, row, col) or grid[row][col] != 0:
        return False
    grid[row][col] = 2
    if (row, col) == goal:
        return True
    for down, right in MOVES:
        if forgetful(grid, row + down, col + right, goal):  # the repair: pass True back
            return True
    grid[row][col] = 3
    return False


check("maze", forgetful)
