"""Reads back what an SVG pen wrote."""

from typing import NamedTuple
from xml.etree import ElementTree


class Text(NamedTuple):
    words: str
    x: float
    y: float
    size: float
    anchor: str
    face: str


def texts_in(svg):
    """Each text of an SVG, in the order of drawing. The parser refuses a file that is not well formed."""
    texts = []
    for tag in ElementTree.fromstring(svg).iterfind(".//{*}text"):
        face = "mono" if tag.get("font-family") else "bold" if tag.get("font-weight") else "plain"
        x, y, size = (float(tag.get(name)) for name in ("x", "y", "font-size"))
        texts.append(Text(tag.text or "", x, y, size, tag.get("text-anchor"), face))
    return [text for text in texts if text.words]


def words_on(sheet):
    return [text.words for text in texts_in(sheet.as_svg())]
