"""The quiz: stop at a telling step, ask about the next one, then show it."""

import ipywidgets as widgets

from ..facts.text import plural
from ..reading.trace import Trace
from ..showing.readout import banner
from ..showing.scene import Scene
from ..views.view import View
from .questions import Question, questions_about
from .screen import Screen


class Quiz(Screen):
    def __init__(self, trace: Trace, *views: View) -> None:
        self.scene = Scene(trace, *views)
        self.questions = questions_about(self.scene.narrator, most=5)
        super().__init__()
        self.number = self.score = 0
        self._heading, self._prompt = self._own(widgets.HTML(), "bl-heading"), self._own(widgets.HTML())
        self.options = [self._button("", "Choose this answer", self.answer, option) for option in range(4)]
        self._answers = self._own(widgets.VBox(), "bl-answers")
        # It stays put above all that moves, so the second half of a double click meets a disabled button.
        self.next_button = self._button("Next question ▸", "Go on, once you have answered", self.next)
        asking = self._own(widgets.VBox([self._row(self._heading, self.next_button), self._prompt]))
        self._frame(self._row(asking, self._answers, style="bl-quiz"), self._image, self._readout)
        if self.questions:
            self._ask()
        else:
            self._show(0)
            self._say("Nothing to ask. This run is too short: try a bigger puzzle.", "plain", answered=True)
            self.next_button.disabled = True

    @property
    def question(self) -> Question | None:
        """The question on show, or None if the run is too short to ask about."""
        return self.questions[self.number] if self.questions else None

    def _say(self, message: str, tone: str, answered: bool) -> None:
        self.message, self.answered = message, answered
        self._prompt.value = banner(message, tone)
        self.next_button.disabled = not answered
        for button in self.options:
            button.disabled = answered

    def _ask(self) -> None:
        question = self.questions[self.number]
        self._show(question.step)
        self._heading.value = f"Question {self.number + 1} of {len(self.questions)}"
        is_last = self.number + 1 == len(self.questions)
        self.next_button.description = "Start again" if is_last else "Next question ▸"
        for button, words in zip(self.options, question.options):
            button.description, button._dom_classes = words, []
        self._answers.children = self.options[: len(question.options)]
        self._say(f"Look at the step below. {question.prompt}", "plain", answered=False)

    def answer(self, option: int) -> None:
        if self.answered:
            return
        question = self.questions[self.number]
        self._show(question.step + 1)
        self.options[question.answer].add_class("bl-right")
        if option == question.answer:
            self.score += 1
            verdict, tone = "✓ Right.", "good"
        else:
            self.options[option].add_class("bl-wrong")
            verdict, tone = f"✗ Not quite. The answer: {question.options[question.answer]}", "bad"
        score = f"Score: {self.score} of {self.number + 1}."
        self._say(f"{verdict}\n{question.why} {score}", tone, answered=True)

    def next(self) -> None:
        if self.answered and self.questions:
            self.number += 1
            if self.number == len(self.questions):
                self.number = self.score = 0
            self._ask()

    def __repr__(self) -> str:
        if "scene" not in vars(self):
            return "<Closed quiz>"
        return f"<Quiz on {self.trace[0].call}: {plural(len(self.questions), 'question')}>"


def predict(trace: Trace, *views: View) -> Quiz:
    """Ask what happens next at a few telling steps of a trace, and keep score."""
    return Quiz(trace, *views)
