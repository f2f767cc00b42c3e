from backtrack_lessons import check
from backtrack_lessons.solvers import safe


def hoarder(n, queens, found):
    if len(queens) == n:
        found.append(queens[:])  # the repair: save a copy
        return
    for col in range(n):
        if safe(queens, col):
            queens.append(col)
            hoarder(n, queens, found)
            queens.pop()


check("queens", hoarder)
