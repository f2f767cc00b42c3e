"""What stands beside the picture at one step, as plain text: the stack, the source and what was printed."""

import inspect
from bisect import bisect_right
from itertools import islice
from typing import NamedTuple

from ..facts.history import History, ObjectCopy, text_at
from ..facts.run import Call, Function, Step, Variables
from ..facts.text import ITEMS_SHOWN, list_by_its_end, plural, shorten
from ..facts.values import Words
from ..reading.saves import began_as_an_empty_list
from ..reading.trace import Trace
from .reasons import work_left
from .sentences import has_an_answer

LONGEST_LINE = 400  # characters
WIDEST_SHARED = 70


class StackRow(NamedTuple):
    """One call on the stack, in plain text."""

    call: str  # such as "factorial(3) → 3 * ▢"
    line: str  # where a waiting call will go on, such as "line 5", or "" if that is not known
    variables: str  # such as "col = 2, total = 7". It may be empty
    is_running: bool


class Stack(NamedTuple):
    """The call stack at one step, in plain text."""

    heading: str
    rows: list[StackRow]  # newest first
    more: str  # "… and 3 more", or "" if every call has a row
    shared: list[str]  # such as "path = [1, 2]"


def stack_at(trace: Trace, index: int, most_calls: int) -> Stack:
    """The stack after a step, with a row for each of its newest calls."""
    step = trace[index]
    depth = step.call.depth + 1
    rows, awaited = [], None
    for call, variables in islice(step.frames(), most_calls):
        current = _still_current(trace, call, variables) if awaited else variables
        own = ", ".join(_own_variables(trace, call, current, step.time))
        if awaited:
            rows.append(
                StackRow(_waiting(call, awaited), _waiting_line(call, awaited), own, is_running=False)
            )
        else:
            rows.append(StackRow(_running(step), "", own, is_running=True))
        awaited = call
    more = f"… and {depth - len(rows):,} more" if depth > len(rows) else ""
    return Stack(f"Call stack, {depth:,} deep, newest first", rows, more, shared_variables(trace, step))


def printed_lines(trace: Trace, index: int, most: int) -> list[str]:
    """The lines printed up to a step. If there are more than `most`, the first says how many are left out."""
    lines = trace.output_until(index).splitlines()
    if len(lines) > most:
        left_out = len(lines) - most + 1
        lines[:left_out] = [f"… ({plural(left_out, 'earlier line')})"]
    return [shorten(line, LONGEST_LINE) for line in lines]


def source_in_view(step: Step, rows: int) -> tuple[Function, int, int]:
    """The function to show, its current line, and the first of the rows round that line, counted from 0."""
    call = step.call
    if step.kind == "test" and call.parent:
        call = call.parent  # A test is shown on its caller's line, so the panel does not flip to and fro.
    function = call.function
    current = step.line - function.first_line
    first = min(current - rows // 2, len(function.source.lines) - rows)
    return function, current, max(0, first)


def _running(step: Step) -> str:
    """The running call, with its answer at the step where it returns."""
    call = step.call
    if step.kind not in ("return", "test"):
        return repr(call)
    return f"{call} → {text_at(call.answer, call.ended, 20)}" if has_an_answer(call) else f"{call} finishes"


def _waiting(call: Call, awaited: Call) -> str:
    """A waiting call, with the work that it has left."""
    work = work_left(awaited)
    return f"{call} → {work}" if work else repr(call)


def _waiting_line(call: Call, awaited: Call) -> str:
    """The line from which a call will go on, numbered as in the source that is shown."""
    if awaited.function.code.co_flags & inspect.CO_GENERATOR:
        return ""  # A generator may be resumed from another line than the one that started it.
    index = awaited.called_from - call.function.first_line
    return f"line {index + 1}" if 0 <= index < len(call.function.source.lines) else ""


def _still_current(trace: Trace, waiting: Call, variables: Variables) -> Variables:
    """A call's variables were read as it began to wait. Since then, `nonlocal best` may have changed one."""
    assigned = {name for function in trace.functions for name in function.assigned}
    in_doubt = assigned.intersection(waiting.function.code.co_cellvars)
    return {name: value for name, value in variables.items() if name not in in_doubt}


def _own_variables(trace: Trace, call: Call, variables: Variables, time: int) -> list[str]:
    """Those that neither the call's name nor "Shared" shows, such as its loop variable."""
    function, lines = call.function, []
    for name, value in variables.items():
        if name not in function.own or not name.isidentifier():  # Python has hidden ones, such as ".0".
            continue
        if name == "self" or (type(value) is Words and value == name):  # The second is an inner function.
            continue
        is_as_given = name in function.parameters and value == call.given.get(name)
        if not is_as_given or _has_changed_in_private(trace, call, name, time):
            lines.append(f"{name} = {text_at(value, time, 30)}")
    return lines


def _has_changed_in_private(trace: Trace, call: Call, name: str, time: int) -> bool:
    """Whether an argument is a container that only this call was given, and that it has changed."""
    value = call.given.get(name)
    if type(value) is not History or name in call.function.constant or value in trace.passed_round:
        return False
    return bisect_right(value.times, call.began) < bisect_right(value.times, time)


def shared_variables(trace: Trace, step: Step) -> list[str]:
    """What the running call can name, did not make itself, and changes during the run."""
    names = [name for name in step.variables if _is_shared(trace, step, name)]
    return [f"{name} = {_shared_text(step.variables[name], step.time)}" for name in names]


def _is_shared(trace: Trace, step: Step, name: str) -> bool:
    function, value = step.call.function, step.variables[name]
    head, _, field = name.partition(".")  # as in self.count
    is_the_calls_own = head in function.own and head not in function.constant
    if type(value) is not History or value not in trace.changing:
        return name not in function.own and not is_the_calls_own and (field or name) in function.assigned
    if value is step.watched and value.kind is list and not value.is_flat:
        return False  # It is the grid in the picture.
    if not is_the_calls_own:
        return True
    return name in function.parameters and value.kind is not ObjectCopy and value in trace.passed_round


def _shared_text(value: object, time: int) -> str:
    """A list that has grown from nothing, as `found` does, is shown by its newest items."""
    if type(value) is not History or not began_as_an_empty_list(value) or value.too_large_at:
        return text_at(value, time, WIDEST_SHARED)
    newest = value.items_at(time)[-ITEMS_SHOWN - 1 :]
    return list_by_its_end([text_at(item, time, WIDEST_SHARED) for item in newest], WIDEST_SHARED)
