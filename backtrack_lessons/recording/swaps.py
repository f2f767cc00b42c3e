"""Gives the student's functions their probed code as a run comes to them, and takes it back afterwards."""

from collections.abc import Callable
from functools import cached_property
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType
from typing import Any
from weakref import WeakSet

from ..facts.ownership import WRITTEN_IN_C, is_students
from .compiling import has_probes, probed_twins
from .wrappers import layers


class Swaps:
    """`on_new` is shown each function that is met, and `on_sourceless` is called if it has no source."""

    def __init__(self, wanted: frozenset[str], on_new: Any, on_sourceless: Callable[[], Any]) -> None:
        self.wanted, self.on_new, self.on_sourceless = wanted, on_new, on_sourceless
        self.own_file, self.is_over = "", False  # what is recorded is the student's, wherever it lies
        self.plain: dict[int, CodeType] = {}  # by the id of the probed code
        self._met: dict[int, tuple[Any, bool]] = {}
        self.swapped: WeakSet[FunctionType] = WeakSet()

    def is_followed(self, code: CodeType) -> bool:
        return is_students(code.co_filename) or code.co_filename == self.own_file

    def meet(self, value: Any) -> bool:
        """Probe a function, or the methods of a class or of an object, and say whether it has any."""
        if type(value) is MethodType:
            value = value.__func__
        if type(value) is FunctionType and id(value.__code__) in self.plain:
            return True
        if id(value) not in self._met:
            if not callable(value) or type(value) is BuiltinFunctionType:
                return False
            self._met[id(value)] = value, False
            if not self.is_over and sum(self._probe(layer) for layer in layers(value)):
                self._met[id(value)] = value, True
                self.on_new(value)
        return self._met[id(value)][1]

    def _probe(self, value: Any) -> bool:
        if isinstance(value, type):
            kinds = [kind for kind in value.__mro__ or () if not kind.__flags__ & WRITTEN_IN_C]
            members = [member for kind in kinds for member in vars(kind).values()]
            return sum(self.meet(function) for member in members for function in _functions_in(member)) > 0
        if type(value) is not FunctionType:
            return self.meet(value if type(value) is MethodType else type(value))
        code = value.__code__
        if self.is_followed(code) and not has_probes(code):
            twins = probed_twins(code, self.wanted)
            if code in twins:
                self.plain = {id(probed): plain for plain, probed in twins.items()} | self.plain
                self.plain[id(twins[code])] = code
                self.swapped.add(value)
                value.__code__ = twins[code]
            elif not is_generated(code):
                self.on_sourceless()
        return self.is_followed(code)

    def undo(self) -> None:
        self.is_over = True
        for function in self.swapped:
            function.__code__ = self.plain.get(id(function.__code__), function.__code__)


def is_generated(code: CodeType) -> bool:
    """Whether it is one of the methods that @dataclass and namedtuple write."""
    return code.co_qualname.startswith("__create_fn__") or code.co_varnames[:1] == ("_cls",)


def _functions_in(member: Any) -> list[Any]:
    if isinstance(member, property):
        return [member.fget, member.fset, member.fdel]
    if isinstance(member, cached_property):
        return [member.func]
    return [member.__func__ if isinstance(member, classmethod | staticmethod) else member]
