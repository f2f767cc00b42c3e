"""Chooses what to say of a failing run, and the step at which its player opens."""

import ast

from ..facts.history import text_at
from ..facts.text import plural, show
from ..reading.stopping import long_loop, place_of, repeated_call
from ..reading.trace import Trace
from . import rules
from .exercise import Fault, Faults
from .verdict import Verdict
from .wrong_call import Questions, first_wrong_call


def borrowed(verdict: Verdict) -> str | None:
    """What to say if the only recursion is in a function from elsewhere, such as the lesson's own."""
    census = verdict.census
    recursive = [one for one in census.functions.values() if one.is_recursive or one.source.all_inner_calls]
    if not verdict.exercise.recursive or not recursive or any(map(census.is_own, recursive)):
        return None
    own, other = show(verdict.function), recursive[0].code.co_name
    return (
        f"Its only recursion is in `{other}`, which is from outside this cell. "
        f"Did you mean to call `{own}`? If `{other}` is your own helper, move it into this cell."
    )


def _too_many_calls(trace: Trace, verdict: Verdict) -> str | None:
    """A run that was stopped gets the advice only if its size is the one thing seen against it."""
    exercise, count = verdict.exercise, len(verdict.earlier)
    has_no_runaway = trace.cause != "depth" and not long_loop(trace)
    is_too_large = verdict.guard.cause == "enough" and count and has_no_runaway
    later = sorted(exercise.cases[count + 1 :], key=lambda args: len(repr(args)))[:1]
    if verdict.has_too_many_calls or (is_too_large and not verdict.of(later).earlier):
        praise = f"Its answers are right for the {plural(count, 'input')} before this one. " if count else ""
        return praise + exercise.advice
    return None


def _broken_rules(trace: Trace, verdict: Verdict) -> Faults:
    exercise = verdict.exercise
    yield from rules.returns_in_the_loop(trace, exercise.search or (exercise.saves and not exercise.accept))
    yield from rules.never_says_yes(trace)
    yield from rules.assigns_in_vain(trace, exercise.saves)
    for rule in exercise.rules:
        yield from rule(trace, verdict.expected)
    if exercise.saves and not exercise.accept and trace.saves_in in trace[0].call.function.parameters[-1:]:
        yield from rules.leaves_a_choice(trace, verdict.expected)
        yield from rules.saves_wrongly(trace, exercise, verdict.expected)
    if trace.cause == "depth" and (call := repeated_call(trace)):
        fact = f"`{call}` is called while the same call is waiting"
        yield call.first, f"{fact}: nothing got smaller, and no base case stopped it."


def _at_the_crash(trace: Trace) -> str:
    step = trace[-1]
    nodes = [node for node in step.call.function.source.nodes if isinstance(node, ast.Name)]
    read = [node.id for node in nodes if node.lineno == step.line and isinstance(node.ctx, ast.Load)]
    known = {name: step.variables[name] for name in read if name in step.variables}
    values = ", ".join(f"`{name}` is {text_at(value, step.time, 40)}" for name, value in known.items())
    return f"That was at {place_of(step.call.function, step.line)}{f', where {values}' if values else ''}."


def diagnose(trace: Trace, verdict: Verdict, questions: Questions) -> Fault:
    last = len(trace) - 1
    if words := borrowed(verdict) or _too_many_calls(trace, verdict):
        return last, words
    crash = f"{_at_the_crash(trace)} " if verdict.guard.error and trace.cause == "error" else ""
    faults = list(_broken_rules(trace, verdict))
    wrong_call = first_wrong_call(trace, questions, verdict.exercise, faults)
    first = min(faults, key=lambda fault: fault[0], default=None)
    if wrong_call and wrong_call[0] <= (first or wrong_call)[0]:
        return wrong_call[0], f"{crash}At step {wrong_call[0]}, {wrong_call[1]}"
    if first:
        return first[0], f"{crash}Likely mistake, at step {first[0]}: {first[1]}"
    if crash:
        return last, f"{crash}Step back to see what led to it."
    return last, trace.stopped if trace.stopped and verdict.guard.cause else "Step through the run."
