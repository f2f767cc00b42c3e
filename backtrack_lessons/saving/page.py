"""A run as one web page. Python draws every step, and the page's script only switches between them."""

import json
import re
import zlib
from base64 import b64encode
from functools import partial
from html import escape
from itertools import filterfalse
from pathlib import Path
from string import Template

from pygments.formatters.html import HtmlFormatter

from ..drawing.svg_pen import svg
from ..showing.moves import SPEEDS, buttons, destination
from ..showing.readout import banner, pane_size, readout
from ..showing.scene import Scene
from .progress import with_progress

MOST_STEPS = 2_000
MOST_PIECES = 2_000_000  # over all steps, so a very detailed picture gets fewer of them
PIECE = re.compile("<?[^<\n]*\n?")  # A piece ends before the next tag, or with its line
HERE = Path(__file__).parent


class _Pieces:
    """Steps are much alike, so each is kept as the numbers of its pieces, and each distinct piece once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.used = 0  # in all the texts so far

    def cut_up(self, text: str) -> list[int]:
        pieces = PIECE.findall(text)
        # A new piece is stored as well as used, so it counts once more for every ten of its characters.
        self.used += len(pieces) + sum(map(len, filterfalse(self.numbers.__contains__, pieces))) // 10
        return [self.numbers.setdefault(piece, len(self.numbers)) for piece in pieces]


def _frames(scene: Scene, pieces: _Pieces) -> list[list[list[int]]]:
    """For as many steps as the page can hold, the pieces of each pane and of the readout."""
    frames = []
    for index in with_progress(range(len(scene.trace))[:MOST_STEPS]):
        pictures = [svg(partial(scene.draw, index=index, pane=pane), pane) for pane in scene.panes]
        frames.append(list(map(pieces.cut_up, [*pictures, readout(scene, index)])))
        if pieces.used > MOST_PIECES:
            break
    return frames


def page(scene: Scene, index: int = 0, notice: str | None = None) -> str:
    """The page opens at `index` if it holds that step."""
    trace = scene.trace
    pieces = _Pieces()
    frames = _frames(scene, pieces)
    notices = banner(notice, "bad") if notice else ""
    if len(frames) < len(trace):
        notices += banner(f"This run is long, so the page holds only steps 0 to {len(frames) - 1:,}.")
    moves = buttons(trace, len(frames) - 1)
    run = {
        "pieces": list(pieces.numbers),
        "frames": frames,
        "strides": [[destination(trace, at, move) - at for move in moves] for at in range(len(frames))],
        "buttons": list(moves.values()),
        "speeds": SPEEDS,
        "panes": [(pane_size(pane), pane.width) for pane in scene.panes],
        "start": min(index, len(frames) - 1),
    }
    return Template((HERE / "page.html").read_text(encoding="utf-8")).substitute(
        title=escape(repr(trace[0].call)),
        style=(HERE.parent / "showing/style.css").read_text(encoding="utf-8"),
        light=HtmlFormatter(style="default").get_style_defs(".highlight"),
        dark=HtmlFormatter(style="github-dark").get_style_defs(".highlight"),
        notices=notices,
        run=b64encode(zlib.compress(json.dumps(run, separators=(",", ":")).encode())).decode(),
    )
