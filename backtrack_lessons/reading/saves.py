"""Finds the list in which a run saves its answers, and what it saves there."""

from typing import Any, NamedTuple

from ..facts.history import History, value_at
from ..facts.run import Call, Run, Step
from .steps import owner

Found = list[tuple[int, Any]]  # each answer, with the step that finds it
EMPTY: list[Any] = [(0, None, [])]  # the edits of a container that never held anything


class Store(NamedTuple):
    name: str
    history: History


def only_growing_list(run: Run, first: Call) -> Store | None:
    """The one shared list that began empty and only grew. `first` is the first recursive call."""
    grown: dict[History, str] = {}
    others: set[History] = set()
    for step in run.steps:
        for change in step.changes:
            call, part = owner(step.call), change.part
            if not call.function.recursive and first.function.recursive:
                continue  # a wrapper may sort the answers afterwards
            is_shared = part.times[0] <= call.began or change.name not in step.call.function.own
            if change.gone or part.kind is not list or part.edits[0][2]:
                others.add(part)
            elif is_shared and part not in grown:
                names = [name for name, value in call.given.items() if value is part]
                names += [change.name] if step.variables.get(change.name) is part else []
                grown[part] = names[0] if names else ""
    stores = [Store(name, history) for history, name in grown.items() if name and history not in others]
    if not grown.keys() - others:  # a search that found nothing passes its empty list on
        last = first.function.first_calls[-1].given
        shared = [Store(name, one) for name, one in first.given.items() if getattr(one, "kind", None) is list]
        stores = [one for one in shared if last.get(one.name) is one.history and one.history.edits == EMPTY]
    return stores[0] if len(stores) == 1 else None


def named_store(run: Run, name: str) -> Store | None:
    """None unless the name stands for one list or set, from which the search takes nothing out."""
    values = {step.variables.get(name) for step in run.steps} - {None}
    histories = [value for value in values if type(value) is History and value.kind in (list, set)]
    if len(values) > 1:  # another function may use the name for something else
        histories = [history for history in histories if len(history.times) > 1]
    if len(histories) != 1 or histories[0].too_large_at:
        return None
    changes = (change for step in run.steps if step.call.function.recursive for change in step.changes)
    is_rewritten = any(change.gone and change.part is histories[0] for change in changes)
    return None if is_rewritten else Store(name, histories[0])


def added_in(step: Step, store: Store) -> list[Any]:
    additions = [change for change in step.changes if change.part is store.history and not change.gone]
    return [value_at(item, step.time) for change in additions for item in change.new]


def mark_saves(steps: list[Step], store: Store) -> None:
    for step in steps:
        if step.changes and (added := added_in(step, store)):
            step.kind, step.detail = "solution", added[0]


def saved(run: Run, store: Store) -> Found:
    saves = [(index, step) for index, step in enumerate(run) if step.kind == "solution"]
    return [(index, item) for index, step in saves for item in added_in(step, store)]


def yielded(run: Run, outermost: list[Call]) -> Found:
    """What these calls yield, each placed at the inner call that yielded it first."""
    found, began = [], 0
    for index, step in enumerate(run):
        if step.kind == "yield":
            before = run[index - 1]
            if before.kind != "yield" or before.call.depth <= step.call.depth:
                began = index
            if step.call in outermost:
                found.append((began, step.detail))
    return found
