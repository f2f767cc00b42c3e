from backtrack_lessons import check


def digit_sum(n):
    if n < 10:
        return n
    return digit_sum(n // 10) + n % 10  # the other digits, and the last


check("digit_sum", digit_sum)
