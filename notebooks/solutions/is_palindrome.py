from backtrack_lessons import check


def is_palindrome(text):
    if len(text) <= 1:
        return True
    if text[0] != text[-1]:
        return False
    return is_palindrome(text[1:-1])  # the ends match: the middle decides


check("is_palindrome", is_palindrome)
