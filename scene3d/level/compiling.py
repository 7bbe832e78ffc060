"""From a kernel to machine code that needs neither numba nor Python to run."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

Function = Callable[..., Any]
Signature = tuple[str, ...]  # for each argument, the type of an array's items, or INTEGER
INTEGER = "integer"
ENTRY = "scene3d_kernel"  # the function's name in the machine code

# What numba is given. It takes each array as its address and its length.
ENTRY_SOURCE = """
def entry(signals, {parameters}):
    for done in kernel({arguments}):
        signals[0] = done
        if signals[1]:
            break
"""
# numba's code calls these to raise an error or to free memory. A kernel does neither, so each is defined as a trap.
RUNTIME_NAMES = "numba_", "NRT_", "Py", "_Py"
TRAP = "define void @{}() {{ call void @llvm.trap() unreachable }}"


def compile_kernel(kernel: Function, helpers: Sequence[Function], signature: Signature) -> bytes:
    """An object file with the function `ENTRY`."""
    import llvmlite.binding as llvm

    for helper in helpers:
        _let_kernels_call(helper)
    entry = _entry_for(kernel, signature)
    module = llvm.parse_assembly(entry.inspect_llvm())
    module.get_function(entry.native_name).name = ENTRY
    missing = [part.name for part in (*module.functions, *module.global_variables) if part.is_declaration]
    traps = [TRAP.format(name) for name in missing if name.startswith(RUNTIME_NAMES)]
    module.link_in(llvm.parse_assembly("\n".join(["declare void @llvm.trap()", *traps])))
    return target_machine().emit_object(module)


def target_machine() -> Any:
    """A generic processor of this architecture, as the cache may be in a home folder that other machines share."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(opt=3, jit=True)


def _entry_for(kernel: Function, signature: Signature) -> Any:
    """The kernel, wrapped in a C function that reports its progress in `signals` and stops when asked to."""
    import numba

    types = {}  # by the parameter's name
    arguments = []
    for number, kind in enumerate(signature):
        if kind == INTEGER:
            types[f"integer{number}"] = numba.int64
            arguments.append(f"integer{number}")
        else:
            types[f"address{number}"] = numba.types.CPointer(numba.from_dtype(np.dtype(kind)))
            types[f"length{number}"] = numba.int64
            arguments.append(f"carray(address{number}, length{number})")
    names = {"kernel": numba.njit(kernel), "carray": numba.carray}
    exec(ENTRY_SOURCE.format(parameters=", ".join(types), arguments=", ".join(arguments)), names)
    return numba.cfunc(numba.void(numba.types.CPointer(numba.int64), *types.values()))(names["entry"])


@cache
def _let_kernels_call(helper: Function) -> None:
    from numba.extending import register_jitable

    register_jitable(helper)
