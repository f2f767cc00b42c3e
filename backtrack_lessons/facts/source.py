"""A function's source as a syntax tree, and what can be read off it before it runs."""

import ast
import textwrap
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any, TypeVar

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
COMPREHENSIONS = ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp
LOOPS = ast.For, ast.While, *COMPREHENSIONS
JUMPS = ast.Return, ast.Continue, ast.Break, ast.Raise, ast.Yield, ast.YieldFrom
SPELLED_OUT = "max", "min", "abs"  # A caption shows max(7, 5), and not just its value.
AFTER_EVERY_LINE = 10**9

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp
Node = TypeVar("Node", bound=ast.AST)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Everything inside a node, each part before the whole, but not the functions that it defines."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            yield from own_nodes(child)
            yield child


def rebuilt(node: Node, change: Callable[[Any], ast.AST]) -> Node:
    """A copy of a node, in which each node directly inside it has gone through `change`."""

    def changed(part: object) -> object:
        if isinstance(part, list):
            return list(map(changed, part))
        return change(part) if isinstance(part, ast.AST) else part

    parts = {name: changed(part) for name, part in ast.iter_fields(node)}
    return ast.copy_location(type(node)(**parts), node)


def holds_line(node: ast.AST, line: int) -> bool:
    """Whether a statement or an expression stands on a line, or spans it."""
    return getattr(node, "lineno", 0) <= line <= getattr(node, "end_lineno", 0)


def called_name(call: ast.Call) -> str:
    """The `solve` of solve(...) or of self.solve(...)."""
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def names_in(node: ast.AST, use: type = ast.expr_context) -> list[str]:
    """The variables in a node. With `ast.Store`, just those that it assigns to."""
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, use)]


class Source:
    """The source of one function. Where Python kept none, its `body` and `lines` are empty.

    An inner call is one that can lead back to this function: a call of any of `inner_names`.
    `text` is the whole of the function's cell or file.
    """

    def __init__(
        self,
        node: FunctionNode | None = None,
        name: str = "",
        text: str = "",
        inner_names: Collection[str] = (),
    ) -> None:
        self.name = name
        self.inner_names = inner_names
        self.body: list[ast.stmt] = []
        self.lines: list[str] = []
        self.first_line = 0  # That of its `def`, or of its first decorator.
        self._text = text
        if node:
            self.body = _statements_of(node)
            self.first_line = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            lines = text.split("\n")[self.first_line - 1 : node.end_lineno]
            self.lines = textwrap.dedent("\n".join(lines)).splitlines()
        self.nodes = list(own_nodes(ast.Module(self.body, [])))

    def quote(self, node: ast.AST) -> str:
        """An expression as the student spelled it, on one line."""
        text = ast.get_source_segment(self._text, node)
        return text if text and "\n" not in text else ast.unparse(node)

    def inner_calls(self, *parts: ast.AST) -> list[ast.Call]:
        """The inner calls that are written in these parts of the function."""
        calls = [node for part in parts for node in ast.walk(part) if isinstance(node, ast.Call)]
        return [call for call in calls if called_name(call) in self.inner_names]

    @cached_property
    def all_inner_calls(self) -> list[ast.Call]:
        """The inner calls that are written anywhere in the function."""
        return self.inner_calls(*self.body)

    def has_some_inner_calls(self, *parts: ast.AST) -> bool:
        """Whether these parts hold some of the function's inner calls, but not all."""
        return 0 < len(self.inner_calls(*parts)) < len(self.all_inner_calls)

    def steers(self, node: ast.AST) -> bool:
        """Whether an `if` or a loop can decide how a call ends. `if verbose: print(n)` cannot."""
        return bool(self.inner_calls(node)) or any(isinstance(part, JUMPS) for part in own_nodes(node))

    @cached_property
    def shown(self) -> set[ast.expr]:
        """The `shown_parts` of every test and every returned expression."""
        shown: set[ast.expr] = set()
        for node in self.nodes:
            match node:
                case ast.Return(ast.expr() as value) | ast.If(value) | ast.While(value):
                    if not isinstance(value, ast.Constant):
                        shown.update(self.shown_parts(value))
        return shown

    def shown_parts(self, node: ast.expr) -> Iterator[ast.expr]:
        """The parts of an expression whose values a caption may give, in Python's order.

        For `n * fact(n - 1)` they are `n` and `fact(n - 1)`. For `len(path) == n` they are its two sides.
        """
        parts = self._operands(node)
        for part in parts:
            # A constant needs no probe, except in `found or 0`, to show whether Python came to it.
            if isinstance(node, ast.BoolOp) or not isinstance(part, ast.Constant):
                yield from [part] if isinstance(node, ast.Compare) else self.shown_parts(part)
        if not parts or isinstance(node, ast.Call | ast.IfExp):
            yield node

    def _operands(self, node: ast.expr) -> list[ast.expr]:
        """The parts into which a caption breaks an expression. With none, it gives the value of the whole."""
        match node:
            case ast.BoolOp(_, parts) | ast.List(parts) | ast.Tuple(parts):
                return parts
            case ast.UnaryOp(_, part) | ast.Starred(part):
                return [part]
            case ast.BinOp(left, _, right):
                return [left, right]
            case ast.IfExp(test, body, orelse):
                return [test, body, orelse]
            case ast.Compare(left, [ast.In() | ast.NotIn()]):  # In `n in memo`, a whole memo would not help.
                return [] if isinstance(left, ast.Constant) else [left]
            case ast.Compare(left, _, rights):
                return [left, *rights]
            case ast.Call(_, args) if called_name(node) in SPELLED_OUT or self.inner_calls(*args):
                return args
        return []

    @cached_property
    def choices(self) -> set[ast.AST]:
        """Where the function chooses what to try next: its loops round the inner calls, or else its tests."""
        return self._choosing_loops() or self._choosing_tests()

    def _choosing_loops(self) -> set[ast.AST]:
        """The innermost loops round the inner calls, and what they go through, which may be a filter."""
        loops = {node for node in self.nodes if isinstance(node, LOOPS) and self._calls_at_each_turn(node)}
        innermost: set[ast.AST] = {loop for loop in loops if loops.isdisjoint(own_nodes(loop))}
        return innermost | {loop.iter for loop in innermost if isinstance(loop, ast.For)}

    def _calls_at_each_turn(self, loop: ast.AST) -> bool:
        """This is false of `for rest in orderings(...)`, which only goes through the answer of one call."""
        outermost = getattr(loop, "generators", [loop])[0]
        items = getattr(outermost, "iter", ast.Pass())  # A `while` has none.
        return len(self.inner_calls(loop)) > len(self.inner_calls(items))

    def _choosing_tests(self) -> set[ast.AST]:
        """The outermost `if` or `and` round each of several inner calls, as in `if can_go_left: go(left)`."""
        choices: set[ast.AST] = set()
        for node in self.nodes:  # Each part comes before the whole.
            if isinstance(node, ast.If) or isinstance(getattr(node, "op", None), ast.And):
                parts = [node.test, *node.body] if isinstance(node, ast.If) else [node]
                if self.has_some_inner_calls(*parts):
                    choices.difference_update(*map(ast.walk, parts))
                    choices.add(node)
        return choices

    @cached_property
    def first_assignment(self) -> int:
        """Above this line, a call has given no variable a value. With no source, any line may have."""
        statements = [node for node in self.nodes if isinstance(node, ast.stmt | ast.NamedExpr)]
        lines = [node.lineno for node in statements if not isinstance(node, ast.If | ast.Return | ast.Expr)]
        return min(lines, default=AFTER_EVERY_LINE) if self.body else 0

    @cached_property
    def returns_a_value(self) -> bool:
        """Whether any `return` in it has a value."""
        return any(isinstance(node, ast.Return) and node.value for node in self.nodes)


def _statements_of(node: FunctionNode) -> list[ast.stmt]:
    """A lambda counts as a function with one `return`."""
    if isinstance(node, ast.Lambda):
        return [ast.copy_location(ast.Return(node.body), node)]
    return node.body
