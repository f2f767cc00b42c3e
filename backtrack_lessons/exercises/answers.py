"""Says what is wrong, if anything is, with one call's answer and with the arguments that it leaves."""

from collections import Counter
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

from ..facts.copies import plain
from ..facts.text import plural, show
from .comparing import first_difference, told_apart, what_was_cut
from .exercise import STORES, Args, Puzzle, StateRule


class Case(NamedTuple):
    """One input, and what the exercise's own answer does with it."""

    args: Args  # Nothing is called on these, so they stay as they are.
    expected: Any  # what it returns, or the list that it saves
    should_leave: Args  # a copy of the arguments, as it leaves them


def work_out(exercise: Puzzle, args: Args) -> Case:
    """Ask the exercise for the right answer to an input."""
    copies = deepcopy(args)
    return Case(args, exercise.answer(*copies), copies)


def solution_key(exercise: Puzzle, solution: object) -> str:
    """The same text for each way to write one solution: [1, 2] or (1, 2), and "AB" or ["A", "B"]."""
    items = plain(solution)
    if not isinstance(items, list | tuple | set | str):
        return repr(items)
    texts = list(map(repr, items))
    return ", ".join(sorted(texts) if exercise.unordered else texts)


def fault_in_answer(exercise: Puzzle, case: Case, got: Any) -> str | None:
    """What is wrong with the value that a call returned, or with the list that it saved."""
    if exercise.accept:
        what = "What it leaves in found" if exercise.saves else "Its answer"
        refusal = f"{what}, {show(got)}, is not accepted. The model answer is {show(case.expected)}."
        try:
            if exercise.accept(got, case.expected, *deepcopy(case.args)):
                return None
        except Exception as error:  # It may expect a list, and have been given None.
            return f"{refusal} Judging it raised {error!r}."
        return refusal + what_was_cut(case.expected, got)
    if exercise.saves:
        return _fault_in_solutions(exercise, case.expected, got)
    return _fault_in_value(exercise, case.expected, got)


def _fault_in_value(exercise: Puzzle, expected: object, got: object) -> str | None:
    if not isinstance(expected, bool):
        is_right = not first_difference(expected, got)
    elif isinstance(got, str) and got in ("True", "False"):
        return f"Expected {expected}, but it returned the text {got!r}. Leave out the quotation marks."
    elif exercise.any_truth:
        is_right = bool(got) is expected
    else:
        is_right = got is expected
    if is_right:
        return None
    right, wrong = told_apart(expected, got)
    return f"Expected {right}, but it returned {wrong}.{what_was_cut(expected, got)}"


def _fault_in_solutions(exercise: Puzzle, expected: list[object], got: list[object]) -> str | None:
    key = partial(solution_key, exercise)
    saved = Counter(map(key, got))
    wanted = Counter(map(key, expected))
    culprits = {
        "is not a solution": [one for one in got if key(one) not in wanted],
        "is repeated": [one for one in got if saved[key(one)] > wanted[key(one)] > 0],
        "is missing": [one for one in expected if saved[key(one)] < wanted[key(one)]],
    }
    faults = [f"{show(solutions[0])} {fault}" for fault, solutions in culprits.items() if solutions]
    if not faults:
        return None
    sizes = f"Expected {plural(len(expected), 'solution')} in found. It holds {len(got):,}"
    return f"{sizes}: {' and '.join(faults)}."


def fault_in_arguments(exercise: Puzzle, case: Case, left: Args, rule: StateRule | None) -> str | None:
    """What is wrong with the arguments as a call left them, in words that follow "it".

    A call may change what the exercise's own answer changes. If that answer is `items.sort()`, which returns
    None, the change is the whole task, so the call must make the same one.
    """
    wanted = rule and rule(left[0], case.expected, *case.args)
    if wanted:
        return f"leaves {show(left[0], 160)}. It should leave {wanted}"
    arguments = zip(exercise.parameters, case.args, left, case.should_leave)
    for place, (name, before, after, right) in enumerate(arguments):
        if name in STORES:
            continue
        if first_difference(before, right):
            if case.expected is None and first_difference(right, after):
                return f"leaves `{name}` as {show(after)}. It should be {show(right)}"
        elif name not in exercise.may_change and place != exercise.state:
            change = first_difference(before, after)
            if change:
                what = f"`{name}{change.path}` from {show(change.one)} to {show(change.other)}"
                return f"changes {what}. It should leave it as it was"
    return None
