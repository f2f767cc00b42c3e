"""The caption of a change names what was changed, and shows the change."""

import numpy as np
import pytest

from backtrack_lessons import record
from backtrack_lessons.wording.sentences import caption


def mark(grid):
    grid[1][1] = 5


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ([[0, 0], [0, 0]], "grid[1][1] changes from 0 to 5."),
        (np.zeros((2, 2), int), "grid[1][1] changes from 0 to 5."),
        ([[0] * 2] * 2, "grid[0] and grid[1] are one list, which is now [0, 5]."),
        ([[0] * 2] * 3, "grid[0], grid[1] and grid[2] are one list, which is now [0, 5]."),
        ([[0] * 2] * 9, "grid[0], grid[1] and 7 more are one list, which is now [0, 5]."),
        (dict.fromkeys([0, 1], {}), "grid[0] and grid[1] are one dictionary, which is now {1: 5}."),  # noqa: RUF024
    ],
)
def test_rows_that_are_one_list_are_said_to_be(grid, words):
    assert caption(record(mark, grid), 1) == words


def test_a_long_list_is_shown_at_the_end_that_changed():
    def push_and_pop(items):
        items.append(20)
        items.pop()

    trace = record(push_and_pop, list(range(20)))
    assert caption(trace, 1) == f"Add 20 to items, which is now […, {str(list(range(9, 21)))[1:]}."
    assert caption(trace, 2).endswith("18, 19].")
