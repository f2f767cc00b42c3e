"""What one call's own lines show against it. These are said only of a call that is under suspicion."""

import ast
import re
from collections.abc import Iterable
from types import EllipsisType

from ..facts.history import value_at
from ..facts.run import Call, Function
from ..facts.source import holds_line
from ..reading.stopping import place_of
from ..reading.trace import Trace
from .phrases import line_of

# A line that has one of these may be there for what it does, and not for its value.
MAY_ACT = {ast.Call, ast.Yield, ast.YieldFrom, ast.NamedExpr}


def is_ignored(call: Call) -> bool:
    """Whether a call's answer went nowhere, as on the lines `solve(grid)` and `total + count(rest)`."""
    assert call.parent
    outside_any_bracket = re.compile(rf"[^(]*\b{call.function.name}\(")  # so not `found.append(solve(grid))`
    for node in call.parent.function.source.nodes:
        if isinstance(node, ast.Expr) and node.lineno == call.called_from:
            return bool(outside_any_bracket.match(ast.unparse(node)))
    return False


def dropped_answer(call: Call, inner_calls: Iterable[Call]) -> str | None:
    """One of these inner calls had something to say, and this call went on without it."""
    for inner in inner_calls:
        is_last_line = inner.called_from == call.ended_on  # That is a missing `return`.
        # Both calls may return the one `found`, which is no news.
        is_news = inner.answer is not None and inner.answer is not call.answer
        if is_news and is_ignored(inner) and not is_last_line:
            line = line_of(call.function, inner.called_from).capitalize()
            return f"{line} makes a call, but does nothing with its answer."
    return None


def missing_answer(trace: Trace, call: Call) -> str | None:
    """This call printed and returned None, or came to no `return` at all."""
    if call.answer is None and any(trace[index].call is call for index in trace.printed_at):
        return "Printing an answer does not return it."
    if call.returned or not call.function.source.lines:
        return None
    if call.decision and isinstance(call.decision.test.statement, ast.While):
        return "It comes to no `return`."  # One may be missing, or the loop may have ended too soon.
    return "It runs off the end of the function. Is a `return` missing there?"


def direct_answer(call: Call) -> str | None:
    """This call made no other, and answered from a memo or from a base case."""
    source = call.function.source
    if call.children or not call.returned or not source.all_inner_calls:
        return None
    match call.returned.value:
        case ast.Subscript(ast.Name(name)) if isinstance(value_at(call.given.get(name), call.began), dict):
            return "So it hands back a stored answer. Was that the right answer to this very question?"
    loops = [node for node in source.nodes if isinstance(node, ast.For | ast.While)]
    is_in_a_loop = any(holds_line(loop, call.ended_on) for loop in loops)
    if call.decision and holds_line(call.decision.test.statement, call.ended_on) and not is_in_a_loop:
        return "Look at this base case, and at its test."
    return None


def idle_line(function: Function) -> str:
    """A line such as `n` or `total + 1` only works out a value. It may have lost its `return` or its `=`."""
    for node in function.source.nodes:
        match node:
            case ast.Expr(ast.Constant(str() | EllipsisType())):
                continue  # It is a docstring, or a `...` that stands for `pass`.
            case ast.Expr(value) if MAY_ACT.isdisjoint(map(type, ast.walk(value))):
                return f"Nothing is done with the value on {place_of(function, node.lineno)}."
    return ""
