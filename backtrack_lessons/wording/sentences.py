"""The sentence for a step of any function."""

import re
from itertools import groupby, islice
from typing import Any

from ..facts.history import History, ObjectCopy, text_at, value_at
from ..facts.run import Call, Decision, Step
from ..facts.text import shorten, show
from ..facts.values import as_spelled, differences, swapped
from ..reading.trace import Trace
from .labels import changed_keys
from .reasons import line_in_words, reason, reason_for_calling, working

BRIEF = 30  # characters


def briefly(call: Call) -> str:
    """A call that is not the subject of a sentence. A long one loses the arguments that never change."""
    function, text = call.function, repr(call)
    if len(text) <= BRIEF:
        return text
    names = [name for name in function.parameters if name != "self"]
    args = [call.shown(name) if _tells_calls_apart(call, name) else "…" for name in names]
    inside = re.sub("…(, …)+", "…", ", ".join(args))
    return f"{call.name}({inside if len(inside) <= BRIEF else '…'})"


def _tells_calls_apart(call: Call, name: str) -> bool:
    value, function = call.given.get(name), call.function
    is_changed = type(value) is History and len(value.times) > 1 and name not in function.by_name
    has_no_other = len(function.constant) == len(function.parameters)
    return name not in function.constant or (is_changed and has_no_other)


def caption(trace: Trace, index: int) -> str:
    is_a_solution = trace.knows_solutions and index in trace.solved_at
    return f"A solution! {_fact(trace, index)}" if is_a_solution else _fact(trace, index)


def _fact(trace: Trace, index: int) -> str:
    step = trace[index]
    call = step.call
    match step.kind:
        case "stop":
            return f"The run stops here, in {call}."
        case "print":
            return f"{call} prints: {shorten(step.detail.rstrip(), 100)}"
        case "raise":
            return f"{call} ends with an error, {step.detail}, and passes it to its caller."
        case "call" if why := reason_for_calling(call):
            return f"{_opening(call)}, {why}."
        case "call":
            return f"{_opening(call)}, and waits for it." if call.parent else f"{_opening(call)}."
        case "line" if isinstance(step.detail, Decision):
            return f"{line_in_words(call.function.source, step.detail)}."
        case "test":
            return f"{call} answers {call.result}."
        case "yield":
            return f"{call} yields {show(step.detail)}, and pauses."
        case "solution" if len(step.changes) == len(step.changes[0].new) == 1:
            return f"Save {show(step.detail)}{'' if trace.knows_solutions else f' in {trace.saves_in}'}."
        case "solution" | "change" | "line":
            return f"{_changes_in(step)}."
    return _returning(trace, index)


def _opening(call: Call) -> str:
    return f"{briefly(call.parent)} calls {call}" if call.parent else f"Start by calling {call}"


def _returning(trace: Trace, index: int) -> str:
    step = trace[index]
    call = step.call
    sums, why = working(call), reason(call)
    returns = f"returns {sums or text_at(call.answer, call.ended, 44)}"
    if call.answer is None and not call.function.source.returns_a_value:
        returns = "finishes"
    because = f", {why}" if why and not (sums and call.inner) else ""
    if call.first == index and not step.edits:
        return f"{_opening(call)}, which {returns} straight away{because}."
    if step.edits:
        return f"{_changes_in(step)}, and {briefly(call)} {returns}{because}."
    sentence = f"{briefly(call) if because else call} {returns}{because}."
    if not call.parent:
        return f"{sentence} That was the first call, so the run is over."
    return f"{sentence} Next, back to {briefly(call.parent)}." if len(sentence) < 100 else sentence


def _changes_in(step: Step) -> str:
    if not step.changes:
        return ", ".join(
            f"{name} is now {text_at(step.variables.get(name), step.time)}" for name in step.detail
        )
    began, facts = step.changes[0].time - 1, []
    for name, changes in groupby(step.changes, key=lambda change: change.name):
        value, parts = step.variables.get(name), [change.part for change in changes]
        for path, part in dict(_path_to(part, name, value, step.time) for part in parts).items():
            facts.append(_describe(path, value_at(part, began), value_at(part, step.time)))
    sentence = "; ".join(facts[:3]) + (" and more" if len(facts) > 3 else "")
    if step.undoes:
        return f"Undo: {sentence}"
    return sentence[0].upper() + sentence[1:] if re.match(r"(add|take|swap) (?!is )", sentence) else sentence


def _path_to(part: History, name: str, value: Any, time: int) -> tuple[str, Any]:
    """How the source would name a container inside a variable: `grid[2]`, or `tree.left`."""
    paths = [(name, value)]
    for path, whole in islice(paths, 2_000):  # which grows as it goes
        if whole is part:
            return path, part
        items = whole.items_at(time) if type(whole) is History and not whole.is_flat else []
        if items and whole.kind is ObjectCopy:
            paths += [(f"{path}.{field}", item) for field, item in zip(items[::2], items[1::2])]
        elif items and whole.kind is dict:
            paths += [(f"{path}[{text_at(key, time)}]", item) for key, item in zip(items[::2], items[1::2])]
        else:
            paths += [(f"{path}[{place}]", item) for place, item in enumerate(items)]
    return name, part if value is None else value


def _describe(name: str, before: Any, after: Any) -> str:
    """How one container or object has changed."""
    if isinstance(before, list) and (sentence := _describe_list(name, before, after)):
        return sentence
    if isinstance(before, ObjectCopy) and (keys := changed_keys(before._recorded, after._recorded)):
        return ", ".join(f"{name}.{as_spelled(key)} is now {show(after.fields[key], 30)}" for key in keys[:3])
    if isinstance(before, dict) and isinstance(after, dict):
        match changed_keys(before, after), [*before.keys() - after.keys()]:
            case [key], []:
                return f"{name}[{show(key)}] is now {show(after[key])}"
            case [], [key]:
                return f"take {show(key)} out of {name}"
    if isinstance(before, set) and isinstance(after, set) and len(before ^ after) == 1:
        item = show((before ^ after).pop())
        return f"add {item} to {name}" if before < after else f"take {item} out of {name}"
    return f"{name} is now {show(after)}"


def _describe_list(name: str, before: list[Any], after: list[Any]) -> str | None:
    match differences(before, after):
        case [(row, col)]:
            return f"{name}[{row}][{col}] changes from {show(before[row][col])} to {show(after[row][col])}"
        case [(place,)]:
            return f"{name}[{place}] changes from {show(before[place])} to {show(after[place])}"
    if places := swapped(before, after):
        return f"swap {show(before[places[0]])} and {show(before[places[1]])}, so {name} is {show(after)}"
    if after and after[:-1] == before:
        return f"add {show(after[-1])} to {name}, which is now {show(after)}"
    if before and before[:-1] == after:
        return f"take {show(before[-1])} off {name}, which is now {show(after)}"
    return None
