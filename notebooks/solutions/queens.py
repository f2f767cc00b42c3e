from backtrack_lessons import check
from backtrack_lessons.solvers import safe


def my_place(n, queens, found):
    if len(queens) == n:
        found.append(queens)  # no copy is needed: nothing changes this list again
        return
    for col in range(n):
        if safe(queens, col):
            my_place(n, queens + [col], found)


check("queens", my_place)
