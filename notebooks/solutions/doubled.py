from backtrack_lessons import check


def doubled(numbers):
    if numbers == []:
        return []
    return [2 * numbers[0]] + doubled(numbers[1:])


check("doubled", doubled)
