"""A maze: a grid of walls and open squares, with a start and a goal."""

import operator
from collections import deque
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Self

import webencodings

from ...values import plural
from .picture import maze_bundle
from .squares import DEAD_END, MOVES, OPEN, ROUTE, WALL, Square
from .text import BOTH, MARKS, MAX_SIDE, MAX_TEXT, MazeError, Row, read_rows, symbol, wall_symbols

__all__ = ["DEAD_END", "MOVES", "OPEN", "ROUTE", "WALL", "Maze", "MazeError", "Square"]

Symbol = str | int
Place = Square | Symbol | None


class Maze:
    """A maze that never changes, made from text, a list of rows, an array or another maze.

    `start` and `goal` are each a (row, col) or the symbol that marks the square. With `wall`, that
    symbol is a wall and every other is open.
    """

    def __init__(
        self, text_or_rows: Any, start: Place = None, goal: Place = None, wall: Symbol | None = None
    ) -> None:
        source = str(text_or_rows) if isinstance(text_or_rows, Maze) else text_or_rows
        if wall is not None and not (_is_symbol(wall) and symbol(wall)):
            raise MazeError(f'wall={wall!r} is not a symbol: give the one that means wall, as in wall="#".')
        wall = None if wall is None else symbol(wall)
        marks = {symbol(place) for place in (start, goal) if _is_symbol(place)}
        rows, skipped = read_rows(source, marks | ({wall} if wall else set()))
        walls = wall_symbols(rows, wall, marks)
        self._rows = tuple(tuple(WALL if cell in walls else OPEN for cell in row.cells) for row in rows)
        if all(map(all, self._rows)):
            raise rows[0].error(0, "every square of this maze is a wall. Type . or 0 for the open squares.")
        self._start, about_start = self._locate("start", start, rows, marks, wall)
        self._goal, about_goal = self._locate("goal", goal, rows, marks, wall)
        lines = ", ".join(map(str, skipped[:8])) + (f" and {len(skipped) - 8} more" if skipped[8:] else "")
        facts = [
            f"{plural(len(rows), 'row')}, {plural(len(rows[0].cells), 'column')}",
            f"{' or '.join(sorted(walls))} is a wall" if walls else "no walls",
            about_start,
            about_goal,
            lines and f"skipped {'lines' if skipped[1:] else 'line'} {lines}",
        ]
        self._note = "; ".join(filter(None, facts)) + "."

    @classmethod
    def load(
        cls, path: str | PathLike[str], start: Place = None, goal: Place = None, wall: Symbol | None = None
    ) -> Self:
        """Read a maze from a text file."""
        try:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(4 * MAX_TEXT + 8)  # of a huge file, just enough to be refused
        except (OSError, TypeError, ValueError) as error:
            raise MazeError(
                f"There is no file {str(path)[:200]!r} that can be read: check its name and folder "
                f"(the current folder is {Path.cwd()}), or use Maze(...) for a maze that you typed."
            ) from error
        text, _ = webencodings.decode(data, "utf-8")
        if "\0" in text:
            raise MazeError(f"{str(path)!r} is not plain text: save it as CSV or text, in UTF-8.")
        return cls(text, start, goal, wall)

    @classmethod
    def random(cls, rows: int, cols: int, seed: int | None = None) -> Self:
        """A maze of rows x cols squares, walls included, with one route and with dead ends off it."""
        if not all(hasattr(side, "__index__") and 5 <= side <= MAX_SIDE for side in (rows, cols)):
            raise MazeError(
                f"A random maze cannot be {rows!r} by {cols!r}: give whole numbers from 5 to {MAX_SIDE}, "
                "as in Maze.random(11, 15)."
            )
        chance = Random(int(seed) if seed is not None and hasattr(seed, "__index__") else seed)
        while True:  # only the smallest sizes are likely to need a second try
            maze = cls(_carve(rows, cols, chance))
            route = maze.shortest_path() or []
            if {near for square in route[:-1] for near in maze._neighbours(square)} - set(route):
                return maze

    @property
    def grid(self) -> list[list[int]]:
        """A fresh list of rows, 0 for open and 1 for wall, which the caller may change."""
        return [list(row) for row in self._rows]

    @property
    def start(self) -> Square:
        return self._start

    @property
    def goal(self) -> Square:
        return self._goal

    @property
    def note(self) -> str:
        """One line on what was assumed in reading the maze, and which lines were skipped."""
        return self._note

    def shortest_path(self) -> list[Square] | None:
        """The squares of a shortest route, start and goal included, or None if there is no route."""
        onward = {self.goal: self.goal}  # searching from the goal gives the route in walking order
        queue = deque([self.goal])
        while queue:
            square = queue.popleft()
            for near in self._neighbours(square):
                if near not in onward:
                    onward[near] = square
                    queue.append(near)
        if self.start not in onward:
            return None
        route = [self.start]
        while route[-1] != self.goal:
            route.append(onward[route[-1]])
        return route

    def save(self, path: str | PathLike[str]) -> None:
        """Write the maze as text that `Maze.load` reads back."""
        try:
            Path(path).expanduser().write_text(str(self), encoding="utf-8")
        except OSError as error:
            raise MazeError(
                f"Cannot save to {str(path)!r}: give a file name in a folder that exists."
            ) from error

    def _neighbours(self, square: Square) -> Iterator[Square]:
        for down, right in MOVES.values():
            row, col = square[0] + down, square[1] + right
            if 0 <= row < len(self._rows) and 0 <= col < len(self._rows[0]) and self._rows[row][col] == OPEN:
                yield row, col

    def _locate(
        self, role: str, place: Any, rows: list[Row], taken: set[str], wall: str | None
    ) -> tuple[Square, str]:
        """The square of the start or the goal, and a phrase for the note."""
        free = [(r, c) for r, row in enumerate(self._rows) for c, value in enumerate(row) if value == OPEN]
        which, default = ("first", free[0]) if role == "start" else ("last", free[-1])
        instead = f"choose an open square, such as {role}={default}."
        if place is None or _is_symbol(place):
            found = _marked(role, rows, taken, wall) if place is None else _find(rows, {symbol(place)})
            if not found and place is None:
                return default, f"no {role} marked, so it is the {which} open square, {default}"
            if not found:
                raise MazeError(f"No square holds {place!r}: type it where the {role} is, or {instead}")
            if len(found) > 1:
                row, col = found[1]
                raise rows[row].error(
                    col,
                    f"{rows[row].cells[col]!r} marks a second {role}. Keep one, or pass {role}=(row, col).",
                )
            place = found[0]
        try:
            row, col = map(operator.index, place)
        except (TypeError, ValueError):
            raise MazeError(f"{role}={place!r} is not a (row, col) of whole numbers: {instead}") from None
        if not (0 <= row < len(rows) and 0 <= col < len(rows[0].cells)):
            raise MazeError(
                f"The {role} {row, col} is off the grid: choose a row from 0 to {len(rows) - 1} "
                f"and a column from 0 to {len(rows[0].cells) - 1}."
            )
        if self._rows[row][col] == WALL:
            raise MazeError(f"The {role} {row, col} is in a wall: {instead}")
        return (row, col), f"the {role} is {row, col}"

    def __str__(self) -> str:
        marks = {self.start: "S", self.goal: BOTH if self.goal == self.start else "G"}
        return "\n".join(
            "".join(marks.get((r, c), "#" if value == WALL else ".") for c, value in enumerate(row))
            for r, row in enumerate(self._rows)
        )

    def __repr__(self) -> str:
        return f"<Maze {len(self._rows)}x{len(self._rows[0])} from {self.start} to {self.goal}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return (self._rows, self.start, self.goal) == (other._rows, other.start, other.goal)

    def __hash__(self) -> int:
        return hash((self._rows, self.start, self.goal))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return maze_bundle(self)


def _is_symbol(value: object) -> bool:
    return isinstance(value, str | int | float) or getattr(value, "ndim", None) == 0


def _find(rows: list[Row], symbols: set[str]) -> list[Square]:
    return [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row.cells) if cell in symbols]


def _marked(role: str, rows: list[Row], taken: set[str], wall: str | None) -> list[Square]:
    """The squares that hold one of the usual marks for the start or the goal."""
    letters = set(MARKS[role]) - taken - {wall}
    if wall:  # any symbol may then be floor, so P for path or E for empty is no mark if it repeats
        letters = {letter for letter in letters if letter in "SG" or len(_find(rows, {letter})) == 1}
    found = _find(rows, letters)
    if role == "goal" and not found and _find(rows, {"P"}) and len(dots := _find(rows, {"."})) == 1:
        return dots  # Pac-Man heads for the only dot
    return found


def _carve(rows: int, cols: int, chance: Random) -> list[list[int]]:
    """Dig passages between the rooms, which are at odd rows and columns, without ever making a loop."""
    height, width = rows - 1 + rows % 2, cols - 1 + cols % 2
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
    return [row[: c + cols - width] + row[c:] for row in grid[: r + rows - height] + grid[r:]]
