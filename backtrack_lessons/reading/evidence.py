"""How each variable that a recursive function can name behaves during a run."""

from collections import Counter, defaultdict
from itertools import islice
from typing import Any, NamedTuple

from ..run import Call, Change, Function, Step
from ..trace import Trace
from ..values import History, is_grid, thaw

SAMPLE = 300  # calls, which is enough to tell how a variable behaves
COLLECTIONS = list | tuple | set | frozenset | dict | str


class Variable(NamedTuple):
    function: Function  # the recursive function that knows it by this name
    name: str

    def given_to(self, call: Call) -> Any:
        return thaw(call.given.get(self.name), call.began)


class Write(NamedTuple):
    call: Call  # the recursive call that made it, or that a helper made it for
    step: Step
    change: Change


def letters(value: Any) -> Counter[str]:
    """The same for a path, its copy, and its items sorted or joined into text."""
    text = value if isinstance(value, str) else repr(_bare(value))
    return Counter(letter for letter in text if letter not in " ,.->[]'\n")


def _bare(value: Any) -> Any:
    items = value.items() if isinstance(value, dict) else value
    return list(map(_bare, items)) if isinstance(value, COLLECTIONS) and type(value) is not str else value


def _extends(old: Any, new: Any) -> bool:
    if type(old) is not type(new) or not isinstance(old, COLLECTIONS):
        return False
    if isinstance(old, str | list | tuple):
        return old in (new[: len(old)], new[len(new) - len(old) :])
    return old.items() <= new.items() if isinstance(old, dict) else old <= new


def _own_caller(call: Call) -> Call | None:
    """The call of the same function that made this one, perhaps through a few helpers."""
    if call.parent and call.parent.function is call.function:
        return call.parent
    return next((caller for caller in islice(call.stack(), 1, 6) if caller.function is call.function), None)


class Evidence:
    def __init__(self, trace: Trace) -> None:
        self.calls: dict[Function, list[Call]] = defaultdict(list)
        self.inner: dict[Call, list[Call]] = defaultdict(list)
        self.writes: dict[Variable, list[Write]] = defaultdict(list)
        self.given_out = {step.call: step.detail for step in trace if step.kind in ("yield", "print")}
        for call in [call for call in trace.calls if call.function.recursive] or trace.calls[:1]:
            self.calls[call.function].append(call)
            if caller := _own_caller(call):
                self.inner[caller].append(call)
        for step in trace:
            for change in step.changes:
                self._note(step, change)
        self.branching = {call.function for call, inner in self.inner.items() if len(inner) > 1}
        self.growing = list(filter(self._only_grows, self.writes))

    def _note(self, step: Step, change: Change) -> None:
        """A container that a call made for itself is not shared, and so is left out."""
        call: Call | None = step.call
        while call and call.function not in self.calls:
            call = call.parent
        if not call:
            return
        names = [name for name, value in call.given.items() if value is change.whole]
        if names or change.name not in step.call.function.own:
            name = names[0] if names else change.name
            self.writes[Variable(call.function, name)].append(Write(call, step, change))

    def container(self, variable: Variable) -> History:
        return self.writes[variable][0].change.whole

    def _only_grows(self, variable: Variable) -> bool:
        changes = (write.change for write in self.writes[variable])
        return all(c.part is c.whole and c.part.kind is not dict and c.new and not c.gone for c in changes)

    def grows_at_leaves(self, variable: Variable) -> bool:
        return all(write.call not in self.inner for write in self.writes[variable])

    def is_undone(self, variable: Variable) -> bool:
        """Whether a call changes it, makes an inner call, and changes it back."""
        first_changed: dict[tuple[Call, History], int] = {}
        for call, _, change in self.writes.get(variable, [])[: 20 * SAMPLE]:
            since = first_changed.setdefault((call, change.part), change.time)
            went_on = any(since <= inner.began < change.time for inner in self.inner.get(call, ()))
            if went_on and thaw(change.part, since - 1) == thaw(change.part, change.time):
                return True
        return False

    def can_be_given_up(self, variable: Variable) -> bool:
        """Whether a line after the inner call takes a choice back: never needed, or to mark a dead end."""
        calls, name = self.calls[variable.function], variable.name.rpartition(".")[2]
        if calls[0] not in self.inner:
            return False
        call_line = self.inner[calls[0]][0].called_from
        later = {
            line for line, names in variable.function.writes.items() if name in names and line > call_line
        }
        ran = {write.step.line for write in self.writes[variable]}
        if not later or min(ran) > call_line:
            return False
        if not later & ran:
            return all(call.result for call in calls if call in self.inner)
        return is_grid(variable.given_to(calls[0])) and all(type(call.answer) is bool for call in calls)

    def is_extended(self, variable: Variable) -> bool:
        """Whether inner calls get longer copies of it, which differ by more than their depth."""
        at_depth, grew = defaultdict(set), False
        calls = self.calls[variable.function][:SAMPLE]
        if all(call.given.get(variable.name) is calls[0].given[variable.name] for call in calls):
            return False
        pairs = [(call, inner) for call in calls for inner in self.inner.get(call, [])[:10]]
        for call, inner in pairs:
            old, new = variable.given_to(call), variable.given_to(inner)
            if old is None and call is calls[0]:  # a default that stands for "empty"
                continue
            given = inner.given.get(variable.name)
            is_a_copy = type(given) is not History or given.times[0] > call.began
            if not _extends(old, new) or not (is_a_copy or new == old):
                return False
            grew = grew or len(new) > len(old)
            at_depth[inner.depth].add(repr(new))
        return grew and any(len(values) > 1 for values in at_depth.values())

    def is_saved_in(self, state: Variable, store: Variable, exactly: bool = True) -> bool:
        """Whether each item added to a list is what the state held at the time, or that and more."""
        held_anything = False
        for call, step, change in self.writes[store][:20]:
            variables = next((variables for caller, variables in step.frames() if caller is call), {})
            value = thaw(variables.get(state.name), step.time)
            if store == state or not isinstance(value, COLLECTIONS):
                return False
            saved, held = letters(thaw(change.new[0], step.time)), letters(value)
            if not (saved == held if exactly else saved >= held):
                return False
            held_anything = held_anything or bool(held)
        return held_anything
