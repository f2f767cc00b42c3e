"""Saves what a player shows to a file."""

from os import PathLike
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from ..errors import interruptible
from ..figures.sheets import checked_path, key_steps
from ..figures.slide import slide
from ..files import replacing
from ..showing.scene import Scene
from .page import page

GIF_FRAMES = 150


def _write_gif(scene: Scene, path: Path) -> None:
    trace = scene.trace
    indexes = key_steps(trace, GIF_FRAMES)
    progress = tqdm(indexes, desc="Drawing", unit="frame", delay=2, leave=False)
    first, *rest = (scene.slide(index).quantize(128, Image.Quantize.FASTOCTREE) for index in progress)
    pace = 700 if len(trace) <= GIF_FRAMES else 250
    pauses = {len(trace) - 1, *(trace.solved_at if len(trace.solved_at) < 10 else [])}
    durations = [2000 if index in pauses else pace for index in indexes]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


@interruptible()
def save_scene(scene: Scene, index: int, path: str | PathLike[str], notice: str | None, code: bool) -> None:
    with replacing(checked_path(path, ".png", ".gif", ".html", ".svg", ".pdf")) as draft:
        match draft.suffix.lower():
            case ".gif":
                _write_gif(scene, draft)
            case ".html":
                draft.write_text(page(scene, index, notice), encoding="utf-8")
            case _:
                slide(scene, index, notice, code).save(draft)
