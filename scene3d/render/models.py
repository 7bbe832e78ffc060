"""The part of a level that is near enough for models: what is drawn of it in this frame, and lit."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from scene3d.level import Cell, Region
from scene3d.render.atmosphere import Lighting
from scene3d.render.contents import Contents
from scene3d.render.horizon import Horizon
from scene3d.render.instances import Boxes, Indices, Instances, Seen, in_sight
from scene3d.render.instancing import DrawList, Instancer
from scene3d.render.light.maps import LightMaps
from scene3d.render.look_ahead import LookAhead
from scene3d.render.shadows.quads import Shadows
from scene3d.render.surroundings import Surroundings
from scene3d.render.view import View
from scene3d.scene.scene import Scene

SLACK = 5  # cells that the camera can move before its surroundings are placed again
NOWHERE = Region(0, 0, 0, 0)


class Models:
    def __init__(self, parent: NodePath, lights: LightMaps, scene: Scene) -> None:
        self.instancer, self._shadows, self._lights = Instancer(parent), Shadows(parent), lights
        self.seen: NDArray[np.intp] = np.empty((0, 2), np.intp)  # the cell of each instance that was drawn
        self.horizon: Horizon | None = None  # of the last frame
        self._idle: tuple[Cell, Lighting] | None = None  # after a light frame in the level: where, and how lit
        self.begin(scene, Contents(scene.level, scene.theme))

    def begin(self, scene: Scene, contents: Contents) -> None:
        self._scene, self.contents = scene, contents
        self._ahead = LookAhead(scene, contents, self.instancer, self._lights)
        self.surroundings: Surroundings | None = None

    def draw(
        self, view: View, region: Region, lighting: Lighting, with_ceilings: bool, culling: bool, time: float
    ) -> NDArray[np.float64]:
        """Gives the anchor from which their positions are measured."""
        self._idle = (view.cell, lighting) if view.is_inside else None
        self.horizon = None
        if 0 in region.shape:
            self.instancer.clear()
            self._shadows.clear()
            self.seen = self.seen[:0]
            self._lights.cover(self._scene, self.contents, region, self.seen, NOWHERE)
            return view.eye * (1, 0, 1)
        surroundings, is_all_close = self._surroundings_for(view, region, with_ceilings), view.is_all_close(region)
        surroundings.spin(time)
        self.horizon = horizon = surroundings.horizon(view) if culling else None
        close = surroundings.detail.furnished(view, region, is_all_close)
        furnished = close if surroundings.furniture else NOWHERE
        furniture = surroundings.furniture if 0 not in close.shape else None
        fixed: dict[Boxes, Region] = (
            {surroundings: region, surroundings.casters: close} if surroundings.casters else {surroundings: region}
        )
        seen = in_sight(fixed | (furniture.parts(close) if furniture else {}), view, horizon)
        if furniture and len(new := seen[furniture.missing][0]):
            furniture.fetch(new)
            self._idle = None
            self._lights.expect(furniture.table.prefabs)
            seen |= in_sight(furniture.parts(close), view, horizon)
        tables: list[Instances] = [surroundings, furniture.table] if furniture else [surroundings]
        if view.context.is_from_outside:
            seen = {some: self._from_outside(some, *each) for some, each in seen.items()}
        draw_lists = [DrawList(table, *seen[table], table.detail.ranges(view, is_all_close)) for table in tables]
        self.instancer.draw(draw_lists, lighting)
        casters = [surroundings.casters, furniture.casters] if furniture else [surroundings.casters]
        farthest = np.inf if view.is_inside else draw_lists[0].detail_ranges.max(initial=0)
        shadows = [(some, seen[some][0][seen[some][1] < farthest]) for some in casters if some]
        self._shadows.draw(self.contents.theme, shadows)
        self.seen = np.concatenate([table.cells.take(chosen, axis=0) for table, chosen, _, _ in draw_lists])
        if self._lights.cover(self._scene, self.contents, region, self.seen, furnished):
            self._idle = None
        return surroundings.anchor

    def look_ahead(self) -> bool:
        """Only after a frame that had little else to do. True once all is ready."""
        return self._idle is not None and (not self.contents.is_furnished or self._ahead.work(*self._idle))

    def prepare(self, cell: Cell, region: Region, lighting: Lighting) -> bool:
        """The same, for a storey that may not have been drawn yet."""
        if self.surroundings is None:
            self._lights.cover(self._scene, self.contents, region, self.seen[:0], NOWHERE)  # which makes the maps
        return not self.contents.is_furnished or self._ahead.work(cell, lighting)

    def _from_outside(self, boxes: Boxes, chosen: Indices, distances: NDArray[np.float32]) -> Seen:
        """Shadows lie on the floor, and so none of them is kept."""
        kept = boxes.outer(self.contents.shown)[chosen] if isinstance(boxes, Instances) and len(chosen) else chosen < 0
        return chosen[kept], distances[kept]

    def _surroundings_for(self, view: View, region: Region, with_ceilings: bool) -> Surroundings:
        # From inside, all that is in range is placed, so that turning round costs nothing.
        needed, surroundings = view.around(view.range) if view.is_inside else region, self.surroundings
        if (
            surroundings is None
            or surroundings.has_ceilings != with_ceilings
            or not _suits(surroundings.region, needed)
        ):
            placed = needed.grown(SLACK + max(needed.shape) // 32)
            surroundings = self.surroundings = Surroundings(self._scene, self.contents, placed, with_ceilings)
            self._lights.expect(surroundings.prefabs)
            self._idle = None
        return surroundings


def _suits(region: Region, needed: Region) -> bool:
    """After a wide view, a close one should not go on sifting all of its instances."""
    return region.contains(needed) and max(region.shape) <= 2 * (max(needed.shape) + 2 * SLACK)
