"""The quiz: stop at a telling step, ask about the next one, then show it."""

import ipywidgets as widgets

from ..facts.text import plural
from ..reading.trace import Trace
from ..showing.readout import banner
from ..showing.scene import Scene
from ..views.view import View
from .questions import MOST_OPTIONS, Question, questions_about
from .screen import Screen
from .scripts import ANNOUNCER

MOST_QUESTIONS = 5
NEXT = "Next question ▸"


class Quiz(Screen):
    """Asks what happens next at a few steps of a trace, one question at a time, and keeps the score."""

    def __init__(self, trace: Trace, *views: View) -> None:
        self.scene = Scene(trace, *views)
        self.questions = questions_about(self.scene.narrator, MOST_QUESTIONS)
        super().__init__()
        self.number = 0  # of the question on show
        self.score = 0
        self._lay_out()
        if self.questions:
            self._ask()
        else:
            self._show(0)
            self._say("Nothing to ask. This run is too short: try a bigger puzzle.", "plain", answered=True)
            self.next_button.disabled = True

    def _lay_out(self) -> None:
        self._heading = self._own(widgets.HTML(), "bl-heading")
        self._prompt = self._own(widgets.HTML(), "bl-prompt")
        self._answers = self._own(widgets.VBox(), "bl-answers")
        self.options = [
            self._button("", "Choose this answer", self.answer, option) for option in range(MOST_OPTIONS)
        ]
        # It stays put above all that moves, so the second half of a double click meets a disabled button.
        self.next_button = self._button(NEXT, "Go on, once you have answered", self.next)
        asking = self._own(widgets.VBox([self._row(self._heading, self.next_button), self._prompt]))
        announcer = self._own(widgets.HTML(ANNOUNCER), "bl-spoken")
        self._frame(self._row(asking, self._answers, style="bl-quiz"), self._image, self._readout, announcer)

    @property
    def question(self) -> Question | None:
        """The question on show, or None if the run is too short to ask about."""
        return self.questions[self.number] if self.questions else None

    def answer(self, option: int) -> None:
        """Choose one of the question's options, counted from 0, and see the next step. It is final."""
        if self.answered:
            return
        question = self.questions[self.number]
        self._show(question.step + 1)
        self.options[question.answer].add_class("bl-right")
        if option == question.answer:
            self.score += 1
            self._explain("✓ Right.", "good")
        else:
            self.options[option].add_class("bl-wrong")
            self._explain(f"✗ Not quite. The answer: {question.options[question.answer]}", "bad")

    def next(self) -> None:
        """Once a question is answered, go on to the next. After the last, start again."""
        if self.answered and self.questions:
            self.number += 1
            if self.number == len(self.questions):
                self.number = 0
                self.score = 0
            self._ask()

    def _ask(self) -> None:
        question = self.questions[self.number]
        self._show(question.step)
        self._heading.value = f"Question {self.number + 1} of {len(self.questions)}"
        is_last = self.number + 1 == len(self.questions)
        self.next_button.description = "Start again" if is_last else NEXT
        for button, words in zip(self.options, question.options):
            button.description = words
            button._dom_classes = []  # no longer marked right or wrong
        self._answers.children = self.options[: len(question.options)]
        self._say(f"Look at the step below. {question.prompt}", "plain", answered=False)

    def _explain(self, verdict: str, tone: str) -> None:
        why = self.questions[self.number].why
        self._say(f"{verdict}\n{why} Score: {self.score} of {self.number + 1}.", tone, answered=True)

    def _say(self, message: str, tone: str, answered: bool) -> None:
        """Show a message, and enable either the options or the button that goes on."""
        self.message = message
        self.answered = answered
        self._prompt.value = banner(message, tone)
        self.next_button.disabled = not answered
        for button in self.options:
            button.disabled = answered

    def __repr__(self) -> str:
        if "scene" not in vars(self):
            return "<Closed quiz>"
        return f"<Quiz on {self.trace[0].call}: {plural(len(self.questions), 'question')}>"


def predict(trace: Trace, *views: View) -> Quiz:
    """Ask what happens next at a few telling steps of a trace, and keep score."""
    return Quiz(trace, *views)
