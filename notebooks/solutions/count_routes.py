from backtrack_lessons import check


def count_routes(grid, row, col, goal):
    if not (0 <= row < len(grid) and 0 <= col < len(grid[0])) or grid[row][col] != 0:
        return 0
    if (row, col) == goal:
        return 1
    grid[row][col] = 2
    total = 0
    for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        total += count_routes(grid, row + down, col + right, goal)
    grid[row][col] = 0  # free the square for other routes
    return total


check("count_routes", count_routes)
