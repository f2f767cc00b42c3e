"""Gives the student's functions their probed code as a run comes to them, and takes it back afterwards."""

from collections.abc import Callable
from functools import cached_property
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType
from weakref import WeakSet

from ..facts.ownership import WRITTEN_IN_C, is_students
from .compiling import has_probes, probed_twins
from .wrappers import layers


class Swaps:
    """The functions that have the `wanted` probes for the length of one run.

    `on_new` is shown each of the student's functions once. `on_sourceless` is called if one has no source.
    """

    def __init__(
        self, wanted: frozenset[str], on_new: Callable[[object], None], on_sourceless: Callable[[], None]
    ) -> None:
        self.wanted = wanted
        self.on_new = on_new
        self.on_sourceless = on_sourceless
        self.own_file = ""  # The file of the function that is run. It is the student's, wherever it lies.
        self.swapped: WeakSet[FunctionType] = WeakSet()
        self._plain: dict[int, CodeType] = {}  # By the id of the probed code.
        self._is_students: dict[int, bool] = {}  # By the id of each thing that has been met.
        self._met: list[object] = []  # They are kept, or their ids could be used again.
        self._is_over = False

    def is_followed(self, code: CodeType) -> bool:
        """Whether calls of this code belong in the run."""
        return is_students(code.co_filename) or code.co_filename == self.own_file

    def plain_code(self, code: CodeType) -> CodeType:
        """The code that a function has when it is not probed."""
        return self._plain.get(id(code), code)

    def meet(self, value: object) -> bool:
        """Probe a function, or the methods of a class or of an object. Says whether any is the student's."""
        if type(value) is MethodType:
            value = value.__func__
        if type(value) is FunctionType and id(value.__code__) in self._plain:
            return True
        if id(value) not in self._is_students:
            if type(value) is BuiltinFunctionType or not callable(value):
                return False
            self._met.append(value)
            self._is_students[id(value)] = False  # For now, as a class can lead back to itself.
            if not self._is_over and True in list(map(self._probe, layers(value))):
                self._is_students[id(value)] = True
                self.on_new(value)
        return self._is_students[id(value)]

    def undo(self) -> None:
        """Give each function its own code back."""
        self._is_over = True
        for function in self.swapped:
            function.__code__ = self.plain_code(function.__code__)

    def _probe(self, value: object) -> bool:
        if isinstance(value, type):
            return self._probe_class(value)
        if type(value) is FunctionType:
            return self._probe_function(value)
        return self.meet(value if type(value) is MethodType else type(value))

    def _probe_class(self, kind: type) -> bool:
        bases = [base for base in kind.__mro__ or () if not base.__flags__ & WRITTEN_IN_C]
        members = [member for base in bases for member in vars(base).values()]
        are_students = [self.meet(function) for member in members for function in _functions_in(member)]
        return any(are_students)

    def _probe_function(self, function: FunctionType) -> bool:
        code = function.__code__
        if self.is_followed(code) and not has_probes(code):
            twins = probed_twins(code, self.wanted)
            if code in twins:
                for plain, probed in twins.items():  # These include the functions that it will define.
                    self._plain.setdefault(id(probed), plain)
                self._plain[id(twins[code])] = code
                self.swapped.add(function)
                function.__code__ = twins[code]
            elif not is_generated(code):
                self.on_sourceless()
        return self.is_followed(code)


def is_generated(code: CodeType) -> bool:
    """Whether it is one of the methods that @dataclass and namedtuple write, or holds annotations."""
    is_a_dataclass_method = code.co_qualname.startswith("__create_fn__")
    return is_a_dataclass_method or code.co_varnames[:1] == ("_cls",) or code.co_name == "__annotate__"


def _functions_in(member: object) -> list[object]:
    """The functions behind one member of a class."""
    if isinstance(member, property):
        return [member.fget, member.fset, member.fdel]
    if isinstance(member, cached_property):
        return [member.func]
    if isinstance(member, classmethod | staticmethod):
        return [member.__func__]
    return [member]
