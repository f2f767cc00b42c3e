from backtrack_lessons import check


def is_sorted(numbers, start):
    if start >= len(numbers) - 1:
        return True  # one number is left, or none
    if numbers[start] > numbers[start + 1]:
        return False
    return is_sorted(numbers, start + 1)


check("is_sorted", is_sorted)
