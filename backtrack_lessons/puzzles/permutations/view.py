"""A search for orderings by swaps: the part that is fixed, and the swap that each step makes."""

from typing import Any

from ...facts.run import Call
from ...facts.text import shorten
from ...facts.values import swapped
from ...views.lists import ListView
from ...wording.labels import face


def _spell(items: list[Any]) -> str:
    faces = [face(item) for item in items]
    return ("" if all(len(text) == 1 for text in faces) else " ").join(faces)


class PermutationsView(ListView):
    def prepare(self) -> None:
        calls = [call for call in self.trace.calls[:300] if call.function is self.trace.main]
        if not isinstance(self.trace.first_state, list) or not all(map(self._fixes_one_more, calls)):
            raise ValueError("PermutationsView needs a list in which each call fixes one more item.")
        super().prepare()

    def _fixes_one_more(self, call: Call) -> bool:
        items, start = self.trace[call.first].state, self.level(call)
        if not isinstance(items, list) or len(items) != len(self.trace.first_state):
            return False
        if start and call.parent and items[: start - 1] != self.trace[call.parent.first].state[: start - 1]:
            return False
        return start in call.given.values()

    def fixed(self, index: int) -> int:
        return self.level(self.trace[index].call)

    def label(self, call: Call) -> str:
        if call.function is not self.trace.main:
            return super().label(call)
        return shorten(_spell(self.trace[call.first].state[: self.level(call)]), 12) or "…"

    def name(self, call: Call) -> str:
        return f"the call for position {self.level(call)}" if call.function is self.trace.main else repr(call)

    def explain(self, index: int) -> str | None:
        step = self.trace[index]
        call, items, start = step.call, step.state, self.level(step.call)
        if not isinstance(items, list) or start > len(items):
            return None
        places = swapped(self.trace[index - 1].state, items) if step.kind == "change" else None
        if places and places[0] == start:
            one, other = (face(items[place]) for place in places)
            if step.undoes:
                return f"Undo: swap {other} and {one} back, which restores {_spell(items)}."
            if self.trace[min(index + 1, len(self.trace) - 1)].kind == "call":
                return f"Swap {other} and {one}, to try {one} in position {start}."
        if step.kind == "solution" and step.detail == items and start >= len(items) - 1:
            return f"Every position is fixed: save the ordering {_spell(items)}."
        if call.function is not self.trace.main:
            return None
        front = _spell(items[:start])
        task = f"chooses an item for position {start}" if start < len(items) else "has nothing left to choose"
        if step.kind == "call" and not start:
            return f"The first call {task}."
        if step.kind == "call" and call.parent and items == self.trace[call.parent.first].state:
            return f"{face(items[start - 1])} stays where it is, so {front} is fixed. A new call {task}."
        if step.kind == "call":
            return f"{front} is fixed. A new call {task}."
        if step.kind == "return" and call.answer is None and start:
            return f"Done with {front} at the front: go back to position {start - 1}."
        return None
