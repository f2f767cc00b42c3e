"""Works out which variable is the state of a run, and which list collects its solutions."""

from collections import Counter, defaultdict
from itertools import islice
from typing import Any, NamedTuple

from ..trace import Call, Change, Function, Step, Trace
from ..values import History, is_grid, thaw

SAMPLE = 300  # calls, which is enough to tell how a variable behaves


class Variable(NamedTuple):
    function: Function  # the recursive function that knows it by this name
    name: str


def _own_caller(call: Call) -> Call | None:
    """The call of the same function that made this one, perhaps through a few helpers."""
    if call.parent and call.parent.function is call.function:
        return call.parent
    return next((caller for caller in islice(call.stack(), 1, 6) if caller.function is call.function), None)


def _extends(old: Any, new: Any) -> bool:
    if type(old) is not type(new):
        return False
    if isinstance(old, str | list | tuple):
        return old in (new[: len(old)], new[len(new) - len(old) :])
    if isinstance(old, dict):
        return all(key in new and new[key] == old[key] for key in old)
    return isinstance(old, set | frozenset) and old <= new


def _letters(value: Any) -> Counter[str]:
    """The same for a path, its copy, and its items sorted or joined into text."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | frozenset):
        return sum(map(_letters, value), Counter())
    return Counter(letter for letter in str(value) if letter not in " ,.->[]'\n")


def _is_flags(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    items = [item for row in value for item in row] if is_grid(value) else value
    return isinstance(value, set | frozenset) or all(isinstance(item, bool) for item in items)


class Roles:
    """The evidence on each variable that a recursive function can name."""

    def __init__(self, trace: Trace) -> None:
        self.calls: dict[Function, list[Call]] = defaultdict(list)
        self.inner: dict[Call, list[Call]] = defaultdict(list)
        self.changes: dict[Variable, list[tuple[Call, Step, Change]]] = defaultdict(list)
        recursive = [call for call in trace.calls if call.function.recursive] or trace.calls[:1]
        for call in recursive:
            self.calls[call.function].append(call)
            if caller := _own_caller(call):
                self.inner[caller].append(call)
        self.reported = {step.call: step.detail for step in trace.steps if step.kind in ("yield", "print")}
        for step in trace.steps:
            for change in step.changes:
                self._note(step, change)
        self.branching = {call.function for call, inner in self.inner.items() if len(inner) > 1}
        self.growing = list(filter(self._only_grows, self.changes))

    def _note(self, step: Step, change: Change) -> None:
        """A change counts for the recursive call that makes it, or that a helper makes it for."""
        call: Call | None = step.call
        while call and call.function not in self.calls:
            call = call.parent
        if not call:
            return
        names = [name for name, value in call.given.items() if value is change.whole]
        if names or change.name not in step.call.function.own:
            self.changes[Variable(call.function, (names or [change.name])[0])].append((call, step, change))

    def _only_grows(self, variable: Variable) -> bool:
        changes = (change for _, _, change in self.changes[variable])
        return all(c.part is c.whole and c.part.kind is not dict and c.new and not c.gone for c in changes)

    def is_undone(self, variable: Variable) -> bool:
        """Whether a call changes it, makes an inner call, and changes it back."""
        first_changed: dict[tuple[Call, History], int] = {}
        for call, _, change in self.changes.get(variable, [])[: 20 * SAMPLE]:
            since = first_changed.setdefault((call, change.part), change.time)
            went_on = any(since <= inner.began < change.time for inner in self.inner.get(call, ()))
            if went_on and thaw(change.part, since - 1) == thaw(change.part, change.time):
                return True
        return False

    def _can_be_given_up(self, variable: Variable) -> bool:
        """For a search that stops at a True, and undoes nothing in this run.

        It has a line to take a choice back, which it did not need or which marks a dead end in a grid.
        """
        calls, name = self.calls[variable.function], variable.name.rpartition(".")[2]
        if calls[0] not in self.inner or variable not in self.changes:
            return False
        call_line = self.inner[calls[0]][0].called_from
        later = {
            line for line, names in variable.function.writes.items() if line > call_line and name in names
        }
        ran = {step.line for _, step, _ in self.changes[variable]}
        if not later or min(ran) > call_line:
            return False
        if not later & ran:
            return all(call.result for call in calls if call in self.inner)
        state = thaw(calls[0].given.get(variable.name), calls[0].began)
        return is_grid(state) and all(type(call.answer) is bool for call in calls)

    def _is_extended(self, variable: Variable) -> bool:
        """Whether inner calls get longer copies of it, which differ by more than their depth."""
        name, grew = variable.name, False
        at_depth = defaultdict(set)
        for call in self.calls[variable.function][:SAMPLE]:
            old = thaw(call.given.get(name), call.began)
            for inner in self.inner.get(call, [])[:10]:
                new = thaw(inner.given.get(name), inner.began)
                given = inner.given.get(name)
                is_shared = type(given) is History and given.times[0] <= call.began
                if (is_shared and new != old) or not _extends(old, new):
                    return False
                grew |= len(new) > len(old)
                at_depth[inner.depth].add(repr(new))
        return grew and any(len(values) > 1 for values in at_depth.values())

    def _saved(self, store: Variable, state: Variable) -> list[tuple[Counter[str], Counter[str]]]:
        """The first things added to a list, each with what the state held at the time."""
        pairs = []
        for call, step, change in self.changes[store][:20]:
            variables = next(variables for caller, variables in step.frames() if caller is call)
            held = thaw(variables.get(state.name), step.time)
            if store == state or not isinstance(held, list | tuple | set | dict | str):
                return []
            pairs.append((_letters(thaw(change.new[0], step.time)), _letters(held)))
        return pairs

    def _is_copied(self, state: Variable, store: Variable) -> bool:
        pairs = self._saved(store, state)
        return any(held for _, held in pairs) and all(saved == held for saved, held in pairs)

    def _grows_at_leaves(self, store: Variable) -> bool:
        return all(call not in self.inner for call, _, _ in self.changes[store])

    def _is_saved_at_leaves(self, variable: Variable) -> bool:
        """Whether it is a list of choices that is overwritten or copied, so that nothing is undone."""
        calls = self.calls[variable.function]
        values = [thaw(call.given.get(variable.name), call.began) for call in calls[:SAMPLE]]
        if not all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
            return False
        varies = any(value != values[0] for value in values)
        return varies and any(self._grows_at_leaves(s) and self._is_copied(variable, s) for s in self.growing)

    def _rank(self, variable: Variable) -> tuple[Any, ...]:
        """The one whose copies are saved or given out; then a grid, a growing list, other lists, and flags last."""
        calls = self.calls[variable.function][:SAMPLE]
        first, deepest = calls[0], max(calls, key=lambda call: call.depth)
        before, after = (thaw(call.given.get(variable.name, ()), call.began) for call in (first, deepest))
        is_copied = any(self._is_copied(variable, store) for store in self.growing)
        is_reported = bool(after) and _letters(self.reported.get(deepest, deepest.result)) == _letters(after)
        return (
            is_copied,
            is_reported,
            not _is_flags(after),
            is_grid(after),
            len(after) > len(before),
            repr(after),
        )

    def _holds_choices(self, variable: Variable) -> bool:
        if variable.function not in self.branching:
            return False
        if self.is_undone(variable) or self._is_saved_at_leaves(variable):
            return True
        # Such as a walk that files each leaf of a tree under its path.
        only_fills_a_table = {self.container(changed).kind for changed in self.changes} == {dict}
        return not only_fills_a_table and self._is_extended(variable)

    def search_state(self) -> Variable | None:
        given = [
            Variable(function, name) for function, calls in self.calls.items() for name in calls[0].given
        ]
        candidates = list(filter(self._holds_choices, dict.fromkeys([*self.changes, *given])))
        candidates = candidates or list(filter(self._can_be_given_up, self.changes))
        return max(candidates, key=self._rank, default=None)

    def other_state(self) -> Variable | None:
        """Outside a search: a container that the calls change, such as a memo or a list being sorted."""
        return max(self.changes, key=lambda v: (v not in self.growing, *self._rank(v)), default=None)

    def container(self, variable: Variable) -> History:
        _, _, change = self.changes[variable][0]
        return change.whole

    def _holds_solutions(self, store: Variable, state: Variable) -> bool:
        """A list of visited places or of dead ends grows too, but not with complete answers."""
        entries, calls = self.changes[store], self.calls[store.function]
        if store == state or thaw(calls[0].given.get(store.name), calls[0].began):
            return False
        if any(len(change.new) > 1 for _, _, change in entries) or self.container(store).too_large_at:
            return False
        says_yes_or_no = any(
            call.answer is False or (call.answer and call not in self.inner) for call in calls
        )
        if says_yes_or_no and not any(call.answer for call, _, _ in entries):
            return False  # only calls that fail add to it
        pairs = self._saved(store, state)
        has_the_state = any(held for _, held in pairs) and all(saved >= held for saved, held in pairs)
        return has_the_state or (self.container(store).kind is list and self._grows_at_leaves(store))

    def solution_store(self, state: Variable) -> Variable | None:
        stores = [store for store in self.growing if self._holds_solutions(store, state)]
        lists = [store for store in stores if self.container(store).kind is list] or stores
        if len({len(self.changes[store]) for store in lists}) != 1:
            return None
        return max(lists, key=lambda store: self._is_copied(state, store))
