"""Chooses what to say of a failing run, and the step at which its player opens."""

import ast
from dataclasses import replace

from ..reading.stopping import repeated_call
from ..recording.functions import name_arguments
from ..run import Call
from ..trace import Trace
from ..values import text_at
from . import rules
from .exercise import Fault, Faults
from .oracle import Question
from .verdict import Verdict
from .wrong_call import first_wrong_call


def _along_the_way(trace: Trace, verdict: Verdict) -> Faults:
    exercise = verdict.exercise
    yield from rules.returns_in_the_loop(trace, exercise)
    yield from rules.never_says_yes([one.parsed for one in trace.functions if one is not trace.main])
    yield from rules.assigns_in_vain(trace)
    if exercise.saves:
        yield from rules.replaces_found(trace, [*name_arguments(verdict.function, *verdict.args)][-1])
    for rule in exercise.rules:
        yield from rule(trace, verdict.expected)
    if exercise.saves and trace.is_search:
        yield from rules.leaves_a_choice(trace, verdict.expected)
    if exercise.saves and not exercise.accept:
        yield from rules.saves_wrongly(trace, exercise, verdict.expected)
    if trace.cause == "depth" and (call := repeated_call(trace)):
        fact = f"`{call}` is called while the same call is waiting"
        yield call.first, f"{fact}: nothing got smaller, and no base case stopped it."


def _of_the_whole(trace: Trace, verdict: Verdict) -> Faults:
    """What can be said of a finished run that broke no rule on the way."""
    exercise = verdict.exercise
    if exercise.saves and not exercise.accept:
        yield from rules.never_saves(trace, exercise, verdict.expected)
    if not exercise.saves and verdict.expected is not False and verdict.expected is not None:
        yield from rules.gives_no_answer(trace)


def _values_at_the_crash(trace: Trace) -> str:
    step = trace[-1]
    nodes = [node for node in step.call.function.parsed.nodes if isinstance(node, ast.Name)]
    read = [node.id for node in nodes if node.lineno == step.line and isinstance(node.ctx, ast.Load)]
    known = {name: step.variables[name] for name in read if name in step.variables}
    values = [f"`{name}` is {text_at(value, step.time, 40)}" for name, value in known.items()]
    return (f"On that line, {', '.join(values)}. " if values else "") + "Step back to see what led to it."


def diagnose(trace: Trace, verdict: Verdict, questions: dict[Call, Question]) -> Fault:
    exercise, last = verdict.exercise, len(trace) - 1
    if exercise.slip and not verdict.guard.cause:
        slipped_answer, mistake = exercise.slip
        if not Verdict(replace(exercise, answer=slipped_answer), verdict.function).fault:
            return last, mistake
    faults = list(_along_the_way(trace, verdict))
    if wrong_call := first_wrong_call(trace, questions, exercise, faults):
        step, words = wrong_call
        steps = [at for at, _ in faults]
        if step in steps or step < min(steps, default=last + 1):
            return step, f"At step {step}, {words}"
    if not faults and not trace.stopped:
        faults = list(_of_the_whole(trace, verdict))
    if faults:
        step, why = min(faults, key=lambda fault: fault[0])
        return step, f"Likely mistake, at step {step}: {why}"
    if verdict.guard.error and trace.error and not isinstance(trace.error, RecursionError):
        return last, _values_at_the_crash(trace)
    return last, trace.stopped if trace.stopped and verdict.guard.cause else "Step through the run."
