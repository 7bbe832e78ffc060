"""The part of a level that is near enough for models: what is drawn of it in this frame, and lit."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from scene3d.level import Cell, Region
from scene3d.render.atmosphere import Lighting
from scene3d.render.box_rows import Boxes
from scene3d.render.contents import Contents
from scene3d.render.culling import Culler, Seen
from scene3d.render.horizon import Horizon
from scene3d.render.instances import Instances
from scene3d.render.instancing import DrawList, Instancer
from scene3d.render.light.maps import LightMaps
from scene3d.render.look_ahead import LookAhead, Reach
from scene3d.render.shadows.quads import Shadows
from scene3d.render.skyline import Skyline
from scene3d.render.spare_time import Steps, resumed
from scene3d.render.surroundings import Surroundings
from scene3d.render.surroundings_cache import SurroundingsCache
from scene3d.render.view import NOWHERE, View
from scene3d.scene.scene import Scene


class Models:
    def __init__(self, parent: NodePath, lights: LightMaps, scene: Scene) -> None:
        self.instancer, self._shadows, self._lights = Instancer(parent), Shadows(parent), lights
        self.seen: NDArray[np.intp] = np.empty((0, 2), np.intp)  # the cell of each instance that was drawn
        self.horizon: Horizon | None = None  # of the last frame
        self._skyline: Skyline | None = None
        self._walk: tuple[Cell, Lighting] | None = None  # the camera's cell and the lighting, if it is inside the level
        self.begin(scene, Contents(scene.level, scene.theme))

    def begin(self, scene: Scene, contents: Contents) -> None:
        self._scene, self.contents = scene, contents
        self._ahead = LookAhead(scene, contents, self.instancer, self._shadows, self._lights)
        self._cache = SurroundingsCache(scene, contents)
        self._drawn: Surroundings | None = None
        self._culler: Culler | None = None

    @property
    def surroundings(self) -> Surroundings | None:
        return self._cache.current

    def draw(
        self, view: View, region: Region, lighting: Lighting, with_ceilings: bool, culling: bool, time: float
    ) -> NDArray[np.float64]:
        """Returns the anchor from which their positions are measured."""
        self._walk = (view.cell, lighting) if view.is_inside else None
        self.horizon = None
        if region.is_empty:
            self.instancer.clear()
            self._shadows.clear()
            self.seen = self.seen[:0]
            self._lights.cover(self._scene, self.contents, region, self.seen, NOWHERE)
            return view.eye * (1, 0, 1)
        surroundings = self._surroundings_for(view, region, with_ceilings)
        is_all_close = view.is_all_close(region)
        surroundings.spin(time)
        self.horizon = surroundings.horizon(view) if culling else None
        self._skyline = surroundings.skyline(view) if culling else None
        furnished = surroundings.detail.furnished(view, region, is_all_close)
        seen = self._in_sight(surroundings, view, region, furnished)

        draw_lists = [
            DrawList(table, seen[table], table.detail.ranges(view, is_all_close)) for table in surroundings.tables
        ]
        if self.horizon:  # or else the eye may be in a wall
            draw_lists[0] = draw_lists[0]._replace(is_lean=surroundings.is_lean)
        self.instancer.draw(draw_lists, lighting)
        shadows = [(casters, seen[casters]) for casters in surroundings.all_casters]
        if not view.is_inside:  # a stand-in has no shadow
            farthest = draw_lists[0].detail_ranges.max(initial=0)
            shadows = [(casters, some.where(some.distances < farthest)) for casters, some in shadows]
        self._shadows.draw(self.contents.theme, [(casters, some.indices) for casters, some in shadows])

        self.seen = np.concatenate([table.cells.take(seen[table].indices, axis=0) for table in surroundings.tables])
        is_aloft = np.concatenate([table.is_aloft.take(seen[table].indices) for table in surroundings.tables])
        lit_with_furniture = furnished if surroundings.furniture else NOWHERE
        self._lights.cover(self._scene, self.contents, region, self.seen[~is_aloft], lit_with_furniture)
        return surroundings.anchor

    def look_ahead(self, reach: Reach) -> Steps:
        """They end once all within that reach is ready."""
        if self._walk:
            yield from resumed(self._cache.renewal or iter(()))
            if self.contents.is_furnished:
                yield from self._ahead.steps(reach, *self._walk, self.surroundings)

    def prepare(self, cell: Cell, region: Region, lighting: Lighting) -> Steps:
        """As `look_ahead`, for a storey that may not have been drawn yet."""
        if self.surroundings is None:
            self._lights.cover(self._scene, self.contents, region, self.seen[:0], NOWHERE)  # which makes the maps
        return self._ahead.steps("walk", cell, lighting, None) if self.contents.is_furnished else iter(())

    def _in_sight(self, surroundings: Surroundings, view: View, region: Region, furnished: Region) -> dict[Boxes, Seen]:
        """Furniture and shadows are drawn only in `furnished`. Furniture that has just come into sight is fetched."""
        seen, furniture = self._cull(surroundings, view), surroundings.furniture
        if furniture and len(new := furniture.blocks_in(seen[furniture.missing].indices, furnished)):
            furniture.fetch(new)
            self._lights.expect(furniture.table.prefabs)
            seen = self._cull(surroundings, view)
        if not view.is_inside:  # from inside, both regions are all that is in range
            seen = {
                boxes: some.where(boxes.are_within(some.indices, region if boxes is surroundings else furnished))
                for boxes, some in seen.items()
            }
        if view.context.is_from_outside:
            seen = {boxes: self._from_outside(boxes, some) for boxes, some in seen.items()}
        return seen

    def _cull(self, surroundings: Surroundings, view: View) -> dict[Boxes, Seen]:
        sets = surroundings.all_boxes
        if self._culler is None or self._culler.sets != sets:
            self._culler = Culler(sets, surroundings.anchor)
        return self._culler.in_sight(view, self.horizon, self._skyline)

    def _from_outside(self, boxes: Boxes, seen: Seen) -> Seen:
        """Shadows lie on the floor, and so none of them is kept."""
        if isinstance(boxes, Instances) and len(seen.indices):
            return seen.where(boxes.outer(self.contents.shown)[seen.indices])
        return seen.where(np.zeros(len(seen.indices), bool))

    def _surroundings_for(self, view: View, region: Region, with_ceilings: bool) -> Surroundings:
        surroundings = self._cache.covering(view, region, with_ceilings)
        if surroundings is not self._drawn:
            for table in surroundings.tables:
                self._lights.expect(table.prefabs)
            self._drawn = surroundings
        return surroundings
