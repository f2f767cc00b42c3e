"""Finds a choice that a search makes, and never undoes."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..facts.history import History, value_at
from ..facts.run import Call
from ..facts.text import show
from ..reading.trace import Trace
from .exercise import Fault
from .phrases import lines_of


def _undone_by_other_calls(trace: Trace) -> set[History]:
    """The containers from which some call takes out more than it has put in.

    A right search may leave its `path.append(step)` for the caller to pop. What it leaves is then no mistake.
    """
    added: Counter[tuple[Call, History]] = Counter()
    containers = set()
    for step in trace:
        for change in step.changes:
            added[step.call, change.whole] += len(change.new) - len(change.gone)
            if added[step.call, change.whole] < 0:
                containers.add(change.whole)
    return containers


def _is_chosen_in(call: Call, name: str) -> bool:
    """Whether a call changes a container with its own lines, and then shares it with an inner call."""
    shared = call.given[name]
    since = call.began
    for inner in call.inner:
        if inner.given.get(name) is shared and value_at(shared, since) != value_at(shared, inner.began):
            return True
        since = inner.ended
    return False


def _is_passed_on(call: Call, name: str) -> bool:
    """Whether an inner call is written with `chosen` itself as an argument, and not with a copy."""
    inner_calls = call.function.source.all_inner_calls
    return any(name in map(ast.unparse, inner.args) for inner in inner_calls)


def _holds_more(before: Any, after: object) -> bool:
    """True after `taken.append(job)` or `taken[job] = True`, but not for a memo or a new `best[0]`."""
    if not isinstance(after, list | set):
        return False
    are_flags = set(map(type, after)) == {bool}
    return len(after) > len(before) or (are_flags and sum(after) > sum(before))


def _where_changed(trace: Trace, call: Call, name: str) -> str:
    """A sentence on the lines with which a call changed a container, unless a helper did that for it."""
    own_steps = [step for step in trace.steps[call.first : call.last + 1] if step.call is call]
    lines = [step.line for step in own_steps for change in step.changes if change.whole is call.given[name]]
    return f"The call changes `{name}` on {lines_of(call.function, lines)}. " if lines else ""


def leaves_a_choice(trace: Trace, expected: object, found: object = None) -> Iterator[Fault]:
    """A call returns with its choice still in the state. `found` is the list of solutions, which may grow."""
    followed = set(map(id, trace.changing - _undone_by_other_calls(trace))) - {id(found)}
    state = trace.watch if trace.is_search else None  # Any change to this is a choice, such as a swap.
    for call in trace.returns:
        if isinstance(expected, bool) and call.result:
            continue  # It has said yes, so its choices are the solution.
        for name, value in call.given.items():
            if id(value) not in followed:
                continue
            before = value_at(value, call.began)
            after = value_at(value, call.ended)
            if name == state and _is_passed_on(call, name):
                is_left = before != after
            else:
                is_left = _holds_more(before, after) and _is_chosen_in(call, name)
            if is_left:
                fact = f"This call began with {name} = {show(before)}, and returns with {show(after)}"
                advice = "Undo each choice before the next, and before the call ends."
                yield (
                    call.last,
                    f"{fact}: a choice is still there. {_where_changed(trace, call, name)}{advice}",
                )
