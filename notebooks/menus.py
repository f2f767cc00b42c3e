"""The second exercise of lesson 3. Keep this file beside the lessons."""

from itertools import product

from backtrack_lessons import Exercise

COURSES = [["soup", "salad", "melon"], ["pie", "fish", "curry"], ["cake", "fruit", "cheese"]]


def every_meal(courses, start, chosen, found):
    """The answer, with no recursion."""
    if not 0 <= start <= len(courses):
        raise ValueError("There is no such course.")
    return [[*chosen, *dishes] for dishes in product(*courses[start:])]


def menu_with(sizes):
    """For (1, 2), a menu with one first course and two second courses."""
    return [dishes[:size] for dishes, size in zip(COURSES, sizes)]


MENUS = [menu_with(sizes) for count in (1, 2, 3) for sizes in product((1, 2, 3), repeat=count)]
MENUS += [
    [["soup", "melon"], ["pie"], ["melon", "cake"]],  # a dish that is in two courses
    [["tea", "cake"], ["tea", "cake"]],  # two courses that are the same
    [["pea soup", "Soup"], ["pea", "pie"]],  # a name that is part of another
    [["soup", "salad"], [], ["cake"]],  # a course with no dishes, so that there is no meal
    [*COURSES, ["tea", "coffee"]],
]
CASES = [(menu, 0, [], []) for menu in MENUS]
MEALS = Exercise("meals(courses, start, chosen, found)", CASES, every_meal, recursive=True)
