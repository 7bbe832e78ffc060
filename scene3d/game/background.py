"""Searches of a whole level, kept out of the frame."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from scene3d.level import Building, Level

SMALL_LEVEL = 100 * 100  # cells; such a level is searched in less than a frame

Found = TypeVar("Found")


def search_in_background(level: Level | Building, work: Callable[[], Found]) -> Future[Found]:
    """Starts `work` on a thread of its own. On a small level it is done when this returns."""
    worker = ThreadPoolExecutor(1)
    found = worker.submit(work)
    worker.shutdown(wait=level.width * level.height <= SMALL_LEVEL)
    return found
