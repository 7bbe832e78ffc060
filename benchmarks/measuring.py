"""Clocks, fresh processes and medians, for every group of cases."""

import json
import os
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from pathlib import Path
from statistics import median

CHECKOUT = Path(__file__).parents[1]

Figures = dict[str, float]


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def python(*arguments: str, checkout: Path = CHECKOUT, **environment: str) -> str:
    """What a fresh process prints. It imports scene3d and the benchmarks from that checkout."""
    command = [sys.executable, *arguments]
    environment |= {"PYTHONDONTWRITEBYTECODE": ""}  # an installed package does not compile itself at each start
    process = subprocess.run(command, cwd=checkout, env=os.environ | environment, capture_output=True, text=True)
    if process.returncode:
        sys.exit(f"{command} failed:\n{process.stderr}")
    return process.stdout


def figures_in(output: str) -> Figures:
    return json.loads(output.splitlines()[-1])


def in_turns(runs: int, *sides: Callable[[], Figures]) -> list[Figures]:
    """The medians of each side. They take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[side() for side in sides] for _ in range(runs)]
    return [{name: median(run[name] for run in side) for name in side[0]} for side in zip(*rounds, strict=True)]


def release_of(checkout: Path) -> str:
    """Such as "scene3d 0.1.0"."""
    project = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))["project"]
    return f"{project['name']} {project['version']}"
