"""Decides which of a maze's symbols are walls."""

from collections import Counter

from .ends import End
from .rows import ENDS, FLOORS, WALLS, MazeError, Place, Row

LIKELIEST_FLOORS = "0.□ -O"


def named_walls(name: str, symbols: set[str]) -> set[str]:
    """The symbols that `wall=` names. It may name none only in a maze that is plainly all open."""
    walls = {name} if name in symbols else set(name) & symbols
    others = symbols - FLOORS - ENDS - {" "}
    if name == "0":
        others.discard("1")  # Where 0 is a wall, 1 is open.
    if others and not walls:
        raise MazeError(f'No square holds {name!r}: name the symbol for a wall, as in wall="{min(others)}".')
    return walls


def usual_walls(rows: list[Row], counts: Counter[str], places: dict[End, Place]) -> set[str]:
    """The symbols that are walls, if `wall=` is not given. Every symbol then has to be a known one.

    A maze has one kind of wall and one kind of floor, since an X among #s may be the treasure, and a - among
    dots may be a wall.
    """
    walls = _likeliest_walls(rows, counts)
    may_be_floor = counts.keys() - walls
    floor = next((symbol for symbol in LIKELIEST_FLOORS if symbol in may_be_floor), ".")
    understood = walls | {floor} | ENDS
    if walls and floor in ".□":
        understood.add(" ")  # Pac-Man's dots lie among blanks.
    for symbol in counts:
        if symbol not in understood:
            options = _options(symbol, walls, counts, places)
            raise _no_meaning(symbol, rows, min(walls, default="#"), floor, options)
    return walls


def _likeliest_walls(rows: list[Row], counts: Counter[str]) -> set[str]:
    """The commonest of the usual wall symbols, or all the symbols of a drawing such as +--+."""
    commonest_first = [symbol for symbol, _ in counts.most_common() if symbol in WALLS]
    walls = set(commonest_first[:1])
    is_a_line_drawing = walls & set("+|") and counts.keys() & set("| .0")
    if not is_a_line_drawing:
        return walls
    posts = {"+"}
    if "-" in counts and "+" not in counts:  # In o--o, the first corner shows what the posts are.
        posts = {rows[0].cells[0]} & set("O.*")
    return ({"-", "|"} | posts) & set(counts)


def _options(symbol: str, walls: set[str], counts: Counter[str], places: dict[End, Place]) -> str:
    """What could be passed to give a symbol a meaning. One that stands only once is likely to be an end."""
    unmarked = [end for end, place in places.items() if place is None and end.marks.isdisjoint(counts)]
    if unmarked and counts[symbol] == 1:
        return " or ".join(f'{end.name}="{symbol}"' for end in unmarked)
    usual = "".join(sorted(walls))
    if usual:
        return f'wall="{usual}{symbol}" if it is a wall, or wall="{usual}" if not'
    return f'wall="{symbol}" if it is a wall'


def _no_meaning(symbol: str, rows: list[Row], wall: str, floor: str, options: str) -> MazeError:
    row = next(row for row in rows if symbol in row.cells)
    name = repr(symbol[:20]) if symbol.strip() else "a blank"
    floor_name = floor.strip() or "a blank"
    return row.error(
        row.cells.index(symbol),
        f"{name} has no meaning in this maze. Type {wall} for a wall, {floor_name} for an open square, "
        f"S for the start or G for the goal. Or pass {options}.",
    )
