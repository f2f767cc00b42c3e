"""The options of a teacher's own `Exercise`, and how its answers are compared."""

import re
from dataclasses import fields, replace

import numpy as np
import pytest
from attempts import ANSWERS

from backtrack_lessons import Exercise, check
from backtrack_lessons.exercises.comparing import first_difference
from backtrack_lessons.facts.text import show


def test_a_teachers_own_exercise():
    double = Exercise("double(n)", [(0,), (2,), (3,)], lambda n: 2 * n)
    assert check(double, lambda n: n + n)
    assert "Expected 6, but it returned 9" in check(double, lambda n: n * n).message
    assert (
        "0.30000000000000004" in check(Exercise("f(n)", [(3,)], lambda n: n / 10), lambda n: n * 0.1).message
    )
    upto = Exercise("upto(n)", [(3,)], lambda n: list(range(n)))
    assert check(upto, lambda n: np.arange(n))
    assert check(upto, lambda n: (number for number in range(n)))


def test_a_solution_may_be_wanted_twice():
    twice = Exercise("twice(move, found)", [("AB", [])], lambda move, found: [move, move])
    assert check(twice, lambda move, found: found.extend([move] * 2))
    assert "'AB' is missing" in check(twice, lambda move, found: found.append(move)).message
    assert "'AB' is repeated" in check(twice, lambda move, found: found.extend([move] * 3)).message


def test_accept_judges_with_the_arguments_as_they_were_given():
    def accept(got, expected, numbers):
        return sorted(got) == sorted(numbers)

    shuffle = Exercise("shuffle(numbers)", [([1, 2, 3],)], sorted, state=0, accept=accept)
    assert check(shuffle, lambda numbers: numbers[::-1])
    assert "is not accepted" in check(shuffle, lambda numbers: numbers.clear() or []).message
    assert "is not accepted" in check(shuffle, lambda numbers: numbers.sort()).message
    assert shuffle.cases == [([1, 2, 3],)]


def test_most_calls_counts_the_recursive_function_alone():
    def same(n):
        return n

    def halving(n):
        return 0 if n == 0 else sum(same(2) * half for half in [halving(same(n) // 2)]) + same(n) % 2

    def linear(n):
        return n and 1 + linear(n - 1)

    def endless(n):
        return endless(n - 1)

    cases = [(n,) for n in (0, 1, 2, 5, 500)]
    exercise = Exercise("f(n)", cases, int, most_calls=lambda n: n.bit_length() + 1, advice="Halve it.")
    assert check(exercise, halving)
    assert check(exercise, lambda n: halving(n))
    assert not check(replace(exercise, most_calls=lambda n: n.bit_length() or 1), halving)
    assert "took 6 calls. At most 4 are allowed." in check(exercise, linear).message
    assert "the 3 inputs before this one. Halve it." in check(exercise, linear).message
    assert "base case" in check(exercise, endless).message


def test_only_a_parameter_called_found_holds_solutions():
    def tally(text, n_found):
        return n_found + len(text)

    assert check(Exercise("tally(text, n_found)", [("ab", 0)], tally), tally)


def empties(numbers):
    return [2 * numbers.pop(0), *empties(numbers)] if numbers else []


def in_place(numbers, at=0):
    if at < len(numbers):
        numbers[at] *= 2
        in_place(numbers, at + 1)
    return numbers


@pytest.mark.parametrize("function", [empties, in_place])
def test_an_argument_must_be_left_as_it_was(function):
    assert re.search("changes `numbers.*It should leave it as it was", check("doubled", function).message)
    cases, twice = [([1, 2],)], lambda numbers: [2 * number for number in numbers]
    assert check(Exercise("doubled(numbers)", cases, twice, may_change=["numbers"]), function)
    assert check(Exercise("doubled(numbers)", cases, in_place), function)


class Node:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right


def grown(keys):
    return Node(keys[0], grown(keys[1::2]), grown(keys[2::2])) if keys else None


def mirror(tree):
    return tree and Node(tree.key, mirror(tree.right), mirror(tree.left))


def test_objects_compare_by_their_fields():
    def top_only(tree):
        return tree and Node(tree.key, tree.right, tree.left)

    exercise = Exercise("mirror(tree)", [(grown(range(size)),) for size in (1, 3, 7)], mirror)
    assert check(exercise, mirror).passed
    assert (
        "it returned Node(key=0, …). At `.left.left.key` it has 4, in place of 6."
        in check(exercise, top_only).message
    )


def test_a_long_chain_and_a_ring_can_be_compared():
    def ring(size, last):
        nodes = [Node(key) for key in [*range(size - 1), last]]
        for node, onward in zip(nodes, nodes[1:] + nodes[:1]):
            node.left = onward
        return nodes[0]

    assert first_difference(ring(5000, 0), ring(5000, 0)) is None
    assert first_difference(ring(5000, 0), ring(5000, 1))[1:] == (0, 1)


def test_a_short_text_shows_that_it_leaves_fields_out():
    assert (show(grown(range(7)), 30), show(Node(1), 30)) == ("Node(key=0, …)", "Node(key=1)")


def test_a_crash_in_the_comparison_is_not_the_students():
    class Touchy:
        def __eq__(self, other):
            raise TypeError("no")

    feedback = check(Exercise("make()", [()], lambda: Touchy()), lambda: Touchy())
    assert not feedback.passed
    assert "could not judge" in feedback.message


def test_every_option_of_an_exercise_is_in_the_docs():
    docs = (ANSWERS.parent.parent / "docs/checking.md").read_text(encoding="utf-8")
    assert [field.name for field in fields(Exercise)[3:] if f"`{field.name}=" not in docs] == []


def test_an_exercise_that_works_in_place_is_judged_by_what_it_leaves():
    exercise = Exercise("order(items)", [([2, 1],)], lambda items: items.sort(), state=0)
    assert check(exercise, lambda items: items.reverse())
    assert (
        "leaves `items` as [2, 1]. It should be [1, 2]" in check(exercise, lambda items: print(items)).message
    )
