"""The command line: parsing and printing. Each command is a few calls of the public API."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence

from scene3d.cli.interrupts import interrupts_between_imports
from scene3d.cli.printing import note
from scene3d.errors import MachineError, Scene3DError

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        _tune_the_process()
    try:
        with interrupts_between_imports():
            _run(arguments)
    except Scene3DError as error:
        return _report(str(error), FAILED if isinstance(error, MachineError) else BAD_INPUT)
    except MemoryError:
        return _report("out of memory; try a smaller level, picture or model", FAILED)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return DONE if _is_closed_pipe(error) else _report(str(error), FAILED)
    return DONE


def _tune_the_process() -> None:
    """Only when run as a program: a library leaves these settings to its caller."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and its idle threads spin
    gc.set_threshold(250_000)  # nearly all objects from start-up stay alive, so collecting them often is wasted
    atexit.register(gc.freeze)  # skips the collection as Python exits


def _run(arguments: Sequence[str] | None) -> None:
    from scene3d.cli.parser import parse  # here, so that Ctrl-C while NumPy loads ends quietly too

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has the system's code page, which lacks most letters. Standard error escapes them already.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = parse(sys.argv[1:] if arguments is None else arguments)
        args.is_program = arguments is None  # and not a call from another program
        args.run(args)
    finally:
        print(end="", flush=True)  # so that a closed pipe raises here, where it is caught, also after --help


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports it as EINVAL. It does so for a bad file name too, but then the error has a `filename`."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _report(message: str, status: int) -> int:
    note(message)
    return status
