"""A function's source as a syntax tree, and what can be read off it before it runs."""

import ast
import textwrap
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
COMPREHENSIONS = ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp
LOOPS = ast.For, ast.While, *COMPREHENSIONS
JUMPS = ast.Return, ast.Continue, ast.Break, ast.Raise, ast.Yield, ast.YieldFrom
SPELLED_OUT = "max", "min", "abs"  # a caption shows max(7, 5), and not just its value


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Everything inside a node, each part before the whole, but not the functions that it defines."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            yield from own_nodes(child)
            yield child


def rebuilt(node: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of a node, with each of its parts changed."""

    def changed(part: Any) -> Any:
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
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def names_in(node: ast.AST, use: type = ast.expr_context) -> list[str]:
    """The variables in a node. With `ast.Store`, just those that it assigns to."""
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, use)]


class Source:
    """One function, or none where Python kept no source. A call of any of `inner_names` is an inner call."""

    def __init__(self, node: Any = None, name: str = "", text: str = "", inner_names: Collection[str] = ()):
        self.name, self._text, self.inner_names = name, text, inner_names
        self.body: list[ast.stmt] = getattr(node, "body", [])
        if isinstance(node, ast.Lambda):
            self.body = [ast.copy_location(ast.Return(node.body), node)]
        self.nodes = list(own_nodes(ast.Module(self.body, [])))
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) if node else 1
        lines = text.split("\n")[first - 1 : node.end_lineno] if node else []
        self.lines = textwrap.dedent("\n".join(lines)).splitlines()

    def quote(self, node: ast.AST) -> str:
        """An expression as the student spelled it, on one line."""
        text = ast.get_source_segment(self._text, node)
        return text if text and "\n" not in text else ast.unparse(node)

    def inner_calls(self, *parts: ast.AST) -> list[ast.Call]:
        calls = [node for part in parts for node in ast.walk(part) if isinstance(node, ast.Call)]
        return [call for call in calls if called_name(call) in self.inner_names]

    @cached_property
    def all_inner_calls(self) -> list[ast.Call]:
        return self.inner_calls(*self.body)

    def steers(self, node: ast.AST) -> bool:
        """Whether an `if` or a loop can decide how a call ends. `if verbose: print(n)` cannot."""
        return bool(self.inner_calls(node)) or any(isinstance(part, JUMPS) for part in own_nodes(node))

    def shown_parts(self, node: ast.expr) -> Iterator[ast.expr]:
        """The parts of a test or a returned expression whose values a caption may give, in Python's order."""
        parts: list[ast.expr] = []
        match node:
            case ast.BoolOp(_, parts) | ast.List(parts) | ast.Tuple(parts):
                pass
            case ast.UnaryOp(_, part) | ast.Starred(part):
                parts = [part]
            case ast.BinOp(left, _, right):
                parts = [left, right]
            case ast.IfExp(test, body, orelse):
                parts = [test, body, orelse]
            case ast.Compare(left, [ast.In() | ast.NotIn()]):  # a whole memo would not help
                parts = [] if isinstance(left, ast.Constant) else [left]
            case ast.Compare(left, _, rights):
                parts = [left, *rights]
            case ast.Call(_, args) if called_name(node) in SPELLED_OUT or self.inner_calls(*args):
                parts = args
        for part in parts:
            if isinstance(node, ast.BoolOp) or not isinstance(part, ast.Constant):
                yield from [part] if isinstance(node, ast.Compare) else self.shown_parts(part)
        if not parts or isinstance(node, ast.Call | ast.IfExp):
            yield node

    def _calls_at_each_turn(self, loop: Any) -> bool:
        """Not `for rest in orderings(...)`, which only goes through the answer of one call."""
        items = getattr(getattr(loop, "generators", [loop])[0], "iter", ast.Pass())
        return len(self.inner_calls(loop)) > len(self.inner_calls(items))

    @cached_property
    def choices(self) -> set[ast.AST]:
        """The innermost loops round the inner calls. With no loop, each test round some of several calls."""
        loops = {node for node in self.nodes if isinstance(node, LOOPS) and self._calls_at_each_turn(node)}
        if innermost := {loop for loop in loops if loops.isdisjoint(own_nodes(loop))}:
            return innermost | {loop.iter for loop in innermost if isinstance(loop, ast.For)}
        choices: set[ast.AST] = set()
        for node in self.nodes:
            if isinstance(node, ast.If) or isinstance(getattr(node, "op", None), ast.And):
                parts = [node.test, *node.body] if isinstance(node, ast.If) else [node]
                if 0 < len(self.inner_calls(*parts)) < len(self.all_inner_calls):
                    choices = choices.difference(*map(ast.walk, parts)) | {node}
        return choices

    @cached_property
    def first_assignment(self) -> int:
        """Above this line, a call has given no variable a value."""
        statements = [node for node in self.nodes if isinstance(node, ast.stmt | ast.NamedExpr)]
        lines = [node.lineno for node in statements if not isinstance(node, ast.If | ast.Return | ast.Expr)]
        return min(lines, default=10**9 if self.body else 0)

    @cached_property
    def returns_a_value(self) -> bool:
        return any(isinstance(node, ast.Return) and node.value for node in self.nodes)
