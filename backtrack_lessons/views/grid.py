"""Any grid: cells tinted by value, the running call's place, and the trail of the calls that wait."""

from collections import Counter
from typing import Any

from ..drawing import palette
from ..drawing.pen import Area, Pen, fit, text_width
from ..facts.run import Call, Variables
from ..facts.values import differences
from ..reading.places import Places, Square
from ..reading.trace import Trace
from ..reading.watching import rows_of
from ..wording.labels import face
from .board import Board

BLANKS = {"0", ".", " ", "", "None", "False", "-1", "_"}
GIVEN_TINTS = palette.FLOOR, "#b4becd", "#c5ebe8", "#f3dcc0"
MARK_TINTS = palette.ACTIVE_TINT, "#e4d7f5"
TRAIL = f"{palette.ACTIVE}55"  # see-through, as it runs beneath the values
READABLE = 12  # pixels: the smallest cell that has room for its value


def write_in_cell(pen: Pen, at: Any, text: str, cell: float, colour: str, bold: bool = False) -> None:
    size = max(8, min(round(cell * 0.48), int((cell - 6) / max(0.1, text_width(text, 1, bold)))))
    pen.text(at, fit(text, size, cell - 2), size, colour, bold)


class Grid:
    """`boxes` is the side of a Sudoku's boxes."""

    def __init__(self, trace: Trace, places: Places, boxes: int | None) -> None:
        self.trace, self.places, self.boxes = trace, places, boxes
        self.first = rows_of(trace.first_state)
        self.tints = self._choose_tints()

    def _choose_tints(self) -> dict[Any, str]:
        """Palest for what the calls stand on. With too many values for a tint each, only blanks have one."""
        given = Counter(face(item) for row in self.first for item in row)
        samples = self.trace.steps[:: max(1, len(self.trace) // 8)] + self.trace.steps[-1:]
        written = {face(item) for step in samples for row in rows_of(step.state) for item in row}
        values, marks = [value for value, _ in given.most_common()], sorted(written - given.keys())
        if len(values) > 4 or len(marks) > 2:
            return {value: palette.FLOOR if value in BLANKS else palette.SPENT for value in given}
        squares = [self.places.square_of(call) for call in self.trace.calls[:200] if call.inner]
        stood_on = Counter(face(_item(self.first, square)) for square in squares if square)
        floor = max(values, key=lambda value: (stood_on[value], value in BLANKS), default="")
        values = [floor, *(value for value in values if value != floor)]
        return dict(zip(values, GIVEN_TINTS)) | dict(zip(marks, MARK_TINTS))

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        step = self.trace[index]
        rows = rows_of(step.state)
        frames = list(step.frames())
        if step.call.is_helper and not self.places.square_of(step.call):  # it is about its caller's square
            frames = [frame for frame in frames if not frame[0].is_helper] or frames
        names = self.places.names(frames[0][0].function)
        title = "".join([self.trace.watch or "", *(f"[{name}]" for name in names)])
        pen.text((area.x + area.width / 2, area.y + 9), fit(title, 13, area.width - 20), 13, palette.LABEL)
        area = Area(area.x, area.y + 16, area.width, area.height - 16)
        board = Board(pen, area, len(rows), max(1, *map(len, rows)))
        self._draw_cells(pen, board, rows)
        if self.boxes:
            _draw_boxes(pen, board, self.boxes)
        changed = differences(rows_of(self.trace[index - 1].state), rows) if step.edits else []
        side = board.cell - 2
        pen.box(board.at([at[:2] for at in changed]), side, side, palette.FOCUS_TINT, radius=2)
        self._draw_trail(pen, board, frames)
        if board.cell >= READABLE:
            self._draw_values(pen, board, rows)

    def _draw_cells(self, pen: Pen, board: Board, rows: list[list[Any]]) -> None:
        squares: dict[str, list[Square]] = {}
        for r, row in enumerate(rows):
            for c, item in enumerate(row):
                text = str(item) if type(item) in (str, int, bool) else face(item)  # far quicker for most
                squares.setdefault(text, []).append((r, c))
        side = board.cell - (2 if board.cell >= READABLE else 0)
        for value, where in squares.items():
            tint = self.tints.get(value, palette.ACTIVE_TINT)
            pen.box(board.at(where), side, side, tint, radius=side // 14)

    def _draw_values(self, pen: Pen, board: Board, rows: list[list[Any]]) -> None:
        """What the grid began with is bold."""
        for r, row in enumerate(rows):
            for c, item in enumerate(row):
                text = "" if item is None else face(item)
                is_given = text not in BLANKS and _item(self.first, (r, c)) == item
                colour = palette.WALL if text in BLANKS else palette.INK
                write_in_cell(pen, board.at((r, c)), text, board.cell, colour, bold=is_given)

    def _draw_trail(self, pen: Pen, board: Board, frames: list[tuple[Call, Variables]]) -> None:
        squares = [self.places.square_now(call, own) for call, own in frames if call.function.recursive]
        if trail := [square for square in squares if square]:
            pen.line(board.near(trail), TRAIL, max(2, board.cell / (6 if len(trail) < 10 else 10)))
        if square := self.places.square_now(*frames[0]):
            board.mark(pen, square)


def _item(rows: list[list[Any]], square: Square) -> Any:
    row, col = square
    return rows[row][col] if 0 <= row < len(rows) and 0 <= col < len(rows[row]) else None


def _draw_boxes(pen: Pen, board: Board, side: int) -> None:
    width, height = board.size
    for x in range(board.left, board.left + width + 1, side * board.cell):
        pen.line([(x, board.top), (x, board.top + height)], palette.LABEL, 3)
    for y in range(board.top, board.top + height + 1, side * board.cell):
        pen.line([(board.left, y), (board.left + width, y)], palette.LABEL, 3)
