"""Runs in a lesson's kernel, before its first cell, to make the lesson's outputs suit a web page."""

from itertools import count
from pathlib import Path
from urllib.parse import quote

from matplotlib.figure import Figure

from backtrack_lessons.saving import page
from backtrack_lessons.widgets.player import Player

STUB = "# your code here"
UNWRITTEN = "A player of a function that the reader has yet to write"


def describe_chart(figure):
    charts = []
    for axes in figure.axes:
        labels = " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()]))
        charts.append(": ".join(filter(None, [axes.get_title(), labels])))
    return f"<Chart of {'; '.join(filter(None, charts))}>"


def suit_a_page(site, lesson, steps):
    """Each player that is shown is saved as a page, and shown in a frame. A chart says what it plots."""
    numbers = count(1)

    def as_frame(player, **_):
        if any(STUB in line for line in player.trace[0].call.function.source.lines):
            return {"text/plain": UNWRITTEN}
        name = f"players/{lesson}-{next(numbers)}.html"
        player.save(Path(site, name))
        return {"text/html": f'<iframe src="{quote(name)}" title="A player" loading="lazy"></iframe>'}

    page.MOST_STEPS = steps
    Player._repr_mimebundle_ = as_frame
    Figure.__repr__ = describe_chart
