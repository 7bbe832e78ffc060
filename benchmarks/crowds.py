"""What many spawned Entities, figures and triggers add to a frame. Each case runs in a process of its own."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

import numpy as np

import scene3d
from benchmarks.report import Row
from benchmarks.walk import FOV, SIZE, poses
from scene3d.game.window import open_app

SPHERES, FIGURES, TRIGGERS = 1500, 200, (400, 1600)
FRAMES, STRIDE = 40, 10  # every so many poses of a run along the route


def rows(runs: int) -> Iterator[Row]:
    def added(*cases: tuple[str, int]) -> list[float]:
        rounds = [[_run(*case) for case in cases] for _ in range(runs)]
        return [median(figures) for figures in zip(*rounds, strict=True)]

    spawned, plain = added(("spawned", SPHERES), ("plain", SPHERES))
    yield Row(
        f"time that {SPHERES:,} spawned spheres add, 61x61 maze", spawned, "plain Entities", plain, "ms", at_least=5
    )
    moving, still = added(("figures", FIGURES), ("barrels", FIGURES))
    yield Row(
        f"time that {FIGURES} walking figures add behind walls", moving, "as many barrels", still, "ms", at_most=1.25
    )
    few, many = added(*(("triggers", count) for count in TRIGGERS))
    yield Row(f"{TRIGGERS[1]:,} triggers with their own targets", many, f"{TRIGGERS[0]} of them", few, "ms", at_most=5)


def _run(case: str, count: int) -> float:
    command = [sys.executable, "-m", "benchmarks.crowds", case, str(count)]
    return json.loads(subprocess.check_output(command).splitlines()[-1])


def measure(case: str, count: int) -> float:
    """Milliseconds that the case adds to a frame: the same walk is timed without it and with it."""
    app = open_app(SIZE)
    from ursina import Entity, camera

    level = scene3d.generate("prim", width=61, height=61, seed=11)
    world = scene3d.World(level, scene3d.load_theme("dungeon", furniture=0))
    camera.fov, walk = FOV, poses(level.route, world.layout, FRAMES * STRIDE)[::STRIDE]
    cells = level.random_cells(count, seed=1)
    if case in ("figures", "barrels"):  # far from the walk, so that none is seen
        cells = np.argwhere(level.distances(level.start) > FRAMES + 25)[:count]
    elif case == "triggers":  # they cost the same in any view, and this one is quick to draw
        walk = [(1e4, 1e4, 0)] * FRAMES

    def frame(x: float, z: float, heading: float) -> float:
        start = time.perf_counter()
        camera.position, camera.rotation_y = (x, world.theme.eye_height, z), heading
        app.step()
        app.win.get_screenshot()
        return (time.perf_counter() - start) * 1000

    def timed() -> list[float]:
        return [frame(*pose) for pose in walk * 2][FRAMES:]  # the first time round makes what is seen

    def sphere(cell: tuple[int, int]) -> Entity:
        return Entity(model="sphere", position=world.cell_to_world(cell), y=1)

    before = timed()
    if case in ("plain", "triggers"):
        for cell in cells:
            if case == "plain":
                sphere(cell)
            else:
                world.add_trigger(cell, Entity(position=world.cell_to_world(cell), add_to_scene_entities=False))
    else:
        for entity in world.spawn({"spawned": sphere, "figures": "bone_guard", "barrels": "barrel"}[case], cells):
            if case == "figures":
                entity.play("Walk", loop=True)
    return float(np.median(np.subtract(timed(), before)))


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
