"""Errors that a notebook shows as one sentence, since a traceback of our code tells a student nothing."""

from collections.abc import Iterator
from contextlib import contextmanager


class PlainError(BaseException):
    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of the traceback."""
        return [f"{type(self).__name__}: {self}"]


class Interrupted(PlainError, KeyboardInterrupt):
    def __str__(self) -> str:
        return "You stopped this cell before it had finished."


@contextmanager
def interruptible() -> Iterator[None]:
    """Goes round long work, as a `with` block or a decorator."""
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted from None


class NotKnown(PlainError, ValueError):
    """A total was asked of a run that does not show it."""
