"""Chooses what to say of a failing run, and the step at which its player opens."""

from dataclasses import replace

from ..reading.stopping import repeated_call
from ..trace import Trace
from . import rules
from .exercise import Fault, Faults
from .verdict import Verdict


def _along_the_way(trace: Trace, verdict: Verdict) -> Faults:
    exercise = verdict.exercise
    yield from rules.returns_in_the_loop(trace, exercise)
    called = [function.code for function in verdict.census.functions.values() if function.calls]
    yield from rules.never_says_yes([code for code in called if code is not trace.main.code])
    yield from rules.assigns_in_vain(trace)
    for rule in exercise.rules:
        yield from rule(trace, verdict.expected)
    if exercise.saves and trace.is_search:
        yield from rules.leaves_a_choice(trace, verdict.expected)
    if exercise.saves and not exercise.accept:
        yield from rules.saves_wrongly(trace, exercise, verdict.expected)
    if trace.cause == "depth" and (call := repeated_call(trace)):
        yield call.first, f"`{call}` is called while the same call is waiting: nothing got smaller."


def _of_the_whole(trace: Trace, verdict: Verdict) -> Faults:
    """What can be said of a finished run that broke no rule on the way."""
    exercise = verdict.exercise
    if exercise.saves and not exercise.accept:
        yield from rules.never_saves(trace, exercise, verdict.expected)
    if not exercise.saves and verdict.expected is not False and verdict.expected is not None:
        yield from rules.gives_no_answer(trace)


def diagnose(trace: Trace, verdict: Verdict, wrong_call: Fault | None) -> Fault:
    exercise, last = verdict.exercise, len(trace) - 1
    if exercise.slip and not verdict.guard.cause:
        slipped_answer, mistake = exercise.slip
        if not Verdict(replace(exercise, answer=slipped_answer), verdict.function).fault:
            return last, mistake
    faults = list(_along_the_way(trace, verdict))
    if wrong_call:
        step, words = wrong_call
        same_step = [why for at, why in faults if at == step]
        if same_step or all(at > step for at, _ in faults):
            return step, " ".join([f"At step {step}, {words}", *same_step[:1]])
    if not faults and not trace.stopped:
        faults = list(_of_the_whole(trace, verdict))
    if faults:
        step, why = min(faults, key=lambda fault: fault[0])
        return step, f"Likely mistake, at step {step}: {why}"
    if trace.stopped and verdict.guard.cause and trace.cause != "error":  # the verdict gives an error itself
        return last, trace.stopped
    return last, "Step back to see what led to it." if verdict.guard.error else "Step through the run."
