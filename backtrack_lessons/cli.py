"""Copy the lessons into a folder and open JupyterLab there. No file is ever overwritten."""

import argparse
import json
import os
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_path
from jupyterlab.labapp import LabApp  # type: ignore[import-untyped, unused-ignore]

from .files import replacing

PACKAGE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
LESSONS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
COURSE_FILES = ["*.ipynb", "*.py", "mazes/*.txt"]
WORKED_ANSWERS = ["solutions/*.py"]


def without_outputs(lesson: bytes) -> bytes:
    """A notebook with its outputs removed, as they give the answers away."""
    notebook = json.loads(lesson)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1).encode()


def hand_out(source: Path, target: Path) -> None:
    """Copy one file, unless the student has it already. Say so if theirs differs from ours."""
    content = source.read_bytes()
    if source.suffix == ".ipynb":
        content = without_outputs(content)
    is_taken = target.exists() or target.is_symlink()  # a broken link does not "exist"
    if not is_taken:
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as draft:
            draft.write_bytes(content)
    elif not target.is_file() or target.read_bytes() != content:
        print(f"Kept your {source.relative_to(LESSONS)}. For a fresh copy, rename yours and run this again.")


def hand_out_course(folder: Path, no_solutions: bool) -> None:
    """Copy the lessons and the files beside them into a folder, with the worked answers or without."""
    patterns = COURSE_FILES if no_solutions else COURSE_FILES + WORKED_ANSWERS
    sources = [path for pattern in patterns for path in LESSONS.glob(pattern)]
    try:
        for source in sorted(sources):
            hand_out(source, folder / source.relative_to(LESSONS))
    except OSError as error:
        sys.exit(f"Cannot copy the lessons into {folder} ({error.strerror}): choose another folder.")
    print(f"Your lessons are in {folder}")
    if no_solutions and (folder / "solutions").exists():
        print("Kept the solutions folder that was already there.")


def warn_if_install_is_old() -> None:
    """A checkout that was only pulled has the new code, but Jupyter still has the older install's files."""
    folders = jupyter_path("labextensions", "backtrack-lessons-stills")
    if not any(map(os.path.isdir, folders)):
        print("This install is out of date, so saved notebooks will not show their pictures.")
        print("Run the README's install commands again. Your work is not touched.")


def takes_a_value(word: str) -> bool:
    """Whether a word is an option for JupyterLab whose value is the next word, as in `--port 9000`."""
    is_bare_option = word.startswith("-") and "=" not in word
    return is_bare_option and word.lstrip("-") not in LabApp().flags


def read_command(argv: list[str] | None) -> tuple[argparse.Namespace, list[str]]:
    """Our own options, and the words that go to JupyterLab."""
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to JupyterLab.")
    parser.add_argument("folder", nargs="?", type=Path, default="my-lessons", help="default: my-lessons")
    parser.add_argument("--no-lab", action="store_true", help="only copy")
    parser.add_argument("--no-solutions", action="store_true", help="leave the worked answers out")

    # Unless the parser knows that --port takes a value, it takes the 9000 after it for the folder.
    # So the command is read twice: first to learn of such options, and then in earnest.
    _, unknown_words = parser.parse_known_args(argv)
    with_values = sorted(filter(takes_a_value, set(unknown_words)))
    for option in with_values:
        parser.add_argument(option, dest=option, help=argparse.SUPPRESS)
    options, for_lab = parser.parse_known_args(argv)
    for_lab += [f"{option}={getattr(options, option)}" for option in with_values]
    if for_lab and options.no_lab:
        parser.error(f"unknown option {for_lab[0]}")
    return options, for_lab


def main(argv: list[str] | None = None) -> None:
    """The `backtrack-lessons` command."""
    options, for_lab = read_command(argv)
    folder = options.folder.expanduser().resolve()
    hand_out_course(folder, options.no_solutions)
    if not options.no_lab:
        warn_if_install_is_old()
        first_lesson = min(folder.glob("01_*.ipynb"))
        words = [str(first_lesson), f"--ServerApp.root_dir={folder}", *for_lab]
        LabApp.launch_instance(words)  # type: ignore[no-untyped-call, unused-ignore]
