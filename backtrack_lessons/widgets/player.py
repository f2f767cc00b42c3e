"""The player: one slider that moves the picture, the caption, the source and the stack together."""

import asyncio
from functools import cache
from os import PathLike

import ipywidgets as widgets

from ..reading.trace import Trace
from ..saving.export import Steps, save_scene
from ..showing.moves import SPEEDS, buttons, destination
from ..showing.readout import banner
from ..showing.scene import Scene
from ..views.view import View
from .screen import Screen
from .scripts import ANNOUNCER, script


class Player(Screen):
    """Steps through a scene, by its slider, its buttons or on its own."""

    def __init__(self, scene: Scene, step: int | None = None, notice: str | None = None) -> None:
        super().__init__()
        self._lay_out()
        # Each tick goes round the browser, so that play never runs ahead of it, and ends when it is closed.
        self._sent = self._own(widgets.IntText())
        self._returned = self._own(widgets.IntText())
        self._own(widgets.jsdlink((self._sent, "value"), (self._returned, "value")))
        self.load(scene, step, notice)
        self.slider.observe(self._weakly(self._follow_slider), "value")
        self._play.observe(self._weakly(self._play_or_pause), "value")
        self._returned.observe(self._weakly(self._advance), "value")

    def _lay_out(self) -> None:
        self._notice = self._own(widgets.HTML(), "bl-notice")
        self._access = self._own(widgets.HTML(), "bl-hidden")
        self.slider = self._own(widgets.IntSlider(readout=False))
        self._play = self._own(widgets.ToggleButton(description="play", tooltip="Play or pause"))
        self._speed = self._own(widgets.Dropdown(options=SPEEDS, value=SPEEDS["steady"], tooltip="Speed"))
        self._moves = self._row(style="bl-moves")
        self._move_button = cache(self._button)  # each button is made once, however many traces are loaded
        playing = self._row(self._play, self._speed, style="widget-play")
        controls = self._own(widgets.HBox([playing, self.slider, self._moves]), "bl-row", "bl-controls")
        announcer = self._own(widgets.HTML(ANNOUNCER), "bl-spoken")
        self._frame(self._notice, controls, self._image, self._readout, announcer, self._access)

    def load(self, scene: Scene, step: int | None = None, notice: str | None = None) -> None:
        """Show another trace in the same widgets. A run that went wrong opens where it stopped."""
        trace = scene.trace
        last = len(trace) - 1
        if step is None:
            self._still_step = scene.telling_step()
            went_wrong = trace.stopped and trace.cause != "steps"
            step = last if went_wrong else 0
        else:
            self._still_step = step
        with self.slider.hold_trait_notifications():
            self.scene = scene
            self.slider.max = last
            self.slider.value = step
            self._show(step)
        self.notice = notice or trace.stopped
        self._notice.value = banner(self.notice, "bad") if self.notice else ""
        self._access.value = script("access.js", str(last))
        self.buttons = {
            move: self._move_button(button.words, button.tooltip, self.jump, move)
            for move, button in buttons(trace, last).items()
        }
        self._moves.children = list(self.buttons.values())

    def jump(self, move: str) -> None:
        """Do what one of the `buttons` does. With nowhere to go, stay."""
        self._play.value = False
        self.slider.value = destination(self.trace, self.slider.value, move)

    def save(self, path: str | PathLike[str], code: bool = True, steps: Steps = None) -> None:
        """Write this step as .png, .svg or .pdf, with its `code` or without; or the run as .gif or .html.

        With `steps="all"`, or a list of steps, a .pdf is a deck that has one page for each.
        """
        save_scene(self.scene, self.index, path, self.notice, code, steps)

    def _follow_slider(self) -> None:
        """Go where the student put the slider, and pause. Play shows a step before it moves the slider."""
        self._echo_moves(True)
        if self.slider.value != self.index:
            self._play.value = False
            self._show(self.slider.value)

    def _echo_moves(self, is_echoed: bool) -> None:
        """Set whether the kernel sends each move of the slider back to the browser.

        A click on the track can cross a step that is on its way to the browser, and the echo puts the handle
        right. At rest nothing is on its way, and an echo would only delay the next picture.
        """
        self.slider._value_metadata = {"echo_update": is_echoed}

    def _play_or_pause(self) -> None:
        self._play.description = "pause" if self._play.value else "play"
        self._restart_clock()
        self._advance()

    async def _while_shown(self) -> None:
        """During play, send a tick when this step has had its time. Otherwise, come to rest."""
        if self._play.value:
            await asyncio.sleep(self._speed.value / 1000)
            self._sent.value += 1
        else:
            await super()._while_shown()
            self._echo_moves(False)

    def _advance(self) -> None:
        """Play one step, and pause at the last. Play that begins at the last step goes round to the first."""
        if self._play.value:
            has_time_to_sharpen = self._speed.value >= SPEEDS["steady"]
            self._show((self.index + 1) % len(self.trace), sharp=has_time_to_sharpen)
            self.slider.value = self.index
            self._play.value = self.index < self.slider.max

    def __repr__(self) -> str:
        if "scene" not in vars(self):
            return "<Closed player>"
        return repr(self.trace).replace("Trace", "Player", 1)


def play(trace: Trace, *views: View) -> Player:
    """Step through a trace, with the given views or with those that suit it."""
    return Player(Scene(trace, *views))
