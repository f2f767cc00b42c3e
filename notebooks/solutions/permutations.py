from backtrack_lessons import check


def my_arrange(items, start, found):
    if start == len(items):
        found.append(items)
        return
    for pick in range(start, len(items)):
        changed = items[:]  # swap in a copy, and there is nothing to undo
        changed[start], changed[pick] = changed[pick], changed[start]
        my_arrange(changed, start + 1, found)


check("permutations", my_arrange)
