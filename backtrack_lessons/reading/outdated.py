"""Finds the tests that a call has made untrue since, and which are therefore no reason to give.

    if n not in memo:       As this call returns, the memo beside its caption holds n.
        memo[n] = 1         So the caption must not say "because `n not in memo`".
        return memo[n]

When in doubt, a test counts as outdated: that only leaves a reason unsaid.
"""

import ast
from functools import cache
from typing import NamedTuple

from ..facts.history import History, ObjectCopy
from ..facts.run import Change, Decision, Function, Run, Test, Variables
from ..facts.source import called_name, names_in
from ..facts.values import as_spelled, same


class Reads(NamedTuple):
    """What a test looks at, itself or through a helper that it calls."""

    variables: set[str]  # such as "memo" or "self.board"
    fields: set[str]  # such as the "right" of node.right


def mark_outdated_tests(run: Run) -> None:
    """Set `Decision.is_outdated` on the test that led to each call, and on the test that ended it."""
    changes = _ChangesSoFar(run.functions)
    for step in run.steps:
        for change in step.changes:
            changes.add(change)
        call = step.call
        if step.kind == "call" and call.because:
            call.because.is_outdated = changes.outdate(call.because, step.callers_variables, step.time)
        elif step.kind == "return" and call.decision:
            call.decision.is_outdated = changes.outdate(call.decision, step.variables, step.time)


class _ChangesSoFar:
    """When each container, and each field of any object, was last changed."""

    def __init__(self, functions: list[Function]) -> None:
        self._functions = functions
        self._containers: dict[object, int] = {}
        self._fields: dict[str, int] = {}
        self._reads = cache(self._reads_of)
        self._reassigns = cache(self._assigns_to_what_it_read)

    def add(self, change: Change) -> None:
        """Note a change. An object's is by field, so that `self.count += 1` leaves `self.size` alone."""
        if change.part.kind is not ObjectCopy:
            self._containers[change.whole] = self._containers[change.part] = change.time
            return
        before, after = _fields_at(change.part, change.time - 1), _fields_at(change.part, change.time)
        for field in before.keys() | after.keys():
            if not same(before.get(field), after.get(field)):
                self._fields[as_spelled(field)] = change.time

    def outdate(self, decision: Decision, variables: Variables, now: int) -> bool:
        """Whether anything that a test read has been given another value since."""
        test = decision.test
        if self._reassigns(test, decision.held):
            return True
        if now == decision.time:  # This is so for most tests, and spares the look at their variables.
            return False
        tested = test.statement.subject if isinstance(test.statement, ast.Match) else test.node
        if not isinstance(tested, ast.expr):
            return False  # A loop that has run out stays so.
        reads = self._reads(tested)
        times = [self._containers.get(variables.get(name), 0) for name in reads.variables]
        times += [self._fields.get(field, 0) for field in reads.fields]
        return max(times, default=0) > decision.time

    def _reads_of(self, test: ast.expr) -> Reads:
        nodes = list(ast.walk(test))
        for function in self._called_in(test):
            nodes += function.source.nodes
        variables = {ast.unparse(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute)}
        return Reads(variables, {name.rpartition(".")[2] for name in variables})

    def _assigns_to_what_it_read(self, test: Test, held: bool) -> bool:
        """Whether the branch that a test chose is like that of `if length < best: best = length`."""
        if not isinstance(test.statement, ast.If | ast.While):
            return False
        branch = ast.Module(test.statement.body if held else test.statement.orelse, [])
        assigned = set(names_in(branch, ast.Store))
        for function in self._called_in(branch):
            assigned |= function.assigned
        return not assigned.isdisjoint(names_in(test.node))

    def _called_in(self, part: ast.AST) -> list[Function]:
        names = {called_name(node) for node in ast.walk(part) if isinstance(node, ast.Call)}
        return [function for function in self._functions if function.name in names]


def _fields_at(thing: History, time: int) -> dict[object, object]:
    items = thing.items_at(time)
    return dict(zip(items[::2], items[1::2]))
