"""Takes times, and prints each figure beside its target."""

import time
from collections.abc import Callable
from statistics import median


def timed(job: Callable[[], object], times: int = 1) -> float:
    """The median time of a job, in milliseconds."""
    laps = []
    for _ in range(times):
        began = time.perf_counter()
        job()
        laps.append(1000 * (time.perf_counter() - began))
    return median(laps)


def report(what: str, ours: float, theirs: float, target: float) -> None:
    """Print two times in milliseconds, and whether ours is `target` times as fast."""
    verdict = "met" if theirs / ours >= target else "MISSED"
    print(f"{what:48} {ours:7.1f} ms against {theirs:7.1f} ms: {theirs / ours:5.1f}x ({target}x {verdict})")


def report_limit(what: str, figure: float, most: float, unit: str) -> None:
    """Print a figure, and whether it is within its limit."""
    print(f"{what:48} {figure:7.2f} {unit} (at most {most:g} {unit} {'met' if figure <= most else 'MISSED'})")
