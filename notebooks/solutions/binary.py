from backtrack_lessons import check


def binary(n):
    if n < 2:
        return str(n)
    return binary(n // 2) + str(n % 2)  # the other digits, and the last


check("binary", binary)
