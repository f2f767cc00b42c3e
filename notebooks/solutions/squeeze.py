from backtrack_lessons import check


def squeeze(text):
    if len(text) <= 1:
        return text
    rest = squeeze(text[1:])
    if text[0] == text[1]:
        return rest  # it begins with this letter already
    return text[0] + rest


check("squeeze", squeeze)
