"""Ctrl-C, held back while a library loads."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

RETRY = 0.01  # seconds


@contextmanager
def interrupts_between_imports() -> Iterator[None]:
    """Delay Ctrl-C until no import is running. Inside one, Panda3D crashes, and Python may raise another error."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _interrupt(_: int, frame: FrameType | None) -> None:
    if not any("importlib._bootstrap" in caller.f_code.co_filename for caller, _ in walk_stack(frame)):
        raise KeyboardInterrupt
    retry = threading.Timer(RETRY, _thread.interrupt_main)
    retry.daemon = True
    retry.start()
