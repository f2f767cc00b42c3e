"""Finds the things that outlive a call of a function: its globals, defaults, attributes and decorators."""

import linecache
from collections.abc import Iterator
from types import FunctionType, MethodType
from typing import Protocol, runtime_checkable

from ..facts.ownership import is_students, is_students_class
from ..facts.values import is_code
from ..recording.compiling import source_of
from ..recording.functions import names_used, signature_of
from ..recording.wrappers import held_by, layers
from .memos import Memo, read_memo

Home = dict[str, object]  # holds a variable under its name, as a module's globals do


@runtime_checkable
class Cache(Protocol):
    """A function under `functools.cache` or `lru_cache`."""

    def cache_clear(self) -> None:
        """Forget every answer."""


class Survey:
    """Starts from one function, and goes on through each helper, class and object of the student's."""

    def __init__(self, function: object) -> None:
        self.variables: list[tuple[str, Home]] = []
        self.attributes: list[Home] = []  # those of each function
        self.caches: list[Cache] = []
        self._cells: list[str] = []  # the text of those that have run, where a memo may have been made
        self._functions = ""  # their text
        self._files = ""  # the whole text of the cells, or files, that hold them
        things = _leads_to(function)
        for thing in things:  # The list grows.
            for name, home in self._named_by(thing):
                value = home[name]
                if not is_code(value) or isinstance(value, dict):
                    self.variables.append((name, home))
                things += [one for one in _leads_to(value) if id(one) not in map(id, things)]

    def _named_by(self, thing: object) -> Iterator[tuple[str, Home]]:
        """Each variable that a function, a class or an object can reach in one step."""
        held: Home = {}
        if isinstance(thing, FunctionType) and is_students(thing.__code__.co_filename):
            module = thing.__globals__
            for name in sorted(module.keys() & names_used(thing.__code__)):
                yield name, module
            self._functions += "\n".join([*source_of(thing.__code__).lines, ""])
            self._files += "".join([*linecache.getlines(thing.__code__.co_filename), "\n"])
            self._cells = module.get("_ih", self._cells)  # IPython's history
            self.attributes.append(vars(thing))
            parameters = signature_of(thing, follow_wrapped=False).parameters
            held = held_by(thing) | {name: parameter.default for name, parameter in parameters.items()}
        elif is_code(thing) and isinstance(thing, Cache):
            self.caches.append(thing)
        held |= getattr(thing, "__dict__", {})
        for name in held:
            if callable(held[name]) or not name.startswith("__"):  # `__call__`, but not `__dict__`
                yield name, held

    def memo(self, name: str, home: Home) -> Memo:
        """What one of the variables held when it was made, if it is a memo."""
        if is_code(home[name]):  # It is both a function and its memo, as with `class Memoize(dict)`.
            return Memo(entries=0)
        is_global = "__builtins__" in home
        nearest_last = "\n".join([*self._cells, self._files, self._functions])
        return read_memo(name, is_global, self._functions, nearest_last)


def _leads_to(value: object) -> list[object]:
    """The functions, classes and objects to look into next."""
    if is_students_class(type(value)):
        return [value, type(value)]
    if isinstance(value, type):
        return [value] if is_students_class(value) else []
    if isinstance(value, MethodType):
        return [*_leads_to(value.__func__), *_leads_to(value.__self__)]
    return layers(value) if callable(value) else []  # A module, or a library's object, leads to far too much.
