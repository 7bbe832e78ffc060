"""Whole commands, and the API's pictures and exports."""

import subprocess
import sys
import tracemalloc
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import scene3d
from benchmarks.report import Row
from benchmarks.walk import milliseconds

EMPTY_URSINA = """
from panda3d.core import load_prc_file_data
load_prc_file_data("", "audio-library-name null")
from ursina import Ursina
Ursina(window_type="offscreen", size=(1280, 720)).step()
"""


def rows(args: Namespace) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        yield from _commands(Path(folder), args)
        yield from _exports(Path(folder))
    yield from _pictures()


def _commands(folder: Path, args: Namespace) -> Iterator[Row]:
    def python(*words: str) -> float:
        run = partial(subprocess.run, [sys.executable, *words], cwd=folder, check=True, capture_output=True)
        run()
        return median(milliseconds(run) for _ in range(2 * args.runs + 1))

    def command(line: str, *more: str) -> float:
        return python("-m", "scene3d", *line.split(), *more)

    numpy = python("-c", "import numpy")
    for line, most in ("--help", 2), ("generate", 2), ("theme list", None), ("export -o a.glb", None):
        yield Row(f"`scene3d {line}`", command(line), "`import numpy`", numpy, "ms", at_most=most)
    yield Row(
        "`scene3d generate --size 1001x1001`", command("generate --size 1001x1001"), "`import numpy`", numpy, "ms"
    )
    ursina, render = python("-c", EMPTY_URSINA), command("render --seed 1 -o a.png")
    yield Row("`scene3d render`", render, "empty ursina program", ursina, "ms", at_most=2)
    for line in "--view overview", "--view top --size 2001x2001":
        yield Row(f"`scene3d render {line}`", command(f"render -o a.png {line}"), "`scene3d render`", render, "ms")
    for view in "walk", "carve":
        took = command(f"render --size 11x11 --seed 1 --view {view} -o a.webp")
        yield Row(f"`scene3d render --view {view}`, 11x11", took, "`scene3d render`", render, "ms")
    if args.kit:
        took = command("render --seed 1 -o a.png --theme", args.kit)
        yield Row("`scene3d render` with a whole kit", took, "built-in theme plus 1 s", render + 1000, "ms", at_most=1)


def _exports(folder: Path) -> Iterator[Row]:
    theme, figures = scene3d.load_theme(), []
    for side in 201, 635:  # ten times the cells
        export = partial(scene3d.export, _maze(side), theme, folder / "a.glb")
        took = min(milliseconds(export) for _ in range(3))
        tracemalloc.start()
        export()
        figures.append((took, tracemalloc.get_traced_memory()[1] / 2**20))
        tracemalloc.stop()
    for small, large, name, unit in zip(*figures, ("time", "memory"), ("ms", "MB"), strict=True):
        yield Row(f"export 635x635, {name}", large, "201x201", small, unit, at_most=12)


def _pictures() -> Iterator[Row]:
    theme = scene3d.load_theme()
    cameras = [scene3d.Camera(_maze(side), theme, (128, 128), antialias=False) for side in (31, 2001)]
    small, large = (
        median(milliseconds(partial(camera.picture, heading=heading)) for heading in range(0, 360, 3))
        for camera in cameras
    )
    yield Row("`Camera.picture`, 128x128 pixels, 2001x2001", large, "31x31", small, "ms")


def _maze(side: int) -> scene3d.Level:
    return scene3d.generate("prim", width=side, height=side, seed=11, start=(1, 1), goal=(side - 2, side - 2))
