"""Sees through decorators, so that a decorated `down(2)` is recorded as down(2)."""

import inspect
import linecache
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from ..facts.ownership import is_students_class
from ..facts.values import fields


def _is_replaced(function: Any, wrapper: CodeType) -> bool:
    """Whether a function's name now stands for this wrapper, by `@memoize` or by `fib = memoize(fib)`."""
    if not inspect.isfunction(function):
        return False
    first_line = linecache.getline(function.__code__.co_filename, function.__code__.co_firstlineno)
    has_decorator = first_line.lstrip().startswith("@") and not hasattr(function, "__wrapped__")
    return has_decorator or getattr(function.__globals__.get(function.__name__), "__code__", None) is wrapper


def wrapped_by(code: CodeType, held: dict[str, Any]) -> Any:
    """If this code is a decorator's wrapper, the function that it wraps, among the values that it holds."""
    if code.co_name in code.co_freevars:  # it calls itself, so it is worth seeing
        return None
    given = [
        value for name, value in held.items() if callable(value) and name != getattr(value, "__name__", "")
    ]
    passes_all_on = code.co_flags & inspect.CO_VARARGS and len(given) == 1
    return next((function for function in given if passes_all_on or _is_replaced(function, code)), None)


def held_by(function: Any) -> dict[str, Any]:
    """The variables that a function keeps from the one that made it, or a callable object's fields."""
    held = fields(function)
    closure = function.__closure__ if isinstance(function, FunctionType | MethodType) else None
    for name, cell in zip(own_code(function).co_freevars, closure or ()):
        with suppress(ValueError):  # it has no value yet
            held[name] = cell.cell_contents
    return held


def own_code(function: Any) -> Any:
    if not isinstance(function, FunctionType | MethodType):
        function = function.__init__ if isinstance(function, type) else type(function).__call__  # type: ignore[misc]
    return getattr(function, "__code__", None)


def layers(function: Any) -> list[Any]:
    """A function's partials and wrappers, outermost first, and then the function itself."""
    found: list[Any] = []
    while function is not None and all(function is not outer for outer in found):
        found.append(function)
        is_own_object = is_students_class(type(function))  # which would run its __getattr__ if we asked it
        if type(function) is partial:
            function = function.func
        elif "__wrapped__" in fields(function) if is_own_object else hasattr(function, "__wrapped__"):
            function = function.__wrapped__
        else:
            function = own_code(function) and wrapped_by(own_code(function), held_by(function))
    return found
