"""Finds the list in which a run saves its answers, and what it saves there or yields."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..facts.history import History, value_at
from ..facts.run import Call, Change, Function, Run, Step
from ..facts.values import same
from .calls import owner


class Find(NamedTuple):
    """An answer, and the index of the step that finds it."""

    at: int
    answer: object


class Store(NamedTuple):
    """The list or set that a run saves its answers in."""

    name: str
    history: History


def changes_by_the_recursion(steps: Iterable[Step], first: Call) -> Iterator[tuple[Step, Change]]:
    """Each change that the recursion or its helpers make, with its step.

    A function that only starts the recursion is left out, as it may set things up or sort the answers.
    """
    for step in steps:
        for change in step.changes:
            if owner(step.call).function.recursive or not first.function.recursive:
                yield step, change


def only_growing_list(run: Run, first: Call) -> Store | None:
    """The one shared list that began empty and only grew. `first` is the first recursive call."""
    names: dict[History, str] = {}  # of the shared lists that grew
    ruled_out: set[History] = set()
    for step, change in changes_by_the_recursion(run.steps, first):
        container = change.part
        if change.gone or not began_as_an_empty_list(container):
            ruled_out.add(container)
        elif container not in names and _is_shared(step, change):
            names[container] = _name_of_list(step, change)
    grown = [Store(names[history], history) for history in names.keys() - ruled_out]
    stores = [store for store in grown if store.name] if grown else _lists_left_empty(first)
    return stores[0] if len(stores) == 1 else None


def began_as_an_empty_list(container: History) -> bool:
    """Whether it is a list, and had nothing in it when it was first seen."""
    return container.kind is list and not container.edits[0].items


def _is_shared(step: Step, change: Change) -> bool:
    """Whether a container is older than the call that changes it, or is not in one of its own variables."""
    return change.part.born <= owner(step.call).began or change.name not in step.call.function.own


def _name_of_list(step: Step, change: Change) -> str:
    """The recursive call's name for it, or else a helper's. It is "" for a list inside another."""
    variables = [*owner(step.call).given.items(), (change.name, step.variables.get(change.name))]
    return next((name for name, value in variables if value is change.part), "")


def _lists_left_empty(first: Call) -> list[Store]:
    """The empty lists that the calls pass on and never add to, as a search does when it finds nothing."""
    last = first.function.first_calls[-1]  # the last of a sample, which is enough
    if last is first:
        return []  # The list of depth([]) was passed on to no one.
    return [
        Store(name, value)
        for name, value in first.given.items()
        if type(value) is History and value is last.given.get(name) and _is_always_empty(value)
    ]


def _is_always_empty(container: History) -> bool:
    return began_as_an_empty_list(container) and len(container.edits) == 1


def named_store(run: Run, name: str, first: Call) -> Store | None:
    """None unless the name stands for one list or set, from which the search takes nothing out."""
    # A helper's own variable of that name is another variable, unless no one else uses the name.
    search_and_starters = {call.function for call in first.stack()}
    outside_helpers = {one for one in run.functions if one in search_and_starters or name not in one.own}
    values = _values_of(run, name, outside_helpers) or _values_of(run, name, set(run.functions))
    containers = [value for value in values if type(value) is History and value.kind in (list, set)]
    if len(values) > 1:  # Another function may use the name for something else.
        containers = list(filter(_was_ever_changed, containers))
    if len(containers) != 1 or containers[0].too_large_at:
        return None
    changes = (change for _, change in changes_by_the_recursion(run.steps, first))
    loses_items = any(change.gone and change.part is containers[0] for change in changes)
    return None if loses_items else Store(name, containers[0])


def _was_ever_changed(container: History) -> bool:
    return len(container.times) > 1


def _values_of(run: Run, name: str, functions: set[Function]) -> set[object]:
    return {step.variables.get(name) for step in run.steps if step.call.function in functions} - {None}


def _added_in(step: Step, store: Store) -> list[object]:
    additions = [change for change in step.changes if change.part is store.history and not change.gone]
    return [value_at(item, step.time) for change in additions for item in change.new]


def mark_saves(steps: list[Step], store: Store) -> None:
    """Give the kind "solution" to each step that adds to the store, with the first thing that it adds."""
    for step in steps:
        if not step.changes:
            continue
        added = _added_in(step, store)
        if added:
            step.kind = "solution"
            step.detail = added[0]


def saves_in(run: Run, store: Store) -> list[Find]:
    """Each thing that was added to the store, as it was at that moment."""
    return [
        Find(index, item)
        for index, step in enumerate(run.steps)
        if step.kind == "solution"
        for item in _added_in(step, store)
    ]


def yields_of(run: Run, outermost: list[Call]) -> list[Find]:
    """What these calls yield. A value that is passed up from call to call is found at its first `yield`."""
    found, first_yield = [], 0
    for index, step in enumerate(run.steps):
        if step.kind == "yield":
            if not _passes_up(run[index - 1], step):
                first_yield = index
            if step.call in outermost:
                found.append(Find(first_yield, step.detail))
    return found


def _passes_up(before: Step, step: Step) -> bool:
    """It is not the same value if the caller adds to it, as in `yield letter + rest`."""
    return before.kind == "yield" and before.call.depth > step.call.depth and same(before.detail, step.detail)
