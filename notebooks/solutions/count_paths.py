from backtrack_lessons import check


def count_paths(down, right):
    if down == 0 or right == 0:
        return 1  # straight on
    return count_paths(down - 1, right) + count_paths(down, right - 1)


check("count_paths", count_paths)
