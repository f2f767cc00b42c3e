"""Finds a function's source, and compiles it again with probes.

The probed code of a function is its twin. To find the right twin, the source is also compiled with no
probes: that plain code equals the code that is running, and stands in the same place as its twin.
"""

import __future__

import ast
import warnings
from bisect import bisect_left
from collections import defaultdict
from contextlib import suppress
from functools import cache, lru_cache
from types import CodeType

from ..facts.source import FunctionNode, Source, called_name
from .functions import codes_inside
from .probe_calls import ProbeCalls
from .probes import PROBES
from .rewriting import Rewriter
from .texts import texts_for

Twins = dict[CodeType, CodeType]  # The probed code of each function, by its plain code.
Place = tuple[str, int]  # A function's name and first line. Several lambdas can share one.


class Cell:
    """The text of a notebook's cell, or of a file."""

    def __init__(self, text: str, file: str, flags: int) -> None:
        self.text = text
        self.file = file
        self.flags = flags
        self.tree = ast.parse(text)
        self.whole = _by_place(self._compile(self.tree.body))
        self.names = _function_names(self.tree)
        self.callers = _callers(self.names)
        self.twins = cache(self._twins)
        self.moved_twins = cache(self._moved_twins)

    def twins_with(self, code: CodeType, wanted: frozenset[str]) -> Twins:
        """The twins of the functions in the statement that defines this code. None, if no statement does."""
        for statement in self._statements_naming(code):
            twins = self.twins(statement, wanted)
            twin = twins.get(code) or self.moved_twins(statement, wanted).get(_without_lines(code))
            if twin:
                return twins | {code: twin}
        return {}

    def _statements_naming(self, code: CodeType) -> list[ast.stmt]:
        """The statements that define a function of this code's name, nearest to its line first."""
        lines = [line for name, line in self.whole if name == code.co_name]
        lines.sort(key=lambda line: abs(line - code.co_firstlineno))
        last_lines = [statement.end_lineno or 0 for statement in self.tree.body]
        return [self.tree.body[bisect_left(last_lines, line)] for line in lines]

    def _moved_twins(self, statement: ast.stmt, wanted: frozenset[str]) -> Twins:
        """The same twins, by their plain code without its line numbers.

        An edit higher up in a file moves a function, and `%autoreload` compiles one as if it began on line 1.
        """
        return {_without_lines(plain): twin for plain, twin in self.twins(statement, wanted).items()}

    def _source(self, node: FunctionNode) -> Source:
        """A call is an inner one if it can lead back to the function, as `odd` does to `even`."""
        own_name = self.names.get(node, "<lambda>")
        leading_back = [own_name]
        for name in leading_back:  # The list grows as it goes.
            leading_back += self.callers[name].difference(leading_back)
        return Source(node, own_name, self.text, set(leading_back))

    def _compile(self, statements: list[ast.stmt]) -> CodeType:
        module = ast.fix_missing_locations(ast.Module(statements, []))
        code: CodeType = compile(module, self.file, "exec", self.flags, dont_inherit=True)
        return code

    def _twins(self, statement: ast.stmt, wanted: frozenset[str]) -> Twins:
        """The twins of the functions that one statement defines."""
        probes = ProbeCalls(wanted)
        rewritten = Rewriter(self._source, probes).visit(statement)
        probed = _by_place(probes.fill_in(self._compile([rewritten])))
        alone = _by_place(self._compile([statement]))
        twins: Twins = {}
        # IPython compiles a cell a statement at a time, and Python a file all at once. The code can differ.
        for plain in alone, self.whole:
            for place, codes in probed.items():
                if len(codes) == len(plain[place]):
                    twins |= {own: twin for own, twin in zip(plain[place], codes) if has_probes(twin)}
        return twins


_cell = lru_cache(64)(Cell)


def probed_twins(code: CodeType, wanted: frozenset[str]) -> Twins:
    """The twins of all the functions in the statement that defines this one. None, if it has no source.

    A text counts only if it compiles to this very code, so an edit that has not been loaded is never run.
    """
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | (code.co_flags & __future__.annotations.compiler_flag)
    name = code.co_name.strip("<>")
    for text in texts_for(code.co_filename):
        if name not in text:
            continue
        # Python has given any warnings once already.
        with suppress(SyntaxError, RecursionError), warnings.catch_warnings(action="ignore"):
            twins = _cell(text, code.co_filename, flags).twins_with(code, wanted)
            if twins:
                return twins
    return {}


def source_of(code: CodeType) -> Source:
    """A function's source, which is empty if Python kept none."""
    twin = code if has_probes(code) else probed_twins(code, frozenset()).get(code, code)
    return next((constant for constant in twin.co_consts if type(constant) is Source), Source())


def has_probes(code: CodeType) -> bool:
    """Whether this is probed code, which holds its `Source` as a constant."""
    return Source in map(type, code.co_consts)


def _without_lines(code: CodeType) -> CodeType:
    """Code that is equal to any other with the same instructions, wherever each stands in its file."""
    constants = [_without_lines(one) if isinstance(one, CodeType) else one for one in code.co_consts]
    return code.replace(co_firstlineno=1, co_linetable=b"", co_consts=tuple(constants))


def _function_names(tree: ast.Module) -> dict[FunctionNode, str]:
    """The name of each function that has one, from its `def` or from `name = lambda ...`."""
    names: dict[FunctionNode, str] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                names[function] = name
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                names[node] = name
    return names


def _callers(names: dict[FunctionNode, str]) -> defaultdict[str, set[str]]:
    """For each name that is called, the names of the functions that call it."""
    callers = defaultdict[str, set[str]](set)
    for function, name in names.items():
        for node in Source(function).nodes:
            if isinstance(node, ast.Call):
                callers[called_name(node)].add(name)
    return callers


def _by_place(module: CodeType) -> defaultdict[Place, list[CodeType]]:
    """The code of each function in a module, but not of the `lambda probes:` that holds a lambda's body."""
    codes = defaultdict[Place, list[CodeType]](list)
    for code in codes_inside(module):
        if code.co_varnames[: code.co_argcount] != (PROBES,):
            codes[code.co_name, code.co_firstlineno].append(code)
    return codes
