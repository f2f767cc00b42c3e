"""Why a call ended, and how it worked out its answer: its source, with the values that the probes saw."""

import ast
import re
from functools import lru_cache
from typing import Any

from ..facts.history import History, text_at
from ..facts.run import WAITING, Call, Decision, Sighting, sightings
from ..facts.source import SPELLED_OUT, Source, called_name, holds_line, rebuilt
from ..facts.text import shorten

OPPOSITES: dict[type, ast.cmpop] = {ast.NotIn: ast.In(), ast.NotEq: ast.Eq(), ast.IsNot: ast.Is()}
LONGEST = 70  # characters that can be read at a glance
HOLE = "▢"
Texts = dict[ast.AST, str]


def _texts(parts: list[Sighting]) -> Texts:
    return {node: HOLE if value is WAITING else text_at(value, time) for node, value, time in parts}


def reason(call: Call) -> str | None:
    """Such as "because `n == 0`", or None if no test ended the call."""
    source, value, texts = (
        call.function.source,
        call.returned and call.returned.value,
        _texts(sightings(call.saw)),
    )
    only_let_it_go_on = value and source.inner_calls(value)
    clauses = [in_words(source, call.decision)] if call.decision and not only_let_it_go_on else []
    is_after_a_loop = call.decision and isinstance(call.decision.test.node, ast.For)
    if is_after_a_loop and call.inner and not isinstance(value, ast.Constant | None):
        clauses = []  # a total says more than the end of its loop
    while isinstance(value, ast.IfExp) and not call.inner:
        held = texts[value] == "True"
        clauses = [_test_in_words(source, value.test, held, texts)]
        value = value.body if held else value.orelse
    if isinstance(value, ast.BoolOp) and not call.inner and not _was_reached(value.values[-1], texts):
        clauses = [_test_in_words(source, value, isinstance(value.op, ast.Or), texts)]
    elif isinstance(value, ast.Compare) and type(call.answer) is bool:
        clauses.append(_test_in_words(source, value, call.answer, texts))
    return f"because {', and '.join(clauses)}" if clauses else None


def reason_for_calling(call: Call) -> str | None:
    """Why a caller made this inner call and no other, as a binary search does."""
    if not call.parent or not call.because or call.parent.inner != [call]:
        return None
    return f"because {in_words(call.parent.function.source, call.because)}"


def in_words(source: Source, decision: Decision) -> str:
    statement, test, held = decision.test.statement, decision.test.node, decision.held
    seen = sightings(decision.seen)
    match test:
        case ast.For(_, items) if len(source.quote(items)) > 30:
            return "its loop has nothing left"
        case ast.For(_, items) if seen[0].value == 0:
            return f"`{source.quote(items)}` is empty"
        case ast.For(_, items):
            return f"its loop over `{source.quote(items)}` has nothing left"
        case ast.match_case(_, ast.expr() as guard):
            return _outcome(source, guard, True)
        case ast.match_case(pattern):
            return f"`{source.quote(statement.subject)}` matches `{source.quote(pattern)}`"
        case ast.ExceptHandler(error):
            return f"it caught `{source.quote(error)}`" if error else "it caught an error"
    return _test_in_words(source, test, held, _texts(seen))


def line_in_words(source: Source, decision: Decision) -> str:
    """A test as a step of its own, which gives the whole of it."""
    test, held, seen = decision.test, decision.held, sightings(decision.seen)
    if isinstance(test.node, ast.expr):
        return _outcome(source, test.node, held) + _values(source, test.node, _texts(seen))
    return re.sub("^it caught", "The call catches", re.sub("^its", "The", in_words(source, decision)))


def _was_reached(node: ast.expr, texts: Texts) -> bool:
    return any(part in texts for part in ast.walk(node))


def _outcome(source: Source, test: ast.expr, held: bool) -> str:
    return f"`{shorten(source.quote(test), LONGEST)}` is {'true' if held else 'false'}"


def _values(source: Source, test: ast.expr, texts: Texts) -> str:
    """Such as ": n is 3"."""
    named = {source.quote(part): texts[part] for part in source.shown_parts(test) if part in texts}
    facts = [f"{name} is {text}" for name, text in named.items() if text not in (name, "True", "False")]
    return f": {', '.join(facts)}" if 0 < len(", ".join(facts)) <= LONGEST else ""


def _test_in_words(source: Source, test: ast.expr, held: bool, texts: Texts) -> str:
    """The part of `a or b` that held, or of `a and b` that did not, is the last that Python looked at."""
    quoted = f"`{shorten(source.quote(test), LONGEST)}`"
    match test:
        case ast.UnaryOp(ast.Not(), part) if isinstance(part, ast.BoolOp | ast.Compare) or not held:
            return _test_in_words(source, part, not held, texts)
        case ast.BoolOp(op, parts) if held == isinstance(op, ast.Or):
            reached = [part for part in parts if part is parts[0] or _was_reached(part, texts)]
            return _test_in_words(source, reached[-1], held, texts)
        case ast.Compare(left, [op], rights) if not held and type(op) in OPPOSITES:
            return f"`{shorten(ast.unparse(ast.Compare(left, [OPPOSITES[type(op)]], rights)), LONGEST)}`"
        case ast.Compare() if not held:
            return _outcome(source, test, held) + _values(source, test, texts)
        case ast.Compare(_, ops, rights) if not isinstance(ops[0], ast.In | ast.NotIn | ast.Is | ast.IsNot):
            values = ast.unparse(rebuilt(test, lambda part: _filled_in(part, texts)))
            is_plain = isinstance(ops[0], ast.Eq) and isinstance(rights[-1], ast.Constant | ast.List)
            return quoted if is_plain or len(values) > 30 else f"{quoted} ({values})"
    reads_as_it_stands = held and isinstance(test, ast.UnaryOp | ast.Compare)  # as `not items` does
    return quoted if reads_as_it_stands else _outcome(source, test, held)


def _filled_in(node: Any, texts: Texts, outer: Any = None) -> Any:
    """A copy of an expression, with values in place of the parts that have been worked out."""
    if isinstance(node, ast.IfExp) and node in texts:
        return _filled_in(node.body if texts[node] == "True" else node.orelse, texts, outer)
    is_spelled_out = isinstance(node, ast.Call) and called_name(node) in SPELLED_OUT and node.args[1:]
    if node in texts and not is_spelled_out:
        needs_brackets = texts[node].startswith("-") and isinstance(outer, ast.BinOp | ast.UnaryOp)
        return ast.Name(f"({texts[node]})" if needs_brackets else texts[node])
    new = rebuilt(node, lambda part: _filled_in(part, texts, node))
    while isinstance(new, ast.BoolOp) and new.values[1:] and HOLE in ast.unparse(ast.Tuple(new.values[1:])):
        del new.values[0]  # Python has gone past it
    return new


def working(call: Call) -> str | None:
    """Such as "3 * 2 = 6"."""
    value = (
        call.returned and call.returned.value and _filled_in(call.returned.value, _texts(sightings(call.saw)))
    )
    parts = [(part, then) for _, part, then in sightings(call.saw) if type(part) is History]
    has_changed = any(text_at(part, then) != text_at(part, call.ended) for part, then in parts)
    if not isinstance(value, ast.BinOp | ast.Call) or has_changed:  # as by the inner call of `path + f(path)`
        return None
    text, result = ast.unparse(value), text_at(call.answer, call.ended)
    return f"{text} = {result}" if len(text + result) <= LONGEST else None


@lru_cache(64)  # a step shares most of its stack with the last
def _work_left(source: Source, line: Any, name: str, texts: tuple[tuple[Any, str], ...]) -> str | None:
    begun = [node for node, text in texts if text == HOLE]
    is_awaited = begun and called_name(begun[-1]) == name
    if not is_awaited or not set(source.shown_parts(begun[-1])) <= dict(texts).keys():
        return None  # this is another call, such as one that works out an argument
    text = ast.unparse(_filled_in(line.value, {node: text for node, text in texts if node not in begun[:-1]}))
    return text if text != HOLE and len(text) <= LONGEST else None


def work_left(call: Call) -> str | None:
    """What its caller will do with this call's answer, such as "3 * ▢" or "▢ + fib(n - 2)"."""
    caller = call.parent
    if not caller or not caller.returned or not holds_line(caller.returned, call.called_from):
        return None
    texts = tuple(_texts(call.caller_had_seen()).items())
    return _work_left(caller.function.source, caller.returned, call.function.name, texts)
