"""The tests, loops and choices that steer one call. From these a caption says "because `n == 0`"."""

import ast

from ..facts.run import Call, Choice, Decision, Seen, Test
from ..facts.source import COMPREHENSIONS, holds_line


class Steering:
    """Where one call has got to in its function, and which test brought it there."""

    __slots__ = (
        "because",
        "choice",
        "held",
        "previous_statement",
        "seen",
        "statement",
        "test",
        "time",
        "turns",
    )

    def __init__(self, statement: ast.stmt) -> None:
        self.statement = statement  # The one that is running.
        self.previous_statement = statement
        self.turns: dict[ast.stmt, int] = {}  # Of each loop, since it last began.
        self.test: Test | None = None  # Its last test that steers, until it makes an inner call.
        self.because: Decision | None = None  # The test that led to its latest inner call.
        self.choice: Choice | None = None  # The choice that it is making.

    # These go with `test`. Most tests turn out to be no reason for anything, so a `Decision` is made later.
    held: bool
    seen: Seen
    time: int

    def next_choice(self, choice: Choice) -> None:
        """Move on to another choice, which ends the one before."""
        if self.choice:
            self.choice.is_over = True
        self.choice = choice

    def take_choice(self) -> None:
        """The present choice has passed its tests."""
        if self.choice:
            self.choice.is_taken = True

    def end_loop(self, loop: ast.For) -> None:
        """A loop has run out. If it made the choices, the last of them is over."""
        if self.choice and self.choice.node is loop:
            self.choice.is_over = True

    def make_inner_call(self, node: ast.Call) -> None:
        """The last test may be why the call makes this inner call. It is no longer why the call ends."""
        is_in_a_fork = self.test and self.test.is_a_fork
        self.because = self._direct_decision() if is_in_a_fork else None
        self.test = None
        if self.choice and holds_line(self.choice.node, node.lineno):
            self.choice.is_taken = True

    def explain_ending(self, call: Call) -> None:
        """Tell a call that is returning where it ended, and why."""
        call.ended_on = self.statement.lineno
        if self.test:
            call.decision = self._direct_decision()
            call.has_looped = self.test.statement in self.turns
        if self.choice:
            call.has_looped |= isinstance(self.choice.node, COMPREHENSIONS)

    def _direct_decision(self) -> Decision | None:
        """The last test, if it led straight to the present statement.

        It did for a statement inside its `if` or loop, and for a `return` directly after that:

            if n == 0:
                return 1    # because n == 0
            return 2        # because n != 0, unless another statement came between
        """
        if not self.test:
            return None
        tested = self.test.statement
        is_direct = holds_line(tested, self.statement.lineno) or self._returns_just_after(tested)
        return Decision(self.test, self.held, self.seen, self.time) if is_direct else None

    def _returns_just_after(self, tested: ast.AST) -> bool:
        return type(self.statement) is ast.Return and holds_line(tested, self.previous_statement.lineno)
