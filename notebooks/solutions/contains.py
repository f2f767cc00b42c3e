from links import CONTAINS

from backtrack_lessons import check


def contains(node, key):
    if node is None:
        return False
    if key == node.key:
        return True
    if key < node.key:
        return contains(node.left, key)
    return contains(node.right, key)


check(CONTAINS, contains)
