"""The base of every widget here: shows with a still picture, and cleans up after itself."""

import gc
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from ..saving import HAS_STILL, WIDGET

SHEETS = [Path(__file__).with_name(name) for name in ("style.css", "controls.css")]
STYLE = f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in SHEETS)}</style>"
_made_by_cell: dict[str, tuple[str, list["Panel"]]] = {}


class Panel:
    still: Callable[..., bytes]  # each kind of panel draws its own PNG

    def __init__(self) -> None:
        self._parts: list[Any] = []
        self._close = weakref.finalize(self, _close_all, self._parts)
        self._close.atexit = False
        self.box = self._own(widgets.VBox(_view_count=0), "bl")  # from 0, the browser keeps the count
        self._place = self._replace_earlier_run()

    def _replace_earlier_run(self) -> tuple[str, int] | None:
        """Stay alive until this cell runs again. Gives the cell, and how many like this it made before."""
        request = getattr(get_ipython(), "parent_header", None) or {}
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
        """A pasted copy of the cell may still be showing this panel."""
        if self._close.alive and self.box._view_count:
            self.box.observe(self._close_once_unseen, "_view_count")
        else:
            self.close()

    def _own(self, widget: Any, *classes: str) -> Any:
        self._parts.append(widget)
        if classes:
            widget._dom_classes = classes
        return widget

    def _weakly(self, method: Callable[..., None], *args: Any) -> Callable[[Any], None]:
        """A callback that does not keep this panel alive, as ipywidgets keeps every open widget."""
        reference = weakref.WeakMethod(method)

        def callback(_: Any) -> None:
            if alive := reference():
                alive(*args)

        return callback

    def _button(self, words: str, tip: str, method: Callable[..., None], *args: Any) -> Any:
        button = self._own(widgets.Button(description=words, tooltip=tip))
        button.on_click(self._weakly(method, *args))
        return button

    def _row(self, *children: Any, style: str = "bl-row") -> Any:
        return self._own(widgets.HBox(children), style)

    def _frame(self, *children: Any) -> Any:
        self.box.children = [self._own(widgets.HTML(STYLE), "bl-hidden"), *children]
        return self.box

    def close(self) -> None:
        """Free the widgets and the trace. The notebook's `Out` may hold this object for much longer."""
        self._close()
        self.__dict__ = {"_close": self._close}

    def __getattr__(self, name: str) -> Any:
        if "_parts" in self.__dict__:
            return object.__getattribute__(self, name)
        raise AttributeError("The cell that made this has been run again: use what the new run made.")

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        view = {**self.box._repr_mimebundle_()[WIDGET], HAS_STILL: True}
        return {WIDGET: view, "image/png": self.still(), "text/plain": repr(self)}


def _close_all(parts: list[Any]) -> None:
    # Closing a widget closes neither its children nor its layout and style.
    for part in parts:
        for widget in part, getattr(part, "layout", None), getattr(part, "style", None):
            if widget is not None:
                widget.close()
