from backtrack_lessons import check


def stutterer(text):
    if len(text) <= 1:  # the repair: one letter is a base case too
        return text
    middle = stutterer(text[1:-1])
    return text[-1] + middle + text[0]


check("reverse", stutterer)
