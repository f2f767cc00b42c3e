"""Chooses what to say of a failing run, and the step at which its player opens."""

import ast
from collections.abc import Iterator

from ..facts.history import text_at
from ..facts.text import plural, show
from ..reading.stopping import long_loop, place_of
from ..reading.trace import Trace
from . import rules
from .exercise import Fault
from .helper_calls import look_in_the_helper
from .oracle import Question, Questions
from .phrases import base_case_passed, spelled_out, where_called
from .undoing import leaves_a_choice
from .verdict import Verdict
from .wrong_call import asks_too_much, explain_wrong_call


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


def _broken_rules(trace: Trace, verdict: Verdict, questions: Questions) -> Iterator[Fault]:
    """Each usual mistake that the run shows. Of two at one step, the first is told."""
    exercise = verdict.exercise
    expected = verdict.case.expected
    first = trace[0].call
    found = first.given[first.function.parameters[-1]] if exercise.saves else None
    not_asked = Question()
    suspects = [
        call for call in trace.calls if call.last < len(trace) and not questions.get(call, not_asked).is_right
    ]

    yield from rules.returns_in_the_loop(suspects, exercise.search or exercise.saves_solutions)
    yield from rules.never_says_yes(suspects)
    yield from rules.assigns_in_vain(trace, found)
    for rule in exercise.rules:
        yield from rule(trace, expected)
    yield from rules.wraps_round(suspects)
    if exercise.saves_solutions:
        yield from leaves_a_choice(trace, expected, found)
        if trace.saves_in == first.function.parameters[-1]:
            yield from rules.saves_wrongly(trace, exercise, expected)
            yield from rules.never_saves(trace, exercise, expected)
    yield from rules.goes_round_in_circles(trace)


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


def _what_led_to_the_crash(trace: Trace) -> str:
    """The test that let a call run off the end of a list, or else the line that gave it its arguments."""
    call = trace[-1].call
    test = base_case_passed(call, trace[-1].line)
    if test and isinstance(trace.error, LookupError):
        return test
    if not call.parent:
        return "Step back to see what led to it."
    return f"That call, {spelled_out(call)}, was made at {where_called(call)}."


def _earliest_mistake(trace: Trace, verdict: Verdict, questions: Questions) -> Fault | None:
    """The first wrong call, unless a rule was broken before it returned, or a helper did all its work."""
    exercise = verdict.exercise
    faults = sorted(_broken_rules(trace, verdict, questions), key=lambda fault: fault[0])
    call = next((call for call in questions if questions[call].is_at_fault), None)
    mistake = None
    if call:
        mistake = call.last, explain_wrong_call(trace, call, questions, exercise, faults)
    elif (
        trace.cause in ("error", "depth") and not exercise.search
    ):  # A search may try a square that is taken.
        mistake = asks_too_much(trace, questions, exercise)
    if faults and not (mistake and mistake[0] <= faults[0][0]):
        step, words = faults[0]
        return step, f"Likely mistake, at step {step}: {words}"
    if not verdict.is_only_untidy:
        mistake = look_in_the_helper(trace, exercise.saves) or mistake
    if not mistake:
        return None
    step, words = mistake
    return step, f"At step {step}, {words}"


def diagnose(trace: Trace, verdict: Verdict, questions: Questions) -> Fault:
    """The step of a failing run to look at, and what to say of it."""
    last = len(trace) - 1
    if words := borrowed_recursion(verdict) or _too_many_calls(trace, verdict):
        return last, words
    mistake = _earliest_mistake(trace, verdict, questions)
    if verdict.guard.error and trace.cause == "error":
        step, words = mistake or (last, _what_led_to_the_crash(trace))
        return step, f"{_where_it_crashed(trace)} {words}"
    if mistake:
        return mistake
    if verdict.guard.cause and trace.stopped:
        return last, trace.stopped
    return last, "Step through the run."
