"""Writes a file whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def replacing(path: str | PathLike[str]) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only if all goes well."""
    target = Path(path).expanduser().resolve()  # through a link, to the file that it names
    with TemporaryDirectory(dir=target.parent, prefix=".saving-") as folder:
        draft = Path(folder, Path(path).name)
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
