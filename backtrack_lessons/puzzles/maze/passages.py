"""Finds a way through the squares of a grid, or digs one."""

from random import Random
from typing import Any

from .squares import MOVES, OPEN, WALL, Square, marked, neighbours


def shortest_route(squares: set[Square], start: Square, goal: Square) -> list[Square] | None:
    onward = {goal: goal}  # searching from the goal gives the route in walking order
    queue = [goal]
    for square in queue:
        for near in neighbours(square):
            if near in squares and near not in onward:
                onward[near] = square
                queue.append(near)
    if start not in onward:
        return None
    route = [start]
    while route[-1] != goal:
        route.append(onward[route[-1]])
    return route


def dig(rows: int, cols: int, seed: Any) -> list[list[int]]:
    """A grid with one route from its first open square to its last, and a wrong turn on the way."""
    chance = Random(int(seed) if hasattr(seed, "__index__") else seed)  # Random refuses NumPy's integers
    while True:  # only the smallest sizes are likely to need a second try
        grid = _carve(rows, cols, chance)
        free = marked(grid, OPEN)
        route = shortest_route(free, min(free), max(free)) or []
        if (free - set(route)) & {near for square in route[:-1] for near in neighbours(square)}:
            return grid


def _carve(rows: int, cols: int, chance: Random) -> list[list[int]]:
    """Dig passages between the rooms, which are at odd rows and columns, without ever making a loop."""
    height, width = rows - 1 + rows % 2, cols - 1 + cols % 2  # the odd sizes that fit
    grid = [[WALL] * width for _ in range(height)]
    grid[1][1] = OPEN
    rooms = [(1, 1)]
    while rooms:
        if chance.random() < 0.2:  # going back to an older room now and then makes more forks
            older = chance.randrange(len(rooms))
            rooms[older], rooms[-1] = rooms[-1], rooms[older]
        r, c = rooms[-1]
        around = [(r + 2 * down, c + 2 * right) for down, right in MOVES.values()]
        if undug := [(y, x) for y, x in around if 0 < y < height and 0 < x < width and grid[y][x] == WALL]:
            y, x = chance.choice(undug)
            grid[y][x] = grid[(r + y) // 2][(c + x) // 2] = OPEN
            rooms.append((y, x))
        else:
            rooms.pop()
    # An even size repeats one line between rooms, which only makes the passages through it longer.
    r, c = chance.randrange(2, height - 1, 2), chance.randrange(2, width - 1, 2)
    taller = grid[: r + rows - height] + grid[r:]
    return [row[: c + cols - width] + row[c:] for row in taller]
