from backtrack_lessons import check


def largest(numbers, start):
    if start == len(numbers) - 1:
        return numbers[start]  # the only one that is left
    rest = largest(numbers, start + 1)
    if numbers[start] > rest:
        return numbers[start]
    return rest


check("largest", largest)
