"""A picture and its readout. The quiz shows these too, with no slider to give the answer away."""

import asyncio
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

import ipywidgets as widgets

from ..drawing.pen import Area
from ..drawing.picture import PNG, Picture
from ..reading.trace import Trace
from ..showing.readout import pane_size, readout
from ..showing.scene import WIDTH, Scene
from .panel import Panel

SHARP = 4  # pixels for each of the scene's own: enough for a wide cell on a 2x screen


class Frame(NamedTuple):
    """All that is sent to the browser for one step."""

    picture: Picture
    readout: str


def _frame_at(scene: Scene, index: int) -> Frame:
    return Frame(scene.picture(index), readout(scene, index))


class Screen(Panel):
    """Shows one step of a scene. While that step stays, it gets ready for the next."""

    scene: Scene
    index: int  # the step on show
    _still_step: int | None = None  # for viewers with no kernel, if not the current step
    _clock: asyncio.Task[None] | None = None

    def __init__(self) -> None:
        super().__init__()
        self._frame_at = lru_cache(4)(_frame_at)
        self._pane = cache(self._make_pane)
        self._png = self._own(widgets.Image())
        self._image = self._own(widgets.Box(), "bl-picture")
        self._readout = self._own(widgets.HTML(), "bl-readout")
        self.box.observe(self._weakly(self._restart_clock), "_view_count")

    @property
    def trace(self) -> Trace:
        """The run that is shown."""
        return self.scene.trace

    @property
    def caption(self) -> str:
        """The sentence for the step on show."""
        return self.scene.caption(self.index)

    @property
    def png(self) -> bytes:
        """The picture of the step on show."""
        picture = self._frame_at(self.scene, self.index).picture
        return picture.data if picture.kind == PNG else self.scene.png(self.index)

    def _make_pane(self, area: Area) -> widgets.Box:
        """A window on one view's part of the picture, so that the views can wrap in a narrow cell."""
        layout = {**pane_size(area), "object_position": f"{area.x / max(1, WIDTH - area.width):%}"}
        return self._own(widgets.Box([self._png], layout=layout))

    def _show(self, index: int, sharp: bool = False) -> None:
        self.index = index
        self._send_picture(sharp)
        self._readout.value = self._frame_at(self.scene, index).readout
        self._image.children = tuple(map(self._pane, self.scene.panes))
        self._restart_clock()

    def _send_picture(self, sharp: bool) -> None:
        """A small picture shows soonest as a data URL. A large one as a URL would slow the next step down."""
        picture = self._frame_at(self.scene, self.index).picture
        if sharp and picture.kind == PNG:  # An SVG is sharp already.
            form, data = "png", self.scene.png(self.index, SHARP)
        else:
            form, data = "url", picture.as_url()
        with self._png.hold_sync():
            self._png.format = form
            self._png.value = data

    def _restart_clock(self) -> None:
        if self._clock:
            self._clock.cancel()
        if self.box._view_count:
            with suppress(RuntimeError):  # Outside a kernel there is no loop.
                self._clock = asyncio.get_running_loop().create_task(self._while_shown())

    async def _while_shown(self) -> None:
        """If the step stays, draw the steps beside it ahead, and then sharpen it."""
        await asyncio.sleep(0.05)
        self._frame_at(self.scene, min(self.index + 1, len(self.trace) - 1))
        self._frame_at(self.scene, max(self.index - 1, 0))
        await asyncio.sleep(0.1)
        self._send_picture(sharp=True)

    def still(self) -> Picture:
        """The picture that stays in a saved notebook."""
        return self.scene.still(self.index if self._still_step is None else self._still_step)
