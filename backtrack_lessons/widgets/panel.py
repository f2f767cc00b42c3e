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
from typing import NamedTuple, TypeVar

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from ..drawing.picture import Picture
from ..showing.readout import banner

PACKAGE = Path(__file__).parents[1]
STYLE = "".join((PACKAGE / name).read_text("utf-8") for name in ("showing/style.css", "widgets/controls.css"))
CLOSED = "This was made by an earlier run. To make it afresh, run this cell again."

# The form of a cell's output that shows a live widget, and two keys that we add to it. As a notebook is
# saved, tools/lite/stills/ drops each widget that has the first key, and writes out the second in its place.
WIDGET = "application/vnd.jupyter.widget-view+json"
HAS_STILL = "backtrack_lessons_still"
NOTICE = "backtrack_lessons_notice"

Part = TypeVar("Part", bound=widgets.Widget)


class Place(NamedTuple):
    """Where a panel was made. A cell's second editor has the same place each time that the cell is run."""

    cell: str
    number: int  # how many panels of its kind the cell had made before it


class CellRun(NamedTuple):
    """One run of a cell, and the panels that it made."""

    request_id: str
    panels: list["Panel"]


_made_by_cell: dict[str, CellRun] = {}  # each cell's latest run


class Panel:
    """A box of widgets that a cell can show. A player, an editor and a quiz are each a kind of panel."""

    still: Callable[..., Picture]  # Each kind draws its own, for a notebook that has no kernel.
    notice: str | None = None  # What went wrong, if anything. A saved notebook keeps it above the still.
    _is_closed = False

    def __init__(self) -> None:
        self._parts: list[widgets.Widget] = []
        self._close_parts = weakref.finalize(self, _close_all, self._parts)
        self._close_parts.atexit = False
        # Once `_view_count` is a number, the browser keeps it equal to the number of cells that show the box.
        self.box = self._own(widgets.VBox(_view_count=0), "bl")
        self._sightings: list[object] = []
        self.box.observe(self._sightings.append, "_view_count")
        self._place = self._replace_earlier_run()

    def _replace_earlier_run(self) -> Place | None:
        """Close what this cell made last time, and live until it runs again. Gives None outside a cell."""
        request = getattr(get_ipython(), "parent_header", None) or {}  # the message that asked for this run
        cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
        if not cell:
            return None
        request_id = request["header"]["msg_id"]
        latest = _made_by_cell.get(cell, CellRun(request_id, []))
        if latest.request_id != request_id:
            while latest.panels:
                latest.panels.pop()._close_once_unseen()
            gc.collect()  # Calls refer to each other, so old traces would pile up until Python next looked.
        _made_by_cell[cell] = CellRun(request_id, [*latest.panels, self])
        kinds_so_far = list(map(type, latest.panels))
        return Place(cell, kinds_so_far.count(type(self)))

    def _close_once_unseen(self, _change: object = None) -> None:
        """Close now, or if a cell still shows this panel, look again when that changes."""
        if not self._is_closed and self.box._view_count:
            self.box.observe(self._close_once_unseen, "_view_count")
        else:
            self.close()

    def _own(self, widget: Part, *classes: str) -> Part:
        """Give a widget its CSS classes, and close it when this panel closes."""
        self._parts.append(widget)
        widget._dom_classes = classes
        return widget

    def _weakly(self, method: Callable[..., None], *args: object) -> Callable[[object], None]:
        """A callback for `method(*args)`. A plain one would let an open widget keep this panel for ever."""
        reference = weakref.WeakMethod(method)

        def call_if_alive(_event: object) -> None:
            alive = reference()
            if alive:
                alive(*args)

        return call_if_alive

    def _button(self, words: str, tip: str, method: Callable[..., None], *args: object) -> widgets.Button:
        """A button that calls `method(*args)`."""
        button = self._own(widgets.Button(description=words, tooltip=tip))
        button.on_click(self._weakly(method, *args))
        return button

    def _row(self, *children: widgets.Widget, style: str = "bl-row") -> widgets.HBox:
        """These widgets side by side."""
        return self._own(widgets.HBox(children), style)

    def _frame(self, *children: widgets.Widget) -> None:
        """Fill the panel with these widgets, from top to bottom."""
        style_sheet = self._own(widgets.HTML(f"<style>{STYLE}</style>"), "bl-hidden")
        self.box.children = [style_sheet, *children]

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

    def _repr_mimebundle_(self, **_options: object) -> dict[str, object]:
        """The forms of a cell's output, of which a viewer shows the first that it can."""
        view = {**self.box._repr_mimebundle_()[WIDGET], HAS_STILL: True}
        if self.notice:
            view[NOTICE] = {"text/html": banner(self.notice, "bad"), "text/plain": self.notice}
        return {WIDGET: view, **self.still().as_output(), "text/plain": repr(self)}


@cache
def _closed_hint() -> widgets.HTML:
    """The one widget that every closed panel shows."""
    return widgets.HTML(banner(CLOSED))


def _close_all(parts: list[widgets.Widget]) -> None:
    """Close these widgets. Closing one closes neither its children nor its layout and style."""
    for part in parts:
        layout = getattr(part, "layout", None)
        style = getattr(part, "style", None)
        for widget in filter(None, [part, layout, style]):
            widget.close()
