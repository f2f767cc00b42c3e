from backtrack_lessons import check

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def inside(grid, row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0])


def bumper(grid, row, col, goal):
    if (row, col) == goal:
        return True
    if not inside(grid, row, col):
        return False
    if grid[row][col] == 0:
        grid[row][col] = 2
        for down, right in MOVES:
            if bumper(grid, row + down, col + right, goal):
                return True
        grid[row][col] = 3  # the repair: mark on leaving a square, not on bumping into it
    return False


check("maze", bumper)
