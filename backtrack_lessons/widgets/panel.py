"""The base of every widget here: shows with a still picture, and cleans up after itself."""

import gc
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

SHEETS = [Path(__file__).with_name(name) for name in ("style.css", "controls.css")]
STYLE = f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in SHEETS)}</style>"
Widget = TypeVar("Widget")
_made_by_cell: dict[str, tuple[str, list["Panel"]]] = {}


def _close_all(parts: list[Any]) -> None:
    # Closing a widget closes neither its children nor its layout and style.
    for part in parts:
        for widget in part, getattr(part, "layout", None), getattr(part, "style", None):
            if widget is not None:
                widget.close()


def _replace_earlier_run(panel: "Panel") -> None:
    """Keep a panel alive until the cell that made it runs again."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    if cell:
        run = request["header"]["msg_id"]
        earlier_run, panels = _made_by_cell.get(cell, (run, []))
        if earlier_run != run:
            while panels:
                panels.pop().close()
            gc.collect()  # calls refer to each other, so old traces would pile up until Python next looked
        _made_by_cell[cell] = run, [*panels, panel]


class Panel:
    box: Any

    def __init__(self) -> None:
        self._parts: list[Any] = []
        self._close = weakref.finalize(self, _close_all, self._parts)
        self._close.atexit = False
        _replace_earlier_run(self)

    def _own(self, widget: Widget, *classes: str) -> Widget:
        self._parts.append(widget)
        if classes:
            widget._dom_classes = classes  # type: ignore[attr-defined]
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
        return self._own(widgets.VBox([self._own(widgets.HTML(STYLE), "bl-hidden"), *children]), "bl")

    def close(self) -> None:
        """Free the widgets and the trace. The notebook's `Out` may hold this object for much longer."""
        self._close()
        self.__dict__.clear()
        self._close = lambda: None  # type: ignore[assignment]

    def __getattr__(self, name: str) -> Any:
        if "_parts" in self.__dict__:
            return object.__getattribute__(self, name)
        raise AttributeError("The cell that made this has been run again: use what the new run made.")

    def still(self) -> bytes:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {**self.box._repr_mimebundle_(), "image/png": self.still(), "text/plain": repr(self)}
