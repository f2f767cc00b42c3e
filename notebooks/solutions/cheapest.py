from backtrack_lessons import check


def assign(costs, taken, total, best):
    if total >= best[0]:
        return  # the cut: the total can only grow
    worker = len(taken)
    if worker == len(costs):
        best[0] = total
        return
    for job in range(len(costs)):
        if job not in taken:
            assign(costs, taken + [job], total + costs[worker][job], best)


def cheapest(costs):
    best = [float("inf")]
    assign(costs, [], 0, best)
    return best[0]


check("cheapest", cheapest)
