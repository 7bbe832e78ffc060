"""One run in a window of its own process: python -m benchmarks.walk '{"way": "game"}'. Prints its figures as JSON.

The camera runs along the route. A frame's time runs until the renderer has really finished it.
"""

import json
import resource
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import scene3d
from benchmarks.measuring import Figures, milliseconds
from benchmarks.screens import REFRESH, CardBuffer, Window
from scene3d.level import Region
from scene3d.level.building import levels_of
from scene3d.level.flights import Links
from scene3d.placement import Layout

FOV = 90  # degrees from left to right
CELLS_A_FRAME = 0.1  # running speed, at 40 frames a second
LOOK_AHEAD = 1.2  # cells along the route, so that the camera turns a little before each corner
LONGEST_ROUTE = 1000  # cells
AWAY_FROM_STAIRS = 12  # cells that are left off the end of a bottom storey's route
ENTITIES_STRIDE = 8  # one Entity a cell is so slow that it is timed on every eighth view only

_UNITS_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


@dataclass(frozen=True)
class Case:
    way: str = "world"  # or "game", with its HUD; or a peer: "empty", "entities", "chunks", "panels", "scene"
    source: str = "prim"  # or a map file
    size: int = 101
    storeys: int = 1
    is_ground_alone: bool = False  # only the bottom storey of that building, as a Level
    theme: str = "classic"
    wall: str = ""
    floor: str = ""
    frames: int = 200
    cold: bool = False  # with the driver's shader cache off
    is_on_card: bool = False  # see CardBuffer
    is_cropped: bool = False  # a peer builds only what the walk can see, which is quicker to wait for


class Run:
    def __init__(self, case: Case) -> None:
        self.case = case
        if "." in case.source:
            level = scene3d.load_map(case.source)
        else:
            level = scene3d.generate(case.source, width=case.size, height=case.size, seed=11, storeys=case.storeys)
        if case.storeys > 1:
            self.route = level.storeys[0].route[:-AWAY_FROM_STAIRS][:LONGEST_ROUTE].copy()
            self.level = level.storeys[0].with_links(Links()) if case.is_ground_alone else level
        else:
            self.route = level.route[:LONGEST_ROUTE].copy()
            self.level = level if level.things else scene3d.Level(level.tiles, level.start, level.goal, level.seed)
        roles = {role: [path] for role, path in (("wall", case.wall), ("floor", case.floor)) if path}
        self.theme = scene3d.load_theme(case.theme, **roles)
        self.poses = poses(self.route, Layout(levels_of(self.level)[0], self.theme), case.frames + 1)
        self.screen = CardBuffer() if case.is_on_card else Window()
        self.app = self.screen.app
        self.game: Any = None
        self.python_ms: list[float] = []
        self._watch_python()

    def measure(self) -> Figures:
        from ursina import camera

        camera.fov, camera.clip_plane_near = FOV, 0.1 * self.theme.cell_size
        camera.overlay.enabled = False
        build = self._builder()
        for _ in range(3):
            self._frame(0)
        start = time.perf_counter()
        self.world = build(self.level, self.theme)
        self._frame(0)
        first = (time.perf_counter() - start) * 1000
        views = range(1, self.case.frames + 1, ENTITIES_STRIDE if self.case.way == "entities" else 1)
        frames = []
        for index in views:
            self.screen.wait_for_refresh()
            frames.append(milliseconds(self._frame, index))
        return {
            "first": first,
            "frame": float(np.median(frames)),
            "slowest": float(np.percentile(frames, 99)),
            "worst": max(frames),
            "late": sum(frame > REFRESH * 1000 for frame in frames),
            "python": float(np.median(self.python_ms)),
            "memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _UNITS_A_MEGABYTE,
        }

    def _builder(self) -> Callable[[scene3d.Level, scene3d.Theme], Any]:
        """It imports what the builder needs, so that the first frame does not count that."""
        from ursina import camera

        from benchmarks import peers
        from scene3d.game.game import Game
        from scene3d.game.options import Options

        def game(level: scene3d.Level, theme: scene3d.Theme) -> scene3d.World:
            self.game = Game(level, theme, Options(fov=FOV, mute=True))
            return self.game.world

        if self.case.way not in peers.WAYS:
            return {"world": scene3d.World, "game": game}[self.case.way]
        camera.clip_plane_far = self.theme.look.sight * self.theme.cell_size
        region = self._in_range() if self.case.is_cropped else self.level.region
        return partial(peers.WAYS[self.case.way], region=region)

    def _in_range(self) -> Region:
        """All that the camera can see on its walk. The corners of its view reach further than the middle."""
        walked = self.route[: round(self.case.frames * CELLS_A_FRAME) + 1]
        around = Region(*walked.min(axis=0).tolist(), *(walked.max(axis=0) + 1).tolist())
        return around.grown(round(1.5 * self.theme.look.sight)).clipped(self.level.region)

    def _frame(self, index: int) -> None:
        from ursina import camera

        x, z, heading = self.poses[index]
        if self.game:
            self.game.player.position, self.game.player.rotation_y = (x, 0, z), heading
        else:
            camera.position, camera.rotation_y = (x, self.theme.eye_height, z), heading
        if self.case.way == "world" and index and self.world.scene.level.things:
            self._open_doors(x, z)
        self.app.step()
        self.screen.finish_frame()

    def _open_doors(self, x: float, z: float) -> None:
        """As they would for a player. They stay open."""
        scene = self.world.scene
        for door in scene.doors.within(Region.around(scene.layout.to_cell(x, z), 2)):
            door.open()

    def _watch_python(self) -> None:
        """Notes the time from the first of each frame's tasks to the last, less the one that draws."""
        started = 0.0
        [drawing] = self.app.taskMgr.getTasksNamed("igLoop")

        def start(task: Any) -> int:
            nonlocal started
            started = time.perf_counter()
            return task.cont

        def stop(task: Any) -> int:
            self.python_ms.append((time.perf_counter() - started - drawing.dt) * 1000)
            return task.cont

        self.app.taskMgr.add(start, "benchmark", sort=-100)
        self.app.taskMgr.add(stop, "benchmark", sort=100)


def poses(route: NDArray[np.int32], layout: Layout, count: int) -> list[list[float]]:
    """x, z and heading for each frame, towards the goal and back again."""
    loop = layout.to_world(np.concatenate([route[:-1], route[-3:0:-1]]))  # it turns back just short of the goal

    def point_at(cells: NDArray[np.float64]) -> list[NDArray[np.float64]]:
        return [np.interp(cells, range(len(loop)), loop[:, axis], period=len(loop)) for axis in (0, 2)]

    walked = np.arange(count) * CELLS_A_FRAME
    (x, z), (ahead_x, ahead_z) = point_at(walked), point_at(walked + LOOK_AHEAD)
    return np.column_stack([x, z, np.degrees(np.arctan2(ahead_x - x, ahead_z - z))]).tolist()


if __name__ == "__main__":
    print(json.dumps(Run(Case(**json.loads(sys.argv[1]))).measure()))
