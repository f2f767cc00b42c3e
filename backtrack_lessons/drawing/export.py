"""Saves what a player shows to a file."""

from os import PathLike

from PIL import Image
from tqdm import tqdm

from .scene import Scene
from .sheets import checked_path, key_steps

GIF_FRAMES = 150


def save_scene(scene: Scene, index: int, path: str | PathLike[str]) -> None:
    path = checked_path(path, ".png", ".gif")
    if path.suffix.lower() == ".png":
        scene.slide(index, scale=2).save(path)
        return
    trace = scene.trace
    indexes = key_steps(trace, GIF_FRAMES)
    first, *rest = (
        scene.slide(index).quantize(128, Image.Quantize.FASTOCTREE)
        for index in tqdm(indexes, desc="Drawing", unit="frame", delay=2, leave=False)
    )
    pace = 700 if len(trace) <= GIF_FRAMES else 250
    pauses = {len(trace) - 1, *(trace.solved_at if len(trace.solved_at) < 10 else [])}
    durations = [2000 if index in pauses else pace for index in indexes]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
