"""The ways in which a message speaks of a call, of a line, and of how a call ended."""

import ast
from collections.abc import Iterable

from ..facts.history import text_at
from ..facts.run import Call, Function, Step
from ..facts.text import shorten
from ..reading.stopping import place_of
from ..wording.reasons import reason, working
from .exercise import STORES

BULKY = 24  # characters


def spelled_out(call: Call) -> str:
    """A call with the values of its arguments: "`meals(courses, 1, ['soup'], found)`".

    A store goes by its name, and so does a long argument that is the same as in the first call.
    """
    first = call.function.first_calls[0]
    args = []
    for name in call.function.parameters:
        text = text_at(call.given.get(name), call.began)
        is_old_news = len(text) > BULKY and text == text_at(first.given.get(name), first.began)
        args.append(name if name in STORES or is_old_news else text)
    return f"`{call.function.name}({', '.join(args)})`"


def line_of(function: Function, line: int) -> str:
    """Such as "line 4". The player numbers a function's lines from its first."""
    return f"line {line - function.first_line + 1}"


def where_called(call: Call) -> str:
    """Such as "line 4 of sum_to (`return n + sum_to(n)`)", for any call but the first."""
    assert call.parent
    return place_of(call.parent.function, call.called_from)


def lines_of(function: Function, lines: Iterable[int]) -> str:
    """Such as "line 4 and line 6", with each line once."""
    return " and ".join(line_of(function, line) for line in sorted(set(lines)))


def base_cases_passed(call: Call, line: int) -> str:
    """A sentence on each `if ...: return` that a call went past to reach a line."""
    source = call.function.source
    tests = []
    for statement in source.body:
        match statement:
            case ast.If(test, [*_, ast.Return(end_lineno=int(end)) as last]) if end < line:
                if not source.inner_calls(test, last):
                    tests.append(f"the test `{source.quote(test)}`")
    return f"{spelled_out(call)} gets past {' and '.join(tests)}." if tests else ""


def how_it_was_called(call: Call) -> str:
    """The line that made a call which should not have been made, and the base cases above that line."""
    assert call.parent
    tests = base_cases_passed(call.parent, call.called_from)
    return f"That call is made at {where_called(call)}. {tests}".strip()


def how_it_ended(call: Call) -> str:
    """Such as "The call ends on `return n * rest`, where 2 * 1 = 2"."""
    why = reason(call)
    if not call.returned or not call.returned.value:
        return f"The call ends {why}." if why else ""
    sums = working(call)
    clauses = [f"The call ends on `return {shorten(call.function.source.quote(call.returned.value), 80)}`"]
    if sums:
        clauses.append(f"where {sums}")
    if why:
        clauses.append(why)
    return f"{', '.join(clauses)}."


def how_it_came_to(save: Step) -> str:
    """The line that made the call which saves something, and the test that ends that call."""
    made = f"This call was made at {where_called(save.call)}. " if save.call.parent else ""
    return made + how_it_ended(save.call)
