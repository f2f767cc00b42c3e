"""Fresh inputs for the exercises of lessons 1a to 1d, larger than their own cases and made in another way."""

import copy
import itertools
import runpy
from functools import partial
from pathlib import Path

ANSWERS = Path(__file__).parents[2] / "notebooks/solutions"


def text(dice):
    return "".join(dice.choices("xyY ", k=dice.randrange(14)))


def numbers(dice):
    return [dice.randint(-40, 40) for _ in range(dice.randint(1, 12))]


def thing(dice, levels=5):
    if levels == 0 or dice.random() < 0.3:
        return dice.randint(-5, 15)
    return [thing(dice, levels - 1) for _ in range(dice.randrange(4))]


def folders(dice):
    parents = {f"n{child}": f"n{dice.randrange(child)}" for child in range(1, 14)}
    return {
        name: [child for child in parents if parents[child] == name] for name in [*parents.values(), "n9"]
    }


def name(dice):
    return f"n{dice.randrange(dice.choice([2, 15]))}"


def from_a_start(items, dice):
    return items, dice.randrange(len(items))


def stretch(dice):
    items = sorted(dice.sample(range(-20, 20), 25))
    return items, dice.randint(-21, 21), dice.randrange(13), dice.randrange(12, 25)


def around_a_root(dice):
    root = dice.randrange(300)
    return root * root + dice.randint(0, 2 * root), dice.randint(0, root), root + dice.randrange(50)


def countries(dice):
    borders = dice.sample(list(itertools.combinations(range(8), 2)), dice.randrange(20))
    return [[a + b - country for a, b in borders if country in (a, b)] for country in range(8)], dice.randint(
        1, 4
    )


def word_search(dice):
    height, width = dice.randint(1, 4), dice.randint(1, 4)
    grid = ["".join(dice.choices("xy", k=width)) for _ in range(height)]
    return grid, "".join(dice.choices("xy", k=dice.randint(1, 7)))


INPUTS = {
    "count_letter": lambda dice: (text(dice), dice.choice("xyz")),
    "largest": lambda dice: from_a_start(numbers(dice), dice),
    "hanoi": lambda dice: (dice.randrange(9), *dice.sample("ABC", 3)),
    "count_files": lambda dice: (folders(dice), name(dice)),
    "holds": lambda dice: (thing(dice), dice.randint(-5, 15)),
    "flatten": lambda dice: (thing(dice), []),
    "position": stretch,
    "multiply": lambda dice: (dice.randint(-50, 50), dice.randrange(5000)),
    "stars": lambda dice: (dice.randrange(60),),
    "doubled": lambda dice: (numbers(dice),),
    "digit_sum": lambda dice: (dice.randrange(10 ** dice.randint(1, 9)),),
    "without": lambda dice: (text(dice), dice.choice("xyz")),
    "gcd": lambda dice: (dice.randint(1, 500), dice.randrange(500)),
    "is_palindrome": lambda dice: ("".join(dice.choices("xy", [6, 1], k=dice.randrange(12))),),
    "is_sorted": lambda dice: from_a_start(sorted(numbers(dice)) + numbers(dice)[: dice.randrange(3)], dice),
    "squeeze": lambda dice: (text(dice),),
    "binary": lambda dice: (dice.randrange(2 ** dice.randint(1, 20)),),
    "depth": lambda dice: (thing(dice),),
    "mirror": lambda dice: (thing(dice),),
    "path_to": lambda dice: (folders(dice), name(dice), name(dice)),
    "count_paths": lambda dice: (dice.randrange(8), dice.randrange(8)),
    "quicksort": lambda dice: (numbers(dice),),
    "whole_root": around_a_root,
    "tosses": lambda dice: (dice.randrange(9),),
    "can_share": lambda dice: ([dice.randint(1, 30) for _ in range(dice.randint(1, 9))],),
    "brackets": lambda dice: (dice.randrange(7),),
    "can_colour": countries,
    "has_word": word_search,
}


def worked_answer(exercise):
    return runpy.run_path(ANSWERS / f"{exercise}.py")["plan" if exercise == "hanoi" else exercise]


def outcome(exercise, function, args):
    """What a function returns or adds to `found`, in a form that is the same for all right answers."""
    args = copy.deepcopy(args)
    result = function(*args)
    if exercise == "flatten":
        return args[-1] if result is None else result
    if exercise in ("holds", "is_palindrome", "is_sorted", "can_share", "can_colour", "has_word"):
        return bool(result)
    return sorted(result) if exercise in ("tosses", "brackets") else result


def judge(exercise, function, dice):
    right = worked_answer(exercise)
    for _ in range(60):
        args = INPUTS[exercise](dice)
        assert outcome(exercise, function, args) == outcome(exercise, right, args), args


JUDGES = {exercise: partial(judge, exercise) for exercise in INPUTS}
