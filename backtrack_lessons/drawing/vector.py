"""The canvas of a browser: pictures are SVG, and need no matplotlib, Pillow or font files."""

from functools import cache
from unicodedata import east_asian_width

from .pen import Area, Drawing, Face
from .picture import SVG, Picture
from .svg_pen import svg

# The widths of DejaVu Sans at size 100, rounded up, so that labels are laid out as they are when installed.
CHARACTERS_BY_WIDTH = {
    28: "'ijl",
    30: "IJ",
    32: " ,.",
    34: "/:;\\|",
    36: "f",
    37: "-",
    40: "()[]t",
    41: "!",
    42: "r",
    46: '"',
    50: "*_`",
    53: "sz",
    54: "?",
    55: "c",
    56: "L",
    58: "Fk",
    59: "•",
    60: "vxy",
    61: "P",
    62: "TYaeo",
    64: "$0123456789ESbdghnpqu{}",
    66: "K",
    69: "ABVXZ",
    70: "CR",
    74: "U",
    75: "N",
    76: "H",
    77: "▲",
    78: "&DG",
    79: "OQ",
    82: "w",
    84: "#+<=>^~→↑✗✔",
    87: "M",
    90: "♛",
    95: "▢■□",
    96: "%",
    98: "m",
    99: "W",
    100: "@…",
}
WIDTHS = {character: width for width, characters in CHARACTERS_BY_WIDTH.items() for character in characters}
MONO_WIDTH = 60.3
BOLD_STRETCH = 1.13


@cache
def advance(character: str, face: Face) -> float:
    """The width of a character at size 1. One that is not in the table is given plenty of room."""
    generous = 115 if east_asian_width(character) in "WF" else 75
    plain = WIDTHS.get(character, generous)
    return {"plain": plain, "bold": plain * BOLD_STRETCH, "mono": MONO_WIDTH}[face] / 100


def picture(draw: Drawing, width: float, height: float) -> Picture:
    """A drawing as an SVG file."""
    return Picture(SVG, svg(draw, Area(0, 0, width, height)).encode(errors="replace"))


still = picture
