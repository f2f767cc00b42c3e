"""Ends a run that would catch an ordinary exception and carry on, as this one does:

    while True:
        try:
            search()
        except:
            pass

An exception raised in `search()` only gets as far as `pass`. So once the wires are set, *every* line of the
student's raises it afresh: `pass` does too, and that is outside the `try`. A library's lines run as usual,
so that it can tidy up.
"""

import sys
import threading
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from ..ownership import is_students

TOOL = 4  # a slot of sys.monitoring that debuggers and profilers leave free


class Tripwires:
    """For the code that `outermost` calls. `were_touched` tells the watchdog that they are working."""

    def __init__(self, error: BaseException, outermost: CodeType) -> None:
        self.error = error  # one object, or each bare `except:` would lengthen a chain of them
        self.outermost, self.were_touched = outermost, False

    if sys.version_info >= (3, 12):
        # The way below would work here too, but sys.settrace now walks the whole stack each time.

        def set(self) -> None:
            self.were_touched, self._thread = True, threading.get_ident()
            sys.settrace(None)
            if not sys.monitoring.get_tool(TOOL):
                sys.monitoring.use_tool_id(TOOL, __name__)
            events = sys.monitoring.events
            sys.monitoring.register_callback(TOOL, events.LINE, self._trip)
            sys.monitoring.register_callback(TOOL, events.JUMP, self._trip)  # for a loop on one line
            sys.monitoring.set_events(TOOL, events.LINE | events.JUMP)

        def clear(self) -> None:
            if sys.monitoring.get_tool(TOOL) == __name__:
                sys.monitoring.set_events(TOOL, 0)
                sys.monitoring.free_tool_id(TOOL)

        def _trip(self, code: CodeType, *_: int) -> None:
            if threading.get_ident() == self._thread and is_students(code.co_filename):
                self.were_touched = True
                raise self.error.with_traceback(None)

    else:

        def set(self) -> None:
            self.were_touched = True
            frame: FrameType | None = sys._getframe()
            while frame and frame.f_code is not self.outermost:  # the calls that are under way
                if is_students(frame.f_code.co_filename):
                    frame.f_trace, frame.f_trace_lines = self._trip, True
                frame = frame.f_back
            sys.settrace(self._trip)  # and any that begin

        def clear(self) -> None:
            sys.settrace(None)

        def _trip(self, frame: FrameType, event: str, arg: Any) -> Any:
            if not is_students(frame.f_code.co_filename):
                return None
            self.were_touched = True
            if event == "line":
                frame.f_trace = _Rearm(frame, self._trip)  # type: ignore[assignment]
                raise self.error.with_traceback(None)
            return self._trip


class _Rearm:
    """Puts back a trace function that has raised, in three moves:

    1. `_trip` leaves one of these in `frame.f_trace`, and raises.
    2. Python turns tracing off, as it does when a trace function raises, and empties `frame.f_trace`.
    3. That was the only reference to this object, so `__del__` runs, and turns tracing on again.
    """

    def __init__(self, frame: FrameType, tracer: Callable[..., Any]) -> None:
        self.frame, self.tracer = frame, tracer

    def __del__(self) -> None:
        sys.settrace(self.tracer)
        self.frame.f_trace = self.tracer
