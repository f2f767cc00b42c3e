"""Sees through decorators, so that a decorated `down(2)` is recorded as down(2), and not as wrapper(2)."""

import inspect
import linecache
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from ..facts.ownership import is_students_class
from ..facts.values import fields


def layers(function: object) -> list[Any]:
    """A function's partials and wrappers, outermost first, and then the function itself."""
    found: list[object] = []
    while function is not None and id(function) not in map(id, found):
        found.append(function)
        function = _next_layer(function)
    return found


def _next_layer(function: Any) -> object:
    """What a partial or a wrapper passes its calls on to. None for any other function."""
    if type(function) is partial:
        return function.func
    if is_students_class(type(function)):  # `hasattr` would run the student's own `__getattr__`.
        says_what_it_wraps = "__wrapped__" in fields(function)
    else:
        says_what_it_wraps = hasattr(function, "__wrapped__")
    if says_what_it_wraps:
        return function.__wrapped__
    code = own_code(function)
    return wrapped_by(code, held_by(function)) if code else None


def own_code(function: object) -> CodeType | None:
    """The code that runs first when this is called: its own, a class's `__init__`, or a `__call__`."""
    if isinstance(function, type):
        function = getattr(function, "__init__", None)
    elif not isinstance(function, FunctionType | MethodType):
        function = type(function).__call__
    return getattr(function, "__code__", None)


def held_by(function: object) -> dict[str, Any]:
    """The variables that a function keeps from the one that made it, or a callable object's fields."""
    held = fields(function)
    if isinstance(function, FunctionType | MethodType):
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            with suppress(ValueError):  # The variable has no value yet.
                held[name] = cell.cell_contents
    return held


def wrapped_by(code: CodeType, held: dict[str, object]) -> object:
    """If this code is a decorator's wrapper, the function that it wraps, among the values that it holds.

    def memoize(function):
        def wrapper(n): ...     # holds `fib`, under the name `function`
    """
    if code.co_name in code.co_freevars:  # It calls itself, so it is worth seeing.
        return None
    # A function that is held under its own name is a neighbour that it calls, and was not handed to it.
    # So where `def memoize(f)` decorates a function that is itself called `f`, the wrapper is recorded too.
    handed = [
        value for name, value in held.items() if callable(value) and name != getattr(value, "__name__", "")
    ]
    takes_star_args = code.co_flags & inspect.CO_VARARGS
    if takes_star_args and len(handed) == 1:
        return handed[0]
    return next((function for function in handed if _is_replaced(function, code)), None)


def _is_replaced(function: object, wrapper: CodeType) -> bool:
    """Whether a function's name now stands for this wrapper, by `@memoize` or by `fib = memoize(fib)`."""
    if not inspect.isfunction(function):
        return False
    first_line = linecache.getline(function.__code__.co_filename, function.__code__.co_firstlineno)
    has_decorator = first_line.lstrip().startswith("@") and not hasattr(function, "__wrapped__")
    under_its_name = function.__globals__.get(function.__name__)
    return has_decorator or getattr(under_its_name, "__code__", None) is wrapper
