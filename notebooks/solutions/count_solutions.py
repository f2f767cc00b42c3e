from backtrack_lessons import check
from backtrack_lessons.solvers import safe


def count_below(n, queens):
    if len(queens) == n:
        return 1
    total = 0
    for col in range(n):
        if safe(queens, col):
            total += count_below(n, queens + [col])
    return total


def count_solutions(n):
    total = 0
    for col in range(n // 2):
        total += 2 * count_below(n, [col])
    if n % 2 == 1:
        total += count_below(n, [n // 2])  # the middle column is its own mirror image
    return total


check("count_solutions", count_solutions)
