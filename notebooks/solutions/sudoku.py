from backtrack_lessons import check


def allowed(grid, row, col, digit):
    top, left = row - row % 2, col - col % 2
    for i in range(4):
        if digit in (grid[row][i], grid[i][col], grid[top + i // 2][left + i % 2]):
            return False
    return True


def fill(grid):
    for row in range(4):
        for col in range(4):
            if grid[row][col] == 0:
                for digit in [1, 2, 3, 4]:
                    if allowed(grid, row, col, digit):
                        grid[row][col] = digit  # choose
                        if fill(grid):  # explore
                            return True
                        grid[row][col] = 0  # undo
                return False  # no digit works in this square
    return True  # no empty square is left


check("sudoku", fill)
