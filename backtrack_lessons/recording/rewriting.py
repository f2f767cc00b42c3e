"""Copies the student's functions with probes in them, as pytest does with an `assert`.

    def count(n):           def count(n):
        if n == 0:              with enter(<count>) as probes:
            return 1                probes.line(<if>)
                                    if probes.test(<n == 0>, True if probes.saw(<n>, n) == 0 else False):
                                        probes.line(<return>)
                                        return probes.answer(<return>, 1)

<...> is a part of the original. A probe hands back the value that it is given, so nothing else changes.
"""

import ast
import builtins
from collections.abc import Callable, Collection
from typing import Any

from ..facts.run import Test
from ..facts.source import COMPREHENSIONS, FUNCTIONS, Source, names_in, rebuilt
from .probes import PROBES, enter, made

ONLY_READ = set(vars(builtins)) - {"setattr", "delattr", "map"}  # functions that change no argument
NOTHING, TRUE, FALSE = ast.Constant(None), ast.Constant(True), ast.Constant(False)


def _can_move(node: ast.Lambda) -> bool:
    """A lambda's body moves into a second lambda, where a few things would mean something else."""
    binds = any(isinstance(part, ast.NamedExpr | ast.Yield | ast.YieldFrom) for part in ast.walk(node))
    return not binds and {"super", "locals", "vars", "dir", "eval"}.isdisjoint(names_in(node))


class Rewriter:
    """Only the `wanted` probes are put in."""

    def __init__(self, describe: Callable[[ast.AST], Source], wanted: Collection[str]) -> None:
        self.describe, self.wanted = describe, wanted
        self.source: Any = None  # of the function that is being copied
        self.shown: set[ast.AST] = set()  # the expressions whose values a caption may give
        self.objects: dict[str, Any] = {}

    def constant(self, value: Any) -> ast.Constant:
        """Python compiles only plain constants, so a text stands in for the object until afterwards."""
        self.objects[stand_in := f"\0probe {len(self.objects)}"] = value
        return ast.Constant(stand_in)

    def probe(self, name: str, about: Any, value: ast.expr = NOTHING) -> ast.expr:
        method = ast.Attribute(ast.Name(PROBES, ast.Load()), name, ast.Load())
        return ast.Call(method, [self.constant(about), value], []) if name in self.wanted else value

    def copy(self, node: Any) -> Any:
        if isinstance(node, ast.pattern | ast.arg) or (isinstance(node, ast.Lambda) and not _can_move(node)):
            return node
        match node:
            case ast.Return(ast.expr() as value) | ast.If(value) | ast.While(value) if self.source:
                self.shown.update(() if isinstance(value, ast.Constant) else self.source.shown_parts(value))
        is_definition = isinstance(node, (*FUNCTIONS, ast.ClassDef))
        new = self.definition(node) if is_definition else rebuilt(node, self.copy)
        if self.source and isinstance(node, ast.stmt):
            return ast.copy_location(ast.If(TRUE, self.statement(node, new), []), node)  # as one statement
        if self.source and isinstance(node, ast.expr):
            new = self.expression(node, new)
            is_seen = node in self.shown and not isinstance(node, ast.IfExp)
            return ast.copy_location(self.probe("saw", node, new) if is_seen else new, node)
        return new

    def definition(self, node: Any) -> Any:
        """A function's body has probes of its own, and a class's has none."""
        new, outer = rebuilt(node, lambda part: part), self.source
        if hasattr(node, "args"):
            new.args = self.copy(node.args)
        new.decorator_list = list(map(self.copy, getattr(node, "decorator_list", [])))
        self.source = source = self.describe(node) if isinstance(node, FUNCTIONS) else None
        has_docstring = not isinstance(node, ast.Lambda) and ast.get_docstring(node) is not None
        body = list(map(self.copy, (source or node).body[has_docstring:]))
        self.source = outer
        if not source:
            new.body[has_docstring:] = body
            return new
        entry = ast.Call(self.constant(enter), [self.constant(source)], [])
        if isinstance(node, ast.Lambda):  # it cannot hold a `with`, so `run` has one for it
            line, returning = body[0].body
            parameters = ast.arguments([], [ast.arg(PROBES)], None, [], [], None, [])
            inner = ast.Lambda(parameters, ast.BoolOp(ast.Or(), [line.value, returning.value]))
            new.body = ast.Call(ast.Attribute(entry, "run", ast.Load()), [inner], [])
            return ast.Call(self.constant(made), [new], [])
        body.append(ast.Expr(self.probe("answer", None)))
        block = ast.With([ast.withitem(entry, ast.Name(PROBES, ast.Store()))], body)
        new.body[has_docstring:] = [ast.copy_location(block, node)]
        new.decorator_list.append(self.constant(made))
        return new

    def test(self, statement: Any, test: Any, held: ast.expr) -> ast.expr:
        steers = isinstance(statement, ast.stmt) and self.source.steers(statement)
        inside = self.source.inner_calls(*statement.body) if isinstance(statement, ast.If) else []
        about = Test(statement, test, steers, 0 < len(inside) < len(self.source.all_inner_calls))
        held = ast.IfExp(held, TRUE, FALSE)  # so that Python asks just once whether it is true
        return self.probe("tested", about, self.probe("test", about, held) if about.steers else held)

    def choose(self, node: ast.AST, target: Any = None) -> ast.expr:
        value = ast.Name(target.id, ast.Load()) if hasattr(target, "id") else NOTHING
        is_wanted = node in self.source.choices and "choose" in self.wanted
        return self.probe("choose", node, value) if is_wanted else NOTHING

    def assigned(self, targets: list[ast.expr]) -> ast.expr:
        names = [name for target in targets for name in names_in(target, ast.Store)]
        return self.probe("assigned", ", ".join(names)) if names else NOTHING

    def statement(self, node: Any, new: Any) -> list[Any]:
        before, after = [self.probe("loop" if isinstance(node, ast.For | ast.While) else "line", node)], []
        match node:
            case ast.If(test):
                before.append(self.choose(node))
                new.test = self.test(node, test, new.test)
            case ast.While(test):
                turn = [self.probe("turn", node), self.choose(node)]
                new.test = ast.BoolOp(ast.Or(), [*turn, self.test(node, test, new.test)])
            case ast.For():
                turn = [self.probe("turn", node), self.choose(node, node.target)]
                new.body[:0] = map(ast.Expr, [*turn, self.assigned([node.target])])
                new.body.append(ast.Expr(self.probe("line", node)))  # before its variable moves on
                new.orelse[:0] = map(ast.Expr, [self.probe("ran_out", node), self.test(node, node, FALSE)])
            case ast.Match(_, clauses) | ast.Try(_, clauses):
                for clause, copy in zip(clauses, getattr(new, "cases", None) or new.handlers):
                    copy.body.insert(0, ast.Expr(self.test(node, clause, TRUE)))
            case ast.Return(None):
                before.append(self.probe("answer", node))
            case ast.Return():
                new.value = self.probe("answer", node, new.value)
            case ast.AugAssign(ast.Name(name)):  # `items += more` changes the list itself
                before.append(self.probe("write", node.target, ast.Name(name, ast.Load())))
            case ast.AnnAssign():
                new.annotation = node.annotation
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
            after.append(self.assigned(getattr(node, "targets", None) or [node.target]))  # type: ignore[union-attr]
        return [*map(ast.Expr, before), new, *map(ast.Expr, after)]

    def expression(self, node: Any, new: Any) -> Any:
        match node:
            case ast.IfExp(test) if node in self.shown:
                new.test = self.probe("saw", node, self.test(node, test, new.test))
            case ast.BoolOp() if node in self.source.choices:
                return ast.BoolOp(ast.Or(), [self.choose(node), new])
            case ast.Yield():
                new.value = self.probe("pause", node, new.value or NOTHING)
            case ast.YieldFrom():
                new.value = self.probe("pass_on", node, new.value)
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                new.value = self.probe("write", node, new.value)
            case ast.Subscript(_, key, ctx) if names_in(key) or not isinstance(ctx, ast.Load):
                if "__getitem__" in self.wanted:  # items[at] becomes probes[<items[at]>, items, at]
                    parts = ast.Tuple([self.constant(node), new.value, new.slice], ast.Load())
                    return ast.Subscript(ast.Name(PROBES, ast.Load()), parts, ctx)
            case ast.Call(ast.Name("locals" | "vars" | "dir"), []):
                return self.probe("hide", node, new)
            case ast.Call(ast.Name(name)) if name in self.source.inner_names:
                new.func = self.callee(node, "recurses", new.func)
            case ast.Call(function) if getattr(function, "id", "") not in ONLY_READ:
                may_recurse = node in self.source.inner_calls(node)  # only the run can tell, for x.solve()
                new.func = self.callee(node, "recurses" if may_recurse else "calls", new.func)
                new.args = [self.given(node, part) for part in new.args]
                new.keywords = [self.given(node, part) for part in new.keywords]
            case _ if isinstance(node, COMPREHENSIONS):
                for loop in new.generators:
                    loop.ifs.insert(0, ast.UnaryOp(ast.Not(), self.probe("tick", node)))
                for own, copy in zip(node.generators, new.generators):  # the last loop before the call
                    if self.source.inner_calls(own.iter):
                        break
                    loop = copy
                loop.ifs.insert(0, ast.UnaryOp(ast.Not(), self.choose(node, loop.target)))
                if node in self.source.choices and not self.source.inner_calls(node):
                    loop.ifs.append(self.probe("chosen", node, TRUE))
        return new

    def callee(self, call: ast.Call, probe: str, function: ast.expr) -> ast.expr:
        function = self.probe(probe, call, function)
        return self.probe("awaits", call, function) if call in self.shown else function

    def given(self, call: ast.Call, part: Any) -> Any:
        if isinstance(part, ast.Starred | ast.keyword):
            return rebuilt(part, lambda value: self.given(call, value) if value is part.value else value)
        return self.probe("given", call, part)
