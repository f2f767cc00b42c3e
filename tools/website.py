"""Runs the lessons and writes them as a static website, in which every player can be stepped."""

import argparse
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from book.lesson import LAB
from book.pages import GENERATOR, Book
from nbclient.exceptions import CellExecutionError

from backtrack_lessons.saving.page import MOST_STEPS

COURSE = Path(__file__).resolve().parents[1] / "notebooks"
LAB_MARK = f"{LAB}/generator.txt"  # marks a lab that may be deleted
NEEDS_EXTRA = "--run needs the extra `site`, as in: uv run --extra site python tools/website.py site --run"


def parse(arguments: list[str] | None) -> argparse.Namespace:
    """The options. If they cannot be followed, say why and stop, before any lesson is run."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the site")
    parser.add_argument("--lessons", type=Path, default=COURSE, help="their folder")
    parser.add_argument("--steps", type=int, default=MOST_STEPS, help="the most that a player holds")
    parser.add_argument("--repository", help="the web address at which readers can get the notebooks")
    parser.add_argument("--run", action="store_true", help="add a lab that runs the lessons in a browser")
    parser.add_argument("--no-solutions", action="store_true", help="leave the worked answers out of it")
    options = parser.parse_args(arguments)
    if not any(options.lessons.glob("*.ipynb")):
        parser.error(f"there are no notebooks in {options.lessons}")
    if options.steps < 1:
        parser.error("--steps must be 1 or more")
    if holds_something_else(options.folder, options.run):
        parser.error(f"{options.folder} holds something else: choose another folder, so that nothing is lost")
    if options.run and not find_spec("jupyterlite_pyodide_kernel"):
        sys.exit(NEEDS_EXTRA)
    return options


def holds_something_else(folder: Path, with_lab: bool) -> bool:
    """Whether the site would replace an index, or a folder `run`, that this tool did not write."""
    index = folder / "index.html"
    has_other_index = index.exists() and GENERATOR.encode() not in index.read_bytes()
    has_other_lab = (folder / LAB).exists() and not (folder / LAB_MARK).exists()
    return folder.is_file() or has_other_index or (with_lab and has_other_lab)


def add_lab(site: Path, lessons: Path, with_solutions: bool) -> None:
    """Put JupyterLite in the site, with the lessons in it."""
    from lite.build import build_lab  # Only this needs the extra `site`.

    print("The lab", flush=True)
    build_lab(site / LAB, lessons, with_solutions)
    (site / LAB_MARK).write_text(GENERATOR, encoding="utf-8")


def publish(draft: Path, folder: Path) -> None:
    """Copy a finished site over any older one. An older lab goes first, as it may hold the worked answers."""
    if (folder / LAB_MARK).exists():
        shutil.rmtree(folder / LAB)
    draft.chmod(0o755)  # The folder takes this mode, and a web server must be able to read it.
    shutil.copytree(draft, folder, dirs_exist_ok=True)


def main(arguments: list[str] | None = None) -> None:
    """Build the site in a scratch folder, so that a lesson that fails leaves the old site as it was."""
    options = parse(arguments)
    lessons = options.lessons.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        if options.run:
            add_lab(draft, lessons, with_solutions=not options.no_solutions)
        try:
            Book(draft, lessons, options.steps, options.repository, has_lab=options.run).write()
        except CellExecutionError as error:
            sys.exit(f"{error}\nThat lesson failed, so nothing was written.")
        publish(draft, options.folder)
    if options.run:
        print(
            f"The lab needs a web server. To try it: python -m http.server -b 127.0.0.1 -d {options.folder}"
        )
    else:
        print(f"Open {options.folder / 'index.html'}")


if __name__ == "__main__":
    main()
