"""A run as one web page. Python draws every step, and the page's script only switches between them."""

import json
import zlib
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from pygments.formatters.html import HtmlFormatter
from tqdm import tqdm

from .moves import SPEEDS, buttons, destination
from .raster import svg
from .readout import banner, pane_size, readout
from .scene import Scene

MOST_STEPS = 2_000
MOST_TAGS = 2_000_000  # over all steps, so a very detailed picture gets fewer of them
HERE = Path(__file__).parent


def _frames(scene: Scene) -> tuple[list[str], list[list[list[int]]]]:
    """Each distinct tag once; and for each step, its pictures and its readout as lists of tag numbers."""
    numbers: dict[str, int] = {}
    frames, size = [], 0
    for index in tqdm(range(len(scene.trace))[:MOST_STEPS], "Drawing", unit="step", delay=2, leave=False):
        parts = [svg(view.draw, area, index) for view, area in zip(scene.views, scene.areas)]
        parts.append(readout(scene, index))
        frames.append([[numbers.setdefault(tag, len(numbers)) for tag in part.split("<")] for part in parts])
        size += sum(map(len, frames[-1]))
        if size > MOST_TAGS:
            break
    return list(numbers), frames


def page(scene: Scene, index: int = 0, notice: str | None = None) -> str:
    """The page opens at `index` if it holds that step."""
    trace = scene.trace
    tags, frames = _frames(scene)
    notices = banner(notice, "bad") if notice else ""
    if len(frames) < len(trace):
        notices += banner(
            f"This page holds only the first {len(frames):,} of the run's {len(trace):,} steps."
        )
    run = {
        "tags": tags,
        "frames": frames,
        "strides": [
            [destination(trace, at, move) - at for move in buttons(trace)] for at in range(len(frames))
        ],
        "buttons": list(buttons(trace).values()),
        "speeds": SPEEDS,
        "panes": [pane_size(area) for area in scene.areas],
        "start": index if index < len(frames) else 0,
    }
    return Template((HERE / "page.html").read_text(encoding="utf-8")).substitute(
        title=escape(repr(trace[0].call)),
        style=(HERE.parent / "widgets/style.css").read_text(encoding="utf-8"),
        light=HtmlFormatter(style="default").get_style_defs(".highlight"),
        dark=HtmlFormatter(style="github-dark").get_style_defs(".highlight"),
        notices=notices,
        run=b64encode(zlib.compress(json.dumps(run, separators=(",", ":")).encode())).decode(),
    )
