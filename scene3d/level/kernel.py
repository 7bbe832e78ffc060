"""Loops over every cell, written once: plain Python on a small level, compiled by numba on a large one.

A kernel is a generator function over flat arrays and whole numbers. Every `SLICE` steps it yields how far it has
come, which lets Python draw a progress bar and notice Ctrl-C. The last number that it yields is its result.
It makes no arrays of its own, and raises no errors.
"""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from scene3d.level.compiling import Kinds
from scene3d.level.machine_code import MachineCode, has_compiler, kinds_of
from scene3d.progress import progress

COMPILE_ABOVE = 150_000  # cells; below this, plain Python is so quick that no first run should wait for the compiler
SLICE = 1 << 18

Steps = Iterator[int]
Flat = NDArray[Any]  # a flattened array; a plain run gets a memoryview of it, so only indexing and len() work


def roll(dice: Flat, sides: int) -> int:
    """A random number from 0 to `sides` - 1, for up to 2**31 sides.

    This is a multiply-with-carry generator. Nothing in it exceeds 63 bits, so Python's whole numbers and compiled
    ones agree, on every platform.
    """
    dice[0] = 2_083_801_278 * (dice[0] & 0xFFFFFFFF) + (dice[0] >> 32)
    return (dice[0] & 0xFFFFFFFF) * sides >> 32


def dig(grid: Flat, log: Flat, cell: int) -> None:
    """Make a cell floor and add it to the log, whose first entry counts the others."""
    grid[cell] = 0
    log[0] += 1
    log[log[0]] = cell


def find_root(parents: Flat, member: int) -> int:
    """The representative of a member's set. A root is its own parent."""
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member


class Kernel:
    """Decorates a kernel. Of other functions it may call `roll`, `dig` and `find_root`."""

    def __init__(self, function: Callable[..., Steps]) -> None:
        self._plain = function
        self._codes: dict[Kinds, MachineCode] = {}
        self.is_loaded = False  # it runs compiled from then on, on a level of any size

    def is_kept(self, *arguments: Any) -> bool:
        """Whether an earlier run has left machine code for such arguments, so that they wait for no compiler."""
        return has_compiler() and os.path.isfile(self._code_for(arguments).file)  # noqa: PTH113 (it never raises)

    def run(
        self, *arguments: Any, cells: int, label: str, total: int | None = None, compiled: bool | None = None
    ) -> int:
        """Run to the end on a level of so many `cells`. The kernel counts up to about `total`, or else to `cells`.

        The level's size decides whether it runs `compiled`, unless the caller does.
        """
        is_large = cells > COMPILE_ABOVE
        if compiled is None:
            compiled = self.is_loaded or is_large
        if compiled and has_compiler():
            steps = self._code_for(arguments).run(_flattened(arguments, np.asarray), is_large)
            self.is_loaded = True
        else:
            steps = self._plain(*_flattened(arguments, memoryview))  # twice as quick to index as an array
        result = 0

        def percents() -> Steps:
            nonlocal result
            shown = 0
            for result in steps:
                reached = min(100, 100 * result // (total or cells))
                yield from range(shown, reached)
                shown = max(shown, reached)

        with closing(cast(Generator, steps)):  # that stops a compiled run at Ctrl-C
            for _ in progress(percents(), label, 100) if is_large else percents():
                pass
        return result

    def _code_for(self, arguments: Sequence[Any]) -> MachineCode:
        if (kinds := kinds_of(arguments)) not in self._codes:
            self._codes[kinds] = MachineCode(self._plain, (roll, dig, find_root), kinds)
        return self._codes[kinds]


def _flattened(arguments: Sequence[Any], view: Callable[[Any], Any]) -> list[Any]:
    """An array with gaps, such as a column of a table, is copied: a kernel can only read it."""
    return [view(value.ravel()) if isinstance(value, np.ndarray) else value for value in arguments]
