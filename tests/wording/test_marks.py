"""Backticks mark code, except in the student's own values."""

import pytest

from backtrack_lessons.wording.marks import pieces, without_marks


@pytest.mark.parametrize(
    ("sentence", "code"),
    [
        ("f(0) returns 1, because <n == 0>.", ["n == 0"]),
        ("f('a`b`') returns '`', because <text == ''>.", ["text == ''"]),
        ("f('``', \"it's `x`\") returns ['`', '`'].", []),
        ("f('`a`bc…) returns 1, because <n>.", ["n"]),
        ("f(1) prints: run `ls` now", []),
        ("f('`') returns 1, because <mark == \"`\">.", ['mark == "`"']),
        ("Python's <sum> and the calls' <n> aren't <x>'s, nor <y>'s.", ["sum", "n", "x", "y"]),
        ('It says "use <pop>".\nThen ` alone.', ["pop"]),
    ],
)
def test_only_marked_code_is_code_and_nothing_else_is_lost(sentence, code):
    marked = sentence.replace("<", "`").replace(">", "`")
    assert [part for _, part in pieces(marked) if part] == code
    assert without_marks(marked) == "".join(map("".join, pieces(marked)))
    assert without_marks(marked) == sentence.replace("<", "").replace(">", "")
