"""Judges a function: gives the verdict, then records and explains the case that it fails."""

import ast
import builtins
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass
from dis import get_instructions
from types import CodeType, EllipsisType

from ..facts.copies import plain
from ..facts.text import show, show_error
from ..pipeline import Solver
from ..reading.trace import Trace
from ..recording.functions import code_of, name_arguments
from ..recording.guard import Output
from .census import Census
from .comparing import first_difference
from .diagnosis import borrowed_recursion, diagnose
from .exercise import Exercise, Puzzle
from .failing_run import record_failure
from .memory import Memory
from .oracle import Oracle
from .verdict import Verdict

ROOM = 160  # characters, for each argument of the case that failed


@dataclass(repr=False)
class Judgement:
    """Whether a function passed, and what to tell its author."""

    passed: bool
    message: str
    trace: Trace | None = None  # the run of the case that it failed
    step: int | None = None  # the step of that run which the message is about
    attempted: bool = True  # False for a function that is still blank


NOT_ATTEMPTED = Judgement(
    False, "Not attempted yet: write the function, then run this again.", attempted=False
)


def judge(exercise: Exercise, function: Solver) -> Judgement:
    """Try a function on an exercise, and leave its globals and default values as they were."""
    if _is_blank(function):
        return NOT_ATTEMPTED
    try:
        name_arguments(function, *exercise.cases[0])
    except TypeError as error:
        return Judgement(False, f"✗ Not yet. {error} This exercise calls {exercise.signature}.")
    puzzle = exercise if isinstance(exercise, Puzzle) else Puzzle(**vars(exercise))
    with _silence_on_stderr(), _no_keyboard():
        memory = Memory(function)
        try:
            return _conclude(memory.fresh_verdict(puzzle), memory)
        finally:
            memory.restore()


def _instructions(code: CodeType) -> list[tuple[int, str]]:
    return [(instruction.opcode, instruction.argrepr) for instruction in get_instructions(code)]


def _is_blank(function: Solver | EllipsisType | None) -> bool:
    """Whether it is still to be written: it compiles to the same as a function that does nothing."""
    if isinstance(function, EllipsisType | None):
        return True
    code = code_of(function)
    nothing = (lambda: None).__code__
    return code is not None and _instructions(code) == _instructions(nothing)


@contextmanager
def _silence_on_stderr() -> Iterator[None]:
    """Drop logs and warnings, because nbgrader gives no marks to a cell that writes to stderr."""
    usual_level = logging.root.manager.disable
    logging.disable()
    try:
        with redirect_stderr(Output(sys.stderr, on_write=len)):
            yield
    finally:
        logging.disable(usual_level)


@contextmanager
def _no_keyboard() -> Iterator[None]:
    """Refuse `input()`, which would wait for the student at each of hundreds of cases."""

    def refuse(prompt: object = "") -> str:
        raise EOFError("nothing can be typed during a check, so use the parameters in place of input()")

    usual_input = builtins.input
    builtins.input = refuse
    try:
        yield
    finally:
        builtins.input = usual_input


def _conclude(verdict: Verdict, memory: Memory) -> Judgement:
    exercise = verdict.exercise
    error = verdict.guard.error
    if type(error) is NotImplementedError:
        return NOT_ATTEMPTED
    if error and not verdict.is_in_function:
        why = f"its own comparison raised {show_error(error)}"
        return Judgement(False, f"`check` could not judge this answer, as {why}.")
    if verdict.fault:
        return explain(verdict, memory)
    if exercise.forbids_multiplying and _multiplies(verdict.census):
        return Judgement(False, "Every answer is right, but the task allows no `*` between numbers.")
    if exercise.recursive and not verdict.census.recursed and not memory.hides_recursion(verdict):
        usual_advice = "Now let a function of your own call itself, on a smaller part of the problem."
        advice = borrowed_recursion(verdict) or usual_advice
        return Judgement(False, f"Every answer is right, but not recursive yet. {advice}")
    return Judgement(True, f"✓ Correct: {show(verdict.function)} gave the right answer in every case.")


def _multiplies(census: Census) -> bool:
    """Whether the student's code has a `*` between numbers. `print("  " * depth)` only makes a text."""
    own = filter(census.is_own, census.functions.values())
    return any(_has_a_product(ast.Module(function.source.body, [])) for function in own)


def _has_a_product(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("print")) | ast.BinOp(right=ast.Constant(str())):
            return False
        case ast.BinOp() if ast.unparse(node).startswith("'"):  # " " * 2 * depth
            return False
    return isinstance(node, ast.Mult) or any(map(_has_a_product, ast.iter_child_nodes(node)))


def explain(verdict: Verdict, memory: Memory) -> Judgement:
    """Record the case that failed, and say where it goes wrong."""
    oracle = Oracle(verdict.exercise, verdict.function, verdict.case.args)
    why = memory.blame(verdict)
    if why:
        memory.replay(verdict)
        trace = record_failure(verdict, oracle)
        step = len(trace) - 1
    else:
        memory.reset()
        trace = record_failure(verdict, oracle)
        step, why = diagnose(trace, verdict, oracle.judge(trace))
    is_wasteful = verdict.has_too_many_calls or verdict.guard.cause == "enough"
    opening = "It makes too many calls on" if is_wasteful else "It goes wrong on"
    message = f"✗ Not yet. {opening} `{_as_a_call(verdict, trace)}`.\n{verdict.fault}\n{why}"
    return Judgement(False, message.strip(), trace, step)


def _in_full(arg: object) -> str:
    """An argument with nothing left out, if it fits. `show` would cut [[[[[7]]]]] to [[[[[…]]]]]."""
    is_short_and_plain = len(repr(plain(arg))) <= ROOM and not first_difference(plain(arg), arg)
    return repr(plain(arg)) if is_short_and_plain else show(arg, ROOM)


def _as_a_call(verdict: Verdict, trace: Trace) -> str:
    """The failing case as the student would type it, such as `place(4, [], found)`."""
    args = list(map(_in_full, verdict.case.args))
    if verdict.exercise.saves:
        args[-1] = "found"
    return f"{trace[0].call.function.name}({', '.join(args)})"
