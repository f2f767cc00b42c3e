"""Counts queens solutions fast, by extending a whole batch of boards at a time.

A board is three whole numbers, with a bit for each square of its next row. They show the squares that are
attacked along a column, along a diagonal that runs left, and along one that runs right.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ...errors import interruptible
from ...facts.text import whole_number
from ...saving.progress import with_progress

LARGEST = 17
SLOW = 15  # From this size up, a count shows its progress.
BATCH = 20_000
Bits = NDArray[np.int32]  # One number for each board of a batch.


@interruptible()
def count_queens(n: int) -> int:
    """The number of ways to place n queens, for n up to 17."""
    n = whole_number(n, LARGEST)
    if n == 1:
        return 1
    whole_row = (1 << n) - 1
    left_half = range((n + 1) // 2)
    columns: Iterable[int] = left_half
    if n >= SLOW:
        columns = with_progress(left_half, after_seconds=0, job="Counting", unit="column")
    total = 0
    for col in columns:
        bit = np.array([1 << col], np.int32)
        first_columns = {col, n - 1 - col}  # The mirror image of each solution is a solution too.
        total += len(first_columns) * _count_from(whole_row, bit, bit << 1, bit >> 1)
    return total


def _count_from(whole_row: int, columns: Bits, lefts: Bits, rights: Bits) -> int:
    """The number of ways to finish a batch of boards, which all have as many queens."""
    free = whole_row & ~(columns | lefts | rights)
    rows_left = whole_row.bit_count() - int(columns[0]).bit_count()
    if rows_left == 1:
        return int(np.count_nonzero(free))
    if not free.any():
        return 0
    extended = []
    while free.any():  # Each turn puts a queen on one more free square of each board that has one.
        has_room = np.flatnonzero(free != 0)
        free, columns, lefts, rights = free[has_room], columns[has_room], lefts[has_room], rights[has_room]
        queen = free & -free  # The lowest bit.
        free = free - queen
        extended.append([columns | queen, (lefts | queen) << 1, (rights | queen) >> 1])
    boards = np.hstack(extended)
    starts = range(0, boards.shape[1], BATCH)
    return sum(_count_from(whole_row, *boards[:, start : start + BATCH]) for start in starts)
