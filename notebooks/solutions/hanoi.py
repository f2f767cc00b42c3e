from pictures import HANOI

from backtrack_lessons import check


def plan(n, source, target, spare):
    if n == 0:
        return []
    out_of_the_way = plan(n - 1, source, spare, target)
    back_on_top = plan(n - 1, spare, target, source)
    return out_of_the_way + [source + target] + back_on_top


check(HANOI, plan)
