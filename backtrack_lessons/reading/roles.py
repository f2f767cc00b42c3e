"""Decides which variable is the state of a run, and which one collects its solutions."""

from functools import partial
from typing import Any

from ..values import is_grid
from .evidence import COLLECTIONS, SAMPLE, Evidence, Variable, letters


def _is_flags(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    items = [item for row in value for item in row] if is_grid(value) else value
    return isinstance(value, set | frozenset) or all(isinstance(item, bool) for item in items)


def _rank(evidence: Evidence, variable: Variable) -> tuple[Any, ...]:
    """First the one that is saved or given out; then a grid, a growing list, other lists, and flags."""
    calls = evidence.calls[variable.function][:SAMPLE]
    deepest = max(calls, key=lambda call: call.depth)
    values = variable.given_to(calls[0]), variable.given_to(deepest)
    before, after = (value if isinstance(value, COLLECTIONS) else () for value in values)
    is_saved = any(evidence.is_saved_in(variable, store) for store in evidence.growing)
    is_given_out = bool(after) and letters(evidence.given_out.get(deepest, deepest.result)) == letters(after)
    grew = len(after) > len(before)
    return is_saved, is_given_out, not _is_flags(after), is_grid(after), grew, repr(after)


def _is_overwritten(evidence: Evidence, variable: Variable) -> bool:
    """Whether it is a list of choices that is overwritten or copied, and saved once it is complete."""
    stores = filter(evidence.grows_at_leaves, evidence.growing)
    if not any(evidence.is_saved_in(variable, store) for store in stores):
        return False
    first, *others = map(variable.given_to, evidence.calls[variable.function][:SAMPLE])
    one_size = all(isinstance(value, list) and len(value) == len(first) for value in [first, *others])
    return one_size and any(value != first for value in others)


def _holds_choices(evidence: Evidence, variable: Variable) -> bool:
    if variable.function not in evidence.branching:
        return False
    if evidence.is_undone(variable) or _is_overwritten(evidence, variable):
        return True
    # Such as a walk that files each leaf of a tree under its path.
    changes = [write.change for writes in evidence.writes.values() for write in writes[:SAMPLE]]
    only_fills_a_table = changes and all(c.whole.kind is dict and not c.gone for c in changes)
    is_given = variable.name in evidence.calls[variable.function][0].given
    return is_given and not only_fills_a_table and evidence.is_extended(variable)


def search_state(evidence: Evidence) -> Variable | None:
    variables = list(evidence.writes)
    for function, calls in evidence.calls.items():
        variables += [Variable(function, name) for name in calls[0].given]
    candidates = [variable for variable in dict.fromkeys(variables) if _holds_choices(evidence, variable)]
    candidates = candidates or list(filter(evidence.can_be_given_up, evidence.writes))
    return max(candidates, key=partial(_rank, evidence), default=None)


def other_state(evidence: Evidence) -> Variable | None:
    """Outside a search: a container that the calls change, such as a memo or a list being sorted."""
    candidates = [variable for variable in evidence.writes if variable not in evidence.growing]
    return max(candidates or evidence.growing, key=partial(_rank, evidence), default=None)


def _holds_solutions(evidence: Evidence, store: Variable, state: Variable) -> bool:
    """A list of visited places or of dead ends grows too, but not with complete answers."""
    writes, calls = evidence.writes[store], evidence.calls[store.function]
    if store == state or store.given_to(calls[0]) or any(len(write.change.new) > 1 for write in writes):
        return False
    leaf_answers = [call.answer for call in calls if call not in evidence.inner]
    says_yes_or_no = any(answer or answer is False for answer in leaf_answers)
    if says_yes_or_no and not (
        evidence.grows_at_leaves(store) and any(write.call.answer for write in writes)
    ):
        return False  # calls add to it on their way, or only as they fail
    is_list_of_leaves = evidence.container(store).kind is list and evidence.grows_at_leaves(store)
    return is_list_of_leaves or evidence.is_saved_in(state, store, exactly=False)


def solution_store(evidence: Evidence, state: Variable) -> Variable | None:
    """None too where two lists could be it, and they disagree on the count."""
    stores = [store for store in evidence.growing if _holds_solutions(evidence, store, state)]
    stores = [store for store in stores if evidence.container(store).kind is list] or stores
    if len({len(evidence.writes[store]) for store in stores}) != 1:
        return None
    return max(stores, key=partial(evidence.is_saved_in, state))
