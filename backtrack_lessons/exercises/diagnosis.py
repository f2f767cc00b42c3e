"""Chooses what to say of a failing run, and the step at which its player opens."""

from collections.abc import Iterator

from ..facts.text import show
from ..reading.stopping import long_loop
from ..reading.trace import Trace
from . import rules
from .crashes import what_led_to_the_crash, where_it_crashed
from .exercise import Fault
from .helper_calls import look_in_the_helper
from .hints import idle_line
from .oracle import Question, Questions
from .phrases import how_it_ended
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
    if len(verdict.earlier) < 2:
        return verdict.exercise.advice
    inputs = f"{len(verdict.earlier):,} inputs"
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
        choices_left = list(leaves_a_choice(trace, expected, found))  # A wrong save may come of one.
        yield from choices_left
        if not choices_left and trace.saves_in == first.function.parameters[-1]:
            yield from rules.saves_wrongly(trace, exercise, expected)
            yield from rules.never_saves(trace, exercise, expected)
    yield from rules.goes_round_in_circles(trace)


def _earliest_mistake(trace: Trace, verdict: Verdict, questions: Questions) -> Fault | None:
    """The first wrong call, unless a rule was broken before it returned, or a helper did all its work."""
    exercise = verdict.exercise
    faults = sorted(_broken_rules(trace, verdict, questions), key=lambda fault: fault[0])
    call = next((call for call in questions if questions[call].is_at_fault), None)
    mistake = None
    if call:
        mistake = call.last, explain_wrong_call(trace, call, questions, exercise, faults)
    elif trace.cause in ("error", "depth") and not exercise.search:
        mistake = asks_too_much(trace, questions, exercise)
    if faults and not (mistake and mistake[0] <= faults[0][0]):
        step, words = faults[0]
        there = trace[step].call
        ending = how_it_ended(there) if step == there.last and not there.has_looped else ""
        return step, f"Likely mistake, at step {step}: {words} {ending}"
    if not verdict.is_only_untidy:
        mistake = look_in_the_helper(trace, exercise.saves, verdict.case.expected) or mistake
    if not mistake:
        return None
    step, words = mistake
    return step, f"At step {step}, {words}"


def _last_own_step(trace: Trace) -> int:
    """The last step in the student's own cell. The run may end in a lesson's helper, such as `safe`."""
    files = [step.call.function.code.co_filename for step in trace]
    return len(files) - 1 - files[::-1].index(files[0])


def _step_and_words(trace: Trace, verdict: Verdict, questions: Questions) -> Fault:
    last = _last_own_step(trace)
    if words := borrowed_recursion(verdict) or _too_many_calls(trace, verdict):
        return last, words
    mistake = _earliest_mistake(trace, verdict, questions)
    if verdict.guard.error and trace.cause == "error":
        step, words = mistake or (last, what_led_to_the_crash(trace))
        return step, f"{where_it_crashed(trace)} {words}"
    if mistake:
        return mistake
    if verdict.guard.cause and trace.stopped:
        return last, trace.stopped
    return last, "Step through the run."


def diagnose(trace: Trace, verdict: Verdict, questions: Questions) -> Fault:
    """The step of a failing run to look at, and what to say of it."""
    step, words = _step_and_words(trace, verdict, questions)
    return step, f"{words.strip()} {idle_line(trace[step].call.function)}"
