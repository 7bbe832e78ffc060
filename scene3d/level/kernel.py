"""Loops over every cell, written once: plain Python on a small level, compiled by numba on a large one.

A kernel is a generator function over flat arrays and whole numbers. Every `SLICE` steps it yields how far it has
come, which lets Python draw a progress bar and notice Ctrl-C. The last number that it yields is its result.
"""

import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scene3d.progress import progress

COMPILE_ABOVE = 150_000  # cells; below this, plain Python is done before numba has loaded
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
        self._compiled: Callable[..., Steps] | None = None

    @property
    def is_loaded(self) -> bool:
        """It runs compiled from now on, with no wait."""
        return self._compiled is not None

    def run(
        self, *arguments: Any, cells: int, label: str, total: int | None = None, compiled: bool | None = None
    ) -> int:
        """Run to the end on a level of so many `cells`. The kernel counts up to about `total`, or else to `cells`.

        The level's size decides whether it runs `compiled`, unless the caller does.
        """
        is_compiled = self.is_loaded or cells > COMPILE_ABOVE if compiled is None else compiled
        is_compiled = is_compiled and has_compiler()
        # A memoryview is twice as quick to index.
        flatten: Callable[[Any], Any] = np.asarray if is_compiled else memoryview
        flat = [flatten(value.reshape(-1)) if isinstance(value, np.ndarray) else value for value in arguments]
        steps = self._start_compiled(flat) if is_compiled else self._plain(*flat)
        result = 0

        def percents() -> Steps:
            nonlocal result
            shown = 0
            for result in steps:
                reached = min(100, 100 * result // (total or cells))
                yield from range(shown, reached)
                shown = max(shown, reached)

        for _ in progress(percents(), label, 100) if cells > COMPILE_ABOVE else percents():
            pass
        return result

    def _start_compiled(self, arguments: list[Any]) -> Steps:
        """numba reads and writes its cache in this call, in which none of the kernel runs yet."""
        if self._compiled is None:
            self._compiled = _compile(self._plain, _cache_folder())
        try:
            return self._compiled(*arguments)
        except Exception:  # a damaged cache fails in many ways; a true fault is raised again below
            if folder := _cache_folder():
                shutil.rmtree(folder, ignore_errors=True)
            self._compiled = _compile(self._plain, None)
            return self._compiled(*arguments)


@cache
def has_compiler() -> bool:
    """A shipped game has none."""
    return find_spec("numba") is not None


def _compile(function: Callable[..., Steps], folder: Path | None) -> Callable[..., Steps]:
    numba = _load_numba()
    if folder is None:
        return numba.njit(function)
    hosts_settings = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        compiled = numba.njit(function, cache=True)
    except RuntimeError:  # it found no folder that it can write
        return numba.njit(function)
    finally:
        numba.config.CACHE_DIR = hosts_settings
    # Where it cannot make its folder in ours, numba would write into the package.
    return compiled if Path(compiled.stats.cache_path).is_relative_to(folder) else numba.njit(function)


@cache
def _load_numba() -> Any:
    import numba.extending

    for helper in (roll, dig, find_root):
        numba.extending.register_jitable(helper)
    return numba


def _cache_folder() -> Path | None:
    """Where compiled kernels are kept, or None if that place cannot be written."""
    from platformdirs import user_cache_path

    # numba notices a change to a kernel's own file, but not to the helpers in this one.
    folder = user_cache_path("scene3d") / f"kernels-{zlib.crc32(Path(__file__).read_bytes()):08x}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None
