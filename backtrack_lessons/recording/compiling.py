"""Finds a function's source, and compiles it again with probes."""

import __future__

import ast
import linecache
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any

from ..facts.source import Source, called_name
from .probes import PROBES
from .rewriting import Rewriter


class Cell:
    """The text of a cell or a file."""

    def __init__(self, text: str, file: str, flags: int) -> None:
        self.text, self.file, self.flags, self.tree = text, file, flags, ast.parse(text)
        self.whole = self._codes(self.tree.body)
        self.names: dict[ast.AST, str] = {}
        self.callers: dict[str, set[str]] = defaultdict(set)
        self.twins = lru_cache(None)(self._twins)
        for node in ast.walk(self.tree):
            match node:
                case ast.Assign([ast.Name(name)], ast.Lambda()):
                    self.names[node.value] = name
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                    self.names[node] = name
        for function, name in self.names.items():
            for call in Source(function).nodes:
                if isinstance(call, ast.Call):
                    self.callers[called_name(call)].add(name)

    def _source(self, node: ast.AST) -> Source:
        """A call is an inner one if it can lead back to the function, as `odd` does to `even`."""
        names = [self.names.get(node, "<lambda>")]
        for name in names:  # which grows as it goes
            names += self.callers[name].difference(names)
        return Source(node, names[0], self.text, set(names))

    def _codes(self, statements: list[ast.stmt], objects: Any = None) -> dict[Any, list[CodeType]]:
        """Each function's code, by its name and line."""
        module = ast.fix_missing_locations(ast.Module(statements, []))
        code = compile(module, self.file, "exec", self.flags, dont_inherit=True)
        codes = defaultdict(list)
        for inner in _inner_codes(_with_objects(code, objects) if objects else code):
            if inner.co_varnames[: inner.co_argcount] != (PROBES,):
                codes[inner.co_name, inner.co_firstlineno].append(inner)
        return codes

    def _twins(self, statement: ast.stmt, wanted: frozenset[str]) -> dict[CodeType, CodeType]:
        """A cell is compiled a statement at a time and a file all at once, and their code can differ."""
        rewriter = Rewriter(self._source, wanted)
        probed = self._codes([rewriter.copy(statement)], rewriter.objects)
        twins: dict[CodeType, CodeType] = {}
        for plain in self._codes([statement]), self.whole:
            for place, codes in probed.items():
                if len(codes) == len(plain[place]):
                    twins |= {own: code for own, code in zip(plain[place], codes) if has_probes(code)}
        return twins


def has_probes(code: CodeType) -> bool:
    return Source in map(type, code.co_consts)


def _inner_codes(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from [inner, *_inner_codes(inner)]


def _with_objects(part: Any, objects: dict[str, Any]) -> Any:
    if isinstance(part, CodeType):
        return part.replace(co_consts=tuple(_with_objects(inner, objects) for inner in part.co_consts))
    return objects.get(part, part) if isinstance(part, str) else part


_cell = lru_cache(64)(Cell)


def probed_twins(code: CodeType, wanted: frozenset[str]) -> dict[CodeType, CodeType]:
    """The probed code for each function in the statement that defines this one, by its plain code.

    If the file has been edited since it was run, this code equals none of them, so the edit is never run.
    """
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename))
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | (code.co_flags & __future__.annotations.compiler_flag)
    try:
        with warnings.catch_warnings(action="ignore"):  # Python has given them once already
            cell = _cell(text, code.co_filename, flags)
            statements = [node for node in cell.tree.body if (node.end_lineno or 0) >= code.co_firstlineno]
            return cell.twins(statements[0], wanted) if statements else {}
    except (SyntaxError, RecursionError):
        return {}


def source_of(code: CodeType) -> Source:
    constants = probed_twins(code, frozenset()).get(code, code).co_consts
    return next((constant for constant in constants if type(constant) is Source), Source())
