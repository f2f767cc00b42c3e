"""Picks the views that suit a trace."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ..trace import Solutions, Trace
from .lists import ListView
from .tree import CallTree
from .view import View


@dataclass(frozen=True, eq=False, repr=False)
class Illustrated(Trace):
    """A trace that comes with its puzzle's own view."""

    view: View


def illustrated(trace: Trace, view: View, found: type[Solutions] = Solutions) -> Illustrated:
    return replace(Illustrated(**vars(trace), view=view), found=found(trace.found))


def default_views(trace: Trace) -> tuple[View, ...]:
    if isinstance(trace, Illustrated):
        with suppress(ValueError):  # a view refuses a run that it would draw falsely
            trace.view.bound_to(trace)
            return trace.view, CallTree()
    return (ListView(), CallTree()) if trace.watch else (CallTree(),)
