from backtrack_lessons import check


def gcd(a, b):
    if b == 0:
        return a
    return gcd(b, a % b)  # a remainder is smaller than b, so this ends


check("gcd", gcd)
