"""The call stack with its variables, and the printed text, at one step, as HTML."""

from bisect import bisect_right
from html import escape
from itertools import islice
from typing import NamedTuple

from ..facts.history import History, ObjectCopy, text_at
from ..facts.run import Call, Function, Step, Variables
from ..facts.text import plural, shorten
from ..facts.values import Words
from ..reading.trace import Trace
from .reasons import work_left

CALLS_SHOWN = 12
PRINTED_LINES = 200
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


def own_variables(call: Call, variables: Variables, time: int) -> list[str]:
    """Those that the call's name does not show already, such as its loop variable."""
    return [
        f"{name} = {text_at(value, time, 30)}"
        for name, value in variables.items()
        if name in call.function.own
        and name.isidentifier()
        and not (name in call.function.parameters and (name == "self" or value == call.given.get(name)))
        and not (type(value) is Words and value == name)  # an inner function
    ]


def shared_variables(trace: Trace, step: Step) -> list[str]:
    """What the running call can name, did not make itself, and changes during the run."""
    function, lines = step.call.function, []
    for name, value in step.variables.items():
        head, _, field = name.partition(".")
        is_the_calls_own = head in function.own and head not in function.constant
        if type(value) is History and value in trace.changing:
            is_drawn_grid = value is step.watched and not value.is_flat and value.kind is list
            is_passed_on = name in function.parameters and value.kind is not ObjectCopy
            is_shared = not is_drawn_grid and (is_passed_on or not is_the_calls_own)
        else:
            is_shared = (
                name not in function.own and not is_the_calls_own and (field or name) in function.assigned
            )
        if is_shared:
            lines.append(f"{name} = {text_at(value, step.time, 70)}")
    return lines


def source_in_view(step: Step, rows: int) -> tuple[Function, int, int]:
    """The function to show, its current line, and the first of the rows round that line, counted from 0."""
    # A test is shown on its caller's line, so the panel does not flip between two functions.
    call = step.call.parent if step.kind == "test" and step.call.parent else step.call
    current = step.line - call.function.first_line
    return call.function, current, max(0, min(current - rows // 2, len(call.function.source.lines) - rows))


def call_on_stack(step: Step, call: Call) -> str:
    """With the work that it has left as it waits, or with its answer at the step where it returns."""
    if call is not step.call:
        work = work_left(next(inner for inner in step.call.stack() if inner.parent is call))
        return f"{call} → {work}" if work else repr(call)
    if step.kind not in ("return", "test"):
        return repr(call)
    has_answer = call.answer is not None or call.function.source.returns_a_value
    return f"{call} → {text_at(call.answer, call.ended, 20)}" if has_answer else f"{call} finishes"


def _call_html(step: Step, call: Call, variables: Variables) -> str:
    text, is_running = call_on_stack(step, call), call is step.call
    own = escape(", ".join(own_variables(call, variables, step.time)))
    return (
        f"<div{' class=bl-now' if is_running else ''}>{escape(text)} <span class=bl-vars>{own}</span></div>"
    )


def stack_html(trace: Trace, index: int) -> str:
    step = trace[index]
    depth = step.call.depth + 1
    rows = [_call_html(step, call, variables) for call, variables in islice(step.frames(), CALLS_SHOWN)]
    if depth > len(rows):
        rows.append(f"<div>… and {depth - len(rows):,} more</div>")
    html = f"<section><h6>Call stack, {depth:,} deep, newest first</h6>{''.join(rows)}</section>"
    if shared := shared_variables(trace, step):
        html += (
            f"<section><h6>Shared</h6>{''.join(f'<div>{escape(line)}</div>' for line in shared)}</section>"
        )
    return html


def printed_html(trace: Trace, index: int) -> str:
    if not trace.printed_at:
        return ""
    count = bisect_right(trace.printed_at, index)
    first = max(0, count - PRINTED_LINES)
    lines = "".join(trace[at].detail for at in trace.printed_at[first:count]).splitlines()
    if first:
        lines.insert(0, f"… ({plural(first, 'earlier print')} in trace.output)")
    rows = "".join(f"<div>{escape(shorten(line, 400))} </div>" for line in lines)
    return f"<section class=bl-printed><div><h6>Printed so far</h6>{rows}</div></section>"
