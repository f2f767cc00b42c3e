from queues import FEWEST_PRESSES

from backtrack_lessons import check


def fewest_presses(goal):
    waiting = [1]
    distance = {1: 0}
    while goal not in distance:
        number = waiting.pop(0)  # the oldest
        for way in [number + 1, number * 2, number * 3]:
            if way <= goal and way not in distance:
                distance[way] = distance[number] + 1
                waiting.append(way)
    return distance[goal]


check(FEWEST_PRESSES, fewest_presses)
