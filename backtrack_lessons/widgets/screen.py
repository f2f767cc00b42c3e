"""A picture and its readout. The quiz shows these too, with no slider to give the answer away."""

from base64 import b64encode
from functools import lru_cache
from threading import Event, RLock, Thread

import ipywidgets as widgets

from ..drawing.pen import Area
from ..drawing.raster import small_png
from ..drawing.readout import pane_size, readout
from ..drawing.scene import WIDTH, Scene
from ..trace import Trace
from .panel import Panel

SHARP = 4  # pixels for each of the scene's own: enough for a wide cell on a 2x screen


def _send(image: widgets.Image, png: bytes, sharp: bool) -> None:
    """A small picture shows soonest as a data URL. A large one as a URL would slow the next step down."""
    with image.hold_sync():
        image.format = "png" if sharp else "url"
        image.value = png if sharp else b"data:image/png;base64," + b64encode(png)


class Screen(Panel):
    scene: Scene
    _still_step: int | None = None  # for viewers with no kernel, if not the current step

    def __init__(self) -> None:
        super().__init__()
        self.index = 0
        self._lock, self._moved = RLock(), Event()
        self._frame_at = lru_cache(4)(lambda scene, index: (scene.png(index), readout(scene, index)))
        self._png = self._own(widgets.Image())
        self._panes: dict[Area, widgets.Box] = {}
        self._image = self._own(widgets.Box(), "bl-picture")
        self._readout = self._own(widgets.HTML(), "bl-readout")
        self.box.observe(self._weakly(self._show_again), "_view_count")

    @property
    def trace(self) -> Trace:
        return self.scene.trace

    @property
    def caption(self) -> str:
        return self.scene.caption(self.index)

    @property
    def png(self) -> bytes:
        return self._frame_at(self.scene, self.index)[0]

    def _pane(self, area: Area) -> widgets.Box:
        """A window on one view's part of the picture, so that the views can wrap in a narrow cell."""
        if area not in self._panes:
            place = f"{area.x / max(1, WIDTH - area.width):%}"
            layout = {**pane_size(area), "object_position": place}
            self._panes[area] = self._own(widgets.Box([self._png], layout=layout))
        return self._panes[area]

    def _show(self, index: int, sharp: bool = False) -> None:
        """Show a step quickly. If it stays in a browser, draw the steps beside it ahead, then sharpen it."""
        scene, frame_at, image, lock = self.scene, self._frame_at, self._png, self._lock
        moved = Event()

        def settle() -> None:  # it must not name `self`, which may be closed or dropped meanwhile
            for near, pause in (index + 1, 0.05), (index - 1, 0):
                if 0 <= near < len(scene.trace) and not moved.wait(pause):
                    frame_at(scene, near)
            if not moved.wait(0.1):
                png = scene.png(index, SHARP)
                with lock:
                    if not moved.is_set():
                        _send(image, png, sharp=True)

        with lock:
            self._moved.set()
            self.index, self._moved = index, moved
            png, html = frame_at(scene, index)
            _send(image, scene.png(index, SHARP) if sharp else png, sharp)
            self._readout.value = html
            self._image.children = tuple(map(self._pane, scene.panes))
        if self.box._view_count:
            Thread(target=settle).start()

    def _show_again(self) -> None:
        if self.box._view_count:
            self._show(self.index)

    def still(self) -> bytes:
        return small_png(self.scene.slide(self.index if self._still_step is None else self._still_step))
