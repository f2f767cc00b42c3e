"""Quiet calls, which have no steps of their own.

In `sorted(words, key=lambda word: word[::-1])`, a step for each call of the lambda would bury the run.
So a nameless lambda, or a special method such as `__len__`, is quiet: what it changes or prints is a
step of its caller. Once it is seen to call itself, it is recorded like any other function.
"""

from ..facts.run import Function
from .live_call import LiveCall

MOST_QUIET_CALLS = 10_000


def can_be_quiet(function: Function) -> bool:
    """Whether its name is like `__len__` or `<lambda>`."""
    return function.name.endswith(("__", ">"))


def has_had_enough(function: Function) -> bool:
    """Count a quiet call, and say whether to leave the function to run freely, as a sort key should.

    One that assigns to a field or a global, as `__init__` does, is followed to the end.
    """
    if function.assigned:
        return False
    function.quiet_calls += 1
    return function.quiet_calls > MOST_QUIET_CALLS


def begin_quietly(live: LiveCall) -> None:
    """Begin a quiet call. If it is an inner call, it and those that led to it become ordinary ones."""
    assert live.caller
    function = live.call.function
    given = live.live_variables()
    if function.name.endswith("__") and function.parameters:
        # The `self` of `__init__` is new, so filling it in is no change that its caller could see.
        del given[function.parameters[0]]
    live.call.given = live.heap.read(given)
    live.call.began = live.heap.time
    live.shown_in = live.caller.visible
    for quiet in _recursion_ending_in(live):
        _begin_late(quiet)


def _recursion_ending_in(live: LiveCall) -> list[LiveCall]:
    """The calls from an earlier one of the same function to this one, if all are quiet. Oldest first."""
    calls = [live]
    caller = live.caller
    while caller and caller is not live.shown_in:
        calls.append(caller)
        if caller.call.function is live.call.function:
            return calls[::-1]
        caller = caller.caller
    return []


def _begin_late(live: LiveCall) -> None:
    """Give a quiet call its first step, with the arguments that it had when it really began."""
    call = live.call
    given = call.given
    began = call.began
    live.begin()
    call.given = call.given | given
    call.began = began
    call.function.is_quiet = False
