"""The path work of the worst frame in a running game, where fifty chasers follow a Player who walks to the goal.

`python -m benchmarks.chasers GENERATOR SIDE near|far WAY` measures one case. WAY is a key of `WAYS`.
"""

import gc
import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from math import dist
from typing import Any, NamedTuple

import numpy as np

import scene3d
from benchmarks.measuring import Figures, figures_in, in_turns, python
from benchmarks.report import Row
from scene3d.game.window import open_app
from scene3d.level import Cell

CHASERS, MAX_STEPS = 50, 12
CELLS_WALKED, SETTLING_FRAMES = 150, 30
STRIDE = 0.3  # cells a frame, for the Player and the chasers
NEAR = 10  # steps from the start, for chasers that are not spread over the level
WINDOW = 160, 120  # drawing is not what is measured
FRAME = 1000 / 60  # milliseconds


class Way(NamedTuple):
    asks_world: bool
    max_steps: int | None
    chasers_per_frame: int


WAYS = {
    "level": Way(asks_world=False, max_steps=MAX_STEPS, chasers_per_frame=CHASERS),
    "level-whole": Way(asks_world=False, max_steps=None, chasers_per_frame=CHASERS),
    # Each asks every 0.4 seconds, as in examples/crawler.py.
    "world": Way(asks_world=True, max_steps=MAX_STEPS, chasers_per_frame=2),
}


def rows(args: Namespace) -> Iterator[Row]:
    def case(way: str) -> Figures:
        return figures_in(python("-m", __name__, "rooms", "2001", "far", way))

    level, whole, world = in_turns(args.runs, *(partial(case, way) for way in WAYS))
    name = f"worst frame of {CHASERS} chasers all over `rooms`, 2001x2001"
    yield Row(f"{name}: `level.path` with `max_steps`", level["worst"], "whole paths", whole["worst"])
    yield Row(f"{name}: `world.path` with `max_steps`", world["worst"], "a frame at 60 Hz", FRAME, is_part=True)


class Chaser:
    def __init__(self, world: Any, cell: Cell, way: Way) -> None:
        self._world, self._way = world, way
        self._corners = [np.array(world.cell_to_world(cell))]  # where it is, and where it is going

    def ask(self, target: Any) -> float:
        """The milliseconds that it takes to find its way."""
        world, max_steps = self._world, self._way.max_steps
        if self._way.asks_world:
            found, took = _timed(partial(world.path, self._corners[0], target, max_steps=max_steps))
            self._corners[1:] = [] if found is None else found[1:]
        else:
            ends = world.world_to_cell(self._corners[0]), world.world_to_cell(target)
            found, took = _timed(partial(world.level.path, *ends, max_steps=max_steps))
            self._corners[1:] = world.layout.to_world(found[1:2])
        return took

    def walk(self, stride: float) -> None:
        _walk_on(self._corners, stride)


def measure(generator: str, side: int, spread: str, way: Way) -> Figures:
    """Milliseconds of CPU time. A frame in which a door is unlocked counts apart, and so do the first calls."""
    app = open_app(WINDOW)
    level = scene3d.generate(generator, width=side, height=side, seed=1)
    world = scene3d.World(level, "dungeon", muted=True)
    player, cell_size = scene3d.Player(world), world.theme.cell_size
    locked = [door for door in world.doors if door.key]
    corners = _players_way(world, locked)
    steps = level.distances(world.world_to_cell(corners[0]))
    places = np.argwhere((steps > 0) & (steps <= (NEAR if spread == "near" else steps.max())))
    chasers = [Chaser(world, cell, way) for cell in np.random.default_rng(1).choice(places, CHASERS).tolist()]

    player.position = tuple(corners[0])
    for _ in range(SETTLING_FRAMES):
        app.step()
    first = sum(chaser.ask(player.position) for chaser in chasers)
    frames, unlocking, turns = [], [0.0], cycle(chasers)
    while len(corners) > 1:
        _walk_on(corners, STRIDE * cell_size)
        player.position = tuple(corners[0])
        opened = [door for door in locked if dist(world.cell_to_world(door.cell), corners[0]) < cell_size]
        for door in opened:
            door.open()
            locked.remove(door)
        app.step()
        took = sum(chaser.ask(player.position) for chaser in islice(turns, way.chasers_per_frame))
        (unlocking if opened else frames).append(took)
        for chaser in chasers:
            chaser.walk(STRIDE * cell_size)
    median, slow, worst = np.percentile(frames, [50, 99, 100]).tolist()
    return {"first": first, "median": median, "slowest in 100": slow, "worst": worst, "unlocking": max(unlocking)}


def _timed(work: Callable[[], Any]) -> tuple[Any, float]:
    gc.disable()  # as in timeit: a collection of all the game's objects may fall on any line
    start = time.thread_time()
    result = work()
    seconds = time.thread_time() - start
    gc.enable()
    return result, seconds * 1000


def _players_way(world: Any, locked: list[Any]) -> list[np.ndarray]:
    """Along a stretch of the route. If that has locked doors, the first is halfway along the stretch."""
    route, locks = world.level.route.tolist(), [list(door.cell) for door in locked]
    first_lock = next((index for index, cell in enumerate(route) if cell in locks), 0)
    stretch = route[max(first_lock - CELLS_WALKED // 2, 0) :][:CELLS_WALKED]
    for door in locked:
        door.open()
    corners = world.path(world.cell_to_world(stretch[0]), world.cell_to_world(stretch[-1]))
    for door in locked:
        door.close()
    return list(corners)


def _walk_on(corners: list[np.ndarray], stride: float) -> None:
    """Moves the first corner towards the second, and no farther."""
    if len(corners) < 2:
        return
    gap = dist(corners[0], corners[1])
    if gap > stride:
        corners[0] = corners[0] + (corners[1] - corners[0]) * stride / gap
    else:
        del corners[0]


if __name__ == "__main__":
    generator, side, spread, way = sys.argv[1:]
    print(json.dumps(measure(generator, int(side), spread, WAYS[way])))
