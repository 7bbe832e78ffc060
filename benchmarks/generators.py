"""A large maze beside labmaze, which is written in C++."""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from tempfile import TemporaryDirectory

from benchmarks.measuring import Figures, figures_in, in_turns, python
from benchmarks.report import Row

# Cold includes importing the library, but not NumPy, which both need.
TIME_AGAIN_AND_AGAIN = """
import json, sys, timeit, numpy
first, *later = timeit.repeat(sys.argv[1], number=1, repeat=4)
print(json.dumps({"cold": 1000 * first, "warm": 1000 * min(later)}))
"""
OURS = "import scene3d; scene3d.generate('prim', width=1001, height=1001, seed=1)"
LABMAZE = "import labmaze; labmaze.RandomMaze(height=1001, width=1001, max_rooms=0, simplify=False, random_seed=1)"


def rows(args: Namespace) -> Iterator[Row]:
    if not find_spec("labmaze"):  # it has no wheel for Python 3.13
        return
    ours, peer = in_turns(args.runs, partial(_timed, OURS), partial(_timed, LABMAZE))
    yield Row("`prim`, 1001x1001, warm", ours["warm"], "labmaze", peer["warm"])
    yield Row("the same, cold", ours["cold"], "labmaze", peer["cold"])
    with TemporaryDirectory() as empty:  # as the cache folder, on Linux and on Windows
        first = _timed(OURS, XDG_CACHE_HOME=empty, WIN_PD_OVERRIDE_LOCAL_APPDATA=empty)
    yield Row("the same, the first time on a machine, which compiles", first["cold"], "labmaze", peer["cold"])


def _timed(work: str, **environment: str) -> Figures:
    return figures_in(python("-c", TIME_AGAIN_AND_AGAIN, work, **environment))
