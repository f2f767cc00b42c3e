"""The player: one slider that moves the picture, the caption, the source and the stack together."""

import asyncio
from functools import cache
from html import escape
from os import PathLike
from pathlib import Path

import ipywidgets as widgets

from ..reading.trace import Trace
from ..saving.export import save_scene
from ..showing.moves import SPEEDS, buttons, destination
from ..showing.readout import banner
from ..showing.scene import Scene
from ..views.view import View
from .screen import Screen

ACCESS = escape(Path(__file__).with_name("access.js").read_text(encoding="utf-8"))


class Player(Screen):
    def __init__(self, scene: Scene, step: int | None = None, notice: str | None = None) -> None:
        super().__init__()
        self._notice = self._own(widgets.HTML(), "bl-notice")
        self._access = self._own(widgets.HTML(), "bl-hidden")
        self.slider = self._own(widgets.IntSlider(readout=False))
        self._play = self._own(widgets.ToggleButton(description="play", tooltip="Play or pause"))
        self._speed = self._own(widgets.Dropdown(options=SPEEDS, value=SPEEDS["steady"], tooltip="Speed"))
        # Each tick goes round the browser, so that play never runs ahead of it, and ends when it is closed.
        self._sent, self._returned = self._own(widgets.IntText()), self._own(widgets.IntText())
        self._own(widgets.jsdlink((self._sent, "value"), (self._returned, "value")))
        self._moves, self._move_button = self._row(style="bl-moves"), cache(self._button)
        playing = self._row(self._play, self._speed, style="widget-play")
        controls = self._own(widgets.HBox([playing, self.slider, self._moves]), "bl-row", "bl-controls")
        self._frame(self._notice, controls, self._image, self._readout, self._access)
        self.load(scene, step, notice)
        self.slider.observe(self._weakly(self._follow), "value")
        self._play.observe(self._weakly(self._toggle), "value")
        self._returned.observe(self._weakly(self._advance), "value")

    def load(self, scene: Scene, step: int | None = None, notice: str | None = None) -> None:
        """Show another trace in the same widgets. A run that went wrong opens where it stopped."""
        trace, last = scene.trace, len(scene.trace) - 1
        self._still_step = scene.telling_step() if step is None else step
        if step is None:
            step = last if trace.stopped and trace.cause != "steps" else 0
        with self.slider.hold_trait_notifications():
            self.scene, self.slider.max, self.slider.value = scene, last, step
            self._show(step)
        self.notice = notice or trace.stopped
        self._notice.value = banner(self.notice, "bad") if self.notice else ""
        self._access.value = f'<style data-last={last} onload="{ACCESS}"></style>'
        moves = buttons(trace, last)
        self.buttons = {move: self._move_button(*moves[move], self.jump, move) for move in moves}
        self._moves.children = list(self.buttons.values())

    def _follow(self) -> None:
        """Go where the student put the slider, and pause. Play shows a step before it moves the slider."""
        self.slider._value_metadata = {"echo_update": True}  # puts the handle right if a click crosses this
        if self.slider.value != self.index:
            self._play.value = False
            self._show(self.slider.value)

    def _toggle(self) -> None:
        self._play.description = "pause" if self._play.value else "play"
        self._restart_clock()
        self._advance()

    async def _while_shown(self) -> None:
        if self._play.value:
            await asyncio.sleep(self._speed.value / 1000)
            self._sent.value += 1
        else:
            await super()._while_shown()
            self.slider._value_metadata = {"echo_update": False}  # at rest, it would only delay the next step

    def _advance(self) -> None:
        """Play one step, going round to the start from the end."""
        if self._play.value:
            self._show((self.index + 1) % len(self.trace), sharp=self._speed.value >= SPEEDS["steady"])
            self.slider.value = self.index
            self._play.value = self.index < self.slider.max

    def jump(self, move: str) -> None:
        """Do what one of the `buttons` does. With nowhere to go, stay."""
        self._play.value = False
        self.slider.value = destination(self.trace, self.slider.value, move)

    def save(self, path: str | PathLike[str], code: bool = True) -> None:
        """Write this step as .png, .svg or .pdf, with its `code` or without; or the run as .gif or .html."""
        save_scene(self.scene, self.index, path, self.notice, code)

    def __repr__(self) -> str:
        return repr(self.trace).replace("Trace", "Player", 1) if "scene" in vars(self) else "<Closed player>"


def play(trace: Trace, *views: View) -> Player:
    """Step through a trace, with the given views or with those that suit it."""
    return Player(Scene(trace, *views))
