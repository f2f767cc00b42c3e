"""A function that is right only for single digits, small letters or short inputs does not pass."""

import pytest
from attempts import check_changed

AS_TEXT = {"numbers[start] > rest": "str(numbers[start]) > str(rest)"}
NARROW = [
    ("holds", {"thing == wanted": "str(wanted) in str(thing)"}),
    ("holds", {"thing == wanted": "thing is wanted"}),
    ("holds", {"thing == wanted": "abs(thing) == abs(wanted)"}),
    ("flatten", {"found.append(thing)": "found.extend(map(int, str(abs(thing))))"}),
    ("mirror", {"return thing": "return int(str(abs(thing))[::-1])"}),
    ("depth", {"not isinstance(thing, list)": "len(str(thing)) == 1"}),
    ("depth", {"return deepest + 1": "return min(deepest + 1, 7)"}),
    ("count_letter", {"text[0] == letter": "text[0].lower() == letter"}),
    ("count_letter", {'text == ""': "not text.isalpha()"}),
    ("without", {"text[1:]": "text[1:].strip()"}),
    ("without", {"text[0] == letter": "text[0].lower() == letter.lower()"}),
    ("is_palindrome", {"text[0] != text[-1]": "text[0].lower() != text[-1].lower()"}),
    ("is_palindrome", {"text[1:-1]": "text[1:-1].strip()"}),
    ("squeeze", {"text[0] == text[1]": "text[0].lower() == text[1].lower()"}),
    ("reverse", {"text[1:]": "text[1:15]"}),
    ("count_files", {"name not in folders": "'.' in name or name not in folders"}),
    ("count_files", {"name not in folders": "name.lower() not in folders"}),
    ("path_to", {"name == wanted": "wanted in name"}),
    ("largest", AS_TEXT),
    ("largest", {"return rest": "return int(rest)"}),
    ("doubled", {"2 * numbers[0]": "2 * int(numbers[0])"}),
    ("is_sorted", {"numbers[start] >": "int(numbers[start]) >"}),
    ("quicksort", {"[pivot]": "[int(pivot)]"}),
    ("position", {"numbers[middle] <": "abs(numbers[middle]) <"}),
    ("digit_sum", {"n // 10": "n // 10 % 10_000"}),
    ("binary", {"n // 2": "n // 2 % 2**16"}),
    ("can_share", {"left == right": "left % 100 == right % 100"}),
    ("can_colour", {"range(k)": "range(min(k, 4))"}),
    ("has_word", {"grid[row][col] != word[len(used)]": "grid[row][col] != word[len(used)].upper()"}),
    ("maze", {"(row, col) == goal": "f'{row}{col}'[:2] == f'{goal[0]}{goal[1]}'"}),
    ("reachable", {"row < len(grid)": "row < min(len(grid), 10)"}),
    ("count_routes", {"col < len(grid[0])": "col < min(len(grid[0]), 10)"}),
    ("distinct", {"items[pick] not in": "items[pick].upper() not in"}),
    ("permutations", {"append(items)": "append(''.join(items).upper())"}),
    ("combinations", {"append(items[pick])": "append(items[pick].upper())"}),
    ("subset_sum", {"if sum(chosen) + ": "if str(numbers[pick]) not in str(chosen) and sum(chosen) + "}),
    ("best_total", {"coins[start] +": "coins[start] % 10 +"}),
    ("cheapest", {'float("inf")': "999_999"}),
]


@pytest.mark.parametrize(("name", "changes"), NARROW, ids=[name for name, _ in NARROW])
def test_a_function_that_is_right_only_for_plain_inputs_fails(name, changes, tmp_path):
    assert check_changed(name, changes, tmp_path).message.startswith("✗ Not yet. It goes wrong on")
