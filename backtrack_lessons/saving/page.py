"""A run as one web page. Python draws every step, and the page's script only switches between them."""

import json
import re
import zlib
from base64 import b64encode
from functools import partial
from html import escape
from pathlib import Path
from string import Template

from pygments.formatters.html import HtmlFormatter
from tqdm import tqdm

from ..drawing.vector import svg
from ..showing.moves import SPEEDS, buttons, destination
from ..showing.readout import banner, pane_size, readout
from ..showing.scene import Scene

MOST_STEPS = 2_000
MOST_PIECES = 2_000_000  # over all steps, so a very detailed picture gets fewer of them
PIECE = re.compile("<?[^<\n]*\n?")  # it ends before the next tag, or with its line
HERE = Path(__file__).parent


def _frames(scene: Scene) -> tuple[list[str], list[list[list[int]]]]:
    """Each distinct piece once; and for each step, its pictures and its readout as lists of their numbers."""
    numbers: dict[str, int] = {}  # a new piece gets the next number
    frames, size = [], 0
    for index in tqdm(range(len(scene.trace))[:MOST_STEPS], "Drawing", unit="step", delay=2, leave=False):
        parts = [svg(partial(scene.draw, index=index, pane=pane), pane) for pane in scene.panes]
        parts.append(readout(scene, index))
        frames.append([[numbers.setdefault(p, len(numbers)) for p in PIECE.findall(part)] for part in parts])
        size += sum(map(len, frames[-1]))
        if size > MOST_PIECES:
            break
    return list(numbers), frames


def page(scene: Scene, index: int = 0, notice: str | None = None) -> str:
    """The page opens at `index` if it holds that step."""
    trace = scene.trace
    pieces, frames = _frames(scene)
    notices = banner(notice, "bad") if notice else ""
    if len(frames) < len(trace):
        notices += banner(f"This run is long, so the page holds only steps 0 to {len(frames) - 1:,}.")
    moves = buttons(trace, len(frames) - 1)
    run = {
        "pieces": pieces,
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
