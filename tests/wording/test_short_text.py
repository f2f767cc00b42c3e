"""A text that is cut never reads as a shorter value."""

import ast
import random
from itertools import permutations

import pytest

from backtrack_lessons.facts.text import list_by_its_end, shorten, show


def test_six_orderings_do_not_read_as_four():
    orderings = list(map(list, permutations([1, 2, 3])))
    assert show(orderings, 44) == "[[1, 2, 3], [1, 3, 2], [2, 1, 3], …]"


@pytest.mark.parametrize(
    ("text", "width", "cut"),
    [
        ("[[1, 2, 3, 4, 5, 6], [7]]", 15, "[[1, 2, …], …]"),
        ("[100, 2345678]", 12, "[100, …]"),
        ("[1, 2, 3, 4, 5], 6", 13, "[1, 2, …], …"),
        ("ok(one, another) and more", 14, "ok(one, …) …"),
        ("['a, [b', 'it\\'s, ]', 3]", 20, "['a, [b', …]"),
        ("It's long, but it has no brackets", 16, "It's long, but …"),
        ("an open ( bracket, alone", 22, "an open ( bracket, al…"),
    ],
)
def test_where_a_text_is_cut(text, width, cut):
    assert shorten(text, width) == cut


def random_list(chance, depth):
    size = chance.randint(0, 4)
    return [random_list(chance, depth - 1) if depth else chance.randint(0, 9) for _ in range(size)]


def is_a_true_account(told, value):
    """Whether each list is whole, or else is the start of the real one and ends in `...`."""
    if not isinstance(told, list):
        return told == value
    if told[-1:] == [...]:
        told, value = told[:-1], value[: len(told) - 1]
    return len(told) == len(value) and all(map(is_a_true_account, told, value))


def test_every_list_that_loses_items_says_so():
    chance = random.Random(0)
    for _ in range(500):
        value, width = random_list(chance, chance.randint(0, 2)), chance.randint(14, 60)
        text = shorten(repr(value), width)
        assert len(text) <= width
        assert is_a_true_account(ast.literal_eval(text.replace("…", "...")), value), text


@pytest.mark.parametrize(
    ("texts", "shown"),
    [
        ([], "[]"),
        (["10", "20", "30", "40"], "[10, 20, 30, 40]"),
        (["10", "20", "30", "40", "50"], "[…, 30, 40, 50]"),
        (["[1, 2, 3, 4, 5, 6]"], "[[1, 2, 3, …]]"),
        (["0", "[1, 2, 3, 4, 5, 6]"], "[…, [1, 2, …]]"),
    ],
)
def test_a_list_by_its_end(texts, shown):
    assert list_by_its_end(texts, 16) == shown
