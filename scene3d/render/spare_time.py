"""The time between two frames, in which slow work is done a step at a time."""

from collections.abc import Iterator
from time import perf_counter

Steps = Iterator[None]  # work that yields wherever it can pause

SHARE = 0.3  # of a frame's time, so that as much gets done in a second at any frame rate
MOST = 0.008  # seconds


class SpareTime:
    def __init__(self) -> None:
        self._last_worked = self._end = perf_counter()

    def begin(self) -> None:
        """Call it once in each frame."""
        now = perf_counter()
        self._end = now + min(SHARE * (now - self._last_worked), MOST)
        self._last_worked = now

    def run(self, steps: Steps) -> bool:
        """Goes on with them until this frame's time is up. True if they have come to their end."""
        for _ in steps:
            self._last_worked = perf_counter()
            if self._last_worked > self._end:
                return False
        return True
