"""Why a call was made or ended, and how it works out its answer, from the values that the probes saw."""

import ast
from functools import lru_cache

from ..facts.history import History, text_at
from ..facts.run import Call, sightings
from ..facts.source import Source, called_name, holds_line
from .conditions import condition_in_words, decision_in_words
from .expressions import HOLE, LONGEST, branch_taken, filled_in, texts_of, was_reached


def reason(call: Call) -> str | None:
    """Such as "because `n == 0`", or None if no test ended the call."""
    source = call.function.source
    value = _returned_expression(call)
    texts = texts_of(sightings(call.saw))
    went_on = call.inner or texts.keys() & source.all_inner_calls  # The second sees `even` call `odd`.
    before = _clauses_before_return(call, value)  # These say why it ends here,
    clauses = []  # and these why it has this answer.
    while isinstance(value, ast.IfExp) and not went_on:  # return 1 if n == 0 else ...
        branch = branch_taken(value, texts)
        clauses = [condition_in_words(source, value.test, branch is value.body, texts)]
        value = branch
    if isinstance(value, ast.BoolOp) and not went_on and not was_reached(value.values[-1], texts):
        held = isinstance(value.op, ast.Or)  # return n == 0 or ...
        clauses = [condition_in_words(source, value, held, texts)]
    elif isinstance(value, ast.Compare) and type(call.answer) is bool:  # return total == 0
        clauses.append(condition_in_words(source, value, call.answer, texts))
    clauses = before + clauses
    return f"because {', and '.join(clauses)}" if clauses else None


def _returned_expression(call: Call) -> ast.expr | None:
    return call.returned.value if call.returned else None


def _clauses_before_return(call: Call, value: ast.expr | None) -> list[str]:
    """The test of the `if` or loop that ended a call, in words, or nothing if it explains nothing."""
    source, decision = call.function.source, call.decision
    if not decision or decision.is_outdated:
        return []
    if value and source.inner_calls(value):
        return []  # The test only let the call go on.
    is_after_a_loop = isinstance(decision.test.node, ast.For)
    if is_after_a_loop and call.inner and not isinstance(value, ast.Constant | None):
        return []  # The total that a loop has built says more than that the loop is over.
    return [decision_in_words(source, decision)]


def reason_for_calling(call: Call) -> str | None:
    """Why a caller made this inner call and no other, as a binary search does."""
    if not call.because or call.because.is_outdated:
        return None
    if not call.parent or call.parent.inner != [call]:
        return None
    return f"because {decision_in_words(call.parent.function.source, call.because)}"


def working(call: Call) -> str | None:
    """The sum in a call's `return` line, such as "3 * 2 = 6"."""
    value = _returned_expression(call)
    if not value:
        return None
    seen = sightings(call.saw)
    sum_ = filled_in(value, texts_of(seen))
    # In `path + extend(path)`, the inner call may change a list after its value was seen.
    has_changed = any(
        text_at(part, then) != text_at(part, call.ended) for _, part, then in seen if type(part) is History
    )
    if not isinstance(sum_, ast.BinOp | ast.Call) or has_changed:
        return None
    text, result = ast.unparse(sum_), text_at(call.answer, call.ended)
    return f"{text} = {result}" if len(text + result) <= LONGEST else None


def work_left(call: Call) -> str | None:
    """What its caller will do with this call's answer, such as "3 * ▢" or "▢ + fib(n - 2)"."""
    caller = call.parent
    if not caller:
        return None
    value = _returned_expression(caller)
    if not value or not holds_line(value, call.called_from):
        return None
    texts = texts_of(call.caller_had_seen())
    return _work_left(caller.function.source, value, call.function.name, tuple(texts.items()))


@lru_cache(64)  # A step shares most of its stack with the step before.
def _work_left(
    source: Source, value: ast.expr, callee: str, seen: tuple[tuple[ast.AST, str], ...]
) -> str | None:
    """In `merge(sort(left), sort(right))`, `merge` has begun too as `sort` runs. The hole is the last."""
    texts = dict(seen)
    begun = [node for node, text in seen if text == HOLE]
    match begun:
        case [*outer_calls, ast.Call() as awaited] if called_name(awaited) == callee:
            if not set(source.shown_parts(awaited)) <= texts.keys():
                return None  # The running call is another of that name, which works out an argument.
            for node in outer_calls:
                del texts[node]
            text = ast.unparse(filled_in(value, texts))
            return text if text != HOLE and len(text) <= LONGEST else None
    return None
