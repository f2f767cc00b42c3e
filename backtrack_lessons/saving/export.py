"""Saves what a player shows, in the kind of file that the name asks for."""

from collections.abc import Iterable
from os import PathLike

from ..errors import interruptible
from ..figures.sheet import checked_path
from ..figures.slide import Slides
from ..files import replacing
from ..showing.scene import Scene
from .deck import pages_of, write_deck
from .gif import write_gif
from .page import page

Steps = Iterable[int] | str | None  # a list of steps, "all", or None for the current one


@interruptible()
def save_scene(
    scene: Scene, index: int, path: str | PathLike[str], notice: str | None, code: bool, steps: Steps = None
) -> None:
    """Write step `index` as a slide, the run as a GIF or a web page, or some `steps` as a deck of slides."""
    target = checked_path(path, ".png", ".gif", ".html", ".svg", ".pdf")
    suffix = target.suffix.lower()
    if steps is not None and suffix != ".pdf":
        raise ValueError("Only a PDF can hold several steps: end the name with .pdf, or leave out steps=.")
    with replacing(target) as draft:
        if steps is not None:
            write_deck(Slides(scene, notice, code), pages_of(scene.trace, steps), draft)
        elif suffix == ".gif":
            write_gif(scene, draft)
        elif suffix == ".html":
            draft.write_text(page(scene, index, notice), encoding="utf-8")
        else:
            Slides(scene, notice, code).sheet(index).save(draft)
