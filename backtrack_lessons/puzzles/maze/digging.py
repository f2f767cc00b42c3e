"""Digs a random maze.

The squares whose row and column are both odd are rooms. The digger walks from room to room, and opens the
wall between them. It never enters a room twice, so there is one route between any two squares.
"""

from itertools import chain
from operator import index
from random import Random
from typing import SupportsIndex

from .shortest import shortest_route
from .squares import MOVES, OPEN, WALL, Grid, Square, marked, neighbours

GOING_BACK = 0.2  # How often the digger goes back to an older room. More often makes more forks.


def dig(rows: int, cols: int, seed: int | None) -> Grid:
    """A grid with one route from its first open square to its last, and a wrong turn on the way."""
    if isinstance(seed, SupportsIndex):
        seed = index(seed)  # Random refuses NumPy's integers.
    chance = Random(seed)
    while True:  # Only the smallest sizes are likely to need a second try.
        grid = _carve(_odd(rows), _odd(cols), chance)
        grid = _stretched(grid, rows, cols, chance)
        if _has_a_wrong_turn(grid):
            return grid


def _odd(side: int) -> int:
    """The largest odd size that fits: 7 for a side of 7 or of 8."""
    return side - 1 + side % 2


def _carve(height: int, width: int, chance: Random) -> Grid:
    grid = [[WALL] * width for _ in range(height)]
    grid[1][1] = OPEN
    rooms = [(1, 1)]
    while rooms:
        if chance.random() < GOING_BACK:
            older = chance.randrange(len(rooms))
            rooms[older], rooms[-1] = rooms[-1], rooms[older]
        row, col = rooms[-1]
        around = [(row + 2 * down, col + 2 * right) for down, right in MOVES.values()]
        undug = [(r, c) for r, c in around if 0 < r < height and 0 < c < width and grid[r][c] == WALL]
        if undug:
            next_row, next_col = chance.choice(undug)
            grid[(row + next_row) // 2][(col + next_col) // 2] = OPEN
            grid[next_row][next_col] = OPEN
            rooms.append((next_row, next_col))
        else:
            rooms.pop()
    return grid


def _stretched(grid: Grid, rows: int, cols: int, chance: Random) -> Grid:
    """Reach an even size by repeating a line between rooms, which only makes some passages longer."""
    height, width = len(grid), len(grid[0])
    repeated_row = chance.randrange(2, height - 1, 2)
    repeated_col = chance.randrange(2, width - 1, 2)
    taller = grid[: repeated_row + rows - height] + grid[repeated_row:]
    return [row[: repeated_col + cols - width] + row[repeated_col:] for row in taller]


def _has_a_wrong_turn(grid: Grid) -> bool:
    """Whether a passage leaves the route before the goal."""
    floor = marked(grid, OPEN)
    route: list[Square] = shortest_route(floor, min(floor), max(floor)) or []
    beside_the_route = chain.from_iterable(map(neighbours, route[:-1]))
    return not floor.difference(route).isdisjoint(beside_the_route)
