"""Finds a maze's start and goal: as they are given, or as they are marked, or else by a guess."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from operator import index
from typing import NamedTuple, cast

from ..shortest import shortest_route
from ..squares import Square
from .rows import GOALS, STARTS, MazeError, Place, Row, is_symbol, plain


class End(NamedTuple):
    """The start or the goal."""

    name: str
    marks: frozenset[str]
    guess: int  # Which of the likely squares it is, in reading order.
    ordinal: str  # The word for that.


START = End("start", frozenset(STARTS), guess=0, ordinal="first")
GOAL = End("goal", frozenset(GOALS), guess=-1, ordinal="last")


class Ends(NamedTuple):
    """Where the start and the goal are, and the words of the note on that."""

    start: Square
    goal: Square
    how_found: str


def usual_marks(end: End, counts: Counter[str], wall_name: str) -> set[str]:
    """The symbols that mark an end in this maze, if the caller names none."""
    marks = counts.keys() & end.marks
    is_pac_man = "P" in counts and counts["."] == 1
    if end is GOAL and is_pac_man and not marks:
        return {"."}  # He heads for the only dot.
    if not wall_name:
        return marks
    # With a named wall any symbol may be floor. So a P that repeats may stand for "path", and is no mark.
    return {mark for mark in marks if mark in "SG" or counts[mark] == 1}


class Floor:
    """The open squares of a maze, among which its ends are found."""

    def __init__(self, rows: list[Row], walls: set[str]) -> None:
        self._rows = rows
        self._bottom = len(rows) - 1
        self._right = len(rows[0].cells) - 1
        self._symbols = {
            (r, c): cell
            for r, row in enumerate(rows)
            for c, cell in enumerate(row.cells)
            if cell not in walls
        }
        self._squares = list(self._symbols)
        if not self._squares:
            raise rows[0].error(0, "every square of this maze is a wall. Type . or 0 for the open squares.")

    def marked(self, end: End, marks: set[str]) -> Square | None:
        """The one square that holds any of the marks, or None if no square does."""
        found = [square for square, symbol in self._symbols.items() if symbol in marks]
        if len(found) > 1:
            row, col = found[1]
            fix = f"Keep one. Or pass {end.name}=(row, col)."
            raise self._rows[row].error(col, f"this marks a second {end.name}. {fix}")
        return min(found, default=None)

    def named(self, end: End, place: Place) -> Square:
        """The square that `start=` or `goal=` names, by its symbol or by its row and column."""
        instead = f"choose an open square, such as {end.name}={self._squares[end.guess]}."
        if is_symbol(place):
            square = self.marked(end, {plain(place)})
            if square is None:
                raise MazeError(f"No square holds {place!r}: type it where the {end.name} is, or {instead}")
            return square
        try:
            row, col = map(index, cast(Iterable[int], place))
        except (TypeError, ValueError):
            raise MazeError(f"{end.name}={place!r} is not a (row, col) of whole numbers: {instead}") from None
        if (row, col) not in self._symbols:
            is_inside = 0 <= row <= self._bottom and 0 <= col <= self._right
            where = "in a wall" if is_inside else "off the grid"
            raise MazeError(f"The {end.name} {row, col} is {where}: {instead}")
        return row, col

    def guess_the_rest(self, known: dict[End, Square | None], is_1_assumed_a_wall: bool) -> Ends:
        """Both ends. Those that are not known are the gaps in the outer wall, if there is one for each."""
        missing = [end for end, square in known.items() if square is None]
        gaps = [square for square in self._edge() if square not in known.values()]
        if is_1_assumed_a_wall and len(missing) == 2:
            self._refuse_if_1_may_be_the_path(gaps)
        begins_with_e = self._symbols[self._squares[0]] == "E"  # That may be an entrance, and not the end.
        use_gaps = len(gaps) == len(missing) and not begins_with_e

        def settle(end: End) -> tuple[Square, str]:
            square = known[end]
            if square:
                return square, f"the {end.name} is {square}"
            if use_gaps:
                square, how = gaps[end.guess], "a gap in the outer wall"
            else:
                square, how = self._squares[end.guess], f"the {end.ordinal} open square"
            return square, f"no {end.name} marked, so it is {how}, {square}"

        start, on_the_start = settle(START)
        goal, on_the_goal = settle(GOAL)
        if start != goal:
            return Ends(start, goal, f"{on_the_start}; {on_the_goal}")
        is_one_square = self._bottom == self._right == 0
        if missing and not is_one_square:
            raise MazeError(f"Where is the {missing[0].name}? Mark both S and G. Or pass start= and goal=.")
        return Ends(start, goal, f"the start and the goal are both {goal}, which is written &")

    def _edge(self) -> list[Square]:
        """The open squares on the edge of the grid."""
        edge_rows, edge_cols = (0, self._bottom), (0, self._right)
        return [(row, col) for row, col in self._squares if row in edge_rows or col in edge_cols]

    def _refuse_if_1_may_be_the_path(self, gaps: list[Square]) -> None:
        """Many books have a rat run along 1s from the top left to the bottom right. So may an outer wall."""
        other_corners = {(0, self._right), (self._bottom, 0)}
        if len(gaps) <= 2 and other_corners.isdisjoint(gaps):
            return  # The 1s are an outer wall.
        ones = set(product(range(self._bottom + 1), range(self._right + 1))).difference(self._squares)
        last_corner = self._bottom, self._right
        if last_corner in ones and shortest_route(ones, (0, 0), last_corner):
            fix = "If it is a wall, mark S and G; if not, type # for the walls. Or pass wall=1 or wall=0."
            raise MazeError(f"Is 1 a wall here, or the path from corner to corner? {fix}")
