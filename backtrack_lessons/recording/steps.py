"""Turns the recorder's events into what a student would call steps, and counts them."""

from collections.abc import Iterator
from typing import Any

from ..trace import Call, Kind, Snapshot, Step, Trace

Event = tuple[Kind, Call, int, Snapshot, Any]


def add_steps(trace: Trace, events: list[Event]) -> None:
    kinds = {event[0] for event in events}
    trace.is_search = bool(trace.puzzle or kinds & {"change", "solution"})
    steps = trace.steps
    try_counted = False
    for step, passed_test in _with_tests(events) if trace.is_search else ((Step(*e), False) for e in events):
        call, step.edits = step.call, step.kind == "change"
        previous = steps[-1] if step.kind == "return" and steps and steps[-1].call is call else None
        if previous and previous.kind == "call":
            steps.pop()  # a call that returns at once is one step
        elif previous and previous.kind == "change" and call.result is not None:
            steps.pop()  # and so is "mark it, and return False"
            step.edits, step.line = True, step.line if call.result else previous.line
        steps.append(step)
        index = len(steps) - 1
        if step.kind in ("return", "raise", "test"):
            call.last = index
        is_new = call.first < 0 and step.kind in ("call", "test")
        if is_new:
            call.first = index
            if call.parent and call.parent.children:
                call.parent.children.append(call)
            elif call.parent:
                call.parent.children = [call]
        # A choice is one try, whether we see its test, its call or both.
        is_try = is_new and (not trace.is_search or _is_choice(trace, call))
        if passed_test or step.kind == "test" or (is_try and not try_counted):
            trace.tried_at.append(index)
        try_counted = not is_try and (passed_test or try_counted)
    _find_landmarks(trace, saves_solutions="solution" in kinds)


def _is_choice(trace: Trace, call: Call) -> bool:
    """The first call of a search chooses nothing, except in a maze, where it tries the start."""
    return call.is_test or (call.function.recursive if call.parent else trace.puzzle == "maze")


def _with_tests(events: list[Event]) -> Iterator[tuple[Step, bool]]:
    """Fold each helper that only answers a question, such as safe(), into one step or none.

    A test that turns a choice down is a step. One that lets it through is not, as the next step
    shows the choice being made: that step comes with True.
    """
    active: set[Call] = set()
    for kind, call, *_ in events:
        if call.function.recursive or not call.parent or kind in ("change", "solution", "stop"):
            caller: Call | None = call
            while caller and caller not in active:
                active.add(caller)
                caller = caller.parent
    test: Step | None = None
    question: Any = None
    for event in events:
        kind, call, _, snapshot, _ = event
        if call in active or kind == "print":
            passed = kind in ("change", "call")
            if test and not passed:
                yield test, False
            yield Step(*event), bool(test) and passed
            test, question = None, (call.numbers, snapshot) if kind == "call" else None
        elif kind == "return" and call.parent in active and type(call.result) is bool:
            earlier, question = question, (call.numbers, snapshot)
            if question != earlier and test:
                yield test, False
            if question != earlier or test:  # several tests of one choice are one step
                call.is_test = call.refused = True
                test = Step("test", call, call.called_from, snapshot)


def _find_landmarks(trace: Trace, saves_solutions: bool) -> None:
    in_maze = trace.puzzle == "maze"  # where solvers also answer with 1, 0 or None
    busy: set[Call] = set()
    for index, step in enumerate(trace):
        call, solution = step.call, None
        if step.edits or step.kind == "solution":
            busy.add(call)
        if step.kind == "print":
            trace.printed_at.append(index)
        elif step.kind == "solution" or (step.kind == "yield" and not call.parent):
            solution = [step.detail]
        elif step.kind == "return" and not trace.is_search:
            trace.backtracked_at.append(index)
        elif step.kind == "return" and (call.function.recursive or not call.parent):
            if call.result is True or (in_maze and call.result):
                if not (saves_solutions or trace.puzzle or call.succeeded_below):
                    solution = [step.state]  # where a True begins, the state is the answer
            elif (in_maze or call.result is False) and not call.children and call not in busy:
                call.refused = True
            elif call.parent or call.result is False:
                trace.backtracked_at.append(index)
        if solution:
            trace.solutions += solution
            trace.solved_at.append(index)
