"""A search for orderings by swaps: the part that is fixed, and the swap that each step makes."""

from collections.abc import Sequence

from ...facts.run import Call
from ...facts.text import shorten
from ...facts.values import swapped
from ...views.lists import ListView
from ...wording.labels import face


class PermutationsView(ListView):
    """Draws a list in which the call at level 2, say, has fixed positions 0 and 1, and chooses for 2."""

    def prepare(self) -> None:
        """Refuse a run that makes its orderings in any other way."""
        calls = filter(self._is_main, self.trace.calls[:300])
        if not isinstance(self.trace.first_state, list) or not all(map(self._fixes_one_more, calls)):
            raise ValueError("PermutationsView needs a list in which each call fixes one more item.")
        super().prepare()

    def fixed(self, index: int) -> int:
        """Each call has fixed one more item than its caller."""
        return self.level(self.trace[index].call)

    def label(self, call: Call) -> str:
        """In the tree, a call is the items that it has fixed, such as BA."""
        if not self._is_main(call):
            return super().label(call)
        front = self.trace[call.first].state[: self.level(call)]
        return shorten(_spell(front), 12) or "…"

    def name(self, call: Call) -> str:
        """In a quiz, a call is "the call for position 1"."""
        return f"the call for position {self.level(call)}" if self._is_main(call) else repr(call)

    def explain(self, index: int) -> str | None:
        """A step in the words of swaps and positions."""
        step = self.trace[index]
        items, position = step.state, self.level(step.call)
        if not isinstance(items, list) or position > len(items):
            return None
        if step.kind == "change":
            return self._swapping(index, items, position)
        if step.kind == "solution" and step.detail == items and position >= len(items) - 1:
            return f"Every position is fixed: save the ordering {_spell(items)}."
        if not self._is_main(step.call):
            return None
        if step.kind == "call":
            return self._beginning(step.call, items, position)
        if step.kind == "return" and step.call.answer is None and position:
            return f"Done with {_spell(items[:position])} at the front: go back to position {position - 1}."
        return None

    def _swapping(self, index: int, items: list[object], position: int) -> str | None:
        places = swapped(self.trace[index - 1].state, items)
        if not places or places[0] != position:
            return None
        brought = face(items[position])
        sent_away = face(items[places[1]])
        if self.trace[index].undoes:
            return f"Undo: swap {sent_away} and {brought} back, which restores {_spell(items)}."
        next_step = self.trace[min(index + 1, len(self.trace) - 1)]
        if next_step.kind == "call":
            return f"Swap {sent_away} and {brought}, to try {brought} in position {position}."
        return None

    def _beginning(self, call: Call, items: list[object], position: int) -> str:
        task = "has nothing left to choose"
        if position < len(items):
            task = f"chooses an item for position {position}"
        if not position:
            return f"The first call {task}."
        news = f"{_spell(items[:position])} is fixed. A new call {task}."
        if items == self._as_its_caller_found_them(call):
            return f"{face(items[position - 1])} stays where it is, so {news}"
        return news

    def _is_main(self, call: Call) -> bool:
        return call.function is self.trace.main

    def _as_its_caller_found_them(self, call: Call) -> list[object]:
        caller = call.parent or call
        items: list[object] = self.trace[caller.first].state
        return items

    def _fixes_one_more(self, call: Call) -> bool:
        """Whether a call is told its position, and keeps the items that its caller had fixed."""
        items, position = self.trace[call.first].state, self.level(call)
        if not isinstance(items, list) or len(items) != len(self.trace.first_state):
            return False
        if position and items[: position - 1] != self._as_its_caller_found_them(call)[: position - 1]:
            return False
        return position in call.given.values()


def _spell(items: Sequence[object]) -> str:
    """ABC for single letters, and "10 20 30" for anything longer."""
    faces = list(map(face, items))
    between = "" if all(len(text) == 1 for text in faces) else " "
    return between.join(faces)
