from backtrack_lessons import check


def depth(thing):
    if not isinstance(thing, list):
        return 0
    deepest = 0
    for part in thing:
        deepest = max(deepest, depth(part))  # max gives the larger
    return deepest + 1


check("depth", depth)
