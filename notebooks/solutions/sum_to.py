from backtrack_lessons import check


def sum_to(n):
    if n == 0:
        return 0  # the base case
    return n + sum_to(n - 1)


check("sum_to", sum_to)
