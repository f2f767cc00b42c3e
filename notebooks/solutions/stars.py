from backtrack_lessons import check


def stars(n):
    if n == 0:
        return ""
    return "*" + stars(n - 1)


check("stars", stars)
