from links import ADD, Node

from backtrack_lessons import check


def add(node, key):
    if node is None or key < node.key:
        return Node(key, node)
    node.next = add(node.next, key)
    return node


check(ADD, add)
