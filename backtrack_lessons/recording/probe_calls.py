"""Builds the syntax of a call of a probe, for `rewriting`."""

import ast
from collections.abc import Collection
from types import CodeType

from .probes import PROBES

NOTHING = ast.Constant(None)


class ProbeCalls:
    """Builds calls of the `wanted` probes. In place of any other, it builds code that does nothing."""

    def __init__(self, wanted: Collection[str]) -> None:
        self.wanted = wanted
        self._objects: dict[str, object] = {}  # By the text that stands in for each.

    def constant(self, value: object) -> ast.Constant:
        """Any object, as a constant. Python compiles only plain ones, so a text stands in until `fill_in`."""
        stand_in = f"\0probe {len(self._objects)}"
        self._objects[stand_in] = value
        return ast.Constant(stand_in)

    def fill_in(self, code: CodeType) -> CodeType:
        """The compiled code, with each object in place of the text that stood in for it."""
        return code.replace(co_consts=tuple(map(self._filled_in, code.co_consts)))

    def _filled_in(self, constant: object) -> object:
        if isinstance(constant, CodeType):
            return self.fill_in(constant)
        return self._objects.get(constant, constant) if isinstance(constant, str) else constant

    def tell(self, probe: str, about: object, *values: ast.expr) -> ast.expr:
        """`probes.line(<about>)`, say. Its value is None."""
        return self._call(probe, about, *values) if probe in self.wanted else NOTHING

    def wrap(self, probe: str, about: object, value: ast.expr) -> ast.expr:
        """`probes.saw(<about>, value)`, say. Its value is that of `value`."""
        return self._call(probe, about, value) if probe in self.wanted else value

    def _call(self, probe: str, about: object, *values: ast.expr) -> ast.Call:
        method = ast.Attribute(ast.Name(PROBES, ast.Load()), probe, ast.Load())
        return ast.Call(method, [self.constant(about), *values], [])
