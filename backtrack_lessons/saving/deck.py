"""Steps as a PDF, with a slide on each page."""

from collections.abc import Iterable
from pathlib import Path

from ..figures.slide import Slides
from ..figures.steps import checked_steps
from ..reading.trace import Trace
from .progress import with_progress

MOST_PAGES = 2_000


def pages_of(trace: Trace, steps: Iterable[int] | str) -> list[int]:
    """The steps that a user has asked for, as "all" or in a list."""
    indexes = checked_steps(trace, range(len(trace)) if str(steps).lower() == "all" else steps)
    if len(indexes) > MOST_PAGES:
        raise ValueError(
            f"That would be {len(indexes):,} pages, and a deck holds {MOST_PAGES:,}: "
            "choose some, as in steps=range(100)."
        )
    return indexes


def write_deck(slides: Slides, indexes: list[int], path: Path) -> None:
    """Write a page for each of the steps."""
    from matplotlib.backends.backend_pdf import PdfPages

    with PdfPages(path) as deck:
        for index in with_progress(indexes, after_seconds=0):
            deck.savefig(slides.sheet(index), dpi=200)
