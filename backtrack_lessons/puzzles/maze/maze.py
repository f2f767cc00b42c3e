"""A maze: a grid of walls and open squares, with a start and a goal."""

from dataclasses import dataclass, field
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import Self, SupportsIndex

import webencodings

from ...files import numbered, replacing
from .digging import dig
from .shortest import shortest_route
from .squares import OPEN, WALL, Grid, Square, marked
from .text.plan import read_plan
from .text.read import MAX_SIDE, MAX_TEXT, TextOrRows
from .text.rows import MazeError, Place, Symbol

__all__ = ["Maze", "MazeError", "as_maze"]

MIN_RANDOM_SIDE = 5
MAX_BYTES = 4 * MAX_TEXT + 8  # A file that is cut off here still has too many characters, and is refused.
SYMBOLS = {OPEN: ".", WALL: "#"}
FilePath = str | PathLike[str]


@dataclass(frozen=True)
class Maze:
    """Made from text, rows, an array or a maze. An end is a (row, col), or the symbol that marks it."""

    _rows: tuple[tuple[int, ...], ...]
    start: Square
    goal: Square
    note: str = field(compare=False)  # One line on what was assumed, and what was skipped.
    loaded_from: str = field(default="", compare=False)  # Its file, if that is one that `save` wrote.

    def __init__(
        self, text_or_rows: "TextOrRows | Maze", start: Place = None, goal: Place = None, wall: Symbol = None
    ) -> None:
        source = str(text_or_rows) if isinstance(text_or_rows, Maze) else text_or_rows
        plan = read_plan(source, start, goal, wall)
        # The fields of a frozen class cannot be assigned in the usual way.
        vars(self).update(_rows=plan.rows, start=plan.start, goal=plan.goal, note=plan.note)

    @classmethod
    def load(cls, path: FilePath, start: Place = None, goal: Place = None, wall: Symbol = None) -> Self:
        """Read a maze from a text file."""
        text = _text_of(path)
        maze = cls(text, start, goal, wall)
        if text.replace("\r\n", "\n") == str(maze):
            vars(maze).update(loaded_from=str(path))
        return maze

    @classmethod
    def random(cls, rows: int, cols: int, seed: int | None = None) -> Self:
        """A maze of rows x cols squares, walls included, with one route and with dead ends off it."""
        for side in rows, cols:
            if not (isinstance(side, SupportsIndex) and MIN_RANDOM_SIDE <= side <= MAX_SIDE):
                sides = f"sides go from {MIN_RANDOM_SIDE} to {MAX_SIDE}"
                raise MazeError(f"A random maze cannot be {rows!r} by {cols!r}: {sides}.")
        return cls(dig(rows, cols, seed))

    @property
    def grid(self) -> Grid:
        """A fresh list of rows, 0 for open and 1 for wall, which the caller may change."""
        return [list(row) for row in self._rows]

    def shortest_path(self) -> list[Square] | None:
        """The squares of a shortest route, start and goal included, or None if there is no route."""
        return shortest_route(marked(self.grid, OPEN), self.start, self.goal)

    def save(self, path: FilePath, keep_old: bool = False) -> str | None:
        """Write text that `Maze.load` reads. `keep_old` gives the maze there a new name, and returns it."""
        spare_name = None
        try:
            old = _maze_to_replace(path)
            if keep_old and old and old != self:
                spare_name = numbered(str(path))
                old.save(spare_name)
            with replacing(path) as draft:
                draft.write_text(str(self), encoding="utf-8")
        except OSError as error:
            raise MazeError(f"Cannot save '{path}' ({error.strerror}): use a folder that exists.") from error
        return spare_name

    def __str__(self) -> str:
        lines = [[SYMBOLS[value] for value in row] for row in self._rows]
        lines[self.start[0]][self.start[1]] = "S"
        lines[self.goal[0]][self.goal[1]] = "&" if self.goal == self.start else "G"
        return "\n".join(map("".join, lines))

    def __repr__(self) -> str:
        return f"<Maze {len(self._rows)}x{len(self._rows[0])} from {self.start} to {self.goal}>"

    def _ipython_display_(self) -> None:
        from .display import display_maze  # A maze that is never shown needs no pen, and no IPython.

        display_maze(self.grid, self.start, self.goal, repr(self), self.note)


def as_maze(maze: TextOrRows | Maze) -> Maze:
    """A maze as it is, or the maze that some text or rows describe."""
    return maze if isinstance(maze, Maze) else Maze(maze)


def _text_of(path: FilePath) -> str:
    try:
        with Path(expanduser(path)).open("rb") as file:
            text: str = webencodings.decode(file.read(MAX_BYTES), "utf-8")[0]
    except (OSError, TypeError, ValueError) as error:
        raise MazeError(
            f"There is no file {str(path)[:200]!r} that can be read: check its name and folder "
            f"(the current folder is {Path.cwd()}), or use Maze(...) for a maze that you typed."
        ) from error
    if "\0" in text:
        raise MazeError(f"{str(path)!r} is not plain text: save it as CSV or text, in UTF-8.")
    return text


def _maze_to_replace(path: FilePath) -> Maze | None:
    """The saved maze in a file, or None if the file is absent or empty. Any other file is someone's work."""
    file = Path(expanduser(path))
    refusal = MazeError(f"'{path}' is not a saved maze: choose another name, such as my_maze.txt.")
    if file.suffix.lower() in (".ipynb", ".py"):
        raise refusal
    if not file.exists() or (file.is_file() and file.stat().st_size == 0):
        return None
    try:
        old = Maze.load(file)
    except MazeError:
        raise refusal from None
    if str(old).encode().split() != file.read_bytes().split():  # It has a title, say, or other symbols.
        raise refusal
    return old
