"""`check`: runs a function on an exercise's cases, and explains the first one that it fails."""

import dis
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from time import monotonic
from typing import Any

from ..puzzles.maze.rules import MAZE_RULES
from ..recording.functions import code_of, name_arguments
from ..recording.guard import Limits
from ..trace import Trace
from ..values import show
from .cases import EXERCISES, Args, Exercise
from .rules import RULES, misses_a_branch
from .verdict import Attempt, wrong_answer, wrong_marks

LIMITS = Limits(events=25_000, depth=200, seconds=0.5)
EXTRA_LIMITS = replace(LIMITS, events=12_000, seconds=0.15)
DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN_VALUE", "RETURN_CONST"}


@dataclass(repr=False)
class Feedback:
    """On failure, `trace` is the failing run and `step` the first step of it that breaks a rule."""

    passed: bool
    message: str
    trace: Trace | None = None
    step: int | None = None
    attempted: bool = True

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    @cached_property
    def player(self) -> Any:
        from ..drawing.scene import Scene  # judging needs no drawing or widgets
        from ..widgets.player import Player

        return Player(Scene(self.trace), self.step, self.message) if self.trace else None

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from ..drawing.readout import banner

        tone = "good" if self.passed else "bad" if self.attempted else "plain"
        shown = self.player._repr_mimebundle_() if self.player else {"text/html": banner(self.message, tone)}
        return {**shown, "text/plain": self.message}


def _is_blank(function: Callable[..., Any]) -> bool:
    code = code_of(function)
    operations = list(dis.get_instructions(code)) if code else []
    return all(
        op.opname in DOES_NOTHING and ("CONST" not in op.opname or op.argval in (None, ...))
        for op in operations
    )


def _run(exercise: Exercise, function: Callable[..., Any], args: Args, limits: Limits) -> Attempt:
    trace = record_puzzle(exercise.puzzle, function, args, limits, exercise.state, exercise.found)
    return Attempt(exercise, args, exercise.answer(*args), trace)


def _first_fault(attempt: Attempt) -> tuple[int, str] | None:
    rules = [*(MAZE_RULES if attempt.exercise.puzzle == "maze" else []), *RULES]
    faults = [fault for rule in rules for fault in rule(attempt)]
    return min(faults or misses_a_branch(attempt), key=lambda fault: fault[0], default=None)


def _explain(attempt: Attempt, function: Callable[..., Any], wanted: str, got: str) -> Feedback:
    trace = attempt.trace
    step, why = _first_fault(attempt) or (len(trace) - 1, "")
    if why != trace.stopped:
        why = f"Likely mistake, at step {step}: {why}" if why else "Step through the run to see why."
    if any(
        isinstance(kept, set | list | dict) and kept for kept in getattr(function, "__defaults__", None) or ()
    ):
        why += " Also, a default such as `seen=set()` is made only once, so it carries over between runs."
    case = attempt.exercise.describe(trace[0].call.function.name, attempt.args)
    heading = f"✗ Not yet. The smallest input that shows the fault is `{case}`."
    return Feedback(False, f"{heading}\nExpected {wanted}, but {got}.\n{why}", trace, step)


def check(name: str | Exercise, function: Callable[..., Any]) -> Feedback:
    """Try a function on an exercise's cases. If it fails, show where and why."""
    exercise = name if isinstance(name, Exercise) else EXERCISES.get(str(name).lower())
    if exercise is None:
        raise ValueError(f"There is no exercise called {show(name)}: choose from {', '.join(EXERCISES)}.")
    blank = Feedback(False, "Not attempted yet: write the function, then run this again.", attempted=False)
    if function in (None, ...) or (code_of(function) and _is_blank(function)):
        return blank
    try:
        name_arguments(function, exercise.cases[0])
    except TypeError as error:
        return Feedback(False, f"✗ Not yet. {error} This exercise calls {exercise.signature}.")
    attempts: list[Attempt] = []
    began = monotonic()
    for args in [*exercise.cases, *exercise.extra_cases]:
        is_extra = len(attempts) >= len(exercise.cases)
        if is_extra and monotonic() - began > 0.3:
            break
        attempt = _run(exercise, function, args, EXTRA_LIMITS if is_extra else LIMITS)
        if isinstance(attempt.trace.error, NotImplementedError):
            return blank
        if is_extra and attempt.trace.cause in ("steps", "time"):
            break
        if difference := wrong_answer(attempt):
            return _explain(attempt, function, *difference)
        attempts.append(attempt)
    # A wrong answer tells more than wrong marks do, and marks tell most where there is a route to mark.
    for attempt in sorted(attempts, key=lambda attempt: not attempt.expected):
        if difference := wrong_marks(attempt):
            return _explain(attempt, function, *difference)
    return Feedback(True, f"✓ Correct: {show(function)} gave the right answer in every case.")
