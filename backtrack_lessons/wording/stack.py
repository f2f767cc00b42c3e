"""What stands beside the picture at one step, as plain text: the stack, the source and what was printed."""

from itertools import islice
from typing import NamedTuple

from ..facts.history import History, ObjectCopy, text_at
from ..facts.run import Call, Function, Step, Variables
from ..facts.text import plural, shorten
from ..facts.values import Words
from ..reading.trace import Trace
from .reasons import work_left
from .sentences import has_an_answer

LONGEST_LINE = 400  # characters


class StackRow(NamedTuple):
    """One call on the stack, in plain text."""

    call: str  # such as "factorial(3) → 3 * ▢"
    line: str  # where a waiting call will go on, such as "line 5". It may be empty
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
    rows = [_row(step, call, variables) for call, variables in islice(step.frames(), most_calls)]
    more = f"… and {depth - len(rows):,} more" if depth > len(rows) else ""
    return Stack(f"Call stack, {depth:,} deep, newest first", rows, more, shared_variables(trace, step))


def _row(step: Step, call: Call, variables: Variables) -> StackRow:
    own = ", ".join(own_variables(call, variables, step.time))
    return StackRow(call_on_stack(step, call), "", own, is_running=call is step.call)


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


def call_on_stack(step: Step, call: Call) -> str:
    """A call with the work that it has left as it waits, or with its answer at the step where it returns."""
    if call is not step.call:
        awaited = next(inner for inner in step.call.stack() if inner.parent is call)
        work = work_left(awaited)
        return f"{call} → {work}" if work else repr(call)
    if step.kind not in ("return", "test"):
        return repr(call)
    return f"{call} → {text_at(call.answer, call.ended, 20)}" if has_an_answer(call) else f"{call} finishes"


def own_variables(call: Call, variables: Variables, time: int) -> list[str]:
    """Those that the call's name does not show already, such as its loop variable."""
    names = [name for name, value in variables.items() if _is_news(call, name, value)]
    return [f"{name} = {text_at(variables[name], time, 30)}" for name in names]


def _is_news(call: Call, name: str, value: object) -> bool:
    function = call.function
    if name not in function.own or not name.isidentifier():  # Python has hidden variables, such as ".0".
        return False
    if name in function.parameters and (name == "self" or value == call.given.get(name)):
        return False
    is_an_inner_function = type(value) is Words and value == name
    return not is_an_inner_function


def shared_variables(trace: Trace, step: Step) -> list[str]:
    """What the running call can name, did not make itself, and changes during the run."""
    names = [name for name in step.variables if _is_shared(trace, step, name)]
    return [f"{name} = {text_at(step.variables[name], step.time, 70)}" for name in names]


def _is_shared(trace: Trace, step: Step, name: str) -> bool:
    function, value = step.call.function, step.variables[name]
    head, _, field = name.partition(".")  # as in self.count
    is_the_calls_own = head in function.own and head not in function.constant
    if type(value) is History and value in trace.changing:
        is_drawn_grid = value is step.watched and not value.is_flat and value.kind is list
        is_passed_on = name in function.parameters and value.kind is not ObjectCopy
        return not is_drawn_grid and (is_passed_on or not is_the_calls_own)
    return name not in function.own and not is_the_calls_own and (field or name) in function.assigned
