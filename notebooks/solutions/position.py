from backtrack_lessons import check


def position(numbers, wanted, low, high):
    if low > high:
        return -1  # no positions are left
    middle = (low + high) // 2
    if numbers[middle] == wanted:
        return middle
    if numbers[middle] < wanted:
        return position(numbers, wanted, middle + 1, high)
    return position(numbers, wanted, low, middle - 1)


check("position", position)
