"""Chooses what to say of a failing run, and the step at which its player opens."""

import ast
from collections.abc import Iterator

from ..facts.history import text_at
from ..facts.text import plural, show
from ..reading.stopping import long_loop, place_of, repeated_call
from ..reading.trace import Trace
from . import rules
from .exercise import Fault
from .oracle import Questions
from .verdict import Verdict
from .wrong_call import first_wrong_call


def borrowed_recursion(verdict: Verdict) -> str | None:
    """What to say if the only recursion is in a function from elsewhere, such as the lesson's own."""
    census = verdict.census
    recursive = [one for one in census.functions.values() if one.is_recursive or one.source.all_inner_calls]
    if not verdict.exercise.recursive or not recursive or any(map(census.is_own, recursive)):
        return None
    other = recursive[0].code.co_name
    return (
        f"Its only recursion is in `{other}`, which is from outside this cell. "
        f"Did you mean to call `{show(verdict.function)}`? "
        f"If `{other}` is your own helper, move it into this cell."
    )


def _is_only_too_slow(trace: Trace, verdict: Verdict) -> bool:
    """Whether a run was stopped for its number of calls, with no sign that it would never have ended."""
    is_a_runaway = trace.cause == "depth" or long_loop(trace)
    if verdict.guard.cause != "enough" or not verdict.earlier or is_a_runaway:
        return False
    # If it gets through a later case, then the size of this one is not what stopped it.
    later = verdict.exercise.cases[len(verdict.earlier) + 1 :]
    shortest_first = sorted(later, key=lambda args: len(repr(args)))
    return not verdict.on(shortest_first[:1]).earlier


def _too_many_calls(trace: Trace, verdict: Verdict) -> str | None:
    """The exercise's advice, if the number of calls is the one thing that was seen against the function."""
    if not verdict.has_too_many_calls and not _is_only_too_slow(trace, verdict):
        return None
    if not verdict.earlier:
        return verdict.exercise.advice
    inputs = plural(len(verdict.earlier), "input")
    return f"Its answers are right for the {inputs} before this one. {verdict.exercise.advice}"


def _broken_rules(trace: Trace, verdict: Verdict) -> Iterator[Fault]:
    """Each usual mistake that the run shows. Of two at one step, the first is told."""
    exercise = verdict.exercise
    expected = verdict.case.expected
    yield from rules.returns_in_the_loop(trace, exercise.search or exercise.saves_solutions)
    yield from rules.never_says_yes(trace)
    yield from rules.assigns_in_vain(trace, exercise.saves)
    for rule in exercise.rules:
        yield from rule(trace, expected)
    if exercise.saves_solutions and trace.saves_in in trace[0].call.function.parameters[-1:]:
        yield from rules.leaves_a_choice(trace, expected)
        yield from rules.saves_wrongly(trace, exercise, expected)
        yield from rules.never_saves(trace, exercise, expected)
    repeat = repeated_call(trace) if trace.cause == "depth" else None
    if repeat:
        fact = f"`{repeat}` is called while the same call is waiting"
        yield repeat.first, f"{fact}: nothing got smaller, and no base case stopped it."


def _where_it_crashed(trace: Trace) -> str:
    """The line that raised the error, with the values of the variables on it."""
    step = trace[-1]
    function = step.call.function
    names = [node for node in function.source.nodes if isinstance(node, ast.Name)]
    read = dict.fromkeys(name.id for name in names if name.lineno == step.line and type(name.ctx) is ast.Load)
    values = [
        f"`{name}` is {text_at(step.variables[name], step.time, 40)}"
        for name in read
        if name in step.variables
    ]
    place = f"That was at {place_of(function, step.line)}"
    return f"{place}, where {', '.join(values)}." if values else f"{place}."


def _earliest_mistake(trace: Trace, verdict: Verdict, questions: Questions) -> Fault | None:
    """The first wrong call, unless a rule was broken before it returned."""
    faults = sorted(_broken_rules(trace, verdict), key=lambda fault: fault[0])
    wrong_call = first_wrong_call(trace, questions, verdict.exercise, faults)
    mistakes = [(step, f"Likely mistake, at step {step}: {words}") for step, words in faults]
    if wrong_call:
        step, words = wrong_call
        mistakes.insert(0, (step, f"At step {step}, {words}"))
    return min(mistakes, key=lambda mistake: mistake[0], default=None)


def diagnose(trace: Trace, verdict: Verdict, questions: Questions) -> Fault:
    """The step of a failing run to look at, and what to say of it."""
    last = len(trace) - 1
    if words := borrowed_recursion(verdict) or _too_many_calls(trace, verdict):
        return last, words
    mistake = _earliest_mistake(trace, verdict, questions)
    if verdict.guard.error and trace.cause == "error":
        step, words = mistake or (last, "Step back to see what led to it.")
        return step, f"{_where_it_crashed(trace)} {words}"
    if mistake:
        return mistake
    if verdict.guard.cause and trace.stopped:
        return last, trace.stopped
    return last, "Step through the run."
