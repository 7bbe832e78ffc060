"""A seed means the same level everywhere, whether the kernels run as plain Python or compiled."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import scene3d
from scene3d.generators import GENERATORS

PINNED = {
    "prim": 0x283EA88E,
    "walker": 0x3082999A,
    "backtracker": 0xBF15A397,
    "kruskal": 0x90BA51F3,
    "wilson": 0xACAFC688,
    "growing-tree": 0x67F8D2D8,
    "division": 0x0B03772A,
    "rooms": 0xD080767D,
    "bsp": 0x2E8AF794,
    "caves": 0x6F88375A,
    "quest": 0xE15EFA1A,
}
PRINT_CHECKSUMS = """
import sys, zlib, scene3d
for name in sys.argv[1:]:
    level = scene3d.generate(name, seed=7, **{"loops" if name == "quest" else "braid": 0.2})
    assert level.distances(level.start)[level.goal] == len(level.route) - 1
    print(zlib.crc32(level.text(route=True).encode() + str(level.history.tolist()).encode()))
print("llvmlite" in sys.modules)
"""
MOVES_THE_CACHE = pytest.mark.skipif(sys.platform == "darwin", reason="moves the cache folder by a variable")
COMPILE_ALL = "import scene3d.level.kernel; scene3d.level.kernel.COMPILE_ABOVE = 0"


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.check_output(command, env={**os.environ, **environment}, text=True).split()


def cache_in(folder):
    """The variables that platformdirs reads, on Linux and on Windows."""
    return dict.fromkeys(("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))


@pytest.mark.parametrize("compiled", [False, True])
def test_pinned_levels_are_the_same_plain_and_compiled_and_small_ones_load_no_compiler(compiled):
    printed = python(COMPILE_ALL * compiled + PRINT_CHECKSUMS, *GENERATORS)
    assert printed == [*(str(PINNED[name]) for name in GENERATORS), str(compiled)]


@pytest.mark.parametrize(
    "keywords",
    [
        "'prim', width=301, height=301, locks=5",
        "'walker', width=5, height=1001",
        "'quest', width=281, height=281, start=(150, 150), goal=(150, 152)",
    ],
    ids=["locks", "walker", "tries"],
)
def test_long_work_on_a_small_level_goes_on_as_machine_code_and_gives_the_same(keywords):
    program = f"import sys, zlib, scene3d; level = scene3d.generate({keywords}, seed=1)"
    program += "; print(zlib.crc32(level.text().encode() + level.history.tobytes()), 'llvmlite' in sys.modules)"
    checksum, _ = python(program, NUMBA_DISABLE_JIT="1")
    assert python(program) == [checksum, "True"]


def test_generating_loads_no_map_reader_and_no_picture_library():
    loaded = python("import sys, scene3d.cli; scene3d.cli.main(['generate']); print(*sys.modules)")
    assert {"scene3d.maps.formats", "PIL", "subprocess"}.isdisjoint(loaded)


@MOVES_THE_CACHE
@pytest.mark.parametrize("writable", [True, False])
def test_compiled_kernels_are_kept_in_the_users_cache_or_nowhere(tmp_path, writable):
    if not writable:
        (tmp_path / "cache").touch()  # no folder can be made in a file, not even by root
    python(f"{COMPILE_ALL}; scene3d.generate('wilson')", **cache_in(tmp_path / "cache"))
    assert bool(list(tmp_path.rglob("_walk-*"))) == writable
    assert not list(Path(scene3d.__file__).parent.rglob("_walk-*"))


@MOVES_THE_CACHE
@pytest.mark.parametrize("damage", ["cut short", "one byte", "a folder"])
def test_kept_code_runs_without_numba_and_a_damaged_or_unwritable_cache_is_never_fatal(tmp_path, damage):
    program = COMPILE_ALL + "; import sys; tiles = scene3d.generate('wilson', seed=1).tiles"
    program += "; print(tiles.tobytes().hex(), 'numba' in sys.modules)"
    expected, _ = python(program, **cache_in(tmp_path))
    [file] = tmp_path.rglob("_walk-*")
    code = file.read_bytes()
    if damage == "a folder":  # no file can be written in a folder's place, not even by root
        file.unlink()
        file.mkdir()
    else:
        file.write_bytes(code[:300] + (b"" if damage == "cut short" else bytes([code[300] ^ 1]) + code[301:]))
    assert python(program, **cache_in(tmp_path)) == [expected, "True"]
    assert python(program, **cache_in(tmp_path)) == [expected, str(damage == "a folder")]


def test_with_no_numba_a_large_level_is_the_same():
    program = "import zlib, scene3d; print(zlib.crc32(scene3d.generate(width=401, height=401, seed=1).route))"
    assert python("import sys; sys.modules['numba'] = None; " + program) == python(program)


def test_ctrl_c_stops_a_compiled_run():
    endless = f"""{COMPILE_ALL}
import signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
scene3d.generate("walker")
threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
scene3d.generate("walker", width=5000, height=5000, turn=1e-8, spawn=0)
"""
    assert (
        b"KeyboardInterrupt" in subprocess.run([sys.executable, "-c", endless], capture_output=True, timeout=60).stderr
    )
