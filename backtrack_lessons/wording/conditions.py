"""Puts one test and its outcome into words, such as "`low < high` is false: low is 3, high is 3"."""

import ast
import re

from ..facts.run import Decision, sightings
from ..facts.source import Source, rebuilt
from ..facts.text import shorten
from .expressions import LONGEST, Texts, filled_in, texts_of, was_reached

OPPOSITES: dict[type, ast.cmpop] = {ast.NotIn: ast.In(), ast.NotEq: ast.Eq(), ast.IsNot: ast.Is()}
BRIEF = 30  # characters of an aside


def decision_in_words(source: Source, decision: Decision) -> str:
    """A clause that can follow "because", for the test of an `if`, a loop, a `match` or a `try`."""
    seen = sightings(decision.seen)
    match decision.test.statement, decision.test.node:
        case _, ast.expr() as test:
            return condition_in_words(source, test, decision.held, texts_of(seen))
        case _, ast.For(_, items):
            return _end_of_loop(source.quote(items), turns=seen[0].value)
        case _, ast.match_case(_, ast.expr() as guard):
            return _outcome(source, guard, held=True)
        case ast.Match(subject), ast.match_case(pattern):
            return f"`{source.quote(subject)}` matches `{source.quote(pattern)}`"
        case _, ast.ExceptHandler(ast.Name() | ast.Attribute() as error):
            return f"it caught `{source.quote(error)}`"
    return "it caught an error"  # All that is left is an `except` that names several errors, or none.


def _end_of_loop(items: str, turns: object) -> str:
    if len(items) > BRIEF:
        return "its loop has nothing left"
    if turns == 0:
        return f"`{items}` is empty"
    return f"its loop over `{items}` has nothing left"


def decision_as_a_step(source: Source, decision: Decision) -> str:
    """A sentence for a test that is a step of its own. It gives the whole test, and not just one part."""
    test = decision.test.node
    if isinstance(test, ast.expr):
        texts = texts_of(sightings(decision.seen))
        return _outcome(source, test, decision.held) + _values(source, test, texts)
    clause = decision_in_words(source, decision)
    clause = re.sub("^its loop", "The loop", clause)
    return re.sub("^it caught", "The call catches", clause)


def condition_in_words(source: Source, test: ast.expr, held: bool, texts: Texts) -> str:
    """A clause for the part of a test that settled it."""
    match test:
        case ast.UnaryOp(ast.Not(), part) if isinstance(part, ast.BoolOp | ast.Compare) or not held:
            return condition_in_words(source, part, not held, texts)
        case ast.BoolOp(operator, [first, *others]) if held == isinstance(operator, ast.Or):
            # The part of `a or b` that held, or of `a and b` that did not, is the last that Python looked at.
            reached = [first, *(part for part in others if was_reached(part, texts))]
            return condition_in_words(source, reached[-1], held, texts)
        case ast.Compare() if held:
            return _true_comparison(source, test, texts)
        case ast.Compare(left, [operator], rights) if type(operator) in OPPOSITES:
            # "`n in memo`" is plainer than "`n not in memo` is false".
            opposite = ast.Compare(left, [OPPOSITES[type(operator)]], rights)
            return _as_code(ast.unparse(opposite))
        case ast.Compare():
            return _outcome(source, test, held) + _values(source, test, texts)
        case ast.UnaryOp() if held:  # `not items` reads as it stands.
            return _as_code(source.quote(test))
    return _outcome(source, test, held)


def _true_comparison(source: Source, test: ast.Compare, texts: Texts) -> str:
    """Such as "`lo > hi` (3 > 2)". The values would add nothing to `n == 0` or `n in memo`."""
    quoted = _as_code(source.quote(test))
    match test:
        case ast.Compare(_, [ast.In() | ast.NotIn() | ast.Is() | ast.IsNot(), *_]) | ast.Compare(
            _, [ast.Eq(), *_], [*_, ast.Constant() | ast.List()]
        ):
            return quoted
    values = ast.unparse(rebuilt(test, lambda part: filled_in(part, texts)))
    return f"{quoted} ({values})" if len(values) <= BRIEF else quoted


def _as_code(text: str) -> str:
    return f"`{shorten(text, LONGEST)}`"


def _outcome(source: Source, test: ast.expr, held: bool) -> str:
    return f"{_as_code(source.quote(test))} is {str(held).lower()}"


def _values(source: Source, test: ast.expr, texts: Texts) -> str:
    """Such as ": n is 3", or "" if there is too little or too much to say."""
    named = {source.quote(part): texts[part] for part in source.shown_parts(test) if part in texts}
    facts = [f"{name} is {text}" for name, text in named.items() if text not in (name, "True", "False")]
    listed = ", ".join(facts)
    return f": {listed}" if 0 < len(listed) <= LONGEST else ""
