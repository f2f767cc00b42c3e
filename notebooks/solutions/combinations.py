from backtrack_lessons import check


def choose(items, k, start, chosen, found):
    if len(chosen) == k:
        found.append(chosen[:])
        return
    for pick in range(start, len(items)):
        chosen.append(items[pick])
        choose(items, k, pick + 1, chosen, found)  # only later items may follow
        chosen.pop()


check("combinations", choose)
