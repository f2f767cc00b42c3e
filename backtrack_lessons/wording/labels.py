"""A call's label in a tree: its arguments if they tell it from its siblings, or else its caller's choice."""

import ast
import re
from functools import cache
from typing import Any

from ..facts.history import text_at
from ..facts.run import Call, Function
from ..facts.source import holds_line, names_in
from ..facts.text import shorten, show
from ..facts.values import same
from ..reading.trace import Trace

WIDEST = 36  # characters


def face(item: Any, width: int = 12) -> str:
    return shorten(item, width) if isinstance(item, str) else show(item, width)


def changed_keys(before: dict[Any, Any], after: dict[Any, Any]) -> list[Any]:
    return [key for key in after if key not in before or not same(before[key], after[key])]


def _packed(text: str) -> str:
    """Node(val=5, size=2, …) becomes Node(5,2,…), and any quoted text stays as it is."""
    return re.sub(r"""('[^']*'|"[^"]*")|(?<=,) |\b\w+=""", lambda match: match[1] or "", text)


def _arguments(call: Call) -> str:
    """Those that are the same in every call are "…"."""
    function = call.function
    left_out = function.by_name if function.constant == function.parameters else function.constant
    texts = ["…" if name in left_out else _packed(call.shown(name)) for name in function.parameters]
    return shorten(re.sub("…(,…)+", "…", ",".join(texts)), WIDEST)


def _arguments_tell_apart(function: Function) -> bool:
    calls = [call for call in function.first_calls if call.first >= 0][:60]
    return len({(call.parent, _arguments(call)) for call in calls}) == len(calls)


class Labels:
    def __init__(self, trace: Trace) -> None:
        self._trace, self._are_told_apart = trace, cache(_arguments_tell_apart)
        undone = next((step.state for step in trace.steps[:2_000] if step.undoes and step.edits), None)
        self._has_a_list_of_choices = isinstance(undone, list) and not {bool, list} & set(map(type, undone))

    def of(self, call: Call) -> str:
        if self._has_a_list_of_choices and call.function is self._trace.main:
            text = ",".join(map(face, self._trace[call.first].state or ()))
            return f"[{text}]" if len(text) <= 20 else f"[…{text[-12:]}]"
        choice = None if self._are_told_apart(call.function) else self._choice(call)
        return choice or f"{call.function.name}({_arguments(call)})"

    def _choice(self, call: Call) -> str | None:
        """The variables of the loop that made the call, as in digit=4."""
        waiting = self._trace[call.first].waiting
        for loop in call.parent.function.source.choices if call.parent else ():
            if isinstance(loop, ast.For) and holds_line(loop, call.called_from) and waiting:
                names = names_in(loop.target)
                return ",".join(f"{name}={text_at(waiting[0].get(name), call.began, 12)}" for name in names)
        return None
