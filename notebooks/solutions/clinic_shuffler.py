from backtrack_lessons import check


def shuffler(items, start, found):
    if start == len(items):
        found.append(items[:])
        return
    for pick in range(start, len(items)):
        items[start], items[pick] = items[pick], items[start]
        shuffler(items, start + 1, found)  # the repair: the next position, whatever was picked
        items[start], items[pick] = items[pick], items[start]


check("permutations", shuffler)
