from backtrack_lessons import check


def reachable(grid, row, col):
    if not (0 <= row < len(grid) and 0 <= col < len(grid[0])) or grid[row][col] != 0:
        return 0
    grid[row][col] = 2  # the mark stays, so no square is counted twice
    total = 1
    for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        total += reachable(grid, row + down, col + right)
    return total


check("reachable", reachable)
