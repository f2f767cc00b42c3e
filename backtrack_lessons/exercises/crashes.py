"""Words for a run that ended in an error."""

import ast
import re

from ..facts.history import text_at
from ..facts.run import Step
from ..facts.text import show_error
from ..reading.stopping import place_of
from ..reading.trace import Trace
from .phrases import base_cases_passed, line_of, spelled_out, where_called

# The errors of a call that has gone too far, as with `text[0]` of "", or `node.key` of None.
PAST_THE_END = re.compile("index out of range|by zero|'NoneType' object has no attr|'int' object is not iter")
NOT_GIVEN = object()  # None would not do, as a variable may hold that.


def _names(step: Step, use: type) -> list[ast.Name]:
    """Each place where the running function reads a variable, or with `ast.Store`, assigns to one."""
    nodes = step.call.function.source.nodes
    return [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)]


def _value_of(name: str, step: Step) -> str:
    """Such as "`middle` is 2 (from line 4)". The line is given if no other could have set the variable."""
    function = step.call.function
    value = step.variables[name]
    words = f"`{name}` is {text_at(value, step.time, 40)}"
    lines = [node.lineno for node in _names(step, ast.Store) if node.id == name]
    is_as_given = value is step.call.given.get(name, NOT_GIVEN)
    return f"{words} (from {line_of(function, lines[0])})" if len(lines) == 1 and not is_as_given else words


def where_it_crashed(trace: Trace) -> str:
    """The line that raised the error, with the values of the variables on it."""
    step = trace[-1]
    read = dict.fromkeys(node.id for node in _names(step, ast.Load) if node.lineno == step.line)
    values = [_value_of(name, step) for name in read if name in step.variables]
    place = f"That was at {place_of(step.call.function, step.line)}"
    return f"{place}, where {', '.join(values)}." if values else f"{place}."


def what_led_to_the_crash(trace: Trace) -> str:
    """The tests that let a call run off the end of a list, and the line that gave it its arguments."""
    call = trace[-1].call
    name = call.function.name
    if f"local variable '{name}'" in str(trace.error):  # largest = largest(numbers, start + 1)
        return f"`{name}` is the name of the function, so a variable inside it needs another name."
    has_gone_too_far = PAST_THE_END.search(show_error(trace.error)) and not call.children
    tests = base_cases_passed(call, trace[-1].line) if has_gone_too_far else ""
    if not call.parent:
        return tests
    return f"That call, {spelled_out(call)}, was made at {where_called(call)}. {tests}"
