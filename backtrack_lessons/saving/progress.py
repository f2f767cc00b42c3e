"""A progress bar for a long job."""

from collections.abc import Iterable, Sequence


def with_progress(
    steps: Sequence[int], after_seconds: float = 2, job: str = "Drawing", unit: str = "step"
) -> Iterable[int]:
    """The steps, with a bar that appears if they take long, and goes when they are done."""
    from tqdm import tqdm  # Few jobs are long, so the others need not wait for this to load.

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # Its monitor is a thread, and a browser has none.

    return Bar(steps, job, unit=unit, delay=after_seconds, leave=False)
