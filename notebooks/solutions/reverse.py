from backtrack_lessons import check


def reverse(text):
    if text == "":
        return ""
    return reverse(text[1:]) + text[0]  # the rest reversed, then the first letter


check("reverse", reverse)
