from backtrack_lessons import check


def whole_root(n, low, high):
    if low == high:
        return low
    middle = (low + high + 1) // 2  # rounded up, so it is above low
    if middle * middle > n:
        return whole_root(n, low, middle - 1)
    return whole_root(n, middle, high)


check("whole_root", whole_root)
