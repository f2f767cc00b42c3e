"""Compiles the helper, and each module that the kernel imports as it starts. precompile.mjs runs this.

Compiling every module would add megabytes that no lesson uses.
"""

import compileall
import py_compile
import site
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SITE_PACKAGES = site.getsitepackages()[0]
STANDARD_LIBRARY = next(entry for entry in sys.path if entry.endswith(".zip"))
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH  # Unpacking an archive changes its files' dates.


def files_imported_at_start() -> list[Path]:
    """Start the kernel and the helper, and see which files that took."""
    sys.path.append("/helper")
    import_module("piplite")
    import_module("pyodide_kernel")
    helper = import_module("backtrack_lessons")
    for name in helper.__all__:
        getattr(helper, name)
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    return sorted(Path(file) for file in files if file.endswith(".py"))


def compile_standard_library(files: list[Path]) -> None:
    """Put a .pyc beside each of these files in the standard library's archive, where Python looks first."""
    source = Path("/tmp/module.py")
    with ZipFile("/runtime/python_stdlib.zip", "a") as archive:
        for file in files:
            name = str(file.relative_to(STANDARD_LIBRARY))
            source.write_bytes(archive.read(name))
            compiled = py_compile.compile(source, dfile=str(file), doraise=True, invalidation_mode=UNCHECKED)
            archive.writestr(ZipInfo(f"{name}c"), Path(compiled).read_bytes(), ZIP_DEFLATED)


def compile_libraries(files: list[Path]) -> None:
    """Put a .pyc in place of each of these files."""
    for file in files:
        py_compile.compile(file, file.with_suffix(".pyc"), doraise=True, invalidation_mode=UNCHECKED)
        file.unlink()


def drop_other_languages(files: list[Path]) -> None:
    """Pygments can colour 500 languages, which take a megabyte. Keep those that were imported."""
    for lexer in list(Path(SITE_PACKAGES, "pygments/lexers").glob("*.py")):
        if lexer not in files:
            lexer.unlink()


def main() -> None:
    """Compile the three parts, each where it lies."""
    files = files_imported_at_start()
    drop_other_languages(files)
    compile_standard_library([file for file in files if file.is_relative_to(STANDARD_LIBRARY)])
    compile_libraries([file for file in files if file.is_relative_to(SITE_PACKAGES)])
    # The helper keeps its sources, as a player shows those of the built-in solvers.
    compileall.compile_dir("/helper", ddir=SITE_PACKAGES, quiet=2, invalidation_mode=UNCHECKED)


main()
