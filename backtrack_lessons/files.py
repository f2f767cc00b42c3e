"""Writes a file whole or not at all, and finds a name that no file has."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only if all goes well."""
    target = Path(os.path.expanduser(path)).resolve()  # through a link, to the file that it names
    draft = target.parent / f".saving-{os.urandom(4).hex()}{Path(path).suffix}"
    try:
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def numbered(name: str) -> str:
    """For maze.txt, the first of maze_1.txt, maze_2.txt and so on that is free."""
    stem, suffix = os.path.splitext(name)
    names = (f"{stem}_{number}{suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(os.path.expanduser(name)))
