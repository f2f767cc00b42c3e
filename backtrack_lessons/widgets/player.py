"""The player: one slider that moves the picture, the caption, the source and the stack together."""

from html import escape
from os import PathLike
from pathlib import Path
from threading import Timer

import ipywidgets as widgets
from traitlets import CInt

from ..drawing.export import save_scene
from ..drawing.moves import SPEEDS, buttons, destination
from ..drawing.readout import banner
from ..drawing.scene import Scene
from ..drawing.view import View
from ..trace import Trace
from .screen import Screen

ACCESS = escape(Path(__file__).with_name("access.js").read_text(encoding="utf-8"))


class Slider(widgets.IntSlider):
    # The kernel need not repeat each move back to the browser: every message delays the picture.
    value = CInt().tag(sync=True, echo_update=False)


class Player(Screen):
    _timer: Timer | None = None

    def __init__(self, scene: Scene, step: int | None = None, notice: str | None = None) -> None:
        super().__init__()
        self._notice = self._own(widgets.HTML(), "bl-notice")
        self._access = self._own(widgets.HTML(), "bl-hidden")
        self.slider = self._own(Slider(readout=False))
        self._play = self._own(widgets.ToggleButton(description="play", tooltip="Play or pause"))
        self._speed = self._own(widgets.Dropdown(options=SPEEDS, value=SPEEDS["steady"], tooltip="Speed"))
        # Two views of a Play widget stall each other, so the kernel keeps time. The browser echoes
        # each tick, so that play never runs ahead of it, and ends when it is closed.
        self._tick, echo = self._own(Slider(max=10**9)), self._own(Slider(max=10**9))
        self._own(widgets.jsdlink((self._tick, "value"), (echo, "value")))
        self.buttons = {move: self._button("", "", self.jump, move) for move in buttons(scene.trace)}
        playing = self._row(self._play, self._speed, style="widget-play")
        controls = self._row(playing, self.slider, self._row(*self.buttons.values(), style="bl-moves"))
        controls.add_class("bl-controls")
        self.box = self._frame(self._notice, controls, self._image, self._readout, self._access)
        self.load(scene, step, notice)
        self.slider.observe(self._weakly(self._follow), "value")
        self._play.observe(self._weakly(self._toggle), "value")
        echo.observe(self._weakly(self._advance), "value")

    def load(self, scene: Scene, step: int | None = None, notice: str | None = None) -> None:
        """Show another trace in the same widgets. A run that went wrong opens where it stopped."""
        trace, last = scene.trace, len(scene.trace) - 1
        self._still_step = scene.telling_step() if step is None else step
        if step is None:
            step = last if trace.stopped and trace.cause != "steps" else 0
        with self._lock, self.slider.hold_trait_notifications():
            self.scene, self.slider.max, self.slider.value = scene, last, step
            self._show(step)
        self.notice = notice or trace.stopped
        self._notice.value = banner(self.notice, "bad") if self.notice else ""
        self._access.value = f'<style data-last={last} onload="{ACCESS}"></style>'
        for button, (words, tip, useful) in zip(self.buttons.values(), buttons(trace).values()):
            button.description, button.tooltip, button.disabled = words, tip, not useful

    def _follow(self) -> None:
        """Go where the student put the slider, and pause. Play shows a step before it moves the slider."""
        if self.slider.value != self.index:
            self._play.value = False
            self._show(self.slider.value)

    def _toggle(self) -> None:
        self._play.description = "pause" if self._play.value else "play"
        self._advance()

    def _advance(self) -> None:
        """Play one step, going round to the start from the end, and ask for the next tick."""
        if self._timer:
            self._timer.cancel()
        if self._play.value:
            self._timer = Timer(
                self._speed.value / 1000, setattr, [self._tick, "value", self._tick.value + 1]
            )
            self._timer.start()
            self._show((self.index + 1) % len(self.trace), sharp=self._speed.value >= SPEEDS["steady"])
            self.slider.value = self.index
            if self.slider.value == self.slider.max:
                self._play.value = False

    def jump(self, move: str) -> None:
        """Do what one of the `buttons` does. With nowhere to go, stay."""
        self._play.value = False
        self.slider.value = destination(self.trace, self.slider.value, move)

    def save(self, path: str | PathLike[str], code: bool = True) -> None:
        """Write the current step as a .png, .svg or .pdf, or the whole run as a .gif or an .html page.

        A step has the source and the call stack beneath it, unless `code` is False.
        """
        save_scene(self.scene, self.index, path, self.notice, code)

    def __repr__(self) -> str:
        return repr(self.trace).replace("Trace", "Player", 1) if "scene" in vars(self) else "<Closed player>"


def play(trace: Trace, *views: View) -> Player:
    """Step through a trace, with the given views or with those that suit it."""
    return Player(Scene(trace, *views))
