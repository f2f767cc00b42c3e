"""Errors that a notebook shows as one sentence, since a traceback of our code tells a student nothing."""


class PlainError(BaseException):
    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of the traceback."""
        return [f"{type(self).__name__}: {self}"]


class Interrupted(PlainError, KeyboardInterrupt):
    def __str__(self) -> str:
        return "You stopped this cell before it had finished."
