"""Gets a furnished level ready around the camera in the spare time of each frame, before it is seen."""

from collections import deque
from functools import partial
from typing import Literal

import numpy as np

from scene3d.level import Cell, Level, Region
from scene3d.level.tile import Cells
from scene3d.render.atmosphere import Lighting
from scene3d.render.contents import Contents
from scene3d.render.foresight import soonest_seen
from scene3d.render.furniture import OVERHANG, Furniture
from scene3d.render.instancing import Instancer
from scene3d.render.light.glow import LAMP_REACH, light_reach
from scene3d.render.light.maps import CHUNK, LightMaps
from scene3d.render.shadows.quads import Shadows
from scene3d.render.spare_time import Steps, resumed
from scene3d.render.squares import squares
from scene3d.render.surroundings import Surroundings
from scene3d.scene.scene import Scene

# In cells.
FARTHEST = 32  # however far the theme lets one see
LEAD = 2  # past the range, so that a chunk is ready before a runner sees it
FIRST_STEPS = 3
REPLAN = 2  # that the camera moves before the nearest chunks are found again

# When a cell shows, so do the walls round it, and the furniture that may reach into it is fetched.
_AROUND = OVERHANG * np.array([(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)])

# What the first steps in a level or a short walk may bring into sight; or all that is in range, which a far window or
# door may show at any time.
Reach = Literal["first steps", "walk", "range"]


class LookAhead:
    """It goes through the light maps' chunks around the camera, those first that may be seen soonest."""

    def __init__(
        self, scene: Scene, contents: Contents, instancer: Instancer, shadows: Shadows, lights: LightMaps
    ) -> None:
        self._scene, self._contents = scene, contents
        self._instancer, self._shadows, self._lights = instancer, shadows, lights
        self._ready: set[Cell] = set()  # the first cells of chunks
        self._planned_for: tuple[int, int, Surroundings | None] | None = None
        self._queues: dict[Reach, deque[Cell]] = {}
        self._is_fetch_due = False
        self._steps: Steps = iter(())  # of one chunk; they outlast a plan, so that no room is left half furnished

    def steps(self, reach: Reach, cell: Cell, lighting: Lighting, surroundings: Surroundings | None) -> Steps:
        """They go on from where the last ones were left, and end once all within that reach is ready."""
        while True:
            yield from resumed(self._steps)
            if (plan := (cell[0] // REPLAN, cell[1] // REPLAN, surroundings)) != self._planned_for:
                self._planned_for, self._steps = plan, self._plan(cell, surroundings)
            elif queue := self._queues[reach]:
                self._steps = self._prepare(queue.popleft(), lighting)
            elif self._is_fetch_due and surroundings and surroundings.furniture:
                self._is_fetch_due, self._steps = False, self._fetch(surroundings.furniture)
            else:
                return

    def _plan(self, cell: Cell, surroundings: Surroundings | None) -> Steps:
        level, sight = self._contents.level, min(int(self._contents.theme.look.sight), FARTHEST)
        windows = [batch.cells for batch in (surroundings.batches if surroundings else ()) if batch.role == "window"]
        self._ready.intersection_update(_chunks_in_range(level, cell, sight + CHUNK))
        seen = partial(soonest_seen, self._scene, cell, sight + REPLAN, windows)
        self._queues["first steps"] = deque([] if self._ready else _chunks_showing_from(seen(FIRST_STEPS)))
        self._queues["walk"] = deque(_chunks_showing_from(seen()))
        self._queues["range"] = deque(_chunks_in_range(level, cell, sight + REPLAN + LEAD))
        self._is_fetch_due = True
        yield None

    def _fetch(self, furniture: Furniture) -> Steps:
        """Many chunks at once, as the whole table is made anew each time."""
        if furniture.fetch_squares(self._ready, CHUNK):
            yield None
            yield from self._shadows.prepare(self._contents.theme, furniture.casters)

    def _prepare(self, corner: Cell, lighting: Lighting) -> Steps:
        """Its furniture with the lamps that reach into it, then its models, and then its light."""
        top, left = corner
        contents, chunk = self._contents, Region(top, left, top + CHUNK, left + CHUNK)
        if corner in self._ready or chunk.clipped(contents.level.region).is_empty:
            return
        yield from contents.furnish(chunk.grown(LAMP_REACH))
        fixed = contents.fixed_covering(chunk.grown(light_reach(contents.theme)))  # as its light will need them
        prefabs = [batch.prefab for batch in fixed + contents.furniture(chunk)]
        self._lights.expect(prefabs)
        for prefab in prefabs:
            yield self._instancer.prepare(self._scene.theme, prefab, lighting)
        self._ready.add(corner)
        self._is_fetch_due = True
        yield self._lights.prepare(self._scene, contents, chunk)


def _chunks_in_range(level: Level, cell: Cell, reach: int) -> list[Cell]:
    """The first cells of the chunks within so many cells. The nearest come first."""
    corners = squares(Region.around(cell, reach).clipped(level.region), CHUNK)
    distances = np.hypot(*(np.clip(cell, corners, corners + CHUNK - 1) - cell).T)
    return [(row, col) for row, col in corners[distances.argsort()[: np.count_nonzero(distances <= reach)]].tolist()]


def _chunks_showing_from(cells: Cells) -> list[Cell]:
    """The first cells of the chunks, in the order of these cells."""
    corners = (cells[:, None] + _AROUND).reshape(-1, 2) // CHUNK * CHUNK
    return list(dict.fromkeys((row, col) for row, col in corners.tolist()))
