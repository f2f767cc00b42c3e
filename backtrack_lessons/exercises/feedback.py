"""`check`: gives the verdict on a function, then records and explains the case that it fails."""

from dataclasses import dataclass, replace
from dis import get_instructions
from functools import cached_property
from typing import Any

from ..drawing.defaults import illustrated
from ..drawing.readout import banner
from ..drawing.scene import Scene
from ..drawing.tree import CallTree
from ..drawing.view import View
from ..puzzles.maze.search import record_in_maze
from ..puzzles.permutations.view import PermutationsView
from ..puzzles.queens.view import QueensView
from ..reading.reading import Declared
from ..reading.search import Search
from ..recording.functions import code_of, name_arguments
from ..trace import Trace
from ..tracing import Solver, record_with, saving_in_last
from ..values import show
from ..widgets.player import Player
from . import rules
from .cases import EXERCISES
from .exercise import Exercise
from .verdict import Verdict


@dataclass(repr=False)
class Feedback:
    """On failure, `trace` is the failing run and `step` the first step of it that breaks a rule."""

    passed: bool
    message: str
    trace: Trace | None = None
    step: int | None = None
    attempted: bool = True
    views: tuple[View, ...] = ()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    @cached_property
    def player(self) -> Player | None:
        return Player(Scene(self.trace, *self.views), self.step, self.message) if self.trace else None

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        tone = "good" if self.passed else "bad" if self.trace else "plain"
        shown = self.player._repr_mimebundle_() if self.player else {"text/html": banner(self.message, tone)}
        return {**shown, "text/plain": self.message}


def _record(exercise: Exercise, function: Solver, args: tuple[Any, ...]) -> Trace:
    names = [*name_arguments(function, *args)]
    advice = "Does every loop end? Is the same work done again and again?"
    if exercise.state is None or len(names) < len(args):  # as with *args
        return record_with(Declared(advice=advice), function, args, rules.LIMITS)
    if exercise.puzzle == "maze":
        return record_in_maze(function, args, rules.LIMITS, advice)
    if exercise.saves and not exercise.accept:
        trace = record_with(
            saving_in_last(function, args, exercise.state, advice), function, args, rules.LIMITS
        )
        view = {"queens": QueensView(args[0]), "permutations": PermutationsView()}.get(exercise.puzzle or "")
        return illustrated(trace, view) if view else trace
    declared = Declared(
        watch=names[exercise.state], search=Search if exercise.is_search else None, advice=advice
    )
    return replace(record_with(declared, function, args, rules.LIMITS), knows_solutions=False, solved_at=[])


def _explain(verdict: Verdict) -> Feedback:
    exercise, function, args = verdict.exercise, verdict.function, verdict.args
    trace = _record(exercise, function, args)
    step, why = rules.diagnose(trace, verdict)
    if "is not a solution" in str(verdict.fault):
        trace = replace(trace, knows_solutions=False)
    shown = ["found" if exercise.saves and arg is args[-1] else show(arg, 160) for arg in args]
    case = f"{trace[0].call.function.name}({', '.join(shown)})"
    message = f"✗ Not yet. It goes wrong on `{case}`.\n{verdict.fault}\n{why}"
    return Feedback(False, message, trace, step, views=(exercise.view, CallTree()) if exercise.view else ())


def _is_blank(function: Solver) -> bool:
    """Whether it compiles, on this Python, to the same as a function that does nothing."""
    code, nothing = code_of(function), [(op.opcode, op.argrepr) for op in get_instructions(lambda: None)]
    return code is not None and [(op.opcode, op.argrepr) for op in get_instructions(code)] == nothing


def check(name: str | Exercise, function: Solver) -> Feedback:
    """Try a function on an exercise's cases. If it fails, show where and why."""
    exercise = name if isinstance(name, Exercise) else EXERCISES.get(str(name).lower())
    if exercise is None:
        raise ValueError(f"There is no exercise called {show(name)}: choose from {', '.join(EXERCISES)}.")
    blank = Feedback(False, "Not attempted yet: write the function, then run this again.", attempted=False)
    if function in (None, ...) or _is_blank(function):
        return blank
    try:
        name_arguments(function, *exercise.cases[0])
    except TypeError as error:
        return Feedback(False, f"✗ Not yet. {error} This exercise calls {exercise.signature}.")
    verdict = Verdict(exercise, function)
    if isinstance(verdict.guard.error, NotImplementedError):
        return blank
    if verdict.fault:
        return _explain(verdict)
    if exercise.recursive and not verdict.recursed:
        advice = "Now let a function of your own call itself, on a smaller part of the problem."
        return Feedback(False, f"Every answer is right, but not recursive yet. {advice}")
    return Feedback(True, f"✓ Correct: {show(function)} gave the right answer in every case.")
