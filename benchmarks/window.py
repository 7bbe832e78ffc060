"""First frames, frame times and memory in a real window."""

import json
import os
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from statistics import median

from benchmarks.report import Row
from benchmarks.walk import Case
from scene3d.themes import DEFAULT_THEME, builtin_themes

CHUNKS = "merged chunks"
GAME = Case("game", theme=DEFAULT_THEME, size=2001)
EMPTY = Case("empty", frames=60)


class Bench:
    """Runs each case once, however many rows use it."""

    def __init__(self, runs: int) -> None:
        self._runs = runs
        self._figures: dict[Case, dict[str, float]] = {}

    def __call__(self, case: Case) -> dict[str, float]:
        self._measure(case)
        return self._figures[case]

    def row(self, text: str, figure: str, ours: Case, name: str, peer: Case, **target: float) -> Row:
        self._measure(ours, peer)
        return Row(text, self(ours)[figure], name, self(peer)[figure], "MB" if figure == "memory" else "ms", **target)

    def beside_chunks(self, text: str, figure: str, ours: Case, **target: float) -> Row:
        return self.row(text, figure, ours, CHUNKS, replace(ours, way="chunks"), **target)

    def _measure(self, *cases: Case) -> None:
        """Medians of runs taken in turn, so that a slow spell of the machine falls on both sides."""
        new = [case for case in cases if case not in self._figures]
        for case in new:
            _run(replace(case, frames=min(case.frames, 2), size=31))  # warms the shader cache
        rounds = [[_run(case) for case in new] for _ in range(self._runs)]
        for case, runs in zip(new, zip(*rounds, strict=True), strict=True):
            self._figures[case] = {name: median(run[name] for run in runs) for name in runs[0]}


def rows(args: Namespace) -> Iterator[Row]:
    bench = Bench(args.runs)
    for group in _mazes, _game, _views_from_above, _changes:
        yield from group(bench)


def kit_rows(args: Namespace) -> Iterator[Row]:
    if args.wall and args.floor:
        yield from _kit(Bench(args.runs), Case(wall=args.wall, floor=args.floor), args.map)


def furnished_rows(args: Namespace) -> Iterator[Row]:
    bench, quest = Bench(args.runs), Case(source="quest", size=61, theme=args.kit or DEFAULT_THEME, frames=300)
    peer = replace(quest, way="scene")
    yield bench.row("furnished frame, 61x61", "frame", quest, "the same scene as merged chunks", peer, at_least=4)
    yield bench.row("memory, 61x61", "memory", quest, "the same scene as merged chunks", peer)
    figures = bench(quest)
    yield Row("slowest frame in 100, 61x61", figures["slowest"], "median", figures["frame"], "ms", at_most=2)
    yield Row("Python's share of a furnished frame", figures["python"], "budget", 2, "ms", at_most=1)
    carrying = replace(quest, doing="light")
    yield bench.row("furnished frame with a carried `Light`", "frame", carrying, "without", quest)
    small, large = (replace(quest, size=size, frames=1) for size in (31, 2001))
    yield bench.row("first furnished frame, 2001x2001", "first", large, "31x31", small, at_most=2)


def storey_rows(args: Namespace) -> Iterator[Row]:
    bench = Bench(args.runs)
    for source, theme in ("prim", "classic"), ("quest", DEFAULT_THEME), ("quest", "hedge"):
        ten = Case(source=source, size=61, theme=theme, storeys=10)
        for text, figure in ("frame", "frame"), ("first frame", "first"):
            one = replace(ten, is_ground_alone=True)
            yield bench.row(f"{text} in ten storeys, `{theme}`", figure, ten, "the bottom one alone", one, at_most=1.15)


def _mazes(bench: Bench) -> Iterator[Row]:
    wide, small = Case(size=301, frames=1), Case(size=31)
    yield bench.beside_chunks("first frame, 301x301", "first", wide, at_least=25)
    yield bench.beside_chunks("the same, shader cache cold", "first", replace(wide, cold=True))
    yield bench.row("first frame, 4001x4001", "first", Case(size=4001), "31x31", small, at_most=2)
    yield bench.beside_chunks("maze frame, 101x101", "frame", Case(), at_most=1.3)
    yield bench.row(
        "maze frame, 101x101", "frame", Case(), "one Entity a cell", Case("entities", frames=20), at_least=7
    )
    for size in 2001, 4001:
        yield bench.row(f"maze frame, {size}x{size}", "frame", Case(size=size), "31x31", small, at_most=1.25)


def _game(bench: Bench) -> Iterator[Row]:
    running = replace(GAME, frames=600)
    for case in replace(GAME, size=31), running:
        text = f"game frame with HUD, `{case.theme}`, {case.size}x{case.size}"
        yield bench.row(text, "frame", case, "empty ursina window", replace(EMPTY, overlay=True), at_most=3)
    yield bench.row("the same", "frame", running, "empty window without ursina's overlay", EMPTY)
    figures = bench(running)
    yield Row("slowest frame in 100, 2001x2001", figures["slowest"], "median", figures["frame"], "ms", at_most=2)
    yield Row("Python's share of a game frame", figures["python"], "budget", 2, "ms", at_most=1)
    yield bench.row("the same", "python", running, "empty window", EMPTY)
    giant = _run(replace(GAME, size=10001, frames=100))
    yield Row("10001x10001: generate, build and walk", giant["memory"], "budget", 2000, "MB", at_most=1)


def _views_from_above(bench: Bench) -> Iterator[Row]:
    for theme in builtin_themes():
        walk = replace(GAME, theme=theme, frames=40)
        for doing in "overview", "top", "minimap":
            case = replace(walk, way="world" if doing == "top" else "game", doing=doing, frames=20)
            yield bench.row(f"{doing} frame, `{theme}`, 2001x2001", "frame", case, "maze frame", walk, at_most=4)


def _changes(bench: Bench) -> Iterator[Row]:
    walk = replace(GAME, way="world", frames=40)
    frame = bench(walk)["frame"]
    for doing, text, frames in ("set_tile", "`set_tile`", 1), ("swap", "a swap to a loaded theme", 3):
        extra = bench(replace(walk, doing=doing))["frame"] - frame
        yield Row(f"time that {text} adds, 2001x2001", extra, "maze frame", frame, "ms", at_most=frames)


def _kit(bench: Bench, kit: Case, maps: list[str]) -> Iterator[Row]:
    cases = [("maze frame, 101x101", "frame", kit, 2.5), ("memory, 101x101", "memory", kit, 3)]
    for source in "caves", *maps:
        cases.append((f"frame in the open, `{Path(source).name}`", "frame", replace(kit, source=source), 1.5))
    for text, figure, case, target in cases:
        for way, name in ("panels", "merged, a panel a face"), ("chunks", "merged, one model a cell"):
            yield bench.row(text, figure, case, name, replace(case, way=way), at_least=target)
    yield bench.row("memory, 101x101", "memory", kit, "empty window", EMPTY)


def _run(case: Case) -> dict[str, float]:
    environment = {**os.environ, "MESA_SHADER_CACHE_DISABLE": str(case.cold).lower(), "vblank_mode": "0"}
    command = [sys.executable, "-m", "benchmarks.walk", json.dumps(asdict(case))]
    return json.loads(subprocess.check_output(command, env=environment).splitlines()[-1])
