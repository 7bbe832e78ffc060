"""A compiled kernel: caching it on disk, loading it and running it.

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

from scene3d.level.compiling import ENTRY, INTEGER, Function, Signature, compile_kernel, target_machine

POLL_INTERVAL = 0.05  # seconds between progress reports of a long run
DONE, STOP = range(2)  # in `signals`: the kernel writes its progress to the first, and stops if the second is set


@cache
def has_compiler() -> bool:
    """Whether numba can be used. A shipped game does not have it."""
    return find_spec("numba") is not None and os.environ.get("NUMBA_DISABLE_JIT", "0") == "0"


def signature_of(arguments: Sequence[Any]) -> Signature:
    return tuple(value.dtype.char if isinstance(value, np.ndarray) else INTEGER for value in arguments)


class MachineCode:
    """One kernel, for one signature. It is loaded, or else compiled, when it first runs."""

    def __init__(self, kernel: Function, helpers: Sequence[Function], signature: Signature) -> None:
        from platformdirs import user_cache_path

        self._compiler_input = kernel, helpers, signature
        self._entry: Any = None
        source_files = dict.fromkeys(function.__code__.co_filename for function in (kernel, *helpers, compile_kernel))
        sources = [Path(file).read_bytes() for file in source_files]
        constants = [(name, value) for name, value in kernel.__globals__.items() if isinstance(value, int)]
        cache_key = repr((sources, constants, signature, sys.platform, machine())).encode()
        digest = sha256(cache_key).hexdigest()[:20]
        self.file = user_cache_path("scene3d") / "kernels" / f"{kernel.__name__}-{digest}"

    def run(self, arguments: Sequence[Any], is_long: bool) -> Iterator[int]:
        """Yields the kernel's progress now and then, and finally its result.

        A long run has a thread of its own, so that this one can show progress and notice Ctrl-C.
        """
        signals = np.zeros(2, np.int64)
        c_arguments = [signals.ctypes.data]
        for value in arguments:
            c_arguments += (value.ctypes.data, value.size) if isinstance(value, np.ndarray) else (int(value),)
        self._entry = self._entry or self._load(len(c_arguments))
        if is_long:
            worker = Thread(target=self._entry, args=c_arguments)
            worker.arrays = signals, arguments  # type: ignore[attr-defined]  # they must last as long as it does
            try:
                worker.start()
                while worker.is_alive():
                    worker.join(POLL_INTERVAL)
                    yield int(signals[DONE])
            finally:
                signals[STOP] = True
        else:
            self._entry(*c_arguments)
        yield int(signals[DONE])

    def _load(self, argument_count: int) -> Any:
        import llvmlite.binding as llvm

        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        engine.add_object_file(llvm.ObjectFileRef.from_data(self._cached_code() or self._compile()))
        engine.finalize_object()
        entry: Any = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * argument_count)(engine.get_function_address(ENTRY))
        entry.engine = engine  # which owns the code's memory
        return entry

    def _cached_code(self) -> bytes | None:
        """A file begins with a digest of the rest, as damaged code would crash the program."""
        with suppress(OSError):
            digest, _, code = self.file.read_bytes().partition(b"\n")
            if digest == sha256(code).hexdigest().encode():
                return code
        return None

    def _compile(self) -> bytes:
        code = compile_kernel(*self._compiler_input)
        with suppress(OSError):  # then each run compiles anew
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_bytes(sha256(code).hexdigest().encode() + b"\n" + code)
        return code
