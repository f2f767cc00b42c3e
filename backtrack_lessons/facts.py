"""What is true of mazes and queens. Captions, pictures and feedback all ask here."""

from collections.abc import Iterator
from typing import Any

from .puzzles.maze.maze import DEAD_END, MOVES, ROUTE, WALL, Square
from .trace import Call, Trace
from .values import is_grid

Grid = list[list[Any]]
DIRECTIONS = dict(zip(MOVES.values(), ("down", "right", "up", "left")))


def inside(grid: Grid, square: Square) -> bool:
    return 0 <= square[0] < len(grid) and 0 <= square[1] < len(grid[0])


def neighbours(square: Square) -> Iterator[Square]:
    return ((square[0] + down, square[1] + right) for down, right in MOVES.values())


def direction(start: Square, end: Square) -> str | None:
    return DIRECTIONS.get((end[0] - start[0], end[1] - start[1]))


def obstacle(grid: Grid, square: Square) -> str | None:
    """What keeps a solver out of a square, if anything does."""
    if not inside(grid, square):
        return "off the edge"
    marks = {WALL: "a wall", ROUTE: "already on the route", DEAD_END: "a known dead end"}
    return marks.get(grid[square[0]][square[1]])


def marked(grid: Any, mark: int) -> set[Square]:
    rows = grid if is_grid(grid) else []
    return {(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value == mark}


def pairs(call: Call) -> list[Square]:
    sequences = (arg for arg in call.args if isinstance(arg, tuple | list))
    return [(arg[0], arg[1]) for arg in sequences if list(map(type, arg)) == [int, int]]


def square_of(call: Call) -> Square | None:
    """The square that a call is about: its row and col, or its first two numbers, or its first pair."""
    numbers = call.numbers
    if len(numbers) > 2:
        named = dict(zip(call.function.parameters, call.args))
        row, col = named.get("row", named.get("r")), named.get("col", named.get("c"))
        if type(row) is int and type(col) is int:
            return row, col
    return (numbers[0], numbers[1]) if len(numbers) >= 2 else next(iter(pairs(call)), None)


def came_from(call: Call) -> Square | None:
    return square_of(call.parent) if call.parent else None


def untried_ways(call: Call, grid: Grid) -> list[str]:
    """The directions in which a call has an open neighbour that it never asked about."""
    square = square_of(call) or (0, 0)
    tried = {square_of(inner) for inner in call.children} | {came_from(call)}
    ways = zip(DIRECTIONS.values(), neighbours(square))
    return [way for way, near in ways if near not in tried and not obstacle(grid, near)]


def goal_of(trace: Trace) -> Square | None:
    """The last pair that the first call was given, apart from its start."""
    root = trace[0].call
    return next(reversed(pairs(root)[len(root.numbers) < 2 :]), None)


def queen_squares(state: Any) -> list[Square]:
    """Where the queens stand, from a list of columns or from a 2-D board."""
    if is_grid(state):
        return [(r, c) for r, row in enumerate(state) for c, v in enumerate(row) if v in (1, "Q", "q")]
    if not isinstance(state, list | tuple):
        return []
    return [(row, col) for row, col in enumerate(state) if type(col) is int and col >= 0]


def attack(queens: list[Square], square: Square) -> tuple[Square, str] | None:
    """The nearest other queen that attacks a square, and along what."""
    for queen in reversed(queens):
        down, across = abs(queen[0] - square[0]), abs(queen[1] - square[1])
        if queen != square and (down == across or not down or not across):
            return queen, "a diagonal" if down == across else "its column" if down else "its row"
    return None


def attack_sentence(queens: list[Square], square: Square) -> str | None:
    if not (threat := attack(queens, square)):
        return None
    (row, _), line = threat
    return f"Row {square[0]}, column {square[1]} is attacked along {line} by the queen in row {row}"


def attacked_queen(queens: list[Square]) -> Square | None:
    return next((queen for queen in reversed(queens) if attack(queens, queen)), None)
