"""Records the case that a function fails, with the picture and the counts that suit its exercise."""

from dataclasses import replace
from functools import partial

from ..facts.run import Declared
from ..pipeline import record_with, saving_in_last
from ..reading.trace import Trace
from ..recording.functions import name_arguments
from ..recording.guard import Limits
from ..views.defaults import illustrated
from .answers import solution_key
from .oracle import Oracle
from .verdict import Verdict

LIMITS = Limits(events=25_000, depth=200, seconds=0.5)
ADVICE = "Does every loop end? Is the same work done again and again?"  # for a run that passes those


def _record(verdict: Verdict, declared: Declared) -> Trace:
    exercise = verdict.exercise
    function = verdict.function
    args = verdict.case.args
    names = list(name_arguments(function, *args))
    if exercise.state is None or len(names) < len(args):  # With `*args`, the state has no name to follow.
        return record_with(declared, function, args, LIMITS)
    if exercise.recording:
        return exercise.recording(function, args, LIMITS, declared)
    if exercise.saves_solutions:
        return record_with(saving_in_last(function, args, exercise.state, declared), function, args, LIMITS)
    return record_with(replace(declared, watch=names[exercise.state]), function, args, LIMITS)


def record_failure(verdict: Verdict, oracle: Oracle) -> Trace:
    """Run the failing case again, recorded, while the oracle listens."""
    exercise = verdict.exercise
    trace = _record(verdict, Declared(advice=ADVICE, listener=oracle.listen))
    if exercise.saves and trace.knows_solutions:  # A wrong one must not be announced as "A solution!"
        key = partial(solution_key, exercise)
        are_all_right = set(map(key, trace.found)) <= set(map(key, verdict.case.expected))
        trace = replace(trace, knows_solutions=are_all_right)
    trace = replace(trace, following="")  # The small print is about `record`'s options, and none was given.
    return illustrated(trace, exercise.view) if exercise.view else trace
