from menus import MEALS

from backtrack_lessons import check


def meals(courses, start, chosen, found):
    if start == len(courses):
        found.append(chosen[:])  # save a copy
        return
    for dish in courses[start]:
        chosen.append(dish)  # choose
        meals(courses, start + 1, chosen, found)  # explore
        chosen.pop()  # undo


check(MEALS, meals)
