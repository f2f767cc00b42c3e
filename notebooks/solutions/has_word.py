from backtrack_lessons import check


def spell(grid, word, row, col, used):
    if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
        return False
    if (row, col) in used or grid[row][col] != word[len(used)]:
        return False
    if len(used) + 1 == len(word):
        return True  # this square has the last letter
    used.append((row, col))  # choose
    for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        if spell(grid, word, row + down, col + right, used):  # explore
            return True
    used.pop()  # undo
    return False


def has_word(grid, word):
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if spell(grid, word, row, col, []):
                return True
    return False


check("has_word", has_word)
