from backtrack_lessons import check


def count_subsets(numbers, target, start, memo):
    if start == len(numbers):
        if target == 0:
            return 1
        return 0
    question = (target, start)  # all that the answer depends on
    if question not in memo:
        take = count_subsets(numbers, target - numbers[start], start + 1, memo)
        leave = count_subsets(numbers, target, start + 1, memo)
        memo[question] = take + leave
    return memo[question]


check("count_subsets", count_subsets)
