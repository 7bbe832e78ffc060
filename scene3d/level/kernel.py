"""Loops over every cell, written once: plain Python on a small level, compiled by numba on a large one.

A kernel is a generator function over flat arrays and whole numbers. Every `YIELD_EVERY` steps it yields its
progress, which lets Python draw a progress bar and notice Ctrl-C. The last number that it yields is its result.
It makes no arrays of its own, and raises no errors.
"""

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from scene3d.level.compiling import Signature
from scene3d.level.machine_code import MachineCode, has_compiler, signature_of
from scene3d.level.rng import random_below
from scene3d.level.tile import FLOOR
from scene3d.progress import progress

COMPILE_ABOVE = 150_000  # cells; below this, plain Python is so quick that no first run should wait for the compiler
REPEATED_ABOVE = 1_000_000  # cells, that the small runs of one kernel may add up to in `one_job`
YIELD_EVERY = 1 << 18

KernelRun = Iterator[int]
Array = NDArray[Any]  # a flattened array; a plain run gets a memoryview of it, so only indexing and len() work


_job_cells: ContextVar[Counter["Kernel"] | None] = ContextVar("job_cells", default=None)


@contextmanager
def one_job() -> Iterator[None]:
    """Within it, a kernel that runs again and again on a small level is compiled as for a large one."""
    token = _job_cells.set(Counter())
    try:
        yield
    finally:
        _job_cells.reset(token)


def dig(grid: Array, log: Array, cell: int) -> None:
    """Make a cell floor and add it to the log, whose first entry counts the others."""
    grid[cell] = FLOOR
    log[0] += 1
    log[log[0]] = cell


def find_root(parents: Array, member: int) -> int:
    """The root of a member's set, in a union-find forest. A root is its own parent."""
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member


class Kernel:
    """Decorates a kernel. Of other functions it may call `random_below`, `dig` and `find_root`."""

    def __init__(self, function: Callable[..., KernelRun]) -> None:
        self._plain = function
        self._codes: dict[Signature, MachineCode] = {}
        self.is_loaded = False  # it runs compiled from then on, on a level of any size

    def is_cached(self, *arguments: Any) -> bool:
        """Whether the machine code for such arguments is on disk, so that running it needs no compiler."""
        return has_compiler() and os.path.isfile(self._code_for(arguments).file)  # noqa: PTH113 (it never raises)

    def run(
        self, *arguments: Any, cells: int, label: str, total: int | None = None, compiled: bool | None = None
    ) -> int:
        """Run to the end, and return the result. The progress bar is full at `total`, or else at `cells`.

        `cells` is the level's size. It decides whether the kernel runs as machine code, unless `compiled` is given.
        """
        is_large = cells > COMPILE_ABOVE
        if compiled is None:
            compiled = self.is_loaded or is_large or self._add_to_job(cells) > REPEATED_ABOVE
        if compiled and has_compiler():
            steps = self._code_for(arguments).run(_flattened(arguments, np.asarray), is_large)
            self.is_loaded = True
        else:
            steps = self._plain(*_flattened(arguments, memoryview))  # twice as quick to index as an array
        result = 0

        def percents() -> KernelRun:
            nonlocal result
            reported = 0
            for result in steps:
                reached = min(100, 100 * result // (total or cells))
                yield from range(reported, reached)
                reported = max(reported, reached)

        with closing(cast(Generator, steps)):  # that stops a compiled run at Ctrl-C
            for _ in progress(percents(), label, 100) if is_large else percents():
                pass
        return result

    def _add_to_job(self, cells: int) -> int:
        """Returns the total so far, which is 0 outside `one_job`."""
        if (totals := _job_cells.get()) is None:
            return 0
        totals[self] += cells
        return totals[self]

    def _code_for(self, arguments: Sequence[Any]) -> MachineCode:
        if (signature := signature_of(arguments)) not in self._codes:
            self._codes[signature] = MachineCode(self._plain, (random_below, dig, find_root), signature)
        return self._codes[signature]


def _flattened(arguments: Sequence[Any], view: Callable[[Any], Any]) -> list[Any]:
    """An array with gaps, such as a column of a table, is copied: a kernel can only read it."""
    return [view(value.ravel()) if isinstance(value, np.ndarray) else value for value in arguments]
