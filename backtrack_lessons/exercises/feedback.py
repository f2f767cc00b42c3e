"""`check`, and the way that its feedback is shown in a notebook."""

from functools import cached_property
from typing import TYPE_CHECKING

from ..facts.text import show
from ..pipeline import Solver
from ..showing.readout import banner
from ..showing.scene import Scene
from .cases import EXERCISES
from .exercise import Exercise
from .judging import Judgement, judge

if TYPE_CHECKING:
    from ..widgets.player import Player


class Feedback(Judgement):
    """A judgement that shows itself: as a banner, or as a player of the run that failed."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    @cached_property
    def player(self) -> "Player | None":
        """A player that opens at the step which the message is about, or None if no run failed."""
        from ..widgets.player import Player  # A script that only wants the verdict need not load widgets.

        return Player(Scene(self.trace), self.step, self.message) if self.trace else None

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        if self.player:
            return {**self.player._repr_mimebundle_(), "text/plain": self.message}
        tone = "good" if self.passed else "plain"
        return {"text/html": banner(self.message, tone), "text/plain": self.message}


def check(name: str | Exercise, function: Solver) -> Feedback:
    """Try a function on an exercise's cases. If it fails, show where and why."""
    exercise = name if isinstance(name, Exercise) else EXERCISES.get(str(name).lower())
    if exercise is None:
        raise ValueError(f"There is no exercise called {show(name)}: choose from {', '.join(EXERCISES)}.")
    return Feedback(**vars(judge(exercise, function)))
