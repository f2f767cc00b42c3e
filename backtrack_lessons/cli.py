"""Copy the lessons into a folder and open JupyterLab there. No file is ever overwritten."""

import argparse
import json
import sys
from pathlib import Path

from jupyterlab.labapp import LabApp  # type: ignore[import-untyped, unused-ignore]

from .files import replacing

PACKAGE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
LESSONS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"


def hand_out(source: Path, target: Path) -> None:
    """Copy a file, unless the student has it. A lesson loses its outputs, which give the answers away."""
    content = source.read_bytes()
    if source.suffix == ".ipynb":
        notebook = json.loads(content)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        content = json.dumps(notebook, indent=1).encode()
    if not (target.exists() or target.is_symlink()):
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as draft:
            draft.write_bytes(content)
    elif not target.is_file() or target.read_bytes() != content:
        print(f"Kept your {source.relative_to(LESSONS)}. For a fresh copy, rename yours and run this again.")


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to JupyterLab.")
    parser.add_argument("folder", nargs="?", type=Path, default="my-lessons", help="default: my-lessons")
    parser.add_argument("--no-lab", action="store_true", help="only copy")
    parser.add_argument("--no-solutions", action="store_true", help="leave the worked answers out")
    # Unless the parser knows that --port takes a value, it takes the 9000 after it for the folder.
    others = {word for word in parser.parse_known_args(argv)[1] if word.startswith("-") and "=" not in word}
    with_values = sorted(word for word in others if word.lstrip("-") not in LabApp().flags)
    for word in with_values:
        parser.add_argument(word, dest=word, help=argparse.SUPPRESS)
    options, for_lab = parser.parse_known_args(argv)
    for_lab += [f"{word}={getattr(options, word)}" for word in with_values]
    if for_lab and options.no_lab:
        parser.error(f"unknown option {for_lab[0]}")
    folder = options.folder.expanduser().resolve()
    patterns = ["*.ipynb", "*.py", "mazes/*.txt"] + ([] if options.no_solutions else ["solutions/*.py"])
    try:
        for source in sorted(path for pattern in patterns for path in LESSONS.glob(pattern)):
            hand_out(source, folder / source.relative_to(LESSONS))
    except OSError as error:
        sys.exit(f"Cannot copy the lessons into {folder} ({error.strerror}): choose another folder.")
    print(f"Your lessons are in {folder}")
    if options.no_solutions and (folder / "solutions").exists():
        print("Kept the solutions folder that was already there.")
    if not options.no_lab:
        first = min(folder.glob("01_*.ipynb"))
        LabApp.launch_instance([str(first), f"--ServerApp.root_dir={folder}", *for_lab])
