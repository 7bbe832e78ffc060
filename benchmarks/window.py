"""First frames, frame times and memory in a real window."""

import json
import os
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from statistics import median

from benchmarks.report import Row
from benchmarks.walk import Case
from scene3d.themes import DEFAULT_THEME, builtin_themes

CHUNKS = "merged chunks"


def rows(args: Namespace) -> Iterator[Row]:
    @cache
    def figures(case: Case, cold: bool = False) -> dict[str, float]:
        """Medians of several runs, after a short one that warms the shader cache."""
        _run(replace(case, frames=1, size=min(case.size, 31)), cold)
        runs = [_run(case, cold) for _ in range(args.runs)]
        return {name: median(run[name] for run in runs) for name in runs[0]}

    def row(text: str, figure: str, ours: Case, name: str, peer: Case, peer_figure: str = "", **target: float) -> Row:
        unit = "MB" if figure == "memory" else "ms"
        return Row(text, figures(ours)[figure], name, figures(peer)[peer_figure or figure], unit, **target)

    def merged(case: Case) -> Case:
        return replace(case, way="chunks")

    maze, small, large, huge = Case(), Case(size=31), Case(size=2001), Case(size=4001)
    wide, game, empty = Case(size=301, frames=5), Case("game", theme=DEFAULT_THEME), Case("empty")
    yield row("first frame, 301x301", "first", wide, CHUNKS, merged(wide), at_least=25)
    yield Row(
        "the same, shader cache cold", figures(wide, True)["first"], CHUNKS, figures(merged(wide), True)["first"], "ms"
    )
    yield row("first frame, 4001x4001", "first", huge, "31x31", small, at_most=2)
    yield row("maze frame, 101x101", "frame", maze, "one Entity a cell", Case("entities", frames=40), at_least=7)
    yield row("maze frame, 101x101", "frame", maze, CHUNKS, merged(maze), at_most=1.3)
    for case in large, huge:
        yield row(f"maze frame, {case.size}x{case.size}", "frame", case, "31x31", small, at_most=1.25)
    for size in 31, 2001:
        text = f"game frame with HUD, `{DEFAULT_THEME}`, {size}x{size}"
        yield row(text, "frame", replace(game, size=size), "empty window", empty, at_most=3)
    game = replace(game, size=2001)
    running = replace(game, frames=800)
    yield row("slowest frame in 100, 2001x2001", "slowest", running, "median", running, "frame", at_most=2)
    yield Row("Python's share of a game frame", figures(running)["python"], "budget", 2, "ms", at_most=1)
    for theme in builtin_themes():
        walk = replace(game, theme=theme, frames=60)
        for doing in "overview", "top", "minimap":
            seen = replace(walk, way="world" if doing == "top" else "game", doing=doing, frames=30)
            yield row(f"{doing} frame, `{theme}`, 2001x2001", "frame", seen, "maze frame", walk, at_most=4)
    walk = Case(size=2001, theme=DEFAULT_THEME, frames=60)
    frame = figures(walk)["frame"]
    for doing, text, frames in ("set_tile", "`set_tile`", 1), ("swap", "a swap to a loaded theme", 3):
        extra = max(figures(replace(walk, doing=doing))["frame"] - frame, 0.01)
        yield Row(f"time that {text} adds, 2001x2001", extra, "maze frame", frame, "ms", at_most=frames)
    if args.wall and args.floor:
        kit = Case(wall=args.wall, floor=args.floor)
        yield row("maze frame, 101x101, kit", "frame", kit, CHUNKS, merged(kit), at_least=2.5)
        yield row("memory, 101x101, kit", "memory", kit, CHUNKS, merged(kit), at_least=3)
        for source in "caves", *args.map:
            case = replace(kit, source=source)
            yield row(
                f"frame in the open, `{Path(source).name}`, kit", "frame", case, CHUNKS, merged(case), at_least=1.5
            )
    giant = _run(replace(game, size=10001, frames=100))
    yield Row("10001x10001: generate, build and walk", giant["memory"], "budget", 2000, "MB", at_most=1)


def _run(case: Case, cold: bool = False) -> dict[str, float]:
    environment = {**os.environ, "MESA_SHADER_CACHE_DISABLE": str(cold).lower(), "vblank_mode": "0"}
    command = [sys.executable, "-m", "benchmarks.walk", json.dumps(asdict(case))]
    return json.loads(subprocess.check_output(command, env=environment).splitlines()[-1])
