from backtrack_lessons import check


def best_total(coins, start, memo):
    if start >= len(coins):
        return 0
    if start not in memo:
        take = coins[start] + best_total(coins, start + 2, memo)  # skip its neighbour
        leave = best_total(coins, start + 1, memo)
        memo[start] = max(take, leave)
    return memo[start]


check("best_total", best_total)
