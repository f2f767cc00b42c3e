"""The player: one slider that moves the picture, the caption, the source and the stack together."""

import threading
from base64 import b64encode
from bisect import bisect_left, bisect_right
from functools import lru_cache
from os import PathLike

import ipywidgets as widgets
from traitlets import CInt

from ..drawing.export import save_scene
from ..drawing.raster import small_png
from ..drawing.readout import banner, readout
from ..drawing.scene import HEIGHT, WIDTH, Scene
from ..drawing.view import View
from ..trace import Trace
from .panel import Panel

SPEEDS = {"slow": 1200, "steady": 500, "fast": 150, "fastest": 40}  # milliseconds for each step


class Slider(widgets.IntSlider):
    # The kernel need not repeat each move back to the browser: every message delays the picture.
    value = CInt().tag(sync=True, echo_update=False)


class Play(widgets.Play):
    value = CInt().tag(sync=True, echo_update=False)


class Screen(Panel):
    """A picture and its readout. The quiz shows these too, with no slider to give the answer away."""

    scene: Scene
    _still_step: int | None = None  # for viewers with no kernel, if not the current step

    def __init__(self) -> None:
        super().__init__()
        self.index = 0
        self._lock = threading.RLock()
        self._frame_at = lru_cache(4)(lambda scene, index: (scene.png(index), readout(scene, index)))
        self._image = self._own(widgets.Image(format="url", width=WIDTH, height=HEIGHT), "bl-picture")
        self._readout = self._own(widgets.HTML(), "bl-readout")

    @property
    def trace(self) -> Trace:
        return self.scene.trace

    @property
    def caption(self) -> str:
        return self.scene.caption(self.index)

    @property
    def png(self) -> bytes:
        return self._frame_at(self.scene, self.index)[0]

    def _show(self, index: int) -> None:
        with self._lock:
            self.index = index
            png, html = self._frame_at(self.scene, index)
            # A data URL shows sooner than raw bytes, which the browser would first store as a blob.
            self._image.value = b"data:image/png;base64," + b64encode(png)
            self._readout.value = html

    def still(self) -> bytes:
        return small_png(self.scene.slide(self.index if self._still_step is None else self._still_step))


class Player(Screen):
    def __init__(self, scene: Scene, step: int | None = None, notice: str | None = None) -> None:
        super().__init__()
        self._ahead: threading.Timer | None = None
        self._notice = self._own(widgets.HTML(), "bl-notice")
        self.slider = self._own(Slider(readout=False, tooltip="Drag, or click and use ← →"))
        self._play = self._own(Play(interval=SPEEDS["steady"], show_repeat=False))
        self._speed = self._own(widgets.Dropdown(options=SPEEDS, value=SPEEDS["steady"], tooltip="Speed"))
        self._own(widgets.jslink((self._play, "value"), (self.slider, "value")))
        self._speed.observe(self._weakly(self._set_speed), "value")
        self.buttons = {
            move: self._button(words, move.capitalize(), self.jump, move)
            for move, words in {
                "previous step": "◂ step",
                "next step": "step ▸",
                "next backtrack": "backtrack ▸",
                "end of this call": "end of call ▸",
                "previous solution": "◂ solution",
                "next solution": "solution ▸",
            }.items()
        }
        controls = self._row(self._play, self._speed, self.slider, *self.buttons.values())
        self.box = self._frame(self._notice, controls, self._image, self._readout)
        self.load(scene, step, notice)
        for control in self.slider, self._play:  # both report each move, and the first to do so draws it
            control.observe(self._weakly(self._follow, control), "value")

    def load(self, scene: Scene, step: int | None = None, notice: str | None = None) -> None:
        """Show another trace in the same widgets. A run that went wrong opens where it stopped."""
        trace, last = scene.trace, len(scene.trace) - 1
        self._still_step = scene.telling_step() if step is None else step
        if step is None:
            step = last if trace.stopped and trace.cause != "steps" else 0
        with self._lock:
            self.scene, self.index = scene, step
            for control in self.slider, self._play:
                with control.hold_trait_notifications():
                    control.max, control.value = last, step
            self._show(step)
        notice = notice or trace.stopped
        self._notice.value = banner(notice, "bad") if notice else ""
        self.buttons["next backtrack"].description = "backtrack ▸" if trace.is_search else "return ▸"
        self.buttons["next backtrack"].disabled = not trace.backtracked_at
        for move in "previous solution", "next solution":
            self.buttons[move].disabled = not trace.solved_at

    def _follow(self, control: Slider | Play) -> None:
        with self._lock:
            if stride := control.value - self.index:
                self._show(control.value)
            if abs(stride) == 1 and 0 <= self.index + stride < len(self.trace):
                # Draw the likely next step once the browser has had time to show this one.
                if self._ahead:
                    self._ahead.cancel()
                self._ahead = threading.Timer(0.05, self._frame_at, [self.scene, self.index + stride])
                self._ahead.start()

    def _set_speed(self) -> None:
        self._play.interval = self._speed.value

    def jump(self, move: str) -> None:
        """Do what one of the `buttons` does. With nowhere to go, stay."""
        trace, index = self.trace, self.slider.value
        if move == "end of this call":
            ends = (call.last for call in trace[index].call.stack() if call.last > index and call.first >= 0)
            self.slider.value = min(next(ends, index), len(trace) - 1)
            return
        way, landmark = move.split()
        stops = {"step": range(len(trace)), "backtrack": trace.backtracked_at, "solution": trace.solved_at}
        steps = stops[landmark]
        place = bisect_right(steps, index) if way == "next" else bisect_left(steps, index) - 1
        if 0 <= place < len(steps):
            self.slider.value = steps[place]

    def save(self, path: str | PathLike[str]) -> None:
        """Write the current step as a .png, or the whole run as a .gif."""
        save_scene(self.scene, self.index, path)

    def __repr__(self) -> str:
        return repr(self.trace).replace("Trace", "Player", 1) if "scene" in vars(self) else "<Closed player>"


def play(trace: Trace, *views: View) -> Player:
    """Step through a trace, with the given views or with those that suit it."""
    return Player(Scene(trace, *views))
