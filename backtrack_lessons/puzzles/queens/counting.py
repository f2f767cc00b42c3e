"""Counts queens solutions fast, by extending a whole batch of boards at a time."""

import numpy as np
from tqdm import tqdm

from ...errors import interruptible
from ...values import whole_number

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
    if n == 1:
        return 1
    full = (1 << n) - 1
    # Each solution has a mirror image, so search the left half of row 0 and count it twice.
    left = 1 << np.arange(n // 2, dtype=np.int32)
    openings = [(2, bits) for bits in np.array_split(left, len(left) if n > 13 else 1)]
    if n % 2:
        openings.append((1, np.array([1 << n // 2], dtype=np.int32)))
    progress = tqdm(openings, desc="Counting", unit="column", leave=False, disable=n < 15)
    return sum(times * count_from(full, bits, bits << 1, bits >> 1) for times, bits in progress)
