"""Works out simple expressions from recorded values. None of the student's code is run."""

import ast
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from ..run import Variables
from ..values import ATOMS, History, Thing, thaw

ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
COMPARISONS: dict[type, tuple[str, Callable[..., Any]]] = {
    ast.Eq: ("==", operator.eq),
    ast.NotEq: ("!=", operator.ne),
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: (">=", operator.ge),
    ast.In: ("in", lambda item, items: item in items),
    ast.NotIn: ("not in", lambda item, items: item not in items),
}
UNKNOWN: Any = object()


class Moment(NamedTuple):
    """A call's variables at one time."""

    variables: Variables
    time: int

    def value(self, node: ast.expr) -> Any:
        """The recorded value of an expression, or UNKNOWN."""
        try:
            return self._value(node)
        except (LookupError, TypeError, ArithmeticError, ValueError):
            return UNKNOWN

    def truth(self, test: ast.expr) -> bool | None:
        """Whether a test holds, or None if the recorded values do not say."""
        try:
            return self._truth(test)
        except (LookupError, TypeError, ArithmeticError, ValueError):
            return None

    def _truth(self, test: ast.expr) -> bool:
        match test:
            case ast.BoolOp(op, parts):
                return (any if isinstance(op, ast.Or) else all)(map(self._truth, parts))
            case ast.UnaryOp(ast.Not(), part):
                return not self._truth(part)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
                return (self._value(left) is None) == isinstance(op, ast.Is)
            case ast.Compare(left, ops, rights):
                sides = [_built_in(thaw(self._value(side), self.time)) for side in [left, *rights]]
                return all(COMPARISONS[type(op)][1](a, b) for op, a, b in zip(ops, sides, sides[1:]))
        return bool(self._opened(test))

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(name):
                return self.variables[name]
            case ast.Constant(value):
                return value
            case ast.Tuple(parts):
                return tuple(map(self._value, parts))
            case ast.List(parts):
                return list(map(self._opened, parts))
            case ast.UnaryOp(ast.USub(), part):
                return -self._opened(part)
            case ast.BinOp(left, op, right):
                return ARITHMETIC[type(op)](self._number(left), self._number(right))
            case ast.Subscript(whole, ast.Slice(lower, upper, None)):
                return self._opened(whole)[lower and self._number(lower) : upper and self._number(upper)]
            case ast.Subscript(whole, ast.Tuple([row, col])) if getattr(self._value(whole), "shape", None):
                return self._opened(whole)[self._number(row)][self._number(col)]
            case ast.Subscript(whole, index):
                return self._opened(whole)[self._value(index)]
            case ast.Attribute(whole, name):
                return self._attributes(whole)[name]
            case ast.Call(ast.Name("len"), [whole]):
                return len(self._opened(whole))
            case ast.Call(ast.Name("range"), bounds):
                return range(*map(self._number, bounds))
        raise LookupError

    def _attributes(self, node: ast.expr) -> dict[str, Any]:
        value = self._value(node)
        if type(value) is History and value.kind is Thing:
            items = value.items_at(self.time)
            return dict(zip(items[::2], items[1::2]))
        names = getattr(value.kind if type(value) is History else value, "_fields", ())  # of a named tuple
        return dict(zip(names, self._opened(node)))

    def _number(self, node: ast.expr) -> Any:
        value = self._value(node)
        if type(value) not in (int, float):
            raise TypeError
        return value

    def _opened(self, node: ast.expr) -> Any:
        """A built-in value, whose items are still recorded ones: a whole grid would be slow to rebuild."""
        value = self._value(node)
        if type(value) in ATOMS or isinstance(value, tuple | list | frozenset | range):
            return value
        if type(value) is not History or value.too_large_at or value.kind is Thing:
            raise LookupError
        if issubclass(value.kind, list | tuple) and value.shape is None:
            return value.items_at(self.time)
        return thaw(value, self.time)


def _built_in(value: Any) -> Any:
    """The value, if it is built-in all through. An object may compare in a way of its own."""
    if isinstance(value, list | tuple | set | frozenset | dict):
        for item in value:
            _built_in(item)
    elif type(value) not in (*ATOMS, range):
        raise TypeError
    return value
