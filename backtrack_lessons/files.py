"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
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
