"""Rows of code on a tinted panel."""

import re
from typing import NamedTuple

from ..drawing import palette
from ..drawing.lettering import fit, text_width
from ..drawing.pen import Area, Pen
from ..facts.run import Function

HEADING = 24  # the height that a panel needs besides its rows
LONGEST = 160  # characters. No panel is wide enough for more.


class Row(NamedTuple):
    """One line of a panel."""

    text: str
    is_lit: bool = False
    note: str = ""  # stands at the right, such as "line 5"


def numbered_source(function: Function) -> list[str]:
    """A function's lines, each after its number."""
    return [f"{number:2} {line.expandtabs(4)}" for number, line in enumerate(function.source.lines, 1)]


def code_alone(line: str) -> str:
    """A line without its comment. It is only for measuring, so a "#" in quotes may be taken for one."""
    return re.sub(r"\s+#.*", "", line)


def draw_listing(pen: Pen, area: Area, heading: str, rows: list[Row], font: float, pitch: float) -> None:
    """A panel with a heading, and a row every `pitch` pixels. A row that is too long is cut short."""
    left, right = area.x + 8, area.x + area.width - 8
    pen.box(area.middle, area.width, area.height, palette.FLOOR, radius=4)
    pen.text((left, area.y + 11), heading, 11, palette.WALL, bold=True, align=0)
    for number, row in enumerate(rows):
        y = area.y + HEADING - 3 + (number + 0.5) * pitch
        if row.is_lit:
            pen.box((area.middle[0], y), area.width, pitch, palette.FOCUS_TINT)
        pen.text((right, y), row.note, font - 2, palette.ACTIVE, bold=True, align=1)
        room = right - left - text_width(row.note, font, "bold")
        pen.code((left, y), fit(row.text[:LONGEST].expandtabs(4), font, room + 1, "mono"), font)
