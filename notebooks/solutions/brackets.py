from backtrack_lessons import check


def extend(n, text, opened, closed, found):
    if closed == n:
        found.append(text)
        return
    if opened < n:
        extend(n, text + "(", opened + 1, closed, found)
    if closed < opened:
        extend(n, text + ")", opened, closed + 1, found)


def brackets(n):
    found = []
    extend(n, "", 0, 0, found)
    return found


check("brackets", brackets)
