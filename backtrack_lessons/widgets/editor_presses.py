"""Keeps the editor's presses in order with its typing.

While the kernel is busy, a browser sends the first keystroke in a box, and holds back the rest until that one
has been dealt with. It does not hold back clicks. So a press of save can overtake the typing before it:

    the student     types "a", types "b", presses save
    the kernel      gets "a", gets save, gets "ab"

Each keystroke that arrives is therefore followed by a question to the browser. The answer comes with whatever
was held back, and until then the presses wait.
"""

from collections import deque
from collections.abc import Callable

import ipywidgets as widgets
from traitlets import Bunch, Int


class Presses:
    """A queue of actions, which wait for the typing in some text boxes."""

    def __init__(self, *boxes: widgets.Text | widgets.Textarea) -> None:
        self._boxes = boxes
        self._waiting: deque[Callable[[], None]] = deque()
        self.links = []  # Through these, the browser answers each question by itself.
        for box in boxes:
            box.add_traits(asked=Int().tag(sync=True), answered=Int().tag(sync=True))
            self.links.append(widgets.jsdlink((box, "asked"), (box, "answered")))
            box.observe(_ask_for_the_rest, "value")
            box.observe(self._catch_up, "answered")

    def add(self, action: Callable[[], None]) -> None:
        """Do something now, or as soon as the typing and the presses before it are done."""
        self._waiting.append(action)
        self._catch_up()

    def _catch_up(self, _change: object = None) -> None:
        while self._waiting and all(box.answered == box.asked for box in self._boxes):
            action = self._waiting.popleft()
            action()


def _ask_for_the_rest(change: Bunch) -> None:
    box = change.owner
    is_from_a_browser = "value" in box._property_lock
    if is_from_a_browser:
        box.asked += 1
