"""Gets a furnished level ready around the camera between frames, so that no frame has to do much of it at once."""

from collections.abc import Iterator
from time import perf_counter

import numpy as np

from scene3d.level import Cell, Region
from scene3d.render.atmosphere import Lighting
from scene3d.render.contents import Contents
from scene3d.render.furniture import squares
from scene3d.render.instancing import Instancer
from scene3d.render.light.glow import LAMP_REACH
from scene3d.render.light.maps import CHUNK, LightMaps
from scene3d.scene.scene import Scene

# In cells.
STEP = 3  # across what is furnished at once: seldom more than one room
REPLAN = 4  # that the camera moves before the nearest are sorted out again

BUDGET = 0.006  # seconds of a frame after which nothing more is begun


class LookAhead:
    """It goes through the light maps' chunks that are in range, the nearest first."""

    def __init__(self, scene: Scene, contents: Contents, instancer: Instancer, lights: LightMaps) -> None:
        self._scene, self._contents, self._instancer, self._lights = scene, contents, instancer, lights
        self._furnished: set[Cell] = set()  # the first cells of squares of STEP
        self._ready: set[Cell] = set()  # and of chunks
        self._planned_for: tuple[int, int, Lighting] | None = None
        self._steps: Iterator[None] = iter(())

    def work(self, cell: Cell, lighting: Lighting) -> bool:
        """True once all is ready."""
        if (plan := (cell[0] // REPLAN, cell[1] // REPLAN, lighting)) != self._planned_for:
            self._planned_for, self._steps = plan, self._around(cell, lighting)
        end = perf_counter() + BUDGET
        return all(perf_counter() <= end for _ in self._steps)

    def _around(self, cell: Cell, lighting: Lighting) -> Iterator[None]:
        """Yields wherever it can pause."""
        sight = int(self._contents.theme.look.sight)
        in_range = Region.around(cell, sight).clipped(self._contents.level.region)
        corners = squares(in_range, CHUNK)
        distances = np.hypot(*(np.clip(cell, corners, corners + CHUNK - 1) - cell).T)
        nearest = [(row, col) for row, col in corners[distances.argsort()[: (distances <= sight).sum()]].tolist()]
        self._ready.intersection_update(nearest)
        kept = in_range.grown(2 * CHUNK)
        self._furnished = {corner for corner in self._furnished if kept.contains(Region.around(corner))}
        for top, left in nearest:
            if (top, left) not in self._ready:
                yield from self._prepare(Region(top, left, top + CHUNK, left + CHUNK), lighting)
                self._ready.add((top, left))

    def _prepare(self, chunk: Region, lighting: Lighting) -> Iterator[None]:
        """Its furniture with the lamps that reach into it, then its models, and then its light."""
        contents = self._contents
        for top, left in squares(chunk.grown(LAMP_REACH).clipped(contents.level.region), STEP).tolist():
            if (top, left) not in self._furnished:
                contents.furniture(Region(top, left, top + STEP, left + STEP))
                self._furnished.add((top, left))
                yield
        prefabs = [batch.prefab for batch in contents.at_least(chunk) + contents.furniture(chunk)]
        self._lights.expect(prefabs)
        for prefab in prefabs:
            self._instancer.prepare(self._scene.theme, prefab, lighting)
            yield
        self._lights.prepare(self._scene, contents, chunk)
        yield
