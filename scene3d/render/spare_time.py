"""Slow work, done a step at a time on a second thread while Panda3D draws a frame.

Panda3D lets go of Python's lock for as long as it draws and waits for the screen, so that time costs the frame nothing.
No Python of the program's runs meanwhile, which is why the steps need no locks.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from time import perf_counter, sleep

Handover = Callable[[], object]
# Work that yields wherever it can pause. It must leave Panda3D alone, and yields what is to be done to that instead.
Steps = Iterator[Handover | None]

# Even if drawing takes no time, the steps get this share of a frame's time, up to so many seconds.
GUARANTEED_SHARE, MOST_GUARANTEED = 0.5, 0.003
DRAWING_SHARE = 0.3  # of the last frame's drawing time; no more, so that even a long last step ends with the drawing
HEAD_START = 0.0004  # seconds for the drawing to begin, which would else have to wait for Python's lock
MOST_HANDOVERS = 8  # in a frame
REST_FRAMES = 3  # skipped after the steps have come to their end, as even waking the thread takes time

_thread = ThreadPoolExecutor(1, "scene3d look-ahead")


class SpareTime:
    def __init__(self) -> None:
        self._work: Future[list[Handover]] | None = None
        self._began = self._finished = self._earliest_end = self._end = perf_counter()
        self._drawing_time = 0.0  # seconds, of the last frame
        self._rest_frames = 0

    def begin(self, steps: Steps) -> None:
        """Call it just before a frame is drawn."""
        self.finish()
        self._rest_frames -= 1
        if self._rest_frames >= 0:
            return
        now = perf_counter()
        frame_time = now - self._finished + self._drawing_time
        self._earliest_end = now + min(GUARANTEED_SHARE * frame_time, MOST_GUARANTEED)
        self._began, self._end = now, max(self._earliest_end, now + DRAWING_SHARE * self._drawing_time)
        self._work = _thread.submit(self._run, steps)

    def finish(self) -> None:
        """Call it just after. It waits for the step that is under way, and makes the changes that were handed over."""
        work, self._work = self._work, None
        if work:
            self._drawing_time, self._end = perf_counter() - self._began, self._earliest_end
            for handover in work.result():
                handover()
            self._finished = perf_counter()

    def _run(self, steps: Steps) -> list[Handover]:
        sleep(HEAD_START)
        handovers = []
        for handover in steps:
            if handover:
                handovers.append(handover)
            if perf_counter() > self._end or len(handovers) >= MOST_HANDOVERS:
                return handovers
        self._rest_frames = REST_FRAMES
        return handovers


def resumed(steps: Steps) -> Steps:
    """As `yield from`, but if the caller is dropped, these steps can still be taken up again."""
    for step in steps:  # noqa: UP028
        yield step
