from links import TOTAL

from backtrack_lessons import check


def sum_keys(node):
    if node is None:
        return 0
    return node.key + sum_keys(node.next)


check(TOTAL, sum_keys)
