"""Writes a file whole or not at all, and finds a name that no file has."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a draft to write to, which takes the place of `path` only if all goes well.

    with replacing("maze.txt") as draft:
        draft.write_text(text)  # If the disk fills up here, maze.txt is as it was.
    """
    # If the path is a link, the file that it names is replaced, and the link stays.
    target = Path(os.path.expanduser(path)).resolve()
    # The draft has the same suffix, because some writers choose their format by it.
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
    number = 1
    while os.path.lexists(os.path.expanduser(f"{stem}_{number}{suffix}")):
        number += 1
    return f"{stem}_{number}{suffix}"
