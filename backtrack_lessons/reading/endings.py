"""What the line on which a call ended proves about the way that it went."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..run import Call, Run
from ..source import Source, own_nodes

SIMPLE = ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete, ast.Pass, ast.Assert


class Fact(NamedTuple):
    test: ast.expr
    held: bool


class Ending(NamedTuple):
    value: ast.expr | None  # of its `return`
    facts: list[Fact]  # the tests that led there, outermost first
    loop: ast.For | None = None  # that ran out just before
    skipped: ast.expr | None = None  # the test of an `if` just above, which may or may not have held


class Spot(NamedTuple):
    statement: ast.stmt
    above: list[ast.stmt]  # the statements before it in its block


def ending(run: Run, call: Call) -> Ending | None:
    if call.last >= len(run) or run[call.last].kind != "return":
        return None
    return _ending(call.function.parsed, call.ended_on, call.answer is None, bool(call.inner))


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
        return Ending(None, [], skipped=getattr(spots[-2].statement, "test", None))
    facts = _tests_round(spots)
    match last:
        case ast.If(test, _, []) | ast.While(test):  # Python ran off the end from this line
            return Ending(None, [*(fact for fact in facts if fact.held), Fact(test, False)])
        case ast.For():
            return Ending(None, facts, loop=last)
    above = [statement for statement in spots[-1].above if not isinstance(statement, SIMPLE)]
    match above[-1] if above else None:
        case ast.For() as loop if not _can_break(loop):
            return Ending(value, facts, loop=loop)
        case ast.While(test) as loop if not _can_break(loop):
            return Ending(value, [*facts, Fact(test, False)])
        case ast.If(test, [*_, ast.Return() | ast.Raise()], []) if not recursed and not _decides(value):
            return Ending(value, [*facts, Fact(test, False)])
        case ast.If(test, _, []) if not _decides(value):
            return Ending(value, facts, skipped=test)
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


def _decides(value: ast.expr | None) -> bool:
    """Whether a return line has a test or a loop of its own, which is then the better reason."""
    kinds = ast.IfExp, ast.BoolOp, ast.comprehension
    return value is not None and any(isinstance(node, kinds) for node in ast.walk(value))
