"""A call's label in a tree, where there is room for only what tells it from the calls beside it.

[1,3]           the list of choices so far, if the search keeps one and undoes it
fib(4)          or else its arguments, if they tell the calls apart
digit=4         or else the variable of the loop that made it
"""

import ast
import re
from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from ..facts.history import text_at
from ..facts.run import Call, Function
from ..facts.source import holds_line, names_in
from ..facts.text import shorten, show
from ..facts.values import same
from ..reading.trace import Trace

WIDEST = 36  # characters
CALLS_SAMPLED = 60
STEPS_SAMPLED = 2_000
QUOTED_OR_PADDING = re.compile(r"""(?P<quoted>'[^']*'|"[^"]*")|(?<=,) |\b\w+=""")
Key = TypeVar("Key")


def face(item: object, width: int = 12) -> str:
    """An item as it is written in a cell of a picture, where a text needs no quotes."""
    return shorten(item, width) if isinstance(item, str) else show(item, width)


def changed_keys(before: Mapping[Key, object], after: Mapping[Key, object]) -> list[Key]:
    """The keys that are new, or that have a new value."""
    return [key for key in after if key not in before or not same(before[key], after[key])]


class Labels:
    """The labels of one trace's calls."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._are_told_apart = cache(_arguments_tell_apart)
        self._has_a_list_of_choices = _has_a_list_of_choices(trace)

    def of(self, call: Call) -> str:
        """The label of one call."""
        if self._has_a_list_of_choices and call.function is self._trace.main:
            return self._choices_so_far(call)
        choice = None if self._are_told_apart(call.function) else self._loop_variables(call)
        return choice or f"{call.function.name}({_arguments(call)})"

    def _choices_so_far(self, call: Call) -> str:
        choices = self._trace[call.first].state or ()
        text = ",".join(map(face, choices))
        return f"[{text}]" if len(text) <= 20 else f"[…{text[-12:]}]"

    def _loop_variables(self, call: Call) -> str | None:
        """The variables of the loop that made the call, as in digit=4."""
        if not call.parent:
            return None
        variables = self._trace[call.first].callers_variables
        for loop in call.parent.function.source.choices:
            if isinstance(loop, ast.For) and holds_line(loop, call.called_from):
                names = names_in(loop.target)
                return ",".join(f"{name}={text_at(variables.get(name), call.began, 12)}" for name in names)
        return None


def _has_a_list_of_choices(trace: Trace) -> bool:
    """Whether the run undoes changes to the list that is drawn, and that is no grid or row of flags."""
    undos = (step for step in trace.steps[:STEPS_SAMPLED] if step.undoes and step.edits)
    state = next((step.state for step in undos), None)
    return isinstance(state, list) and {bool, list}.isdisjoint(map(type, state))


def _arguments_tell_apart(function: Function) -> bool:
    """Whether no two calls that have one caller have the same arguments."""
    in_the_tree = [call for call in function.first_calls if call.first >= 0]  # A folded helper has no step.
    calls = in_the_tree[:CALLS_SAMPLED]
    return len({(call.parent, _arguments(call)) for call in calls}) == len(calls)


def _arguments(call: Call) -> str:
    """Such as "…,2,1". Those that are the same in every call are "…", unless that would be all of them."""
    function = call.function
    left_out = function.by_name if function.constant == function.parameters else function.constant
    texts = ["…" if name in left_out else _packed(call.shown(name)) for name in function.parameters]
    listed = ",".join(filter(None, texts))  # An empty *args has no text.
    return shorten(re.sub("…(,…)+", "…", listed), WIDEST)


def _packed(text: str) -> str:
    """Node(val=5, size=2, …) becomes Node(5,2,…), and any quoted text stays as it is."""
    return QUOTED_OR_PADDING.sub(r"\g<quoted>", text)
