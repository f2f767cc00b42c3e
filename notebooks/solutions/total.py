from links import TOTAL

from backtrack_lessons import check


def total(node):
    if node is None:
        return 0
    return node.key + total(node.next)


check(TOTAL, total)
