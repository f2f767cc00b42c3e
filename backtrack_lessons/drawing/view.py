"""What every view can do, with sentences that suit any function."""

import copy
from typing import Any, Self

from ..run import Call, Step
from ..trace import Trace
from ..values import differences, glimpse, shorten, show, swapped, thaw
from .pen import Area, Pen


def _describe_list(name: str, before: list[Any], after: list[Any]) -> str | None:
    match differences(before, after):
        case [(row, col)]:
            return f"{name}[{row}][{col}] changes from {show(before[row][col])} to {show(after[row][col])}"
        case [(place,)]:
            return f"{name}[{place}] changes from {show(before[place])} to {show(after[place])}"
    if places := swapped(before, after):
        return f"Swap {show(before[places[0]])} and {show(before[places[1]])}: {name} is now {show(after)}"
    if after and after[:-1] == before:
        return f"Add {show(after[-1])} to {name}, which is now {show(after)}"
    if before and before[:-1] == after:
        return f"Take {show(before[-1])} off {name}, which is now {show(after)}"
    return None


def _describe(name: str, before: Any, after: Any) -> str:
    """How one variable's container has changed."""
    if isinstance(before, list) and (sentence := _describe_list(name, before, after)):
        return sentence
    if isinstance(before, dict) and isinstance(after, dict):
        keys = [key for key in after if key not in before or before[key] != after[key]]
        if len(keys) == 1 and before.keys() <= after.keys():
            return f"{name}[{show(keys[0])}] is now {show(after[keys[0]])}"
    return f"{name} is now {show(after)}"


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

    def choosers(self, call: Call) -> list[Call]:
        """The calls of the search on a call's stack, newest first."""
        return [caller for caller in call.stack() if caller.function is self.trace.searcher]

    def level(self, call: Call) -> int:
        """How many choices lead to a call, whatever wrappers and helpers lie between."""
        return max(0, len(self.choosers(call)) - 1)

    def label(self, call: Call) -> str:
        """A call's name in the tree. It leaves out the arguments that are the same in every call."""
        function = call.function
        names = [name for name in function.parameters if name not in function.constant]
        names = names or [name for name in function.parameters if name not in function.by_name]
        text = ",".join(call.shown(name).replace(", ", ",") for name in names)
        return f"{function.name}({shorten(text, 22)})"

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
        returns = "finishes" if call.answer is None else f"returns {glimpse(call.answer, call.ended)}"
        match step.kind:
            case "call":
                return f"{opening}, and waits for it." if caller else f"{opening}."
            case "test":
                return f"{call} answers {call.result}."
            case "yield":
                return f"{call} yields {show(step.detail)}, and pauses."
            case "solution" if not self.trace.knows_solutions:
                return f"Save {show(step.detail)}."
            case "solution":
                return f"A solution! Save {show(step.detail)}."
            case "change":
                return f"{self._changes_in(step)}."
        if call.first == index and not step.edits:
            return f"{opening}, which {returns} straight away."
        change = f"{self._changes_in(step)}, and " if step.edits else ""
        ending = f"Back in {caller}." if caller else "That was the first call, so the run is over."
        return f"{change}{call} {returns}. {ending}"

    def _changes_in(self, step: Step) -> str:
        if not step.changes:
            return f"{self.trace.watch} is now {show(step.state)}"
        began = step.changes[0].time - 1
        changed = {change.name: step.variables.get(change.name, change.whole) for change in step.changes}
        sentences = [
            _describe(name, thaw(value, began), thaw(value, step.time)) for name, value in changed.items()
        ]
        return ". ".join(sentences)
