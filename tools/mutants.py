"""Makes mutants of a worked answer: copies with one small mistake in each."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

SWAPS: list[list[type[ast.AST]]] = [
    [ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod],
    [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.In, ast.NotIn],
    [ast.And, ast.Or],
    [ast.USub, ast.UAdd],
]
Edit = tuple[str, object]  # a field of a node, and its new value


class Mutant(NamedTuple):
    """A worked answer in which one line differs."""

    source: str
    function: str  # the name of the one that was changed
    line: int


def _other_operators(operator: object) -> list[ast.AST]:
    families = [kinds for kinds in SWAPS if type(operator) in kinds]
    return [kind() for kinds in families for kind in kinds if kind is not type(operator)]


def _changed_words(node: ast.AST, variables: set[str]) -> list[Edit]:
    """Another constant, variable or operator in place of this one."""
    match node:
        case ast.Constant(bool(value)):
            return [("value", not value)]
        case ast.Constant(int(value)):
            return [("value", value + 1), ("value", value - 1)]
        case ast.Constant(str(value)):
            return [("value", value + "a")]
        case ast.Name(name) if name in variables:
            return [("id", other) for other in sorted(variables - {name})]
        case ast.Compare(ops=ops):
            return [
                ("ops", [*ops[:place], new, *ops[place + 1 :]])
                for place, old in enumerate(ops)
                for new in _other_operators(old)
            ]
    return [("op", new) for new in _other_operators(getattr(node, "op", None))]


def _forgotten_statements(node: ast.AST) -> Iterator[Edit]:
    """A `return` is left off its line, or a statement such as `chosen.pop()` is left out."""
    body = node.body if isinstance(node, ast.FunctionDef | ast.If | ast.For | ast.While) else []
    for place, statement in enumerate(body):
        match statement:
            case ast.Return(ast.expr() as value):
                yield "body", [*body[:place], ast.Expr(value), *body[place + 1 :]]
            case ast.Expr() | ast.AugAssign() | ast.Assign([ast.Subscript() | ast.Tuple()]):
                yield "body", [*body[:place], ast.Pass(), *body[place + 1 :]]


def _variables(function: ast.FunctionDef) -> set[str]:
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return assigned | {parameter.arg for parameter in function.args.args}


def _first_different_line(source: str, original: str) -> int:
    pairs = zip(source.split("\n"), original.split("\n"))
    return next(number for number, (new, old) in enumerate(pairs, 1) if new != old)


def mutants(worked_answer: str) -> list[Mutant]:
    """Every mutant of the text of a file in notebooks/solutions, without the `check` line at its end."""
    tree = ast.parse(worked_answer)
    tree.body.pop()
    original = ast.unparse(tree)
    found = []
    for function in [node for node in tree.body if isinstance(node, ast.FunctionDef)]:
        variables = _variables(function)
        for node in ast.walk(function):
            for field, new in [*_changed_words(node, variables), *_forgotten_statements(node)]:
                old = getattr(node, field)
                setattr(node, field, new)
                source = ast.unparse(tree)
                setattr(node, field, old)
                found.append(Mutant(source, function.name, _first_different_line(source, original)))
    return found
