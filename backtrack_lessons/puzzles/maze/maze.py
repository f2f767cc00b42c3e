"""A maze: a grid of walls and open squares, with a start and a goal."""

from collections import Counter
from dataclasses import dataclass, field
from html import escape
from operator import index
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import Any, Self

import webencodings
from IPython.display import display

from ...facts.text import plural, shorten
from ...files import numbered, replacing
from .passages import dig, shortest_route
from .picture import maze_picture
from .squares import OPEN, WALL, Square, marked
from .text.read import MAX_SIDE, MAX_TEXT, read_rows
from .text.rows import ENDS, FLOORS, MARKS, WALLS, MazeError, Row, plain
from .text.titles import refuse_if_a_legend, refuse_if_placed

Symbol = str | int | None
Place = Square | Symbol


@dataclass(frozen=True)
class Maze:
    """Made from text, rows, an array or a maze. An end is a (row, col), or the symbol that marks it."""

    _rows: tuple[tuple[int, ...], ...]
    start: Square
    goal: Square
    note: str = field(compare=False)  # one line on what was assumed, and what was dropped
    _file: str = field(default="", compare=False)  # where it was loaded from, if `save` wrote that file

    def __init__(self, text_or_rows: Any, start: Place = None, goal: Place = None, wall: Symbol = None):
        if wall is not None and not (_is_symbol(wall) and str(wall)):
            raise MazeError(f'wall={wall!r} is not a symbol: give the one that means wall, as in wall="#".')
        named = "" if wall is None else plain(wall)
        places = {"start": start, "goal": goal}
        marks = {plain(place) for place in places.values() if _is_symbol(place)}
        source = str(text_or_rows) if isinstance(text_or_rows, Maze) else text_or_rows
        rows, skipped = read_rows(source, marks | {named, *named} - {""})
        counts = Counter(cell for row in rows for cell in row.cells if cell not in marks)
        walls = _named_walls(named, set(counts)) if named else _usual_walls(rows, counts, places)
        free = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row.cells) if x not in walls}
        if not free:
            raise rows[0].error(0, "every square of this maze is a wall. Type . or 0 for the open squares.")
        ends = {}
        for role, place in places.items():
            ends[role] = _locate(role, place, rows, free, _usual_marks(role, counts, named))
            if place is None:
                refuse_if_placed(role, ends[role], skipped + rows)
        facts = [f"{plural(len(rows), 'row')}, {plural(len(rows[0].cells), 'column')}"]
        facts.append(f"{' or '.join(sorted(walls))} is a wall" if walls else "no walls")
        facts += _guess_ends(ends, rows, free, ones_assumed=walls == {"1"} and not named)
        if not named:
            refuse_if_a_legend(skipped + rows, set(counts), reading="; ".join(facts[1:]))
        if lines := shorten(", ".join(str(row.number) for row in skipped), 40):
            facts.append(f"skipped lines {lines}" if len(skipped) > 1 else f"skipped line {lines}")
        grid = tuple(tuple(WALL if cell in walls else OPEN for cell in row.cells) for row in rows)
        vars(self).update(ends, _rows=grid, note="; ".join(facts) + ".")

    @classmethod
    def load(cls, path: str | PathLike, start: Place = None, goal: Place = None, wall: Symbol = None) -> Self:
        """Read a maze from a text file."""
        try:
            with Path(expanduser(path)).open("rb") as file:
                text, _ = webencodings.decode(file.read(4 * MAX_TEXT + 8), "utf-8")  # enough to be refused
        except (OSError, TypeError, ValueError) as error:
            raise MazeError(
                f"There is no file {str(path)[:200]!r} that can be read: check its name and folder "
                f"(the current folder is {Path.cwd()}), or use Maze(...) for a maze that you typed."
            ) from error
        if "\0" in text:
            raise MazeError(f"{str(path)!r} is not plain text: save it as CSV or text, in UTF-8.")
        maze = cls(text, start, goal, wall)
        if text.replace("\r\n", "\n") == str(maze):
            vars(maze).update(_file=str(path))
        return maze

    @classmethod
    def random(cls, rows: int, cols: int, seed: int | None = None) -> Self:
        """A maze of rows x cols squares, walls included, with one route and with dead ends off it."""
        if not all(hasattr(side, "__index__") and 5 <= side <= MAX_SIDE for side in (rows, cols)):
            raise MazeError(f"A random maze cannot be {rows!r} by {cols!r}: sides go from 5 to {MAX_SIDE}.")
        return cls(dig(rows, cols, seed))

    @property
    def grid(self) -> list[list[int]]:
        """A fresh list of rows, 0 for open and 1 for wall, which the caller may change."""
        return [list(row) for row in self._rows]

    def shortest_path(self) -> list[Square] | None:
        """The squares of a shortest route, start and goal included, or None if there is no route."""
        return shortest_route(marked(self.grid, OPEN), self.start, self.goal)

    def save(self, path: str | PathLike, keep_old: bool = False) -> str | None:
        """Write text that `Maze.load` reads. `keep_old` gives the maze there a new name, and returns it."""
        file, spare = Path(expanduser(path)), None
        try:
            if file.suffix.lower() in (".ipynb", ".py") or not _is_replaceable(file):
                raise MazeError(f"'{path}' is not a saved maze: choose another name, such as my_maze.txt.")
            if keep_old and file.exists() and file.stat().st_size and (old := Maze.load(file)) != self:
                old.save(spare := numbered(str(path)))
            with replacing(file) as draft:
                draft.write_text(str(self), encoding="utf-8")
        except OSError as error:
            raise MazeError(f"Cannot save '{path}' ({error.strerror}): use a folder that exists.") from error
        return spare

    def __str__(self) -> str:
        lines = [["#" if value == WALL else "." for value in row] for row in self._rows]
        lines[self.start[0]][self.start[1]] = "S"
        lines[self.goal[0]][self.goal[1]] = "&" if self.goal == self.start else "G"
        return "\n".join(map("".join, lines))

    def __repr__(self) -> str:
        return f"<Maze {len(self._rows)}x{len(self._rows[0])} from {self.start} to {self.goal}>"

    def _ipython_display_(self) -> None:
        """Two outputs, as a notebook shows one form of each."""
        picture = maze_picture(self.grid, self.start, self.goal)
        display({**picture.as_output(), "text/plain": repr(self)}, raw=True)
        display({"text/html": escape(self.note), "text/plain": self.note}, raw=True)


def _is_symbol(value: object) -> bool:
    return isinstance(value, str | int | float) or getattr(value, "ndim", None) == 0


def _is_replaceable(file: Path) -> bool:
    """Whether a file is absent or empty, or holds only a maze, in the symbols that `save` writes."""
    try:
        return str(Maze.load(file)).encode().split() == file.read_bytes().split()
    except MazeError:
        return not file.exists() or (file.is_file() and file.stat().st_size == 0)


def _named_walls(named: str, symbols: set[str]) -> set[str]:
    """The symbols that `wall=` names. It may name none only in a maze that is plainly all open."""
    walls = {named} if named in symbols else set(named) & symbols
    if not walls and (others := symbols - FLOORS - ENDS - set(" 1" if named == "0" else " ")):
        raise MazeError(f'No square holds {named!r}: name the symbol for a wall, as in wall="{min(others)}".')
    return walls


def _usual_walls(rows: list[Row], counts: Counter[str], places: dict[str, Place]) -> set[str]:
    """The symbols that are walls, where every symbol has to be a known one."""
    # One kind of wall and of floor to a maze: an X among #s may be the treasure, and a - among dots a wall.
    walls = set([cell for cell, _ in counts.most_common() if cell in WALLS][:1])
    if walls & set("+|") and counts.keys() & set("| .0"):  # a line drawing: its first corner shows its posts
        posts = {rows[0].cells[0]} & set("O.*") if "-" in counts and "+" not in counts else {"+"}
        walls = ({"-", "|"} | posts) & set(counts)
    floor = next((cell for cell in "0.□ -O" if cell in counts and cell not in walls), ".")
    blank = {" "} if walls and floor in ".□" else set()  # Pac-Man's dots lie among blanks
    if not (odd := next((cell for cell in counts if cell not in walls | {floor} | blank | ENDS), None)):
        return walls
    usual = "".join(sorted(walls))
    options = f'wall="{usual}{odd}" if it is a wall' + (f', or wall="{usual}" if not' if usual else "")
    unmarked = [role for role, place in places.items() if place is None and not MARKS[role] & set(counts)]
    if unmarked and counts[odd] == 1:
        options = " or ".join(f'{role}="{odd}"' for role in unmarked)
    row = next(row for row in rows if odd in row.cells)
    raise row.error(
        row.cells.index(odd),
        f"{repr(odd[:20]) if odd.strip() else 'a blank'} has no meaning in this maze. "
        f"Type {usual[:1] or '#'} for a wall, {floor.strip() or 'a blank'} for an open square, "
        f"S for the start or G for the goal. Or pass {options}.",
    )


def _usual_marks(role: str, counts: Counter[str], wall: str) -> set[str]:
    marks = MARKS[role] & set(counts)
    if role == "goal" and not marks and "P" in counts and counts["."] == 1:
        return {"."}  # Pac-Man heads for the only dot
    # With a named wall any symbol may be floor, so P for path or E for empty is no mark if it repeats.
    return {mark for mark in marks if not wall or mark in "SG" or counts[mark] == 1}


def _locate(role: str, place: Any, rows: list[Row], free: dict[Square, str], usual: set) -> Square | None:
    """The square of the start or the goal, if it is given or marked."""
    instead = f"choose an open square, such as {role}={list(free)[0 if role == 'start' else -1]}."
    if place is None or _is_symbol(place):
        marks = usual if place is None else {plain(place)}
        found = [square for square, cell in free.items() if cell in marks]
        if len(found) > 1:
            row, col = found[1]
            raise rows[row].error(col, f"this marks a second {role}. Keep one. Or pass {role}=(row, col).")
        if not found and place is not None:
            raise MazeError(f"No square holds {place!r}: type it where the {role} is, or {instead}")
        return found[0] if found else None
    try:
        row, col = map(index, place)
    except (TypeError, ValueError):
        raise MazeError(f"{role}={place!r} is not a (row, col) of whole numbers: {instead}") from None
    if (row, col) not in free:
        where = "in a wall" if 0 <= row < len(rows) and 0 <= col < len(rows[0].cells) else "off the grid"
        raise MazeError(f"The {role} {row, col} is {where}: {instead}")
    return row, col


def _guess_ends(
    ends: dict[str, Any], rows: list[Row], free: dict[Square, str], ones_assumed: bool
) -> list[str]:
    """Fill in the ends that are None, and say for the note how each end was found."""
    bottom, right = len(rows) - 1, len(rows[0].cells) - 1
    missing = [role for role, square in ends.items() if square is None]
    gaps = [(r, c) for r, c in free if (r in (0, bottom) or c in (0, right)) and (r, c) not in ends.values()]
    walled = len(gaps) <= 2 and (0, right) not in gaps and (bottom, 0) not in gaps
    if ones_assumed and len(missing) == 2 and not walled:
        ones = {(r, c) for r in range(bottom + 1) for c in range(right + 1)} - set(free)
        if (bottom, right) in ones and shortest_route(ones, (0, 0), (bottom, right)):
            fix = "If it is a wall, mark S and G; if not, type # for the walls. Or pass wall=1 or wall=0."
            raise MazeError(f"Is 1 a wall here, or the path from corner to corner? {fix}")
    in_gaps = len(gaps) == len(missing) and free[min(free)] != "E"  # an E that comes first may be an entrance
    facts = {role: f"the {role} is {square}" for role, square in ends.items()}
    for role in missing:
        which, at = ("first", 0) if role == "start" else ("last", -1)
        ends[role] = gaps[at] if in_gaps else list(free)[at]
        how = "a gap in the outer wall" if in_gaps else f"the {which} open square"
        facts[role] = f"no {role} marked, so it is {how}, {ends[role]}"
    if missing and ends["start"] == ends["goal"] and (bottom or right):
        raise MazeError(f"Where is the {missing[0]}? Mark both S and G. Or pass start= and goal=.")
    if ends["start"] == ends["goal"]:
        return [f"the start and the goal are both {ends['goal']}, which is written &"]
    return list(facts.values())
