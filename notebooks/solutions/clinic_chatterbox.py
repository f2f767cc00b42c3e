from backtrack_lessons import check


def chatterbox(n):
    if n == 0:
        return 0
    total = n + chatterbox(n - 1)
    return total  # the repair: hand the answer to the caller


check("sum_to", chatterbox)
