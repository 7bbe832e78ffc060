"""The path work of the worst frame in a running game, where fifty chasers follow a Player who walks to the goal.

`python -m benchmarks.chasers GENERATOR SIDE near|far WAY` measures one case. WAY is a key of `WAYS`.
"""

import gc
import json
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

import scene3d
from benchmarks.measuring import Figures, figures_in, in_turns, python
from benchmarks.report import Row
from scene3d.game.window import open_app

CHASERS, MAX_STEPS = 50, 12
CELLS_WALKED, FRAMES_PER_CELL, SETTLING_FRAMES = 150, 2, 30
NEAR = 10  # steps from the start, for chasers that are not spread over the level
WINDOW = 160, 120  # drawing is not what is measured
FRAME = 1000 / 60


class Way(NamedTuple):
    asks_world: bool
    max_steps: int | None
    chasers_per_frame: int


WAYS = {
    "level": Way(False, MAX_STEPS, CHASERS),
    "level-whole": Way(False, None, CHASERS),
    "world": Way(True, MAX_STEPS, 2),  # each asks every 0.4 seconds, as in the crawler
}


def rows(args: Namespace) -> Iterator[Row]:
    def case(way: str) -> Figures:
        return figures_in(python("-m", __name__, "rooms", "2001", "far", way))

    level, whole, world = in_turns(args.runs, *(partial(case, way) for way in WAYS))
    name = f"worst frame of {CHASERS} chasers all over `rooms`, 2001x2001"
    yield Row(f"{name}: `level.path` with `max_steps`", level["worst"], "whole paths", whole["worst"])
    yield Row(f"{name}: `world.path` with `max_steps`", world["worst"], "a frame at 60 Hz", FRAME, is_part=True)


def measure(generator: str, side: int, spread: str, way: Way) -> Figures:
    """Milliseconds of CPU time. A frame in which a door is unlocked counts apart, and so does the first."""
    app = open_app(WINDOW)
    level = scene3d.generate(generator, width=side, height=side, seed=1)
    world = scene3d.World(level, "dungeon", muted=True)
    player = scene3d.Player(world)
    walk = _walk(level)
    steps = level.distances(walk[0])
    places = np.argwhere((steps > 0) & (steps <= (NEAR if spread == "near" else steps.max())))
    chasers = [(row, col) for row, col in np.random.default_rng(1).choice(places, CHASERS).tolist()]
    doors = {door.cell: door for door in world.doors if door.key}

    def ask(number: int, target: tuple[int, int]) -> float:
        ends = world.cell_to_world(chasers[number]), player.position
        gc.disable()  # as in timeit: a collection of all the game's objects may fall on any line
        start = time.thread_time()
        if way.asks_world:
            world.path(*ends, max_steps=way.max_steps)
        else:
            level.path(chasers[number], target, max_steps=way.max_steps)
        seconds = time.thread_time() - start
        gc.enable()
        return seconds * 1000

    player.position = world.cell_to_world(walk[0])
    for _ in range(SETTLING_FRAMES):
        app.step()
    first = sum(ask(number, walk[0]) for number in range(CHASERS))
    frames, unlocking, asked = [], [0.0], 0
    guide = scene3d.Level(level.tiles, level.start, level.goal)  # moving the chasers must not search for them
    for cell in walk:
        chasers = [_step(guide, chaser, cell) for chaser in chasers]
        for _ in range(FRAMES_PER_CELL):
            player.position = world.cell_to_world(cell)
            if door := doors.pop(cell, None):
                door.open()
            app.step()
            numbers = range(asked, asked := asked + way.chasers_per_frame)
            (unlocking if door else frames).append(sum(ask(number % CHASERS, cell) for number in numbers))
    return {"first": first, "median": float(np.median(frames)), "worst": max(frames), "unlocking": max(unlocking)}


def _step(level: scene3d.Level, chaser: tuple[int, int], target: tuple[int, int]) -> tuple[int, int]:
    row, col = level.path(chaser, target, max_steps=1)[-1].tolist()
    return row, col


def _walk(level: scene3d.Level) -> list[tuple[int, int]]:
    """A stretch of the route. If that has locked doors, the first is halfway along the stretch."""
    route = [(row, col) for row, col in level.route.tolist()]
    locks = {cell for cell, _ in level.things.locked_doors}
    first_lock = next((index for index, cell in enumerate(route) if cell in locks), 0)
    return route[max(first_lock - CELLS_WALKED // 2, 0) :][:CELLS_WALKED]


if __name__ == "__main__":
    generator, side, spread, way = sys.argv[1:]
    print(json.dumps(measure(generator, int(side), spread, WAYS[way])))
