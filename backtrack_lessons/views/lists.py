"""The watched list, text, grid or dictionary, with what the step changed marked."""

from ..drawing import palette
from ..drawing.lettering import fit, text_width
from ..drawing.pen import Area, Pen, Point
from ..facts.text import show
from ..facts.values import Words, is_grid
from ..reading.places import Places
from ..reading.watching import rows_of
from ..wording.labels import changed_keys
from .cells import Cells
from .grid import Grid
from .view import View

MOST_ENTRIES = 10  # of a dictionary
Entries = dict[object, object]


def _draw_plate(pen: Pen, at: Point, text: str, size: int, room: float, is_new: bool) -> None:
    """A text on a box, which is orange if it has just changed."""
    text = fit(text, size, room - 16)
    fill, edge = (palette.FOCUS_TINT, palette.FOCUS) if is_new else (palette.SPENT, None)
    pen.box(at, min(room, max(150, text_width(text, size) + 16)), size + 7, fill, edge, radius=4)
    pen.text(at, text, size)


def _draw_entries(pen: Pen, area: Area, entries: Entries, before: Entries) -> None:
    """The entries up to the last that has changed, or else the newest."""
    keys = list(entries)
    changed = set(changed_keys(before, entries))
    end = max((place + 1 for place, key in enumerate(keys) if key in changed), default=len(keys))
    shown = keys[max(0, end - MOST_ENTRIES) :][:MOST_ENTRIES]
    middle, _ = area.middle
    spacing = (area.height - 44) / MOST_ENTRIES
    for line, key in enumerate(shown):
        at = middle, area.y + 34 + spacing * line
        text = f"{show(key)}: {show(entries[key])}"
        _draw_plate(pen, at, text, int(spacing) - 10, area.width - 20, key in changed)
    if len(keys) > len(shown):
        more = f"and {len(keys) - len(shown):,} more"
        pen.text((middle, area.y + area.height - 10), more, 12, palette.LABEL)


class ListView(View):
    """Draws the watched container. `boxes=3` rules off the 3x3 boxes of a Sudoku."""

    def __init__(self, boxes: int | None = None) -> None:
        if boxes is not None and (type(boxes) is not int or boxes < 1):
            raise ValueError("boxes is the side of one box: use 2 for a 4x4 Sudoku, and 3 for a 9x9 one.")
        self.boxes = boxes

    def prepare(self) -> None:
        """Find where the calls are in the container."""
        self.places = Places(self.trace)
        # A list of words is no grid, unless the code reads it by row and column.
        self.is_indexed = bool(rows_of(self.trace.first_state) and self.places.squares)
        self.grid = Grid(self.trace, self.places, self.boxes)

    def width(self, height: float) -> float:
        """Wide enough for a list of up to 16 items to stay on one line."""
        state = self.trace.first_state
        if isinstance(state, list | tuple | str) and not self._is_grid(state) and len(state) <= 16:
            return max(height + 10, 28 * len(state) + 24)
        return height + 10

    def _is_grid(self, state: object) -> bool:
        rows = rows_of(state)
        is_made_of_lists = is_grid(list(state) if isinstance(state, tuple) else state)
        return any(rows) and (self.is_indexed or is_made_of_lists)

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        """Draw the container in the way that suits its kind."""
        step = self.trace[index]
        state = step.state
        if self._is_grid(state):
            self.grid.draw(pen, area, index)
            return
        pen.text((area.middle[0], area.y + 9), self.trace.watch or "", 13, palette.LABEL)
        if state is None:
            words = "nothing in it yet" if self.trace.watch else "There is no list or grid to draw."
            pen.text(area.middle, words, 14, palette.LABEL)
            return
        is_new = step.edits or (step.call.first == index and self.trace.is_search)
        before = self.trace[max(0, index - 1)].state if is_new else state
        self._draw_container(pen, area, index, state, before)

    def _draw_container(self, pen: Pen, area: Area, index: int, state: object, before: object) -> None:
        step = self.trace[index]
        if isinstance(state, dict) and state:
            _draw_entries(pen, area, state, before if isinstance(before, dict) else {})
        elif isinstance(state, list | tuple | str) and state and type(state) is not Words:
            cells = Cells(area, list(state), list(before) if isinstance(before, type(state)) else [])
            cells.draw(pen, self.places.pointers(step), step.call.function.parameters, self.fixed(index))
        else:
            _draw_plate(pen, area.middle, show(state), 18, area.width - 20, before != state)

    def fixed(self, index: int) -> int:
        """How many items at the front are settled."""
        return 0
