"""Which arguments a call's name may leave out, and which are better shown by name.

In `solve(grid, 2, 1, (5, 1))`, the grid and the goal are constant: every call is given the same ones.
The grid is bulky too, so the name says `grid` where its value would be.
"""

from collections import defaultdict

from ..facts.history import History, ObjectCopy
from ..facts.run import Call, Function

LONGEST = 24  # characters of an argument that is spelled out at every call


def mark_constants(calls: list[Call], shown_elsewhere: set[History]) -> None:
    """Set `Function.constant` and `Function.by_name`. The containers `shown_elsewhere` go by name."""
    calls_of: dict[Function, list[Call]] = defaultdict(list)
    for call in calls:
        calls_of[call.function].append(call)
    for function, own in calls_of.items():
        constant = tuple(name for name in function.parameters if _is_constant(own, name))
        function.constant = constant
        function.by_name = [name for name in constant if _goes_by_name(own[0], name, shown_elsewhere)]


def _is_constant(calls: list[Call], name: str) -> bool:
    first = calls[0].given.get(name)
    return all(call.given.get(name) == first for call in calls)


def _goes_by_name(call: Call, name: str, shown_elsewhere: set[History]) -> bool:
    value, function = call.given.get(name), call.function
    is_long = len(call.shown(name)) > LONGEST
    is_long_and_repeated = is_long and function.recursive
    if not isinstance(value, History):
        return is_long_and_repeated
    if value in shown_elsewhere:
        return True
    if _is_nested(value):
        return is_long or len(function.first_calls) > 1
    never_changes = len(value.times) == 1
    return is_long_and_repeated and never_changes


def _is_nested(value: History) -> bool:
    """Whether it is more than a row of simple items, as a dictionary, an object or a grid is."""
    return value.kind in (dict, ObjectCopy) or not value.is_flat or len(value.shape or ()) > 1
