"""What many spawned Entities add to a frame.

Each view of a walk is drawn with no crowd, and then with each crowd in turn, so that a slow spell falls on all alike.
"""

import json
from argparse import Namespace
from collections.abc import Iterator

import numpy as np

import scene3d
from benchmarks.measuring import Figures, figures_in, in_turns, milliseconds, python
from benchmarks.report import Row
from benchmarks.screens import SIZE
from benchmarks.walk import FOV, poses
from scene3d.game.window import open_app

SPHERES = 1500
VIEWS = 12
STRIDE = 30  # poses of the walk from one view to the next
CROWDS = "none", "spawned", "plain"


def rows(args: Namespace) -> Iterator[Row]:
    (added,) = in_turns(args.runs, lambda: figures_in(python("-m", __name__)))
    yield Row(f"what {SPHERES:,} spawned spheres add to a frame", added["spawned"], "plain Entities", added["plain"])


class Crowd:
    """A World of its own, and Entities that ursina knows of only while it is this crowd's turn."""

    def __init__(self, name: str, level: scene3d.Level, theme: scene3d.Theme) -> None:
        from ursina import scene

        others, self.node = list(scene.entities), scene.attach_new_node(name)
        self.world = scene3d.World(level, theme)
        self._fill(name, level)
        self.entities, scene.entities = scene.entities, others
        for entity in self.entities[len(others) :]:
            if entity.parent is scene and entity is not self.world:
                entity.reparent_to(self.node)

    def _fill(self, name: str, level: scene3d.Level) -> None:
        from ursina import Entity

        world = self.world

        def sphere(cell: tuple[int, int]) -> Entity:
            return Entity(model="sphere", position=world.cell_to_world(cell), y=1)

        if name == "spawned":
            world.spawn(sphere, level.random_cells(SPHERES, seed=1))
        elif name == "plain":
            for cell in level.random_cells(SPHERES, seed=1):
                sphere(cell)


def measure() -> Figures:
    """The milliseconds that each crowd adds."""
    app = open_app(SIZE)
    from ursina import camera, scene

    camera.overlay.enabled = False
    level, theme = scene3d.generate("prim", width=61, height=61, seed=11), scene3d.load_theme("dungeon", furniture=0)
    crowds = [Crowd(name, level, theme) for name in CROWDS]

    def draw() -> None:
        app.step()
        app.win.get_screenshot()

    def frame(crowd: Crowd, x: float, z: float, heading: float) -> float:
        scene.entities = crowd.entities
        for each in crowds:
            each.world.enabled = each is crowd
            if each is crowd:
                each.node.unstash()
            else:
                each.node.stash()
        camera.fov, camera.position, camera.rotation_y = FOV, (x, theme.eye_height, z), heading
        draw()  # not timed, as it makes what has come into sight
        return milliseconds(draw)

    walk = poses(level.route, crowds[0].world.layout, VIEWS * STRIDE)[::STRIDE]
    times = np.array([[frame(crowd, *pose) for crowd in crowds] for pose in walk])
    return dict(zip(CROWDS, np.median(times - times[:, :1], axis=0).tolist(), strict=True))


if __name__ == "__main__":
    print(json.dumps(measure()))
