from backtrack_lessons import check


def my_safe(queens, col):
    row = len(queens)
    for other_row in range(row):
        other_col = queens[other_row]
        if other_col == col:
            return False
        if other_row - other_col == row - col or other_row + other_col == row + col:
            return False
    return True


check("safe", my_safe)
