"""Picks the views that suit a trace."""

from ..trace import Trace
from .lists import ListView
from .tree import CallTree
from .view import View


def default_views(trace: Trace) -> tuple[View, ...]:
    if trace.view:
        return trace.view, CallTree()
    return (ListView(), CallTree()) if trace.watch else (CallTree(),)
