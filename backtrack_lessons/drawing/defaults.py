"""Picks the views that suit a trace."""

from contextlib import suppress

from ..trace import Trace
from .lists import ListView
from .tree import CallTree
from .view import View


def default_views(trace: Trace) -> tuple[View, ...]:
    if trace.view:
        with suppress(ValueError):  # a view refuses a run that it would draw falsely
            trace.view.bound_to(trace)
            return trace.view, CallTree()
    return (ListView(), CallTree()) if trace.watch else (CallTree(),)
