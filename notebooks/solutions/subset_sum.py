from backtrack_lessons import check


def subsets(numbers, target, start, chosen, found):
    if sum(chosen) == target:
        found.append(chosen[:])
        return
    for pick in range(start, len(numbers)):
        if sum(chosen) + numbers[pick] <= target:  # prune: the sum can only grow
            chosen.append(numbers[pick])
            subsets(numbers, target, pick + 1, chosen, found)
            chosen.pop()


check("subset_sum", subsets)
