"""The quiz: stop at a telling step, ask what happens next, then show it."""

import ipywidgets as widgets

from ..drawing.readout import banner
from ..drawing.scene import Scene
from ..drawing.view import View
from ..trace import Trace
from ..values import plural
from .questions import Question, questions_about
from .screen import Screen

QUESTIONS = 5


class Quiz(Screen):
    def __init__(self, trace: Trace, *views: View) -> None:
        self.scene = Scene(trace, *views)
        self.questions = questions_about(trace, QUESTIONS, self.scene.narrator.name)
        super().__init__()
        self.number = self.score = 0
        self.answered = False
        self._prompt = self._own(widgets.HTML(), "bl-question")
        self.options = [self._button("", "", self.answer, option) for option in range(4)]
        self.next_button = self._button("", "", self.next)
        answers = self._own(widgets.GridBox([*self.options, self.next_button]), "bl-answers")
        self.box = self._frame(self._row(self._prompt, answers), self._image, self._readout)
        self._ask()

    @property
    def question(self) -> Question:
        return self.questions[self.number]

    def _say(self, heading: str, words: str, tone: str, options: list[str], onward: str) -> None:
        self.message = f"{heading} {words}"
        self._prompt.value = banner(f"{heading}\n{words}", tone)
        for button, label in zip(
            [*self.options, self.next_button], [*options, *[""] * (4 - len(options)), onward]
        ):
            button.description = button.tooltip = label
            button.layout.display = None if label else "none"

    def _ask(self) -> None:
        self.answered = not self.questions
        if not self.questions:
            self._show(0)
            self._say("Nothing to ask.", "This run is too short: try a bigger puzzle.", "plain", [], "")
            return
        self._show(self.question.step)
        heading = f"Question {self.number + 1} of {len(self.questions)}."
        self._say(heading, "Look at the step below. What happens next?", "plain", self.question.options, "")

    def answer(self, option: int) -> None:
        if self.answered:
            return
        question, self.answered = self.question, True
        right = option == question.answer
        self.score += right
        self._show(question.step + 1)
        heading = "✓ Right." if right else f"✗ Not quite. {question.options[question.answer]}"
        words = f"{question.why} Score: {self.score} of {self.number + 1}."
        onward = (
            "Next question ▸" if self.number + 1 < len(self.questions) else "That was the last. Start again"
        )
        self._say(heading, words, "good" if right else "bad", [], onward)

    def next(self) -> None:
        if self.answered and self.questions:
            self.number = (self.number + 1) % len(self.questions)
            self.score *= self.number > 0
            self._ask()

    def __repr__(self) -> str:
        if "scene" not in vars(self):
            return "<Closed quiz>"
        return f"<Quiz on {self.trace[0].call}: {plural(len(self.questions), 'question')}>"


def predict(trace: Trace, *views: View) -> Quiz:
    """Ask what happens next at a few telling steps of a trace, and keep score."""
    return Quiz(trace, *views)
