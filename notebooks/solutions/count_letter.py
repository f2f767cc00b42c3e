from backtrack_lessons import check


def count_letter(text, letter):
    if text == "":
        return 0
    rest = count_letter(text[1:], letter)
    if text[0] == letter:
        return rest + 1
    return rest


check("count_letter", count_letter)
