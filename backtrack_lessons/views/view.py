"""What every view can do, with sentences and labels that suit any function."""

import copy
from typing import Self

from ..drawing.pen import Area, Pen
from ..facts.run import Call
from ..reading.trace import Trace
from ..wording import sentences
from ..wording.labels import Labels


class View:
    """Subclass this for a new puzzle: `draw` a step, and override the sentences you can improve."""

    trace: Trace
    narrator: "View"
    _labels: Labels

    def bound_to(self, trace: Trace, narrator: "View | None" = None) -> Self:
        """A copy for one trace, so that one view can serve several players."""
        view = copy.copy(self)
        view.trace, view.narrator, view._labels = trace, narrator or view, Labels(trace)
        view.prepare()
        return view

    def prepare(self) -> None:
        """Work out whatever holds for the whole trace."""

    def width(self, height: float) -> float | None:
        """The width that this view would like, or None for all that is left."""
        return height + 10

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        raise NotImplementedError

    def level(self, call: Call) -> int:
        """How many choices lead to a call, whatever wrappers and helpers lie between."""
        return max(0, sum(caller.function is self.trace.main for caller in call.stack()) - 1)

    def label(self, call: Call) -> str:
        """A call's name in the tree."""
        return self._labels.of(call)

    def name(self, call: Call) -> str:
        """What a quiz question calls a call."""
        return repr(call)

    def choice(self, call: Call) -> str:
        """What a quiz question calls the choice that a call, or a test, stands for."""
        return repr(call) if call.is_test or not self.trace.is_search else self.label(call)

    def explain(self, index: int) -> str | None:
        """This puzzle's sentence for a step, or None to use the general one."""
        return None

    def caption(self, index: int) -> str:
        is_general = self.trace[index].kind in ("stop", "print", "raise", "line")
        return (None if is_general else self.explain(index)) or sentences.caption(self.trace, index)
