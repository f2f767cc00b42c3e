"""Turns text or rows into a maze's walls and ends, with a note on how they were read."""

from collections import Counter
from typing import NamedTuple

from ....facts.text import plural, shorten
from ..squares import OPEN, WALL, Square
from .ends import GOAL, START, End, Floor, usual_marks
from .read import TextOrRows, read_rows
from .rows import MazeError, Place, Row, Symbol, is_symbol, plain
from .titles import refuse_if_a_legend, refuse_if_placed
from .walls import named_walls, usual_walls


class Plan(NamedTuple):
    """All that a maze is made of."""

    rows: tuple[tuple[int, ...], ...]
    start: Square
    goal: Square
    note: str


def read_plan(source: TextOrRows, start: Place, goal: Place, wall: Symbol) -> Plan:
    """Read a maze, given the arguments of `Maze(...)`."""
    places = {START: start, GOAL: goal}
    wall_name = _spelled(wall)
    own_marks = {plain(place) for place in places.values() if is_symbol(place)}
    own_walls = {wall_name, *wall_name} - {""}  # wall="04" may be one symbol, or two.
    rows, skipped = read_rows(source, own_marks | own_walls)
    counts = _count_symbols(rows, leaving_out=own_marks)
    walls = named_walls(wall_name, set(counts)) if wall_name else usual_walls(rows, counts, places)

    floor = Floor(rows, walls)
    squares: dict[End, Square | None] = {}
    for end, place in places.items():
        if place is None:
            squares[end] = floor.marked(end, usual_marks(end, counts, wall_name))
            refuse_if_placed(end.name, squares[end], skipped + rows)
        else:
            squares[end] = floor.named(end, place)
    ends = floor.guess_the_rest(squares, is_1_assumed_a_wall=walls == {"1"} and not wall_name)

    which_walls = f"{' or '.join(sorted(walls))} is a wall" if walls else "no walls"
    reading = f"{which_walls}; {ends.how_found}"
    if not wall_name:
        refuse_if_a_legend(skipped + rows, set(counts), reading)
    grid = tuple(tuple([WALL if cell in walls else OPEN for cell in row.cells]) for row in rows)
    return Plan(grid, ends.start, ends.goal, _note(rows, reading, skipped))


def _spelled(wall: Symbol) -> str:
    """What `wall=` names, or "" if it was not given."""
    if wall is None:
        return ""
    if not (is_symbol(wall) and str(wall)):
        raise MazeError(f'wall={wall!r} is not a symbol: give the one that means wall, as in wall="#".')
    return plain(wall)


def _count_symbols(rows: list[Row], leaving_out: set[str]) -> Counter[str]:
    """How often each symbol stands in the rows, in the order in which they first appear."""
    counts = Counter[str]()
    for row in rows:
        counts.update(row.cells)
    for symbol in leaving_out:
        del counts[symbol]
    return counts


def _note(rows: list[Row], reading: str, skipped: list[Row]) -> str:
    note = f"{plural(len(rows), 'row')}, {plural(len(rows[0].cells), 'column')}; {reading}"
    if not skipped:
        return f"{note}."
    numbers = shorten(", ".join(str(row.number) for row in skipped), 40)
    noun = "lines" if len(skipped) > 1 else "line"
    return f"{note}; skipped {noun} {numbers}."
