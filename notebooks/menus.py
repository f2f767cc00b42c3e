"""The second exercise of lesson 3. Keep this file beside the lessons."""

from itertools import product

from backtrack_lessons import Exercise

COURSES = [["soup", "salad", "melon"], ["pie", "fish", "curry"], ["cake", "fruit", "cheese"]]


def every_meal(courses, start, chosen, found):
    if not 0 <= start <= len(courses):
        raise ValueError("There is no such course.")
    return [[*chosen, *dishes] for dishes in product(*courses[start:])]


SIZES = [sizes for count in (1, 2, 3) for sizes in product((1, 2, 3), repeat=count)]
MENUS = [[dishes[:size] for dishes, size in zip(COURSES, sizes)] for sizes in SIZES]
CASES = [(menu, 0, [], []) for menu in [*MENUS, [*COURSES, ["tea", "coffee"]]]]
MEALS = Exercise("meals(courses, start, chosen, found)", CASES, every_meal, recursive=True)
