"""The player opens in the call that has the mistake, and the message names only what the run shows."""

import builtins

import pytest
from attempts import check_changed

from backtrack_lessons import check

POP_AFTER_THE_LOOP = {"        chosen.pop()": "    chosen.pop()"}
IN_THE_LOOP = {"if holds(part, wanted):\n            return True": "return holds(part, wanted)"}
WRAPS = {"0 <= row < len(grid) and 0 <= col": "-len(grid) <= row < len(grid) and -len(grid[0]) <= col"}
NO_POP = {"chosen.pop()": "pass"}
ITS_OWN_NAME = {"rest": "largest"}

# An exercise, a slip in its worked answer, the function in which the player opens, and words of the message.
SLIPS = [
    (
        "count_solutions",
        {"total += count_below(n, queens": "count_below(n, queens"},
        "count_below",
        "nothing with its answer",
    ),
    (
        "can_share",
        {"    return share(numbers, start + 1": "    share(numbers, start + 1"},
        "share",
        "Is a `return` missing",
    ),
    ("can_share", {"left == right": "left >= right"}, "share", "That is the first True"),
    ("can_colour", {"colours.pop()": "pass"}, "paint", "a choice is still there"),
    ("has_word", {"used.pop()": "pass"}, "spell", "a choice is still there"),
    ("has_word", WRAPS, "spell", "is -1: a negative index wraps round"),
    ("brackets", {"closed < opened": "closed < n"}, "extend", "saves ')', which is not in the model answer"),
    ("meals", NO_POP, "meals", "began with chosen = [], and returns with ['soup', 'salad']"),
    ("meals", NO_POP, "meals", "1, ['soup', 'salad'], found)`"),
    ("meals", POP_AFTER_THE_LOOP, "meals", "changes `chosen` on line 6 and line 8"),
    (
        "subset_sum",
        {"    chosen.pop()": "    if sum(chosen) < target: chosen.pop()"},
        "subsets",
        "still there",
    ),
    (
        "room_size",
        {"waiting.append(way)": "waiting.append(grid)"},
        "room_size",
        "made at line 6 of room_size",
    ),
    ("room_size", {"waiting.pop()": "waiting[0]"}, "room_size", "in the loop at line 4"),
    ("largest", ITS_OWN_NAME, "largest", "`largest` is the name of the function"),
    ("position", {"// 2": "/ 2"}, "position", "`middle` is 0.0 (from line 4), `wanted` is 8."),
    ("is_sorted", {"(numbers) - 1": "(numbers)"}, "is_sorted", "gets past the test `start >= len(numbers)`"),
    ("stars", {"n == 0": "n < 0"}, "stars", "`stars(0)` gets past the test `n < 0`"),
    ("gcd", {"return a": "a"}, "gcd", "Nothing is done with the value on line 3 of gcd (`a`)"),
    (
        "is_palindrome",
        {"return is_palindrome(text[1:-1])": "is_palindrome(text[1:-1])\n    return True"},
        "is_palindrome",
        "nothing with its answer",
    ),
    ("safe", {"    return True": "        return True\n    return True"}, "my_safe", "inside the loop"),
    ("shortest_route", {"    return []": "        return []"}, "shortest_route", "inside the loop"),
    ("shortest_route", {"    return []": ""}, "shortest_route", "It comes to no `return`."),
]
STOCK_WORDS = ["let it through", "base case", "calls that it needs", "were right", "was right", "gets past"]
NOTHING_TO_ADD = [
    ("meals", POP_AFTER_THE_LOOP),
    ("queens", {"        if safe": "        if col == 0 and n > 1:\n            break\n        if safe"}),
    ("count_routes", {"(row, col) == goal": "[row, col] == goal"}),
    ("clinic_shuffler", {"start + 1": "pick + 1"}),
    ("binary", {"str(n % 2)": "n % 2"}),
    ("best_total", {"memo[start] =": "memo[take] ="}),
]
LOOPS_ONLY = [
    ("room_size", {"seen = [start]": "seen = []"}),
    ("room_size", {"waiting.pop()": "waiting[0]"}),
    ("shortest_route", {"pop(0)": "pop()"}),
    ("shortest_route", {"square == goal": "square == start"}),
    ("fewest_presses", {"way <= goal": "way < goal"}),
    ("fewest_presses", {"{1: 0}": "{1: 1}"}),
]


def call_shown(feedback):
    return feedback.trace[feedback.step].call


@pytest.mark.parametrize(("name", "changes", "function", "words"), SLIPS, ids=[slip[0] for slip in SLIPS])
def test_a_slip_is_named_in_the_function_that_has_it(name, changes, function, words, tmp_path):
    feedback = check_changed(name, changes, tmp_path)
    assert words in feedback.message
    assert call_shown(feedback).function.name == function


@pytest.mark.parametrize(("name", "changes"), NOTHING_TO_ADD, ids=[name for name, _ in NOTHING_TO_ADD])
def test_right_code_is_neither_blamed_nor_cleared(name, changes, tmp_path):
    feedback = check_changed(name, changes, tmp_path)
    assert not feedback.passed
    assert [words for words in STOCK_WORDS if words in feedback.message] == []


@pytest.mark.parametrize(("name", "changes"), LOOPS_ONLY, ids=[name for name, _ in LOOPS_ONLY])
def test_a_function_of_loops_is_told_nothing_of_recursion(name, changes, tmp_path):
    feedback = check_changed(name, changes, tmp_path)
    assert not feedback.passed
    assert [words for words in [*STOCK_WORDS, "inner call", "recurs"] if words in feedback.message] == []


def test_a_return_in_the_loop_opens_at_a_call_whose_answer_is_wrong(tmp_path):
    feedback = check_changed("holds", IN_THE_LOOP, tmp_path)
    call = call_shown(feedback)
    assert (call.args, call.result) == (([[9], 4], 4), False)
    assert "the return is inside the loop" in feedback.message


@pytest.mark.parametrize("line", ['print("  " * 3)', "print(number * times)", 'indent = " " * 2 * 3'])
def test_a_star_that_is_for_printing_is_allowed_in_multiply(line, tmp_path):
    assert check_changed("multiply", {"    if times == 0": f"    {line}\n    if times == 0"}, tmp_path).passed


def test_a_function_that_asks_for_input_is_told_so():
    def sum_to(n):
        return int(input("Number? "))

    usual_input = builtins.input
    feedback = check("sum_to", sum_to)
    assert feedback.attempted
    assert "nothing can be typed during a check" in feedback.message
    assert builtins.input is usual_input


def test_a_helper_opens_at_the_call_that_drops_a_true_and_not_at_one_that_drops_a_false(tmp_path):
    call = "share(numbers, start + 1, left + numbers[start], right)"
    feedback = check_changed("can_share", {f"if {call}:\n        return True": call}, tmp_path)
    assert call_shown(feedback).result is False
    assert call_shown(feedback).inner[0].result is True
