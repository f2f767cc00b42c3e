"""Copies the student's functions with probes in them, as pytest does with an `assert`.

    def count(n):           def count(n):
        if n == 0:              with enter(<count>) as probes:
            return 1                probes.line(<if>)
                                    if probes.test(<n == 0>, True if probes.saw(<n>, n) == 0 else False):
                                        probes.line(<return>)
                                        return probes.answer(<return>, 1)

<...> is a part of the original. A probe hands back the value that it is given, so nothing else changes.

There is one `visit_` method for each kind of node that gets probes. It is given the original, which it
must not change, and returns the copy. Any other kind of node is just copied.
"""

import ast
import builtins
import copy
from collections.abc import Callable
from typing import Any, TypeVar

from ..facts.run import Test
from ..facts.source import Comprehension, FunctionNode, Node, Source, names_in, rebuilt
from .entry import enter, made
from .probe_calls import NOTHING, ProbeCalls
from .probes import PROBES

ONLY_READ = set(vars(builtins)) - {"setattr", "delattr", "map"}  # These functions change no argument.
TRUE = ast.Constant(True)
FALSE = ast.Constant(False)
Definition = TypeVar("Definition", bound=ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)


class Rewriter(ast.NodeVisitor):
    """Copies code that is in no function. It gives the body of each function to a `BodyRewriter`."""

    def __init__(self, describe: Callable[[FunctionNode], Source], probes: ProbeCalls) -> None:
        self.describe = describe
        self.probes = probes

    def generic_visit(self, node: Node) -> Node:
        """A copy of a node, in which each part has been visited."""
        return rebuilt(node, self.visit)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        """A parameter's annotation gets no probes."""
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.ClassDef:
        """The body of a class gets no probes, but its methods do."""
        return self._with_body(node, Rewriter(self.describe, self.probes).visit_all(_code_in(node)))

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.stmt:
        """The body goes inside `with enter(<function>) as probes`, and the function under `@made`."""
        source = self.describe(node)
        body = BodyRewriter(self, source).visit_all(_code_in(node))
        body.append(ast.Expr(self.probes.wrap("answer", None, NOTHING)))  # It may run off its end.
        block = ast.With([ast.withitem(self._entry(source), ast.Name(PROBES, ast.Store()))], body)
        new = self._with_body(node, [ast.copy_location(block, node)])
        new.args = self.visit(node.args)
        new.decorator_list.append(self.probes.constant(made))
        return new

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        """`lambda n: body` becomes `made(lambda n: enter(<lambda>).run(lambda probes: body))`."""
        if not _body_can_move(node):
            return node
        source = self.describe(node)
        [returning] = source.body
        answer = self.probes.wrap("answer", returning, BodyRewriter(self, source).visit(node.body))
        parameters = ast.arguments([], [ast.arg(PROBES)], None, [], [], None, [])
        inner = ast.Lambda(parameters, _after([self.probes.tell("line", returning)], answer))
        running = ast.Call(ast.Attribute(self._entry(source), "run", ast.Load()), [inner], [])
        outer = ast.copy_location(ast.Lambda(self.visit(node.args), running), node)
        return ast.Call(self.probes.constant(made), [outer], [])

    def visit_all(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """A copy of each statement."""
        return list(map(self.visit, statements))

    def _entry(self, source: Source) -> ast.Call:
        return ast.Call(self.probes.constant(enter), [self.probes.constant(source)], [])

    def _with_body(self, node: Definition, code: list[ast.stmt]) -> Definition:
        """A copy of a definition, with its own docstring and other code."""
        new = copy.copy(node)
        new.decorator_list = list(map(self.visit, node.decorator_list))
        new.body = _docstring_in(node) + code
        return new


class BodyRewriter(Rewriter):
    """Copies the body of one function, with probes in its statements and expressions."""

    def __init__(self, outer: Rewriter, source: Source) -> None:
        super().__init__(outer.describe, outer.probes)
        self.source = source

    def visit(self, node: ast.AST) -> Any:
        """Every statement comes after a `line`, and every part that a caption may give is in a `saw`."""
        new = super().visit(node)
        if isinstance(node, ast.stmt):
            statements = new if isinstance(new, list) else [new]
            # `if True:` makes one statement of them all, and gives the probes this one's line number.
            new = ast.If(TRUE, [ast.Expr(self.probes.tell("line", node)), *statements], [])
        elif node in self.source.shown and not isinstance(node, ast.IfExp):
            new = self.probes.wrap("saw", node, ast.copy_location(new, node))
        return ast.copy_location(new, node)

    # Statements. One that needs a probe before or after it becomes a list.

    def visit_If(self, node: ast.If) -> list[ast.stmt]:
        """An `if` makes a test. If it is round one of several inner calls, it is a choice too."""
        new = self.generic_visit(node)
        new.test = self._test(node, node.test, new.test)
        return [ast.Expr(self._choose(node)), new]

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        """Each turn of a `while` begins with its test."""
        new = self.generic_visit(node)
        turn = [self.probes.tell("turn", node), self._choose(node)]
        new.test = _after(turn, self._test(node, node.test, new.test))
        return [ast.Expr(self.probes.tell("loop", node)), new]

    def visit_For(self, node: ast.For) -> list[ast.stmt]:
        """A `for` that runs out counts as a test that has failed."""
        new = self.generic_visit(node)
        turn = [
            self.probes.tell("turn", node),
            self._choose(node, node.target),
            self._assigned([node.target]),
        ]
        # An undo at the end of a turn must be seen before the loop's variable moves on.
        end_of_turn = ast.Expr(self.probes.tell("line", node))
        new.body = [*map(ast.Expr, turn), *new.body, end_of_turn]
        running_out = [self.probes.tell("ran_out", node), self._test(node, node, FALSE)]
        new.orelse = [*map(ast.Expr, running_out), *new.orelse]
        return [ast.Expr(self.probes.tell("loop", node)), new]

    def visit_Match(self, node: ast.Match) -> ast.stmt:
        """To enter a `case` counts as a test that has held."""
        new = self.generic_visit(node)
        for case, new_case in zip(node.cases, new.cases):
            new_case.pattern = case.pattern  # A pattern cannot hold a probe.
            new_case.body.insert(0, ast.Expr(self._test(node, case, TRUE)))
        return new

    def visit_Try(self, node: ast.Try) -> ast.stmt:
        """To enter an `except` counts as a test that has held."""
        new = self.generic_visit(node)
        for handler, new_handler in zip(node.handlers, new.handlers):
            new_handler.body.insert(0, ast.Expr(self._test(node, handler, TRUE)))
        return new

    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        """A bare `return` stays bare, as an `async` generator may return no value."""
        new = self.generic_visit(node)
        if not new.value:
            return [ast.Expr(self.probes.wrap("answer", node, NOTHING)), new]
        new.value = self.probes.wrap("answer", node, new.value)
        return [new]

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        """`total = 0` is followed by `assigned`."""
        return [self.generic_visit(node), ast.Expr(self._assigned(node.targets))]

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        """`items += more` is an assignment, and may also change the list itself."""
        statements = [self.generic_visit(node), ast.Expr(self._assigned([node.target]))]
        if isinstance(node.target, ast.Name):
            variable = ast.Name(node.target.id, ast.Load())
            statements.insert(0, ast.Expr(self.probes.wrap("write", node.target, variable)))
        return statements

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        """`total: int = 0` is an assignment, but `total: int` is not."""
        new = self.generic_visit(node)
        new.annotation = node.annotation
        return [new, ast.Expr(self._assigned([node.target]))] if node.value else [new]

    # Expressions

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        """Of `a if test else b`, a caption needs to know which way it went."""
        new = self.generic_visit(node)
        if node in self.source.shown:
            new.test = self.probes.wrap("saw", node, self._test(node, node.test, new.test))
        return new

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        """`is_open(left) and solve(left)` can be a choice."""
        new = self.generic_visit(node)
        return _after([self._choose(node)], new) if node in self.source.choices else new

    def visit_Yield(self, node: ast.Yield) -> ast.expr:
        """The value goes through `pause`, and whatever is sent back goes through `resume`."""
        new = self.generic_visit(node)
        new.value = self.probes.wrap("pause", node, new.value or NOTHING)
        return self.probes.wrap("resume", node, new)

    def visit_YieldFrom(self, node: ast.YieldFrom) -> ast.expr:
        """The values go through `pass_on`."""
        new = self.generic_visit(node)
        new.value = self.probes.wrap("pass_on", node, new.value)
        return new

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        """`node.left = x` becomes `probes.write(<node.left>, node).left = x`."""
        new = self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            new.value = self.probes.wrap("write", node, new.value)
        return new

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        """`items[at]` becomes `probes[<items[at]>, items, at]`. Just to read `items[0]` needs no probe."""
        new = self.generic_visit(node)
        is_worth_seeing = names_in(node.slice) or not isinstance(node.ctx, ast.Load)
        if is_worth_seeing and "__getitem__" in self.probes.wanted:
            new.slice = ast.Tuple([self.probes.constant(node), new.value, new.slice], ast.Load())
            new.value = ast.Name(PROBES, ast.Load())
        return new

    def visit_Call(self, node: ast.Call) -> ast.expr:
        """`f(x)` becomes `probes.calls(<f(x)>, f)(probes.given(<f(x)>, x))`. `len(x)` needs no probe."""
        new = self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("locals" | "vars" | "dir"), []):
                return self.probes.wrap("hide", node, new)
            case ast.Call(ast.Name(name)) if name in self.source.inner_names:
                new.func = self._callee(node, new.func)
            case ast.Call(function) if getattr(function, "id", "") not in ONLY_READ:
                new.func = self._callee(node, new.func)
                new.args = [self._argument(node, argument) for argument in new.args]
                for keyword in new.keywords:
                    keyword.value = self._argument(node, keyword.value)
        return new

    def visit_ListComp(self, node: Comprehension) -> ast.expr:
        """A comprehension holds no statements, so its probes are filters that let every item through."""
        new = self.generic_visit(node)
        for loop in new.generators:
            loop.ifs.insert(0, ast.UnaryOp(ast.Not(), self.probes.tell("tick", node)))
        choosing = new.generators[self._place_of_choosing_loop(node)]
        choosing.ifs.insert(0, ast.UnaryOp(ast.Not(), self._choose(node, choosing.target)))
        if node in self.source.choices and not self.source.inner_calls(node):
            choosing.ifs.append(self.probes.wrap("chosen", node, TRUE))
        return new

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    # The parts that those share

    def _test(self, statement: ast.stmt | ast.IfExp, test: ast.AST, outcome: ast.expr) -> ast.expr:
        """An expression that works out a test, and tells the probes whether it held."""
        steers = isinstance(statement, ast.stmt) and self.source.steers(statement)
        is_a_fork = isinstance(statement, ast.If) and self.source.has_some_inner_calls(*statement.body)
        about = Test(statement, test, steers, is_a_fork)
        held: ast.expr = ast.IfExp(outcome, TRUE, FALSE)  # So Python asks the value just once if it is true.
        if steers:
            held = self.probes.wrap("test", about, held)
        return self.probes.wrap("tested", about, held)

    def _choose(self, node: ast.AST, target: ast.expr | None = None) -> ast.expr:
        """A `choose`, if this node makes choices. It is told the loop's variable, if there is just one."""
        if node not in self.source.choices:
            return NOTHING
        value = ast.Name(target.id, ast.Load()) if isinstance(target, ast.Name) else NOTHING
        return self.probes.tell("choose", node, value)

    def _place_of_choosing_loop(self, node: Comprehension) -> int:
        """In `[[x, *rest] for x in items for rest in orderings(...)]`, it is the last before the call."""
        for place, loop in enumerate(node.generators):
            if self.source.inner_calls(loop.iter):
                return place - 1
        return -1

    def _assigned(self, targets: list[ast.expr]) -> ast.expr:
        names = tuple(name for target in targets for name in names_in(target, ast.Store))
        return self.probes.tell("assigned", names) if names else NOTHING

    def _callee(self, call: ast.Call, function: ast.expr) -> ast.expr:
        may_recurse = call in self.source.inner_calls(call)
        function = self.probes.wrap("recurses" if may_recurse else "calls", call, function)
        return self.probes.wrap("awaits", call, function) if call in self.source.shown else function

    def _argument(self, call: ast.Call, argument: ast.expr) -> ast.expr:
        if isinstance(argument, ast.Starred):
            argument.value = self.probes.wrap("given", call, argument.value)
            return argument
        return self.probes.wrap("given", call, argument)


def _after(probes: list[ast.expr], value: ast.expr) -> ast.expr:
    """`probe or value`, which runs probes where only an expression may stand. Each probe gives None."""
    return ast.BoolOp(ast.Or(), [*probes, value])


def _docstring_in(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> list[ast.stmt]:
    return [] if ast.get_docstring(node) is None else node.body[:1]


def _code_in(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> list[ast.stmt]:
    return node.body[len(_docstring_in(node)) :]


def _body_can_move(node: ast.Lambda) -> bool:
    """A lambda's body moves into a second lambda, where `:=`, `yield` or `super()` would change meaning."""
    binds = any(isinstance(part, ast.NamedExpr | ast.Yield | ast.YieldFrom) for part in ast.walk(node))
    return not binds and {"super", "locals", "vars", "dir", "eval"}.isdisjoint(names_in(node))
