"""Picks the views that suit a trace."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from ..reading.trace import Solutions, Trace
from .lists import ListView
from .tree import CallTree
from .view import View

AnyView = TypeVar("AnyView", bound=View)


@dataclass(frozen=True, eq=False, repr=False)
class Illustrated(Trace):
    """A trace that comes with its puzzle's own view."""

    view: View


def illustrated(trace: Trace, view: View, found: type[Solutions] = Solutions) -> Illustrated:
    """The trace with a view of its own. `found` is the kind of list that tells a gallery how to draw it."""
    return replace(Illustrated(**vars(trace), view=view), found=found(trace.found))


def own_view(trace: Trace, kind: type[AnyView]) -> AnyView:
    """The trace's view of this kind, which knows the size or the goal; or else a blank one."""
    if isinstance(trace, Illustrated) and isinstance(trace.view, kind):
        return trace.view
    return kind()


def default_views(trace: Trace) -> tuple[View, ...]:
    """The call tree, beside the puzzle's own view or else a view of the watched container."""
    if isinstance(trace, Illustrated):
        with suppress(ValueError):  # A view refuses a run that it would draw falsely.
            trace.view.bound_to(trace)
            is_a_loop = not trace.main.recursive and not trace.main.names_itself  # Its tree would be a fan.
            return (trace.view,) if is_a_loop else (trace.view, CallTree())
    return (ListView(), CallTree()) if trace.watch else (CallTree(),)
