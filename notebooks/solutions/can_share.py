from backtrack_lessons import check


def share(numbers, start, left, right):
    if start == len(numbers):
        return left == right
    if share(numbers, start + 1, left + numbers[start], right):
        return True
    return share(numbers, start + 1, left, right + numbers[start])


def can_share(numbers):
    return share(numbers, 0, 0, 0)


check("can_share", can_share)
