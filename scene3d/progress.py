"""A progress bar for long work."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Step = TypeVar("Step")


def progress(steps: Iterable[Step], label: str, total: int | None = None) -> Iterable[Step]:
    """The same steps, with a bar on standard error if that is a terminal and the work takes a while."""
    if sys.stderr is None or not sys.stderr.isatty():
        return steps
    from tqdm import tqdm

    return tqdm(steps, desc=label, total=total, delay=0.5, leave=False)
