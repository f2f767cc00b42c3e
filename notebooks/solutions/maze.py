from backtrack_lessons import check


def my_solve(grid, row, col, goal):
    if row < 0 or row >= len(grid) or col < 0 or col >= len(grid[0]):
        return False
    if grid[row][col] != 0:
        return False
    grid[row][col] = 2
    if (row, col) == goal:
        return True
    for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        if my_solve(grid, row + down, col + right, goal):
            return True
    grid[row][col] = 3
    return False


check("maze", my_solve)
