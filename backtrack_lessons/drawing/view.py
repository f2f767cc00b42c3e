"""What every view can do, with sentences that suit any function."""

import copy
from typing import Any, Self

from ..trace import Call, Trace
from ..values import is_grid, shorten, show
from .pen import Area, Pen


def differences(before: Any, after: Any) -> list[tuple[int, ...]]:
    """The places where two lists, or two grids, of one shape differ."""
    if not (isinstance(before, list) and isinstance(after, list) and len(before) == len(after)):
        return []
    places = [index for index, (old, new) in enumerate(zip(before, after)) if old != new]
    if is_grid(before) and is_grid(after):
        return [(row, *rest) for row in places for rest in differences(before[row], after[row])]
    return [(index,) for index in places]


def swapped(before: Any, after: Any) -> tuple[int, int] | None:
    """The two places whose items changed over, if that is the only difference."""
    match differences(before, after):
        case [(one,), (other,)] if (before[one], before[other]) == (after[other], after[one]):
            return one, other
    return None


class View:
    """Subclass this for a new puzzle: `draw` a step, and override the sentences you can improve."""

    trace: Trace
    narrator: "View"
    least_height = 0

    def bound_to(self, trace: Trace, narrator: "View | None" = None) -> Self:
        """A copy for one trace, so that one view can serve several players."""
        view = copy.copy(self)
        view.trace, view.narrator = trace, narrator or view
        view.prepare()
        return view

    def prepare(self) -> None:
        """Work out whatever holds for the whole trace."""

    def width(self, height: float) -> float | None:
        """The width that this view would like, or None for all that is left."""
        return height + 10

    def draw(self, pen: Pen, area: Area, index: int) -> None:
        raise NotImplementedError

    def label(self, call: Call) -> str:
        """A call's name in the tree. It leaves out arguments that are only passed along."""
        relatives = [call.parent] if call.parent else call.children[:1]
        passed_on = relatives[0].args if relatives and relatives[0].function is call.function else ()
        args = [arg for place, arg in enumerate(call.args) if passed_on[place : place + 1] != (arg,)]
        return f"{call.function.name}({shorten(','.join(show(arg) for arg in args or call.args), 16)})"

    def name(self, call: Call) -> str:
        """What a quiz question calls a call."""
        return repr(call)

    def explain(self, index: int) -> str | None:
        """This puzzle's sentence for a step, or None to use the general one."""
        return None

    def caption(self, index: int) -> str:
        step = self.trace[index]
        call, caller = step.call, step.call.parent
        match step.kind:
            case "stop":
                return f"The run stops here, in {call}."
            case "print":
                return f"{call} prints: {shorten(step.detail.rstrip(), 100)}"
            case "raise":
                return f"{call} ends with an error, {step.detail}, and passes it to its caller."
        if sentence := self.explain(index):
            return sentence
        opening = f"{caller} calls {call}" if caller else f"Start by calling {call}"
        returns = "finishes" if call.result is None else f"returns {show(call.result)}"
        match step.kind:
            case "call":
                return f"{opening}, and waits for it." if caller else f"{opening}."
            case "test":
                return f"{call} answers {call.result}."
            case "yield":
                return f"{call} yields {show(step.detail)}, and pauses."
            case "solution":
                return f"A solution! Save {show(step.detail)}."
            case "change":
                return self._change(index) + "."
        if call.first == index:
            return f"{opening}, which {returns} straight away."
        change = f"{self._change(index)}, and " if step.edits else ""
        ending = f"Back in {caller}." if caller else "That was the first call, so the run is over."
        return f"{change}{call} {returns}. {ending}"

    def _change(self, index: int) -> str:
        name, before, after = self.trace.watch, self.trace[index - 1].state, self.trace[index].state
        match differences(before, after):
            case [(row, col)]:
                return (
                    f"{name}[{row}][{col}] changes from {show(before[row][col])} to {show(after[row][col])}"
                )
        if places := swapped(before, after):
            one, other = (show(before[place]) for place in places)
            return f"Swap {one} and {other}: {name} is now {show(after)}"
        if isinstance(before, list) and isinstance(after, list):
            if after and after[:-1] == before:
                return f"Add {show(after[-1])} to {name}, which is now {show(after)}"
            if before and before[:-1] == after:
                return f"Take {show(before[-1])} back off {name}, which is now {show(after)}"
        return f"{name} is now {show(after)}"
