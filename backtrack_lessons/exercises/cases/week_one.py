"""The exercises of lessons 1a to 1d, and the last four of lesson 8.

No answer here is recursive, so none can share a mistake with a student's. Each holds for any inner
call too, or raises if that call asks a question that has no answer.
"""

import json
import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate, combinations, groupby, pairwise, product
from random import Random

from ..exercise import Args, Puzzle
from ..undoing import leaves_a_choice

Folders = dict[str, list[str]]
NAMES = ["work", "cv", "photos", "cat", "trip", "sea", "music", "song", "old"]

# Each exercise begins with plain inputs, which are the easiest to follow, and goes on to ones like these.
# They catch a function that compares numbers as text, or that takes "a" for "A".
WIDE_NUMBERS = [-1000, -12, -2, -1, 0, 1, 2, 9, 10, 12, 21, 100, 121, 1000]
WIDE_LETTERS = "aAzZ"
WIDE_FOLDERS = {
    "My files": ["sea", "Sea", "v1.2", "notes.txt", "empty"],
    "sea": ["seal", "sea view.jpg"],
    "v1.2": ["a", "v1.3"],
    "a": ["b"],
    "b": ["c"],
    "c": ["README"],
    "empty": [],
}
WIDE_NAMES = ["Sea", "seal", "se", "SEAL", "view", "notes", "notes.txt", "README", "empty", "files"]


def _cases(count: int, make: Callable[[Random], Args]) -> list[Args]:
    """The same different cases every time, shortest first."""
    random = Random(0)
    cases = {repr(case): case for case in (make(random) for _ in range(count))}
    return [cases[text] for text in sorted(cases, key=len)]


def _each(values: Iterable[object]) -> list[Args]:
    return [(value,) for value in values]


# Inputs


def _text(random: Random, letters: str = "abn") -> str:
    return "".join(random.choices(letters, k=random.randint(0, 8)))


def _numbers(random: Random, least: int = 0, among: Sequence[int] = range(-9, 13)) -> list[int]:
    return random.choices(among, k=random.randint(least, 7))


def _nested(random: Random, among: Sequence[int] = range(10)) -> list[object]:
    """A flat list, with brackets put round a few of its stretches."""
    items: list[object] = [*random.choices(among, k=random.randint(0, 6))]
    for _ in range(random.randint(0, 5)):
        start, end = sorted(random.choices(range(len(items) + 1), k=2))
        items[start:end] = [items[start:end]]
    return items


def _folders(random: Random) -> Folders:
    folders: Folders = {"home": []}
    for name in NAMES[: random.randint(0, len(NAMES))]:
        folders[random.choice(list(folders))].append(name)
        if random.random() < 0.4:
            folders[name] = []
    return folders


def _from_any_folder(random: Random) -> Args:
    folders = _folders(random)
    return folders, random.choice(["home", *folders])


def _with_a_start(random: Random, numbers: list[int]) -> Args:
    return numbers, random.choice([0, random.randrange(len(numbers))])


def _nearly_sorted(random: Random) -> Args:
    numbers = sorted(_numbers(random, least=1))
    if random.random() < 0.6:
        numbers[random.randrange(len(numbers))] = random.randint(-9, 12)
    return _with_a_start(random, numbers)


def _nearly_a_palindrome(random: Random, letters: str = "abn") -> Args:
    half = _text(random, letters)[:4]
    return (half + _text(random, letters)[: random.randint(0, 3)] + half[::-1],)


def _wide_search(random: Random) -> Args:
    wanted = int(str(random.choice(WIDE_NUMBERS)))  # It is equal to the 1000 in the list, but `is` says no.
    return _nested(random, WIDE_NUMBERS), wanted


def _ring(size: int) -> list[list[int]]:
    """A map on which each country touches the one before it and the one after it."""
    return [sorted([(country - 1) % size, (country + 1) % size]) for country in range(size)]


def _sorted_stretch(random: Random) -> Args:
    numbers = sorted(random.sample(range(1, 16), random.randint(1, 9)))
    ends = sorted(random.choices(range(len(numbers)), k=2))
    low, high = random.choice([ends, (0, len(numbers) - 1)])
    return numbers, random.choice([*numbers, 0, 8, 16]), low, high


def _map(random: Random) -> Args:
    countries = range(random.randint(1, 7))
    borders = [{a, b} for a, b in combinations(countries, 2) if random.random() < 0.45]
    return [[b for b in countries if {a, b} in borders] for a in countries], random.randint(1, 4)


def _word_search(random: Random) -> Args:
    height = random.randint(1, 3)
    width = random.randint(1, 4)
    grid = ["".join(random.choices("ANT", k=width)) for _ in range(height)]
    return grid, "".join(random.choices("".join(grid) + "A", k=random.randint(1, 7)))


# Answers


def _numbers_in(thing: object) -> list[int]:
    return [int(digits) for digits in re.findall(r"-?\d+", repr(thing))]


def _depth(thing: object) -> int:
    """The most brackets that are open at once when it is written out."""
    return max(accumulate((mark == "[") - (mark == "]") for mark in repr(thing)))


def _mirror(thing: object) -> object:
    """Write it out, and read its numbers, commas and brackets from the right."""
    pieces = re.findall(r"-?\d+|.", repr(thing))
    return json.loads("".join({"[": "]", "]": "["}.get(piece, piece) for piece in reversed(pieces)))


def _paths(folders: Folders, name: str) -> list[list[str]]:
    """The path from a name to itself, and to everything inside it."""
    paths = [[name]]
    for path in paths:
        paths += [[*path, inner] for inner in folders.get(path[-1], [])]
    return paths


def _count_files(folders: Folders, name: str) -> int:
    return sum(path[-1] not in folders for path in _paths(folders, name))


def _path_to(folders: Folders, name: str, wanted: str) -> list[str]:
    return next((path for path in _paths(folders, name) if path[-1] == wanted), [])


def _position(numbers: list[int], wanted: int, low: int, high: int) -> int:
    if low <= high and not 0 <= low <= high < len(numbers):
        raise ValueError("The range goes past an end of the list.")
    return next((place for place in range(low, high + 1) if numbers[place] == wanted), -1)


def _whole_root(n: int, low: int, high: int) -> int:
    if not low <= math.isqrt(n) <= high:
        raise ValueError("The root is outside this range.")
    return math.isqrt(n)


def _whole(n: int) -> int:
    if not isinstance(n, int) or n < 0:
        raise ValueError("The exercise is about whole numbers, 0 or more.")
    return n


def _texts(letters: str, length: int) -> list[str]:
    return ["".join(choice) for choice in product(letters, repeat=length)]


def _brackets(n: int) -> list[str]:
    heights = {
        text: [0, *accumulate(1 if mark == "(" else -1 for mark in text)] for text in _texts("()", 2 * n)
    }
    return [text for text, opened in heights.items() if min(opened) == opened[-1] == 0]


def _can_share(numbers: list[int]) -> bool:
    differences = {0}
    for number in numbers:
        differences = {difference + change for difference in differences for change in (number, -number)}
    return 0 in differences


def _can_colour(neighbours: list[list[int]], k: int) -> bool:
    paintings: list[list[int]] = [[]]
    for country, others in enumerate(neighbours):
        longer = [[*colours, colour] for colours in paintings for colour in range(min(k, country + 1))]
        paintings = [
            new for new in longer if all(new[other] != new[-1] for other in others if other < country)
        ]
    return bool(paintings)


def _has_word(grid: list[str], word: str) -> bool:
    letters = {(row, col): letter for row, line in enumerate(grid) for col, letter in enumerate(line)}
    walks: list[list[tuple[int, int]]] = [[]]
    for wanted in word:
        squares = [square for square in letters if letters[square] == wanted]
        walks = [
            [*walk, square]
            for walk in walks
            for square in squares
            if not walk or (square not in walk and math.dist(square, walk[-1]) == 1)
        ]
    return bool(walks)


def _in_any_order(got: object, expected: list[str], *_: object) -> bool:
    return isinstance(got, list) and sorted(got, key=repr) == sorted(expected, key=repr)


def _halvings(size: int) -> int:
    """The most calls for a problem that is halved, with room to take one off between halvings."""
    return 2 * size.bit_length() + 4


LETTERS = _cases(150, lambda random: (_text(random), random.choice("abn")))
LETTERS += _cases(40, lambda random: (_text(random, WIDE_LETTERS + " .1"), random.choice(WIDE_LETTERS)))
LETTERS += [("a banana and a bandana for Anna", "a")]
WIDE_LISTS = _cases(30, lambda random: (_numbers(random, 1, WIDE_NUMBERS),))
WIDE_LISTS += _each([[2.5, 2.25], [0.25, 0.5], [-(10**12), -(10**11)], [*range(20)]])
WIDE_STARTS: list[Args] = [(*case, 0) for case in WIDE_LISTS]
LISTS = _cases(100, lambda random: (_numbers(random),)) + WIDE_LISTS
THINGS = [(7,), *_cases(150, lambda random: (_nested(random),))]
THINGS += [
    (0,),
    (-12,),
    *_cases(40, lambda random: (_nested(random, WIDE_NUMBERS),)),
    ([1, [[[[[[[25]]]]]]]],),
]
WHOLES = _each([*range(34), 99, 100, 101, 255, 472, 1000, 90_817, 999_999, 9_876_543_210])
FIVE_THAT_ALL_TOUCH = [[other for other in range(5) if other != country] for country in range(5)]
WIDE_SEARCHES: list[Args] = [(12, 2), (-2, 2), ([12], 1), ([[1, 2]], 12), ([1, [[[[[[25]]]]]]], 25)]
WIDE_SEARCHES += _cases(100, _wide_search)
WIDE_MAPS: list[Args] = [(FIVE_THAT_ALL_TOUCH, 4), (FIVE_THAT_ALL_TOUCH, 5), (_ring(11), 2), (_ring(12), 2)]
WIDE_WORDS: list[Args] = [
    *product([["CA", "ST"], ["ca", "st"]], ["CATS", "cats", "Cats"]),
    *product([["BACKTRACKING", "SEARCHESLOTS"]], ["BACKTRACKINGS", "KINGSTON", "STOLE"]),
]
# A colour, or a used square, that is left behind by a dead end blocks the only way to succeed.
NEED_AN_UNDO = [([[1], [0, 4], [3, 4], [2], [1, 2]], 2)]
SHORTEST_WALKS_FIRST = sorted(product(range(6), repeat=2), key=sum)
EVENS = list(range(0, 400, 2))

Recursive = partial(Puzzle, recursive=True)
_EXERCISES = [
    Recursive("count_letter(text, letter)", LETTERS, str.count),
    Recursive(
        "largest(numbers, start)",
        [*_cases(300, lambda random: _with_a_start(random, _numbers(random, least=1))), *WIDE_STARTS],
        lambda numbers, start: max(numbers[_whole(start) :]),
    ),
    Recursive(
        "count_files(folders, name)",
        [({"home": ["cv"]}, "cv"), *_cases(150, _from_any_folder)]
        + [(WIDE_FOLDERS, name) for name in ("Sea", "sea", "v1.2", "My files")]
        + [({"home": ["old", "cv"], "old": ["cv"]}, "home")],  # Two files have one name.
        _count_files,
    ),
    Recursive(
        "holds(thing, wanted)",
        [
            (7, 7),
            (7, 2),
            *_cases(300, lambda random: (_nested(random), random.randrange(10))),
            *WIDE_SEARCHES,
        ],
        lambda thing, wanted: wanted in _numbers_in(thing),
    ),
    Recursive(
        "flatten(thing, found)",
        [(thing, []) for (thing,) in THINGS],
        lambda thing, found: _numbers_in(thing),
        accept=lambda got, expected, *_: got == expected,  # the order matters
    ),
    Recursive(
        "position(numbers, wanted, low, high)",
        _cases(400, _sorted_stretch)
        + [(WIDE_NUMBERS, wanted, 0, 13) for wanted in (*WIDE_NUMBERS, -21, 11)]
        + [(EVENS, wanted, 0, 199) for wanted in (0, 131, 200, 266, 398, 399)],
        _position,
        most_calls=lambda numbers, wanted, low, high: _halvings(high - low + 1),
        advice="Each call should leave out half of the positions.",
    ),
    Recursive(
        "multiply(number, times)",
        [
            (number, times)
            for times in (*range(13), 100, 255, 1_000_000)
            for number in (7, 10, 0, -3, 1, 1234)
        ],
        lambda number, times: number * _whole(times),
        forbids_multiplying=True,
        most_calls=lambda number, times: _halvings(times),
        advice="Make just one call, with times // 2, and use its answer twice.",
    ),
    Recursive("stars(n)", _each([*range(13), 40]), lambda n: "*" * _whole(n)),
    Recursive("doubled(numbers)", LISTS, lambda numbers: [2 * number for number in numbers]),
    Recursive("digit_sum(n)", WHOLES, lambda n: sum(map(int, str(_whole(n))))),
    Recursive("without(text, letter)", LETTERS, lambda text, letter: text.replace(letter, "")),
    Recursive(
        "gcd(a, b)",
        [*product(range(1, 19), range(19)), (0, 7), (1071, 462), (250, 1000), (9797, 10_403), (610, 987)],
        math.gcd,
    ),
    Recursive(
        "is_palindrome(text)",
        _cases(300, _nearly_a_palindrome)
        + _cases(60, partial(_nearly_a_palindrome, letters="aAz 1!"))
        + _each(["Noon", "step on no pets", "step on my pets"]),
        lambda text: text == text[::-1],
    ),
    Recursive(
        "is_sorted(numbers, start)",
        _cases(300, _nearly_sorted) + WIDE_STARTS + [(WIDE_NUMBERS, 0)],
        lambda numbers, start: all(a <= b for a, b in pairwise(numbers[_whole(start) :])),
    ),
    Recursive(
        "squeeze(text)",
        _cases(150, lambda random: (_text(random),))
        + _cases(40, lambda random: (_text(random, WIDE_LETTERS),))
        + _each(["Good bookkeeper", "z" * 12]),
        lambda text: "".join(letter for letter, _ in groupby(text)),
    ),
    Recursive("binary(n)", WHOLES, lambda n: f"{_whole(n):b}"),
    Recursive("depth(thing)", THINGS, _depth),
    Recursive("mirror(thing)", THINGS, _mirror),
    Recursive(
        "path_to(folders, name, wanted)",
        [
            *_cases(300, lambda random: (*_from_any_folder(random), random.choice(["home", *NAMES]))),
            *product([WIDE_FOLDERS], ["sea", "My files"], WIDE_NAMES),
        ],
        _path_to,
    ),
    Recursive(
        "count_paths(down, right)",
        [*SHORTEST_WALKS_FIRST, (0, 12), (1, 12), (11, 2), (7, 7)],
        lambda down, right: math.comb(_whole(down) + _whole(right), down),
    ),
    Recursive("quicksort(numbers)", LISTS, sorted),
    Recursive(
        "whole_root(n, low, high)",
        [(n, 0, n) for n in (*range(51), 400, 10_000, 999_999)] + [(40, 6, 9), (40, 3, 6), (90_000, 1, 301)],
        _whole_root,
        most_calls=lambda n, low, high: _halvings(high - low + 1),
        advice="Each call should halve the range.",
    ),
    Recursive("tosses(n)", _each(range(7)), lambda n: _texts("HT", n), accept=_in_any_order),
    Recursive(
        "can_share(numbers)",
        _cases(300, lambda random: (random.choices(range(1, 13), k=random.randint(1, 7)),))
        + _cases(
            40, lambda random: (random.choices([1, 11, 12, 100, 101, 111, 1000], k=random.randint(2, 8)),)
        )
        + _each([[350, 100, 250], [1, 1000, 997], [1] * 9 + [9]]),
        _can_share,
        search=True,
    ),
    Recursive("brackets(n)", _each(range(6)), _brackets, accept=_in_any_order),
    Recursive(
        "can_colour(neighbours, k)",
        _cases(400, _map) + NEED_AN_UNDO + WIDE_MAPS,
        _can_colour,
        search=True,
        rules=[leaves_a_choice],
    ),
    Recursive(
        "has_word(grid, word)",
        _cases(600, _word_search) + WIDE_WORDS,
        _has_word,
        search=True,
        rules=[leaves_a_choice],
    ),
]
EXERCISES = {exercise.signature.partition("(")[0]: exercise for exercise in _EXERCISES}
