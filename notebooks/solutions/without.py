from backtrack_lessons import check


def without(text, letter):
    if text == "":
        return ""
    rest = without(text[1:], letter)
    if text[0] == letter:
        return rest
    return text[0] + rest


check("without", without)
