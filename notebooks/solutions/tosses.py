from backtrack_lessons import check


def tosses(n):
    if n == 0:
        return [""]  # one way, with no letters
    ways = []
    for rest in tosses(n - 1):
        ways.append("H" + rest)
        ways.append("T" + rest)
    return ways


check("tosses", tosses)
