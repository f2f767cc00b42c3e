"""Counts queens solutions fast, by extending a whole batch of boards at a time."""

import numpy as np
from tqdm import tqdm

from ...errors import interruptible
from ...facts.text import whole_number

LARGEST = 17
BATCH = 20_000


def count_from(full: int, columns: np.ndarray, lefts: np.ndarray, rights: np.ndarray) -> int:
    free = full & ~(columns | lefts | rights)
    if int(columns[0]).bit_count() == full.bit_count() - 1:
        return int(np.count_nonzero(free))  # the last row
    boards = []
    while len(alive := np.flatnonzero(free != 0)) > 0:
        free, columns, lefts, rights = free[alive], columns[alive], lefts[alive], rights[alive]
        bit = free & -free  # the lowest free square of every board
        free = free - bit
        boards.append([columns | bit, (lefts | bit) << 1, (rights | bit) >> 1])
    total = 0
    if boards:
        masks = np.hstack(boards)
        for start in range(0, masks.shape[1], BATCH):
            total += count_from(full, *masks[:, start : start + BATCH])
    return total


@interruptible()
def count_queens(n: int) -> int:
    """The number of ways to place n queens, for n up to 17."""
    n = whole_number(n, LARGEST)
    # Each solution has a mirror image, so a column in the left half of row 0 counts twice.
    total = 0
    for col in tqdm(range((n + 1) // 2), desc="Counting", unit="column", leave=False, disable=n < 15):
        bit = np.array([1 << col], np.int32)
        total += count_from((1 << n) - 1, bit, bit << 1, bit >> 1) * (1 if col == n - 1 - col else 2)
    return total if n > 1 else 1
