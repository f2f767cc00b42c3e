"""What a function can remember from one input to the next: its globals, default values and caches."""

import inspect
from collections.abc import Iterator
from typing import Any

from ..facts.copies import plain
from ..facts.ownership import is_students
from ..facts.values import is_code
from ..pipeline import Solver
from ..recording.functions import code_of, names_used
from ..recording.originals import Originals
from ..recording.wrappers import held_by
from .verdict import Verdict


class Variable:
    """A global of `module`, or else a default value or a closure's memo, as it was before the check."""

    def __init__(self, name: str, value: Any, module: dict[str, Any] | None) -> None:
        self.name, self.value, self.module = name, value, module or {name: value}
        self.originals = Originals()
        self.originals.keep(value)

    def reset(self) -> bool:
        """Put it back, and say whether it had changed."""
        changed = plain(self.module.get(self.name))
        self.originals.restore(None)
        self.module[self.name] = self.value
        return changed != plain(self.value)


def _reach(function: Solver) -> Iterator[tuple[str, Any, dict[str, Any] | None]]:
    """The name and value of each thing that outlives a call, with its module if it is a global."""
    for name, parameter in inspect.signature(function).parameters.items():
        yield name, parameter.default, None
    code, module = code_of(function), getattr(inspect.unwrap(function), "__globals__", {})
    for name in sorted(module.keys() & names_used(code)) if code else ():
        yield name, module[name], module
    for name, value in held_by(function).items() if inspect.isfunction(function) else ():
        if isinstance(value, dict) or callable(value):  # as in a decorator
            yield name, value, None


class Memory:
    def __init__(self, function: Solver) -> None:
        self.functions, self.variables = [function], []
        for one in self.functions:  # the list grows, as helpers are met
            for name, value, module in _reach(one):
                code = code_of(value) if callable(value) else None
                if code and is_students(code.co_filename) and value not in self.functions:
                    self.functions.append(value)
                elif not is_code(value):
                    self.variables.append(Variable(name, value, module))

    def reset(self) -> None:
        for variable in self.variables:
            variable.reset()
        for function in self.functions:
            if hasattr(function, "cache_clear"):
                function.cache_clear()

    def hides_recursion(self, verdict: Verdict) -> bool:
        """A memo that is full already leaves a function no inner call to make, so try it with none."""
        self.reset()
        for variable in self.variables:
            if isinstance(variable.value, dict):
                variable.value.clear()
        return verdict.of(verdict.earlier[::-1]).census.recursed

    def replay(self, verdict: Verdict) -> None:
        """Leave everything as the failing input found it."""
        self.reset()
        verdict.of(verdict.earlier)

    def blame(self, verdict: Verdict) -> str | None:
        """What to say, if the failing input gives another result when it is tried alone."""
        self.reset()
        was_stopped = verdict.guard.cause not in (None, "error")
        if was_stopped or verdict.of([verdict.args]).outcome == verdict.outcome:
            return None
        for variable in self.variables:
            self.replay(verdict)
            if variable.reset() and verdict.of([verdict.args]).outcome != verdict.outcome:
                fact = f"`{variable.name}` kept a value from an earlier input"
                return f"{fact}. Make a new one for each input, and pass it to the inner calls."
        return "Tried alone, this input gave another result. Is a value kept from earlier inputs?"
