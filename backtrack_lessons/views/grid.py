"""Any grid: cells tinted by value, the running call's place, and the trail of the calls that wait."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from numpy.typing import ArrayLike

from ..drawing import palette
from ..drawing.lettering import fit, text_width
from ..drawing.pen import Area, Pen
from ..facts.run import Call, Step, Variables
from ..facts.values import differences
from ..reading.places import Places, Square
from ..reading.trace import Trace
from ..reading.watching import rows_of
from ..wording.labels import face
from .board import Board

BLANKS = {"0", ".", " ", "", "None", "False", "-1", "_"}
GIVEN_TINTS = palette.FLOOR, "#b4becd", "#c5ebe8", "#f3dcc0"  # for the values that a grid begins with
MARK_TINTS = palette.ACTIVE_TINT, "#e4d7f5"  # for those that the run writes
TRAIL = f"{palette.ACTIVE}55"  # see-through, as it runs beneath the values
READABLE = 12  # pixels: the smallest cell that has room for its value
Rows = list[list[object]]
Frames = list[tuple[Call, Variables]]  # the calls on the stack, newest first


def write_in_cell(pen: Pen, at: ArrayLike, text: str, cell: float, colour: str, bold: bool = False) -> None:
    """Write a value as large as its cell allows."""
    width_at_size_1 = max(0.1, text_width(text, 1, "bold" if bold else "plain"))
    size = max(8, min(round(cell * 0.48), int((cell - 6) / width_at_size_1)))
    pen.text(at, fit(text, size, cell - 2), size, colour, bold)


def _items(rows: Rows) -> Iterator[tuple[Square, object]]:
    for r, row in enumerate(rows):
        for c, item in enumerate(row):
            yield (r, c), item


class Grid:
    """Draws the watched grid of a trace. `boxes` is the side of a Sudoku's boxes."""

    def __init__(self, trace: Trace, places: Places, boxes: int | None) -> None:
        self.trace = trace
        self.places = places
        self.boxes = boxes
        self.given = dict(_items(rows_of(trace.first_state)))  # what each square began with
        self.tints = self._choose_tints()
        self.has_trail = not self._goes_line_by_line()

    def _choose_tints(self) -> dict[str, str]:
        """Palest for what the calls stand on. With too many values for a tint each, only blanks have one."""
        given = Counter(map(face, self.given.values()))
        steps = self.trace.steps
        samples = steps[:: max(1, len(steps) // 8)] + steps[-1:]
        written = {face(item) for step in samples for _, item in _items(rows_of(step.state))}
        values = [value for value, _ in given.most_common()]
        marks = sorted(written - given.keys())
        if len(values) > len(GIVEN_TINTS) or len(marks) > len(MARK_TINTS):
            return {value: palette.FLOOR if value in BLANKS else palette.SPENT for value in given}
        squares = [self.places.square_of(call) for call in self.trace.calls[:200] if call.inner]
        stood_on = Counter(face(self.given.get(square)) for square in filter(None, squares))
        floor = max(values, key=lambda value: (stood_on[value], value in BLANKS), default="")
        values.sort(key=lambda value: value != floor)
        return dict(zip(values, GIVEN_TINTS)) | dict(zip(marks, MARK_TINTS))

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        """Draw the grid after a step, beneath a title such as `maze[y][x]`."""
        step = self.trace[index]
        rows = rows_of(step.state)
        frames = self._frames(step)
        running, _ = frames[0]
        indexes = "".join(f"[{name}]" for name in self.places.names(running.function))
        title = (self.trace.watch or "") + indexes
        pen.text((area.middle[0], area.y + 9), fit(title, 13, area.width - 20), 13, palette.LABEL)
        beneath_title = area._replace(y=area.y + 16, height=area.height - 16)
        board = Board(pen, beneath_title, len(rows), max(1, *map(len, rows)))
        self._draw_cells(pen, board, rows)
        if self.boxes:
            _rule_off_boxes(pen, board, self.boxes)
        if step.edits:
            changed = [at[:2] for at in differences(rows_of(self.trace[index - 1].state), rows)]
            pen.box(board.at(changed), board.cell - 2, board.cell - 2, palette.FOCUS_TINT, radius=2)
        self._draw_trail(pen, board, frames)
        if board.cell >= READABLE:
            self._draw_values(pen, board, rows)

    def _frames(self, step: Step) -> Frames:
        """A helper with no square of its own, such as `is_full(grid)`, is drawn at its caller's."""
        frames = list(step.frames())
        if step.call.is_helper and not self.places.square_of(step.call):
            return [(call, variables) for call, variables in frames if not call.is_helper] or frames
        return frames

    def _draw_cells(self, pen: Pen, board: Board, rows: Rows) -> None:
        squares: dict[str, list[Square]] = defaultdict(list)
        for square, item in _items(rows):
            text = str(item) if type(item) in (str, int, bool) else face(item)  # `str` is far quicker.
            squares[text].append(square)
        joint = 2 if board.cell >= READABLE else 0
        side = board.cell - joint
        for value, where in squares.items():
            tint = self.tints.get(value, palette.ACTIVE_TINT)
            pen.box(board.at(where), side, side, tint, radius=side // 14)

    def _draw_values(self, pen: Pen, board: Board, rows: Rows) -> None:
        """What the grid began with is bold."""
        for square, item in _items(rows):
            text = "" if item is None else face(item)
            is_given = text not in BLANKS and self.given.get(square) == item
            colour = palette.WALL if text in BLANKS else palette.INK
            write_in_cell(pen, board.at(square), text, board.cell, colour, bold=is_given)

    def _trail(self, frames: Frames) -> list[Square]:
        """The squares of the recursive calls on the stack, newest first."""
        squares = [self.places.square_now(call, own) for call, own in frames if call.function.recursive]
        return list(filter(None, squares))

    def _goes_line_by_line(self) -> bool:
        """Whether the calls go as a page is read, as in a Sudoku. A trail would only hide its digits."""
        deepest = max(self.trace.calls, key=lambda call: call.depth)
        squares = self._trail(list(self.trace[deepest.first].frames()))[::-1]
        columns = [col for _, col in squares]
        return squares == sorted(squares) and columns != sorted(columns)

    def _draw_trail(self, pen: Pen, board: Board, frames: Frames) -> None:
        trail = self._trail(frames)
        if trail and self.has_trail:
            share = 6 if len(trail) < 10 else 10  # A long trail is thinner.
            pen.line(board.near(trail), TRAIL, max(2, board.cell / share))
        square = self.places.square_now(*frames[0])
        if square:
            board.mark(pen, square)


def _rule_off_boxes(pen: Pen, board: Board, side: int) -> None:
    width, height = board.size
    for x in range(board.left, board.left + width + 1, side * board.cell):
        pen.line([(x, board.top), (x, board.top + height)], palette.LABEL, 3)
    for y in range(board.top, board.top + height + 1, side * board.cell):
        pen.line([(board.left, y), (board.left + width, y)], palette.LABEL, 3)
