"""Errors that a notebook shows as one sentence, since a traceback of our code tells a student nothing."""

from collections.abc import Iterator
from contextlib import contextmanager


class PlainError(BaseException):
    """Mix this in to have an error shown as its name and message alone."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of the traceback."""
        return [f"{type(self).__name__}: {self}"]


class Interrupted(PlainError, KeyboardInterrupt):
    """The student pressed Interrupt."""

    def __str__(self) -> str:
        return "You stopped this cell before it had finished."


@contextmanager
def interruptible() -> Iterator[None]:
    """Make Interrupt end long work with one sentence. Use it as a `with` block or as a decorator."""
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted from None


class NotKnown(PlainError, ValueError):
    """A total was asked of a run that does not show it."""
