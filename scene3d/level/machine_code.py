"""A compiled kernel: keeping it on disk, loading it and running it.

numba takes many times longer to start than a kernel takes to run, even with its own cache. So it only compiles, once.
Later runs load the result with llvmlite, the library underneath it, which starts in a tenth of the time.
"""

import ctypes
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from platform import machine
from threading import Thread
from typing import Any

import numpy as np

from scene3d.level.compiling import ENTRY, WHOLE, Function, Kinds, compile_kernel, processor

LOOK_EVERY = 0.05  # seconds between looks at how far a long run has come
DONE, STOP = range(2)  # the signals between a kernel and its caller


@cache
def has_compiler() -> bool:
    """A shipped game has none."""
    return find_spec("numba") is not None and os.environ.get("NUMBA_DISABLE_JIT", "0") == "0"


def kinds_of(arguments: Sequence[Any]) -> Kinds:
    return tuple(value.dtype.char if isinstance(value, np.ndarray) else WHOLE for value in arguments)


class MachineCode:
    """One kernel, for arguments of these kinds. It is loaded, or else compiled, when it first runs."""

    def __init__(self, kernel: Function, helpers: Sequence[Function], kinds: Kinds) -> None:
        from platformdirs import user_cache_path

        self._recipe = kernel, helpers, kinds
        self._entry: Any = None
        source_files = dict.fromkeys(function.__code__.co_filename for function in (kernel, *helpers, compile_kernel))
        sources = [Path(file).read_bytes() for file in source_files]
        numbers = [(name, value) for name, value in kernel.__globals__.items() if isinstance(value, int)]
        made_from = repr((sources, numbers, kinds, sys.platform, machine())).encode()
        self.file = user_cache_path("scene3d") / "kernels" / f"{kernel.__name__}-{sha256(made_from).hexdigest()[:20]}"

    def run(self, arguments: Sequence[Any], is_long: bool) -> Iterator[int]:
        """Gives how far the kernel has come now and then, and last its result.

        A long run has a thread of its own, so that this one can show progress and notice Ctrl-C.
        """
        signals = np.zeros(2, np.int64)
        words = [signals.ctypes.data]
        for value in arguments:
            words += (value.ctypes.data, value.size) if isinstance(value, np.ndarray) else (int(value),)
        self._entry = self._entry or self._load(len(words))
        if is_long:
            worker = Thread(target=self._entry, args=words)
            worker.arrays = signals, arguments  # type: ignore[attr-defined]  # they must last as long as it does
            try:
                worker.start()
                while worker.is_alive():
                    worker.join(LOOK_EVERY)
                    yield int(signals[DONE])
            finally:
                signals[STOP] = True
        else:
            self._entry(*words)
        yield int(signals[DONE])

    def _load(self, words: int) -> Any:
        import llvmlite.binding as llvm

        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), processor())
        engine.add_object_file(llvm.ObjectFileRef.from_data(self._kept_code() or self._new_code()))
        engine.finalize_object()
        entry: Any = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * words)(engine.get_function_address(ENTRY))
        entry.engine = engine  # which owns the code's memory
        return entry

    def _kept_code(self) -> bytes | None:
        """A file begins with a digest of the rest, as damaged code would crash the program."""
        with suppress(OSError):
            digest, _, code = self.file.read_bytes().partition(b"\n")
            if digest == sha256(code).hexdigest().encode():
                return code
        return None

    def _new_code(self) -> bytes:
        code = compile_kernel(*self._recipe)
        with suppress(OSError):  # then each run compiles anew
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_bytes(sha256(code).hexdigest().encode() + b"\n" + code)
        return code
