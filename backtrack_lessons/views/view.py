"""What every view can do, with sentences and labels that suit any function."""

import copy
from typing import Self

from ..drawing.pen import Area, Pen
from ..facts.run import Call
from ..reading.trace import Trace
from ..wording import sentences
from ..wording.labels import Labels

SAME_IN_EVERY_VIEW = "stop", "print", "raise", "line"  # the kinds of step that a view cannot reword


class View:
    """Subclass this for a new puzzle: `draw` a step, and override the sentences you can improve."""

    trace: Trace
    narrator: "View"  # the view whose captions and labels the player uses, which may be this one
    _labels: Labels

    def bound_to(self, trace: Trace, narrator: "View | None" = None) -> Self:
        """A copy for one trace, so that one view can serve several players."""
        view = copy.copy(self)
        view.trace = trace
        view.narrator = narrator or view
        view._labels = Labels(trace)
        view.prepare()
        return view

    def prepare(self) -> None:
        """Work out whatever holds for the whole trace."""

    def width(self, height: float) -> float | None:
        """The width that this view would like, or None for all that is left."""
        return height + 10

    def panes(self, area: Area) -> list[Area]:
        """The pieces of its picture, which go one beneath another on a narrow screen."""
        return [area]

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        """Draw one step. Steps are drawn in any order, so the picture must depend on `index` alone."""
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
        if self.trace.is_search and not call.is_test:
            return self.label(call)
        return repr(call)

    def explain(self, index: int) -> str | None:
        """This puzzle's sentence for a step, or None to use the general one."""
        return None

    def caption(self, index: int) -> str:
        """The sentence that is shown for a step."""
        own = None if self.trace[index].kind in SAME_IN_EVERY_VIEW else self.explain(index)
        return own or sentences.caption(self.trace, index)
