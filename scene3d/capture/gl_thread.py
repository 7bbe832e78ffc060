"""The one thread on which pictures are drawn. An OpenGL context belongs to a thread, and a program may have many."""

import atexit
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial, wraps
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from panda3d.core import GraphicsStateGuardianBase

from scene3d.errors import MachineError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
FORKED = (
    "OpenGL was started before this process was forked, and cannot be used in it; "
    'start workers with multiprocessing.get_context("spawn"), or before the first picture'
)


class GlThread:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="scene3d OpenGL", daemon=True)
        self._starting = threading.Lock()
        self._is_forked = False

    def post(self, work: Callable[[], Result]) -> Future[Result]:
        """Without waiting, so that a finaliser may call it."""
        done: Future[Result] = Future()
        self._jobs.put((work, done))
        return done

    def run(self, work: Callable[[], Result]) -> Result:
        if self._is_forked:
            raise MachineError(FORKED)
        if threading.current_thread() is self._thread:
            return work()
        with self._starting:
            if self._thread.ident is None:
                self._thread.start()
        return self.post(work).result()

    def at_exit(self, work: Callable[[], object]) -> None:
        def run_unless_forked() -> None:
            if not self._is_forked:
                self.run(work)

        atexit.register(run_unless_forked)

    def after_fork(self) -> None:
        """A fork copies no threads: not this one, and not the driver's."""
        self._is_forked = self._thread.ident is not None or GraphicsStateGuardianBase.get_num_gsgs() > 0

    def _serve(self) -> None:
        while True:
            _do(*self._jobs.get())


def _do(work: Callable[[], Result], done: Future[Result]) -> None:
    try:
        done.set_result(work())
    except BaseException as error:
        done.set_exception(error)


GL_THREAD = GlThread()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=GL_THREAD.after_fork)


def on_gl_thread(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return GL_THREAD.run(partial(function, *arguments, **keywords))

    return call
