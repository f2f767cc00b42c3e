"""Puts the changes of one step into words, such as "Add 3 to path, which is now [1, 3]"."""

import re
from collections.abc import Iterator
from itertools import islice

from ..facts.history import History, ObjectCopy, text_at, value_at
from ..facts.run import Change, Step
from ..facts.text import ITEMS_SHOWN, list_by_its_end, show
from ..facts.values import as_spelled, differences, swapped
from ..reading.watching import rows_of
from .labels import changed_keys

MOST_FACTS = 3  # in one sentence
MOST_PATHS = 2_000  # that are followed to find a container's name
KINDS: dict[type, str] = {list: "list", dict: "dictionary", set: "set"}
STARTS_WITH_A_VERB = re.compile(r"(add|take|swap) (?!is )")  # but not "add is now 3", of a variable `add`

Names = tuple[str, ...]  # of one container. It has several if it stands in several places of another


def changes_in(step: Step) -> str:
    """What a step changes or assigns to, as a sentence with no full stop."""
    if not step.changes:
        names = step.detail
        return ", ".join(f"{name} is now {text_at(step.variables.get(name), step.time)}" for name in names)
    before = step.changes[0].time - 1
    containers = dict(_named_container(change, step) for change in step.changes)
    facts = [
        _describe(names, value_at(container, before), value_at(container, step.time))
        for names, container in containers.items()
    ]
    sentence = "; ".join(facts[:MOST_FACTS])
    if len(facts) > MOST_FACTS:
        sentence += " and more"
    if step.undoes:
        return f"Undo: {sentence}"
    if STARTS_WITH_A_VERB.match(sentence):  # A variable's name must keep its small letter.
        return sentence[0].upper() + sentence[1:]
    return sentence


def _named_container(change: Change, step: Step) -> tuple[Names, object]:
    """A changed container, after the names that the source could give it: `grid[2]`, or `tree.left`."""
    variable = step.variables.get(change.name)
    if variable is change.part or variable is None:
        return (change.name,), change.part
    paths: list[tuple[str, object]] = [(change.name, variable)]
    for path, value in islice(paths, MOST_PATHS):  # The list grows as it is read, so the nearest is first.
        if type(value) is not History or value.is_flat:
            continue
        inside = list(_paths_inside(path, value, step.time))
        names = tuple(name for name, item in inside if item is change.part)
        if names:
            return names, change.part
        paths += inside
    return (change.name,), variable


def _paths_inside(path: str, container: History, time: int) -> Iterator[tuple[str, object]]:
    items = container.items_at(time)
    pairs = zip(items[::2], items[1::2])  # An object or a dictionary is kept as name, value, name, value.
    if container.kind is ObjectCopy:
        return ((f"{path}.{field}", item) for field, item in pairs)
    if container.kind is dict:
        return ((f"{path}[{text_at(key, time)}]", item) for key, item in pairs)
    return ((f"{path}[{place}]", item) for place, item in enumerate(items))


def _describe(names: Names, before: object, after: object) -> str:
    """How one container or object has changed. If there is no short way to say it, its new value."""
    name, *other_names = names
    if other_names:
        return _describe_one_in_many_places(names, after)
    words = None
    match before, after:
        case list(old), list(new):
            words = _describe_list(name, old, new)
        case dict(old), dict(new):
            words = _describe_dictionary(name, old, new)
        case set(old), set(new):
            words = _describe_set(name, old, new)
        case ObjectCopy() as old, ObjectCopy() as new:
            words = _describe_object(name, old, new)
    return words or f"{name} is now {show(after)}"


def _describe_one_in_many_places(names: Names, after: object) -> str:
    """The rows of `[[0] * 2] * 2` are one list. Which of its names the code used is not recorded."""
    *others, last = names
    if len(names) > MOST_FACTS:
        others, last = others[:2], f"{len(names) - 2:,} more"
    noun = KINDS.get(type(after), "object")
    return f"{', '.join(others)} and {last} are one {noun}, which is now {show(after)}"


def _describe_list(name: str, before: list[object], after: list[object]) -> str | None:
    match differences(before, after):
        case [(row, col)]:  # An array is one container, where a grid of lists has one for each row.
            old, new = rows_of(before)[row][col], rows_of(after)[row][col]
            return f"{name}[{row}][{col}] changes from {show(old)} to {show(new)}"
        case [(place,)]:
            return f"{name}[{place}] changes from {show(before[place])} to {show(after[place])}"
    places = swapped(before, after)
    if places:
        one, other = places
        return f"swap {show(before[one])} and {show(before[other])}, so {name} is {show(after)}"
    if after and after[:-1] == before:
        return f"add {show(after[-1])} to {name}, which is now {_end_of(after)}"
    if before and before[:-1] == after:
        return f"take {show(before[-1])} off {name}, which is now {_end_of(after)}"
    return None


def _end_of(items: list[object]) -> str:
    return list_by_its_end(list(map(show, items[-ITEMS_SHOWN - 1 :])), 60)


def _describe_dictionary(name: str, before: dict[object, object], after: dict[object, object]) -> str | None:
    set_keys, lost_keys = changed_keys(before, after), list(before.keys() - after.keys())
    match set_keys, lost_keys:
        case [key], []:
            return f"{name}[{show(key)}] is now {show(after[key])}"
        case [], [key]:
            return f"take {show(key)} out of {name}"
    return None


def _describe_set(name: str, before: set[object], after: set[object]) -> str | None:
    match list(after - before), list(before - after):
        case [added], []:
            return f"add {show(added)} to {name}"
        case [], [taken]:
            return f"take {show(taken)} out of {name}"
    return None


def _describe_object(name: str, before: ObjectCopy, after: ObjectCopy) -> str:
    fields = changed_keys(before._recorded, after._recorded)[:MOST_FACTS]
    return ", ".join(f"{name}.{as_spelled(field)} is now {show(after.fields[field], 30)}" for field in fields)
