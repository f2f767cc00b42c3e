from backtrack_lessons import check


def multiply(number, times):
    if times == 0:
        return 0
    half = multiply(number, times // 2)  # one call serves for both halves
    if times % 2 == 1:
        return half + half + number
    return half + half


check("multiply", multiply)
