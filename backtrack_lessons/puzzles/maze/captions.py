"""The captions of a maze search. Where one of these might be false, the general caption is left to stand."""

from ...facts.history import text_at
from ...views.shape import first_solution
from ...wording.reasons import reason
from .marks import mark_at, mark_written
from .squares import DEAD_END, OPEN, ROUTE, Square, direction, neighbours
from .walk import Walk

LEAVING: dict[object, str] = {DEAD_END: "mark it a dead end and ", OPEN: "unmark it and "}


class Visit:
    """One step of the call for a square. `origin` is the square of its caller."""

    def __init__(self, walk: Walk, index: int, square: Square) -> None:
        self.walk = walk
        self.index = index
        self.square = square
        self.step = walk.trace[index]
        self.call = self.step.call
        self.mark = mark_written(self.step, square)
        self.origin = walk.own_square(self.call.parent) if self.call.parent else None
        self.way = direction(self.origin, square) if self.origin else None
        self.trying = f"From {self.origin}, try {self.way}: {square}" if self.way else str(square)

    def caption(self) -> str | None:
        """This step in the words of a maze, or None."""
        if self.step.edits and self.mark is None:
            return None  # It wrote something other than one mark on its own square.
        if self.step.kind == "call":
            return self._arriving()
        obstacle = self.walk.why_refused(self.index)
        if obstacle:
            return self._refusing(obstacle)
        if self.step.kind == "change":
            return self._marking()
        return self._returning() if self.step.kind == "return" else None

    def _arriving(self) -> str:
        if self.way:
            return f"{self.trying}."
        if self.square == self.walk.start and not self.origin:
            return f"Start at {self.square}."
        return f"Try {self.square}."

    def _refusing(self, obstacle: str) -> str:
        call = self.call
        if call.is_test:  # Such as is_wall(), whose True is no success.
            outcome = f"{call.function.name} answers {call.result}"
        elif call.answer is None:
            outcome = "its call ends at once"
        else:
            outcome = f"the answer is {call.result}"
        return f"{self.trying} is {obstacle}, so {outcome}."

    def _marking(self) -> str | None:
        if self.mark == ROUTE:
            meaning = ": it is on the route" if self.walk.goal else ""
            return f"Step onto {self.square} and mark it 2{meaning}."
        if self.mark == OPEN:
            return f"Undo: rub out the mark on {self.square}, so that another route can use it."
        return None

    def _returning(self) -> str | None:
        call = self.call
        is_at_once = call.first == self.index
        succeeds = self.index in self.walk.trace.solved_at or (call.answer and not call.inner)
        if self.square == self.walk.goal and succeeds:
            subject = self.trying if is_at_once else self.square
            answer = f" Return {call.result}." if call.answer else ""
            return f"{subject} is the goal!{answer}"
        why = is_at_once and self.way and reason(call)
        if why:
            ends = "ends" if call.answer is None else f"returns {text_at(call.answer, call.ended, 20)}"
            return f"From {self.origin}, try {self.way}: the call for {self.square} {ends} at once, {why}."
        if call.parent and not self.origin:
            return None  # It goes back to a call that has no square.
        if call.answer is True and self.square in self.walk.finished_route(call.last):
            ending = f"to {self.origin}" if self.origin else "from the first call: the maze is solved"
            return f"The goal was reached through {self.square}, so return True {ending}."
        return self._giving_up() if self._has_tried_every_way() else None

    def _has_tried_every_way(self) -> bool:
        """Whether the call found its square open, and leaves no open neighbour untried."""
        call, walk = self.call, self.walk
        untried = set(neighbours(self.square)) - {self.origin, *map(walk.square_of, call.children)}
        has_ways_left = any(mark_at(walk.grid, near, call.ended) == OPEN for near in untried)
        return not (has_ways_left or not call.children or walk.obstacle(call, self.square))

    def _giving_up(self) -> str | None:
        call = self.call
        if call.answer is None and self.origin and self.mark is None:
            return f"Every way out of {self.square} has been tried: go back to {self.origin}."
        # A solver at fault may return False though a way out succeeded.
        a_way_said_yes = any(inner.answer for inner in call.children if not inner.is_test)
        a_way_arrived = first_solution(call, self.walk.trace.solved_at) <= call.last
        if call.answer is not False or a_way_said_yes or a_way_arrived:
            return None
        ending = "return False. It is the start, so the search is over"
        if self.origin:
            ending = f"go back to {self.origin}"
        return f"Every way out of {self.square} failed: {LEAVING.get(self.mark, '')}{ending}."
