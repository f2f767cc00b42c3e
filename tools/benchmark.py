"""Prints each speed target's ratio, with both sides measured in this one run, then the other waits."""

import argparse
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import benchmark_recording
import matplotlib.pyplot as plt
from speed import browser, kernel, keys, recording
from speed.figures import report_limit, timed

ROOT = Path(__file__).parent.parent


def test_suite(folder: Path) -> None:
    """Time the README's tests. Those of the lab in a browser are left out, as they need the extra `site`."""
    command = [sys.executable, "-m", "pytest", "-q", "--ignore=tests/lite"]
    report_limit(
        "the test suite", timed(partial(subprocess.run, command, cwd=ROOT, check=True)) / 60_000, 4, "min"
    )


# Each is given an empty folder to work in.
PARTS = {
    "keys": keys.key_presses,
    "jumps": kernel.jumps,
    "recording": recording.recording,
    "costs": lambda folder: benchmark_recording.main(),
    "page": kernel.writing_files,
    "editor": kernel.large_editor,
    "rerun": kernel.rerunning,
    "waits": kernel.other_waits,
    "browser": browser.in_a_browser,
    "tests": test_suite,
}


def main() -> None:
    """Run the parts that the command names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all but tests")
    names = parser.parse_args().parts or [name for name in PARTS if name != "tests"]
    unknown = [name for name in names if name not in PARTS]
    if unknown:
        parser.error(f"there is no part called {unknown[0]}: choose from {', '.join(PARTS)}")
    if len(names) > 1:
        # Each has its own process, so that none pays for another's garbage.
        failed = [name for name in names if subprocess.run([sys.executable, __file__, name]).returncode]
        sys.exit(f"These parts failed: {', '.join(failed)}" if failed else 0)
    random.seed(0)
    plt.switch_backend("agg")
    with tempfile.TemporaryDirectory() as scratch:
        seconds = timed(lambda: PARTS[names[0]](Path(scratch))) / 1000
    print(f"[{names[0]}: {seconds:.0f} s]\n")


if __name__ == "__main__":
    main()
