"""A run as an animated GIF."""

from pathlib import Path

from ..drawing.palette import WHITE
from ..figures.steps import key_steps
from ..showing.scene import STILL_HEIGHT, WIDTH, Scene
from .progress import with_progress

MOST_FRAMES = 150
PAUSE = 2000  # milliseconds, at the end and at a solution


def write_gif(scene: Scene, path: Path) -> None:
    """A long run is sampled, and plays faster."""
    from PIL import Image

    from ..drawing.raster import render

    def frame(index: int) -> Image.Image:
        step = Image.fromarray(render(lambda pen: scene.draw_with_caption(pen, index), WIDTH, STILL_HEIGHT))
        on_white = Image.alpha_composite(Image.new("RGBA", step.size, WHITE), step)
        return on_white.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)

    trace = scene.trace
    indexes = key_steps(trace, MOST_FRAMES)
    first, *rest = map(frame, with_progress(indexes))
    pace = 700 if len(trace) <= MOST_FRAMES else 250
    pauses = {len(trace) - 1}
    if len(trace.solved_at) < 10:
        pauses.update(trace.solved_at)
    durations = [PAUSE if index in pauses else pace for index in indexes]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
