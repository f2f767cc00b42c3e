"""What the line on which a call ended proves about the way that it went."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..run import Call, Run
from ..source import Source, called_name, own_nodes

SIMPLE = ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete, ast.Pass, ast.Assert
Loop = ast.For | ast.While | ast.comprehension


class Fact(NamedTuple):
    test: ast.expr
    held: bool


class Ending(NamedTuple):
    value: ast.expr | None  # of its `return`
    facts: list[Fact]  # the tests that led there, outermost first
    loop: Loop | None = None  # that ran out just before
    skipped: ast.stmt | None = None  # an `if` just above, whose test may or may not have held
    clause: str | None = None  # the `case` or the `except` that it was in, in words


class Spot(NamedTuple):
    statement: ast.stmt
    above: list[ast.stmt]  # the statements before it in its block


def ending(run: Run, call: Call) -> Ending | None:
    if call.last >= len(run) or run[call.last].kind != "return":
        return None
    return _ending(call.function.parsed, call.ended_on, call.answer is None, bool(call.inner))


def tests_before(source: Source, line: int) -> list[Fact]:
    """What a call has found out, if it has come to a line without any inner call so far."""
    end = _ending(source, line, gave_none=False, recursed=False)
    return end.facts if end and not end.loop else []


def _spots(block: list[ast.stmt], line: int) -> Iterator[Spot]:
    """The statement on a line, after each statement that it stands inside."""
    for place, statement in enumerate(block):
        if statement.lineno <= line <= (statement.end_lineno or 0):
            yield Spot(statement, block[:place])
            parts = [*getattr(statement, "handlers", []), *getattr(statement, "cases", []), statement]
            for part in parts:
                yield from _spots(getattr(part, "body", []), line)
            yield from _spots(getattr(statement, "orelse", []), line)


@lru_cache(1024)
def _ending(source: Source, line: int, gave_none: bool, recursed: bool) -> Ending | None:
    spots = list(_spots(source.body, line))
    if not spots:
        return None
    last = spots[-1].statement
    value = last.value if isinstance(last, ast.Return) else None
    # After `if n: print(n)` on one line, the line is the same whichever way the test went.
    shares_its_line = len(spots) > 1 and spots[-2].statement.lineno == line
    if shares_its_line and gave_none and spots[-2].statement not in source.body[:-1]:
        return Ending(None, [], skipped=spots[-2].statement)
    facts = _tests_round(spots)
    match last:
        case ast.If(test, _, []):  # Python ran off the end from this line
            return Ending(None, [*(fact for fact in facts if fact.held), Fact(test, False)])
        case ast.For() | ast.While():
            return Ending(None, facts, loop=last)
    match spots[-2].statement if len(spots) > 1 else None:
        case ast.Match(subject, cases):
            fitting = next(case for case in cases if last in case.body)
            words = f"`{source.quote(subject)}` matches `{source.quote(fitting.pattern)}`"
            fits_anything = isinstance(fitting.pattern, ast.MatchAs)  # as `case _` does
            is_plain = not fitting.guard and not fits_anything
            return Ending(value, facts, clause=words if is_plain else None)
        case ast.Try(_, handlers):
            for handler in handlers:
                if last in handler.body:
                    error = f"`{source.quote(handler.type)}`" if handler.type else "an error"
                    return Ending(value, facts, clause=f"it caught {error}")
    if comprehension := _whole_comprehension(source, value):
        return Ending(value, facts, loop=comprehension)
    above = [statement for statement in spots[-1].above if not isinstance(statement, SIMPLE)]
    match above[-1] if above else None:
        case ast.For() | ast.While() as loop if not _can_break(loop):
            return Ending(value, facts, loop=loop)
        case ast.If(test, [*_, ast.Return() | ast.Raise()], []) if not recursed and not _decides(value):
            return Ending(value, [*facts, Fact(test, False)])
        case ast.If() as branch if not _decides(value):
            # If that `if` holds the recursion, the tests round it only say how the call got so far.
            return Ending(value, [] if source.inner_calls(branch) else facts, skipped=branch)
    return Ending(value, facts)


def _tests_round(spots: list[Spot]) -> list[Fact]:
    """The `if`s that a statement stands in, inside its nearest loop. An `elif` stands for those above it."""
    facts: list[Fact] = []
    for (outer, _), (inner, _) in pairwise(spots):
        if isinstance(outer, ast.For | ast.While):
            facts = []
        elif isinstance(outer, ast.If) and not (outer.orelse == [inner] and isinstance(inner, ast.If)):
            facts.append(Fact(outer.test, inner in outer.body))
    return facts


def _can_break(loop: ast.For | ast.While) -> bool:
    inner_loops = [node for node in own_nodes(loop) if isinstance(node, ast.For | ast.While)]
    theirs = {node for inner in inner_loops for part in inner.body for node in ast.walk(part)}
    return any(isinstance(node, ast.Break) and node not in theirs for node in own_nodes(loop))


def _whole_comprehension(source: Source, value: ast.expr | None) -> ast.comprehension | None:
    """The loop of `1 + sum(size(part) for part in parts)`, if it recurses and nothing can cut it short."""
    nodes = list(ast.walk(value)) if value else []
    calls = {called_name(node) for node in nodes if isinstance(node, ast.Call)}
    loops = [node for node in nodes if isinstance(node, ast.comprehension)]
    has_a_test = any(isinstance(node, ast.IfExp | ast.BoolOp) for node in nodes)
    is_whole = len(loops) == 1 and not has_a_test and not calls & {"any", "all", "next"}
    return loops[0] if is_whole and source.name in calls else None


def _decides(value: ast.expr | None) -> bool:
    """Whether a return line has a test of its own, which is then the better reason."""
    return isinstance(value, ast.IfExp | ast.BoolOp)
