from backtrack_lessons import check


def arrange_distinct(items, start, found):
    if start == len(items):
        found.append(items[:])
        return
    tried = []  # each call has its own list
    for pick in range(start, len(items)):
        if items[pick] not in tried:
            tried.append(items[pick])
            items[start], items[pick] = items[pick], items[start]
            arrange_distinct(items, start + 1, found)
            items[start], items[pick] = items[pick], items[start]


check("distinct", arrange_distinct)
