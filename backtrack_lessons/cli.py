"""The `backtrack-lessons` command: copies the lessons into a folder and opens JupyterLab there."""

import argparse
import shutil
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
LESSONS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"


def copy_lessons(folder: Path, solutions: bool) -> tuple[list[Path], list[Path]]:
    """Copy the files that the folder lacks. Gives those copied, and those kept that differ from ours."""
    copied, kept = [], []
    patterns = ["*.ipynb", "mazes/*.txt", *["solutions/*.py"] * solutions]
    for source in (path for pattern in patterns for path in sorted(LESSONS.glob(pattern))):
        name = source.relative_to(LESSONS)
        target = folder / name
        if not (target.exists() or target.is_symlink()):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            copied.append(name)
        elif not target.is_file() or target.read_bytes() != source.read_bytes():
            kept.append(name)
    return copied, kept


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="backtrack-lessons",
        description="Copy the lessons into a folder and open JupyterLab there. No file is ever overwritten.",
        epilog="Other options, such as --port=9000, go to JupyterLab.",
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("my-lessons"), help="default: my-lessons"
    )
    parser.add_argument("--no-lab", action="store_true", help="only copy")
    parser.add_argument("--no-solutions", action="store_true", help="leave the worked answers out")
    options, for_lab = parser.parse_known_args(argv)
    if for_lab and options.no_lab:
        parser.error(f"unknown option {for_lab[0]}")
    folder = options.folder.expanduser().resolve()
    try:
        copied, kept = copy_lessons(folder, solutions=not options.no_solutions)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons into {folder} ({error.strerror}): choose another folder.")
    print(f"Files copied into {folder}: {len(copied)}")
    for name in kept:
        print(f"Kept your {name}. For a fresh copy, rename yours and run this again.")
    if options.no_solutions and (folder / "solutions").exists():
        print("Kept the solutions folder that was already there.")
    if not options.no_lab:
        from jupyterlab.labapp import main as open_lab  # type: ignore[import-untyped, unused-ignore]

        open_lab([str(min(folder.glob("01_*.ipynb"))), f"--ServerApp.root_dir={folder}", *for_lab])
