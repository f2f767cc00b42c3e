"""The base of every widget here: it shows with a still picture, and frees its memory when it is replaced.

ipywidgets keeps every widget until it is closed, and a player's trace can take 100 MB. Outside a notebook, a
panel is freed once nothing names it. In one, say that a student runs the cell `play(trace_queens(8))` twice:

1. The first run makes a panel. `_made_by_cell` keeps it, so its buttons work though no variable names it.
2. The second run makes another, which finds the first there and closes it. If a pasted copy of the cell
   still shows the first, it is closed once that copy has gone.
3. Closing frees the trace and every widget that was given to `_own`. If a browser ever showed the panel,
   its outer box is left with a hint in it, as a copy of the cell may yet be pasted from the clipboard.
"""

import gc
import weakref
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from backtrack_lessons_server import HAS_STILL, WIDGET

from ..drawing.picture import Picture
from ..showing.readout import banner

PACKAGE = Path(__file__).parents[1]
STYLE = "".join((PACKAGE / name).read_text("utf-8") for name in ("showing/style.css", "widgets/controls.css"))
CLOSED = "This was made by an earlier run. To make it afresh, run this cell again."
_closed_hint = cache(lambda: widgets.HTML(banner(CLOSED)))  # one widget serves every closed panel
_made_by_cell: dict[str, tuple[str, list["Panel"]]] = {}  # each cell's latest run, and its panels


class Panel:
    still: Callable[..., Picture]  # each kind of panel draws its own
    _is_closed = False

    def __init__(self) -> None:
        self._parts: list[Any] = []
        self._close_parts = weakref.finalize(self, _close_all, self._parts)
        self._close_parts.atexit = False
        self.box = self._own(widgets.VBox(_view_count=0), "bl")  # the browser counts the cells that show it
        self._sightings: list[Any] = []
        self.box.observe(self._sightings.append, "_view_count")
        self._place = self._replace_earlier_run()

    def _replace_earlier_run(self) -> tuple[str, int] | None:
        """Stay alive until this cell runs again. Gives the cell, and how many like this it made before."""
        request = getattr(get_ipython(), "parent_header", None) or {}  # the message that asked for this run
        cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
        if not cell:
            return None
        run = request["header"]["msg_id"]
        earlier_run, panels = _made_by_cell.get(cell, (run, []))
        if earlier_run != run:
            while panels:
                panels.pop()._close_once_unseen()
            gc.collect()  # calls refer to each other, so old traces would pile up until Python next looked
        _made_by_cell[cell] = run, [*panels, self]
        return cell, sum(type(panel) is type(self) for panel in panels)

    def _close_once_unseen(self, _: Any = None) -> None:
        if not self._is_closed and self.box._view_count:
            self.box.observe(self._close_once_unseen, "_view_count")  # look again when the count changes
        else:
            self.close()

    def _own(self, widget: Any, *classes: str) -> Any:
        """Give a widget its CSS classes, and close it when this panel closes."""
        self._parts.append(widget)
        widget._dom_classes = classes
        return widget

    def _weakly(self, method: Callable[..., None], *args: Any) -> Callable[[Any], None]:
        """A callback for `method(*args)`. A plain one would let an open widget keep this panel for ever."""
        reference = weakref.WeakMethod(method)
        return lambda _: alive(*args) if (alive := reference()) else None

    def _button(self, words: str, tip: str, method: Callable[..., None], *args: Any) -> Any:
        button = self._own(widgets.Button(description=words, tooltip=tip))
        button.on_click(self._weakly(method, *args))
        return button

    def _row(self, *children: Any, style: str = "bl-row") -> Any:
        return self._own(widgets.HBox(children), style)

    def _frame(self, *children: Any) -> None:
        self.box.children = [self._own(widgets.HTML(f"<style>{STYLE}</style>"), "bl-hidden"), *children]

    def close(self) -> None:
        """Free the widgets and the trace. The notebook's `Out` may hold this object for much longer."""
        if self._is_closed:
            return
        if self._sightings:
            self._parts.remove(self.box)
            self.box.unobserve_all()
            self.box.children = [_closed_hint()]
        self._close_parts()
        vars(self).clear()
        self._is_closed = True

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        view = {**self.box._repr_mimebundle_()[WIDGET], HAS_STILL: True}
        return {WIDGET: view, **self.still().as_output(), "text/plain": repr(self)}


def _close_all(parts: list[Any]) -> None:
    # Closing a widget closes neither its children nor its layout and style.
    for part in parts:
        for widget in filter(None, [part, getattr(part, "layout", None), getattr(part, "style", None)]):
            widget.close()
