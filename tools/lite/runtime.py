"""Makes the Python that runs in the browser: Pyodide, its libraries and the helper, ready to start.

JupyterLite would install twenty wheels at every start, and then compile each module that it imports. Here
that is done once, as the site is built, and the browser only unpacks two archives.
"""

import json
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HERE = Path(__file__).parent
HELPER = HERE.parents[1] / "backtrack_lessons"
EXTENSIONS = Path(sys.prefix, "share/jupyter/labextensions")
KERNEL_EXTENSION = EXTENSIONS / "@jupyterlite/pyodide-kernel-extension"

# These three belong together, and with the jupyterlite-pyodide-kernel of pyproject.toml.
PYODIDE = "pyodide@314.0.8"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
FOR_PYODIDE = [f"--platform={PLATFORM}", f"--python-version={PYTHON}", "--only-binary=:all:"]  # pip's options

PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
]
KERNEL_WHEELS = ["ipykernel", "piplite", "pyodide_kernel"]
# What a student never runs: commands, tests, and files for compilers and type checkers.
UNUSED = [
    *("bin", "share", "**/tests", "**/*.pyi"),
    *("numpy/f2py", "numpy/_core/include", "numpy/**/*.a", "numpy/_core/*_tests.*", "numpy/_core/_simd.*"),
    # A wheel that came from a file keeps that file's path, which is no business of the site's readers.
    *("*.dist-info/direct_url.json", "*.dist-info/RECORD"),
]
# The kernel installs each of these as it starts, unless it is told that Pyodide has loaded it. They are among
# our libraries, but for jedi: Tab completes names without it, and it is 5 MB.
KERNEL_ASKS_FOR = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
LOAD_OPTIONS = {
    "packages": ["libraries", "helper", *KERNEL_ASKS_FOR],
    "env": {"PYTHONSTARTUP": f"/lib/python{PYTHON}/site-packages/lite_startup.py"},
}


def build_runtime(target: Path) -> None:
    """Fill a new folder with all that the browser needs to run a lesson's Python."""
    with TemporaryDirectory() as scratch:
        libraries = Path(scratch, "libraries")
        helper = Path(scratch, "helper")
        fetch_pyodide(target)
        fetch_libraries(libraries)
        copy_helper(helper)
        run_program("node", HERE / "precompile.mjs", target, libraries, helper)
        archives = {"libraries": pack(libraries, target), "helper": pack(helper, target)}
        nothing = Path(scratch, "nothing")
        nothing.mkdir()
        archives |= dict.fromkeys(KERNEL_ASKS_FOR, pack(nothing, target))
    write_lock_file(target, archives)


def run_program(name: str, *arguments: str | Path, folder: Path | None = None) -> None:
    """Run a program, and show what it printed only if it fails."""
    program = shutil.which(name)
    if program is None:
        sys.exit(f"Building the lab needs `{name}`, which comes with Node.js. Install that, and try again.")
    run = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    if run.returncode:
        sys.exit(f"{run.stdout}{run.stderr}\nThe lab could not be built, as {Path(name).name} failed.")


def fetch_pyodide(target: Path) -> None:
    """Get Pyodide, which is Python compiled for browsers, and is published with npm."""
    target.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        run_program("npm", "pack", "--prefer-offline", PYODIDE, folder=Path(scratch))
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            for name in PYODIDE_FILES:
                (target / name).write_bytes(package.extractfile(f"package/{name}").read())


def fetch_libraries(target: Path) -> None:
    """Install the browser's libraries into a folder."""
    wheels = [next(KERNEL_EXTENSION.glob(f"static/pypi/{name}-*.whl")) for name in KERNEL_WHEELS]
    install = ["-m", "pip", "install", "--no-deps", "--no-compile", f"--target={target}", *FOR_PYODIDE]
    run_program(sys.executable, *install, "--requirement", HERE / "requirements.txt", *wheels)
    for pattern in UNUSED:
        for path in list(target.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def copy_helper(target: Path) -> None:
    """Copy the package, and the two files that fit the browser's kernel to it."""
    shutil.copytree(HELPER, target / HELPER.name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(HERE / "lite_startup.py", target)
    shutil.copy(HERE / "lite_kernel.py", target)


def pack(folder: Path, target: Path) -> Path:
    """Zip a folder into `target`. The name changes with the content, so no browser uses a stale copy."""
    draft = target / "draft.zip"
    with ZipFile(draft, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                undated = ZipInfo(path.relative_to(folder).as_posix())
                archive.writestr(undated, path.read_bytes(), ZIP_DEFLATED)
    return draft.replace(target / f"{folder.name}-{fingerprint(draft)[:12]}.zip")


def fingerprint(path: Path) -> str:
    """The SHA-256 of a file."""
    return sha256(path.read_bytes()).hexdigest()


def write_lock_file(target: Path, archives: dict[str, Path]) -> None:
    """Tell Pyodide which archive holds each package, and that there are no others to fetch."""
    path = target / "pyodide-lock.json"
    lock = json.loads(path.read_text("utf-8"))
    lock["packages"] = {name: lock_entry(name, archive) for name, archive in archives.items()}
    path.write_text(json.dumps(lock, indent=1), "utf-8")


def lock_entry(name: str, archive: Path) -> dict[str, object]:
    """What Pyodide's lock file says of a package that needs no other."""
    return {
        "name": name,
        "version": "0",
        "file_name": archive.name,
        "sha256": fingerprint(archive),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }
