from backtrack_lessons import check


def pay(coins, left, start, used, best):
    if used >= best[0]:
        return  # the cut: this payment cannot win
    if left == 0:
        best[0] = used
        return
    for pick in range(start, len(coins)):
        if coins[pick] <= left:
            pay(coins, left - coins[pick], pick, used + 1, best)  # pick, not pick + 1: it may come again


def fewest_coins(coins, amount):
    best = [amount]  # we can always pay in ones
    pay(coins, amount, 0, 0, best)
    return best[0]


check("fewest_coins", fewest_coins)
