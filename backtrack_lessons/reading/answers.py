"""Finds the solutions of a search that hands them back, and does not save them."""

from itertools import pairwise
from typing import Any

from ..run import Call
from ..trace import Trace
from ..values import thaw
from .evidence import Evidence

Found = list[tuple[int, Any]]  # each solution, with its step


def successes(trace: Trace, evidence: Evidence, calls: list[Call]) -> set[Call]:
    """In a search that stops at its first solution, the calls that hand it back."""
    winners = {call for call in calls if call.answer and thaw(call.answer, call.ended, most=1)}
    if any(type(call.answer) in (int, float) and call.answer != 1 for call in winners):
        return set()  # a count, or a best value
    for caller, inner in evidence.inner.items():
        is_dropped = inner[-1] in winners and caller not in winners and caller.last < len(trace)
        if is_dropped or winners.intersection(inner[:-1]):
            return set()
    return winners


def _finished_state(trace: Trace, origin: Call, winners: set[Call]) -> Any:
    """The state where success begins, unless the callers go on writing it, as when they mark the route."""
    outermost = [call for call in origin.stack() if call in winners][-1]
    if outermost is origin or not origin.parent:
        return trace[origin.last].state
    caller = origin.parent
    steps = [step for step in trace.steps[caller.first : caller.last + 1] if step.call is caller]
    changes = [change for step in steps if step.edits for change in step.changes]
    undoing = [[], *(change.gone for change in changes)]
    writes_on = any(change.time > origin.ended and change.new not in undoing for change in changes)
    return trace[outermost.last if writes_on else origin.last].state


def where_success_begins(trace: Trace, evidence: Evidence, winners: set[Call]) -> Found:
    origins = [call for call in winners if winners.isdisjoint(evidence.inner.get(call, ()))]
    origins.sort(key=lambda call: call.last)
    return [
        (call.last, _finished_state(trace, call, winners) if call.answer == 1 else call.result)
        for call in origins
    ]


def yielded(trace: Trace, inner_calls: set[Call]) -> Found:
    """What the outermost call yields, placed at the inner call where it began."""
    found, began = [], 0
    for index, (before, step) in enumerate(pairwise(trace), 1):
        if step.kind == "yield" and step.call.function is trace.searcher:
            if before.kind != "yield" or before.call.depth <= step.call.depth:
                began = index
            if step.call not in inner_calls:
                found.append((began, step.detail))
    return found


def returned(evidence: Evidence, calls: list[Call]) -> Found:
    """Where each call returns a list of solutions, those that begin at a call with no inner call."""
    leaves = [call for call in calls if call not in evidence.inner]
    if not all(isinstance(call.result, list) for call in [calls[0], *leaves]):
        return []
    found = [(call.last, solution) for call in leaves for solution in call.result]
    return found if [solution for _, solution in found] == calls[0].result else []


def finds_nothing(trace: Trace, evidence: Evidence, calls: list[Call]) -> bool:
    """Whether the search has a way to report a solution, did not use it, and kept no count instead."""
    first = calls[0]
    if first.function.assigned or trace.printed_at or any(call.result for call in calls):
        return False
    if any(written.name != trace.watch and not evidence.is_undone(written) for written in evidence.writes):
        return False
    writable = set().union(*first.function.writes.values()) - {trace.watch}
    unused = [
        value for name, value in first.given.items() if name in writable and value not in trace.changing
    ]
    has_an_empty_list = any(thaw(value, first.began) == [] for value in unused)
    return first.answer is False or first.result == [] or has_an_empty_list
