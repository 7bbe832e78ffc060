"""Gets a furnished level ready around the camera between frames, so that no frame has to do much of it at once."""

from collections.abc import Iterator
from time import perf_counter

import numpy as np

from scene3d.level import Cell, Level, Region, Tile
from scene3d.level.tile import count_sides
from scene3d.render.atmosphere import Lighting
from scene3d.render.contents import Contents
from scene3d.render.instancing import Instancer
from scene3d.render.light.glow import LAMP_REACH
from scene3d.render.light.maps import CHUNK, LightMaps
from scene3d.render.shadows.quads import Shadows
from scene3d.render.squares import squares
from scene3d.render.surroundings import Surroundings
from scene3d.scene.scene import Scene

# In cells.
AHEAD = 12  # of a walk from the camera, round corners and through doors
FARTHEST = 32  # however far the theme lets one see
STEP = 3  # across what is furnished at once: seldom more than one room
REPLAN = 2  # that the camera moves before the nearest chunks are found again

BUDGET = 0.008  # seconds of a frame after which nothing more is begun


class LookAhead:
    """It goes through the light maps' chunks that the camera can soon reach, the nearest first."""

    def __init__(
        self, scene: Scene, contents: Contents, instancer: Instancer, shadows: Shadows, lights: LightMaps
    ) -> None:
        self._scene, self._contents = scene, contents
        self._instancer, self._shadows, self._lights = instancer, shadows, lights
        self._furnished: set[Cell] = set()  # the first cells of squares of STEP
        self._ready: set[Cell] = set()  # and of chunks
        self._planned_for: tuple[int, int, Lighting, Surroundings | None] | None = None
        self._steps: Iterator[None] = iter(())

    def work(self, cell: Cell, lighting: Lighting, surroundings: Surroundings | None) -> bool:
        """True once all is ready."""
        plan = cell[0] // REPLAN, cell[1] // REPLAN, lighting, surroundings
        if plan != self._planned_for:
            self._planned_for, self._steps = plan, self._around(cell, lighting, surroundings)
        end = perf_counter() + BUDGET
        return all(perf_counter() <= end for _ in self._steps)

    def _around(self, cell: Cell, lighting: Lighting, surroundings: Surroundings | None) -> Iterator[None]:
        """Yields wherever it can pause."""
        sight = min(int(self._contents.theme.look.sight), FARTHEST)
        kept = Region.around(cell, sight + CHUNK)
        self._ready = {corner for corner in self._ready if kept.contains(Region.around(corner))}
        self._furnished = {corner for corner in self._furnished if kept.contains(Region.around(corner))}
        for top, left in _chunks_by_walk(self._contents.level, cell, sight):
            chunk = Region(top, left, top + CHUNK, left + CHUNK)
            if (top, left) not in self._ready:
                yield from self._prepare(chunk, lighting)
                self._ready.add((top, left))
            if surroundings and (furniture := surroundings.furniture) and furniture.fetch_all(chunk):
                yield from self._shadows.prepare(self._contents.theme, furniture.casters)

    def _prepare(self, chunk: Region, lighting: Lighting) -> Iterator[None]:
        """Its furniture with the lamps that reach into it, then its models, and then its light."""
        contents = self._contents
        for top, left in squares(chunk.grown(LAMP_REACH).clipped(contents.level.region), STEP).tolist():
            if (top, left) not in self._furnished:
                square = Region(top, left, top + STEP, left + STEP).clipped(chunk.grown(LAMP_REACH))
                contents.furniture(square)
                if square.shape == (STEP, STEP):
                    self._furnished.add((top, left))
                yield
        prefabs = [batch.prefab for batch in contents.at_least(chunk) + contents.furniture(chunk)]
        self._lights.expect(prefabs)
        for prefab in prefabs:
            self._instancer.prepare(self._scene.theme, prefab, lighting)
            yield
        self._lights.prepare(self._scene, contents, chunk)
        yield


def _chunks_by_walk(level: Level, cell: Cell, sight: int) -> list[Cell]:
    """The first cells of the chunks that may soon be seen from this cell, the nearest first.

    They are those within a walk of AHEAD cells. Farther on, the walk has to be one that a line of sight could take:
    with no detour, and through no door.
    """
    window = Region.around(cell, sight)
    rows, cols = np.ogrid[-sight : sight + 1, -sight : sight + 1]
    is_floor, is_door = level.window(window) == Tile.FLOOR, level.things.doors.mask(window)
    shortest_walks = np.abs(rows) + np.abs(cols)
    is_reached = np.zeros(window.shape, bool)
    front = shortest_walks == 0
    corners: dict[Cell, None] = {}  # an ordered set
    for walked in range(1, sight + 1):
        is_reached |= front
        front = (count_sides(front) > 0) & is_floor & ~is_reached
        if walked > AHEAD:
            front &= (shortest_walks == walked) & ~is_door
        new = (np.argwhere(front) + window[:2]) // CHUNK * CHUNK
        if not len(new):
            break
        corners |= dict.fromkeys((row, col) for row, col in new.tolist())
    return list(corners)
