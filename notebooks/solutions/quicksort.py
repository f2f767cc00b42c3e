from backtrack_lessons import check


def quicksort(numbers):
    if numbers == []:
        return []
    pivot = numbers[0]
    smaller = []
    others = []
    for number in numbers[1:]:
        if number < pivot:
            smaller.append(number)
        else:
            others.append(number)
    return quicksort(smaller) + [pivot] + quicksort(others)


check("quicksort", quicksort)
