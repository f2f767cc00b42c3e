"""`check`: gives the verdict on a function, then records and explains the case that it fails."""

import inspect
import logging
import sys
from contextlib import ExitStack, redirect_stderr
from dataclasses import dataclass, replace
from dis import get_instructions
from functools import cached_property
from typing import Any

from ..facts.run import Declared
from ..facts.text import show, show_error
from ..pipeline import Solver, record_with, saving_in_last
from ..reading.trace import Trace
from ..recording.functions import code_of, name_arguments
from ..recording.guard import Limits, Output
from ..showing.readout import banner
from ..showing.scene import Scene
from ..views.defaults import illustrated
from ..widgets.player import Player
from .cases import EXERCISES
from .census import Census
from .diagnosis import borrowed, diagnose
from .exercise import Exercise, Puzzle
from .memory import Memory
from .oracle import Oracle
from .verdict import Verdict

LIMITS = Limits(events=25_000, depth=200, seconds=0.5)
ADVICE = "Does every loop end? Is the same work done again and again?"


@dataclass(repr=False)
class Feedback:
    """On failure, `trace` is the failing run and `step` the step of it that the message is about."""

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
    def player(self) -> Player | None:
        return Player(Scene(self.trace), self.step, self.message) if self.trace else None

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        tone = "good" if self.passed else "bad" if self.trace else "plain"
        shown = self.player._repr_mimebundle_() if self.player else {"text/html": banner(self.message, tone)}
        return {**shown, "text/plain": self.message}


def _record(verdict: Verdict, oracle: Oracle) -> Trace:
    exercise, function, args = verdict.exercise, verdict.function, verdict.args
    names, declared = [*name_arguments(function, *args)], Declared(advice=ADVICE, listener=oracle.listen)
    if exercise.state is None or len(names) < len(args):  # as with *args
        trace = record_with(declared, function, args, LIMITS)
    elif exercise.recording:
        trace = exercise.recording(function, args, LIMITS, declared)
    elif exercise.saves and not exercise.accept:
        trace = record_with(saving_in_last(function, args, exercise.state, declared), function, args, LIMITS)
    else:
        trace = record_with(replace(declared, watch=names[exercise.state]), function, args, LIMITS)
    if exercise.saves and trace.knows_solutions:  # a wrong one must not be announced as "A solution!"
        are_right = {*map(exercise.key, trace.found)} <= {*map(exercise.key, verdict.expected)}
        trace = replace(trace, knows_solutions=are_right)
    trace = replace(trace, following="")
    return illustrated(trace, exercise.view) if exercise.view else trace


def _explain(verdict: Verdict, memory: Memory) -> Feedback:
    exercise, args = verdict.exercise, verdict.args
    kept = memory.blame(verdict)
    if kept:
        memory.replay(verdict)
    else:
        memory.reset()
    oracle = Oracle(exercise, verdict.function, args)
    trace = _record(verdict, oracle)
    step, why = (len(trace) - 1, kept) if kept else diagnose(trace, verdict, oracle.judge(trace))
    shown = ["found" if exercise.saves and arg is args[-1] else show(arg, 160) for arg in args]
    case = f"{trace[0].call.function.name}({', '.join(shown)})"
    is_wasteful = verdict.has_too_many_calls or verdict.guard.cause == "enough"
    opening = "It makes too many calls on" if is_wasteful else "It goes wrong on"
    return Feedback(False, f"✗ Not yet. {opening} `{case}`.\n{verdict.fault}\n{why}".strip(), trace, step)


def _is_blank(function: Solver) -> bool:
    """Whether it compiles, on this Python, to the same as a function that does nothing."""
    code, nothing = code_of(function), [(op.opcode, op.argrepr) for op in get_instructions(lambda: None)]
    return code is not None and [(op.opcode, op.argrepr) for op in get_instructions(code)] == nothing


def _not_attempted() -> Feedback:
    return Feedback(False, "Not attempted yet: write the function, then run this again.", attempted=False)


def _uses(operator: str, census: Census) -> bool:
    codes = [function.code for function in census.functions.values() if census.is_own(function)]
    codes += [inner for code in codes for inner in code.co_consts if inspect.iscode(inner)]
    operations = [op for code in codes for op in get_instructions(code) if op.opname == "BINARY_OP"]
    return any(op.argrepr.rstrip("=") == operator for op in operations)


def _judge(exercise: Puzzle, function: Solver, memory: Memory) -> Feedback:
    verdict = Verdict(exercise, function)
    if isinstance(verdict.guard.error, NotImplementedError):
        return _not_attempted()
    if verdict.guard.error and not verdict.is_running:
        error = show_error(verdict.guard.error)
        return Feedback(False, f"`check` could not judge this answer, as its own comparison raised {error}.")
    if verdict.fault:
        return _explain(verdict, memory)
    if exercise.forbids and _uses(exercise.forbids, verdict.census):
        rule = f"the task allows no `{exercise.forbids}` anywhere"
        return Feedback(False, f"Every answer is right, but {rule}.")
    if exercise.recursive and not verdict.census.recursed and not memory.hides_recursion(verdict):
        advice = "Now let a function of your own call itself, on a smaller part of the problem."
        return Feedback(False, f"Every answer is right, but not recursive yet. {borrowed(verdict) or advice}")
    return Feedback(True, f"✓ Correct: {show(function)} gave the right answer in every case.")


def check(name: str | Exercise, function: Solver) -> Feedback:
    """Try a function on an exercise's cases. If it fails, show where and why."""
    exercise = name if isinstance(name, Exercise) else EXERCISES.get(str(name).lower())
    if exercise is None:
        raise ValueError(f"There is no exercise called {show(name)}: choose from {', '.join(EXERCISES)}.")
    if function in (None, ...) or _is_blank(function):
        return _not_attempted()
    try:
        name_arguments(function, *exercise.cases[0])
    except TypeError as error:
        return Feedback(False, f"✗ Not yet. {error} This exercise calls {exercise.signature}.")
    memory, puzzle = Memory(function), exercise if isinstance(exercise, Puzzle) else Puzzle(**vars(exercise))
    with ExitStack() as afterwards:  # nbgrader gives no marks to a cell that writes to stderr
        afterwards.enter_context(redirect_stderr(Output(sys.stderr, on_write=len)))
        afterwards.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        afterwards.callback(memory.reset)
        memory.reset()
        return _judge(puzzle, function, memory)
