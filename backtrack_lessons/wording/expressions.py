"""Puts the values that a call saw into a copy of its source: `n * factorial(n - 1)` becomes `3 * 2`."""

import ast

from ..facts.history import text_at
from ..facts.run import WAITING, Sighting
from ..facts.source import SPELLED_OUT, called_name, rebuilt

LONGEST = 70  # characters that can be read at a glance
HOLE = "▢"  # stands for the answer of a call that is still running

# The text of each part that has been worked out. For `a if test else b`, it is that of the test.
Texts = dict[ast.AST, str]


def texts_of(sightings: list[Sighting]) -> Texts:
    """Short text for each value that a statement has worked out."""
    return {node: HOLE if value is WAITING else text_at(value, time) for node, value, time in sightings}


def was_reached(node: ast.expr, texts: Texts) -> bool:
    """Whether Python worked out any of an expression. It skips the `b` of `a or b` if `a` is true."""
    return not texts.keys().isdisjoint(ast.walk(node))


def branch_taken(choice: ast.IfExp, texts: Texts) -> ast.expr:
    """The `a` or the `b` of `a if test else b`."""
    return choice.body if texts[choice] == "True" else choice.orelse


def filled_in(node: ast.AST, texts: Texts, outer: ast.AST | None = None) -> ast.AST:
    """A copy of an expression, with values in place of the parts that have been worked out."""
    if isinstance(node, ast.IfExp) and node in texts:
        return filled_in(branch_taken(node, texts), texts, outer)
    if node in texts and not _is_spelled_out(node):
        text = texts[node]
        needs_brackets = text.startswith("-") and isinstance(outer, ast.BinOp | ast.UnaryOp)  # as in 3 - (-2)
        return ast.Name(f"({text})" if needs_brackets else text)
    copy: ast.AST = rebuilt(node, lambda part: filled_in(part, texts, node))
    if isinstance(copy, ast.BoolOp):
        _drop_parts_before_the_hole(copy)
    return copy


def _is_spelled_out(node: ast.AST) -> bool:
    """Whether a call says more with its arguments than as its value, as max(7, 5) does."""
    return isinstance(node, ast.Call) and called_name(node) in SPELLED_OUT and len(node.args) > 1


def _drop_parts_before_the_hole(chain: ast.BoolOp) -> None:
    """Python has gone past the False of `False or ▢`, so only the ▢ is left to do."""
    while HOLE in ast.unparse(ast.Tuple(chain.values[1:])):
        del chain.values[0]
