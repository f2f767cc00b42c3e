"""What a function can remember from one input to the next: its globals, default values and caches."""

import inspect
from collections.abc import Iterator

from ..facts.copies import plain
from ..facts.ownership import is_students
from ..facts.values import is_code
from ..pipeline import Solver
from ..recording.functions import code_of, names_used
from ..recording.originals import Originals
from ..recording.wrappers import held_by
from .verdict import Verdict


class Variable:
    """Something that outlives a call, as it was before the check. `home` is the dictionary that holds it."""

    def __init__(self, name: str, home: dict[str, object]) -> None:
        self.name = name
        self.home = home
        self.value = home[name]
        self._originals = Originals()
        self._originals.keep(self.value)

    def reset(self) -> bool:
        """Put it back, and say whether it had changed."""
        latest = plain(self.home.get(self.name))
        self._originals.restore(None)
        self.home[self.name] = self.value
        return bool(latest != plain(self.value))


def _within_reach(function: Solver) -> Iterator[tuple[str, dict[str, object]]]:
    """The name and home of each default value, each global, and each memo in a decorator."""
    for name, parameter in inspect.signature(function).parameters.items():
        yield name, {name: parameter.default}
    if code := code_of(function):
        module = getattr(inspect.unwrap(function), "__globals__", {})
        for name in sorted(module.keys() & names_used(code)):
            yield name, module
    if inspect.isfunction(function):
        for name, value in held_by(function).items():
            if isinstance(value, dict) or callable(value):
                yield name, {name: value}


class Memory:
    """All that a function and its helpers can remember, with the means to put it back."""

    def __init__(self, function: Solver) -> None:
        self.functions = [function]
        self.variables: list[Variable] = []
        for known in self.functions:  # The list grows as helpers are met.
            for name, home in _within_reach(known):
                self._add(name, home)

    def _add(self, name: str, home: dict[str, object]) -> None:
        value = home[name]
        if callable(value) and _is_a_helper(value) and value not in self.functions:
            self.functions.append(value)
        elif not is_code(value):
            self.variables.append(Variable(name, home))

    def reset(self) -> None:
        """Put everything back as it was before the check, and empty each functools cache."""
        for variable in self.variables:
            variable.reset()
        for function in self.functions:
            if hasattr(function, "cache_clear"):
                function.cache_clear()

    def hides_recursion(self, verdict: Verdict) -> bool:
        """Whether the function does recurse once its memos are emptied. A full one leaves no call to make."""
        self.reset()
        for variable in self.variables:
            if isinstance(variable.value, dict):
                variable.value.clear()
        return verdict.on(verdict.earlier[::-1]).census.recursed

    def replay(self, verdict: Verdict) -> None:
        """Leave everything as the failing input found it."""
        self.reset()
        verdict.on(verdict.earlier)

    def blame(self, verdict: Verdict) -> str | None:
        """What to say, if the failing input gives another result when it is tried alone."""

        def differs_now() -> bool:
            return verdict.on([verdict.case.args]).outcome != verdict.outcome

        self.reset()
        passed_a_limit = verdict.guard.cause not in (None, "error")
        if passed_a_limit or not differs_now():
            return None
        for variable in self.variables:
            self.replay(verdict)
            had_changed = variable.reset()
            if had_changed and differs_now():
                fact = f"`{variable.name}` kept a value from an earlier input"
                return f"{fact}. Make a new one for each input, and pass it to the inner calls."
        return "Tried alone, this input gave another result. Is a value kept from earlier inputs?"


def _is_a_helper(function: Solver) -> bool:
    code = code_of(function)
    return code is not None and is_students(code.co_filename)
