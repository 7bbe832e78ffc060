"""One run in a window of its own process: python -m benchmarks.walk '{"way": "game"}'. Prints its figures as JSON.

The camera runs along the route. Every frame is read back, so that the renderer has really finished it.
"""

import json
import resource
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import scene3d
from scene3d.game.window import open_app
from scene3d.level import Region
from scene3d.level.flights import Links
from scene3d.placement import Layout
from scene3d.scene.storeys import levels_of

SIZE = (1280, 720)
FOV = 90  # degrees from left to right
CELLS_A_FRAME = 0.1  # a run, at 40 frames a second
AWAY_FROM_STAIRS = 12  # cells of the route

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
    doing: str = ""  # "overview", "minimap" (both in the game), "top", "set_tile", "swap" or "light"
    cold: bool = False  # with Mesa's shader cache off
    overlay: bool = False  # keeps the clear quad that ursina lays over every window


class Run:
    def __init__(self, case: Case) -> None:
        self.case = case
        if "." in case.source:
            level = scene3d.load_map(case.source)
        else:
            level = scene3d.generate(case.source, width=case.size, height=case.size, seed=11, storeys=case.storeys)
        if case.storeys > 1:
            self.route = level.storeys[0].route[:-AWAY_FROM_STAIRS][:1000].copy()
            self.level = level.storeys[0].with_links(Links()) if case.is_ground_alone else level
        else:
            self.route = level.route[:1000].copy()
            self.level = level if level.things else scene3d.Level(level.tiles, level.start, level.goal, level.seed)
        roles = {role: [path] for role, path in (("wall", case.wall), ("floor", case.floor)) if path}
        self.theme = scene3d.load_theme(case.theme, **roles)
        self.other_theme = scene3d.load_theme("station") if case.doing == "swap" else self.theme
        self.poses = poses(self.route, Layout(levels_of(self.level)[0], self.theme), case.frames + 1)
        self.app = open_app(SIZE)
        self.game: Any = None
        self.python_ms: list[float] = []
        self._watch_python()

    def measure(self) -> dict[str, float]:
        from ursina import camera

        from benchmarks import peers

        camera.fov, camera.clip_plane_near = FOV, 0.1 * self.theme.cell_size
        camera.overlay.enabled = self.case.overlay
        builders = {
            "world": scene3d.World,
            "game": self._game_builder(),
            "empty": lambda *_: None,
            "entities": peers.one_entity_a_cell,
            "chunks": peers.merged_chunks,
            "panels": peers.merged_panels,
            "scene": peers.merged_scene,
        }
        if self.case.way in ("entities", "chunks", "panels", "scene"):
            camera.clip_plane_far = self.theme.look.sight * self.theme.cell_size
        for _ in range(3):
            self._frame(0)
        start = time.perf_counter()
        self.world = builders[self.case.way](self.level, self.theme)
        if self.case.doing == "light":
            scene3d.Light(self.world, parent=camera)
        self._frame(0)
        first = (time.perf_counter() - start) * 1000
        if key := {"overview": "tab", "minimap": "m"}.get(self.case.doing):
            self.game.input(key)
        frames = [milliseconds(self._frame, index + 1) for index in range(self.case.frames)]
        return {
            "first": first,
            "frame": float(np.median(frames)),
            "slowest": float(np.percentile(frames, 99)),
            "python": float(np.median(self.python_ms)),
            "memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _UNITS_A_MEGABYTE,
        }

    def _game_builder(self) -> Callable[[scene3d.Level, scene3d.Theme], object]:
        from scene3d.game.game import Game
        from scene3d.game.options import Options

        def build(level: scene3d.Level, theme: scene3d.Theme) -> object:
            self.game = Game(level, theme, Options(fov=FOV, mute=True))
            return self.game.world

        return build

    def _frame(self, index: int) -> None:
        from ursina import camera

        x, z, heading = self.poses[index]
        if self.game:
            self.game.player.position, self.game.player.rotation_y = (x, 0, z), heading
        elif self.case.doing == "top":
            camera.orthographic, camera.fov = True, self.level.height * self.theme.cell_size
            camera.position, camera.rotation = (0, 10 * self.theme.wall_height, 0), (90, 0, 0)
        else:
            camera.position, camera.rotation_y = (x, self.theme.eye_height, z), heading
        if index and self.case.doing == "set_tile":
            ahead = self.route[min(round(index // 2 * 2 * CELLS_A_FRAME) + 4, len(self.route) - 1)]
            self.world.set_tile(ahead, scene3d.Tile.FLOOR if index % 2 else scene3d.Tile.WALL)
        if index and self.case.doing == "swap":
            self.world.theme = self.theme if index % 2 else self.other_theme
            camera.position = self.world.start_position + (0, self.world.theme.eye_height, 0)  # noqa: RUF005
        if self.case.way == "world" and index and self.world.scene.level.things:
            self._open_doors(x, z)
        self.app.step()
        self.app.win.get_screenshot()

    def _open_doors(self, x: float, z: float) -> None:
        """As they would for a player. They stay open."""
        scene = self.world.scene
        for door in scene.doors.within(Region.around(scene.layout.to_cell(x, z), 2)):
            door.open()

    def _watch_python(self) -> None:
        """From the first of a frame's tasks up to the one that draws."""
        started = [0.0]

        def mark(is_end: bool) -> int:
            if is_end:
                self.python_ms.append((time.perf_counter() - started[0]) * 1000)
            started[0] = time.perf_counter()
            return 1  # run again in the next frame

        for sort in -100, 49:
            self.app.taskMgr.add(mark, "benchmark", sort=sort, extraArgs=[sort > 0])


def poses(route: NDArray[np.int32], layout: Layout, count: int) -> list[list[float]]:
    """x, z and heading, towards the goal and back again. The camera turns a little before each corner."""
    points = layout.to_world(np.concatenate([route[:-1], route[-3:0:-1]]))[:, ::2]
    along = np.arange(count) * CELLS_A_FRAME + [[0], [1.2]]
    x, z = (np.interp(along, range(len(points)), axis, period=len(points)) for axis in points.T)
    return np.column_stack([x[0], z[0], np.degrees(np.arctan2(x[1] - x[0], z[1] - z[0]))]).tolist()


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    print(json.dumps(Run(Case(**json.loads(sys.argv[1]))).measure()))
