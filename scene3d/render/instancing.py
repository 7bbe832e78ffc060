"""Draws every instance of a prefab in one call."""

from math import sqrt
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Geom, GeomVertexArrayData, NodePath

from scene3d.render.engine import draw_in_turn
from scene3d.render.geometry import array_format, never_cull
from scene3d.render.halo import halo
from scene3d.render.patch import Patch
from scene3d.render.stand_ins import stand_in
from scene3d.render.surfaces import Surfaces
from scene3d.themes.mesh import Mesh
from scene3d.themes.prefab import Light, Prefab
from scene3d.themes.theme import Theme

TRIANGLES_A_PIXEL = 3.0  # beyond this a model shows no more than its stand-in does

_TURNS = {"prop": 0, "wall": 1, "core": 3}  # what hides most is drawn first, and the rest at 2


class Crowd:
    """The instances of some meshes."""

    def __init__(self, meshes: tuple[Mesh, ...], light: Light | None, theme: Theme, surfaces: Surfaces) -> None:
        features = ("INSTANCED", "GLOW") if any(prefab.light for prefab in theme.prefabs) else ("INSTANCED",)
        layout = array_format({"instance_position": 3, "instance_turn": 2}, divisor=1)
        self._instances = GeomVertexArrayData(layout, Geom.UH_dynamic)
        self._instances.set_num_rows(max((len(mesh.positions) for mesh in meshes), default=4))
        self.node = NodePath("crowd")
        for mesh in meshes:
            surfaces.node(mesh, features, self._instances).reparent_to(self.node)
        if light:
            halo(light, theme, self._instances).reparent_to(self.node)
        never_cull(self.node)

    def stand_at(self, rows: NDArray[np.float32]) -> None:
        self._instances.modify_handle().copy_data_from(rows)
        self.node.set_instance_count(len(rows))


class Instancer:
    """Keeps a crowd for each prefab that has been seen, for as long as its theme is in use anywhere."""

    def __init__(self, parent: NodePath, surfaces: Surfaces) -> None:
        self._flat, self.standing = parent.attach_new_node("flat"), parent.attach_new_node("standing")
        self._surfaces = surfaces
        self._crowds: WeakKeyDictionary[Theme, dict[tuple[Prefab, bool], Crowd]] = WeakKeyDictionary()
        self._shown: set[Crowd] = set()

    def draw(
        self, theme: Theme, patch: Patch, chosen: NDArray[np.intp], distances: NDArray[np.float32], detail_range: float
    ) -> None:
        """Show these instances of the patch and no others: nearest first, and as stand-ins past `detail_range`."""
        groups = patch.prefab_index[chosen] * 2 + (distances > detail_range)
        rows = patch.rows.take(chosen[np.lexsort((distances, groups))], axis=0)
        shown, first = set(), 0
        for group, count in enumerate(np.bincount(groups).tolist()):
            if count:
                crowd = self._crowd(theme, patch.prefabs[group // 2], is_stand_in=bool(group % 2))
                crowd.stand_at(rows[first : first + count])
                shown.add(crowd)
                first += count
        for crowd in self._shown - shown:
            crowd.node.detach_node()
        self._shown = shown

    def clear(self) -> None:
        for crowd in self._shown:
            crowd.node.detach_node()
        self._shown = set()

    def _crowd(self, theme: Theme, prefab: Prefab, is_stand_in: bool) -> Crowd:
        crowds = self._crowds.setdefault(theme, {})
        crowd = crowds.get((prefab, is_stand_in))
        if crowd is None:
            meshes = stand_in(prefab, theme) if is_stand_in else prefab.meshes
            crowd = crowds[prefab, is_stand_in] = Crowd(meshes, prefab.light, theme, self._surfaces)
            draw_in_turn(crowd.node, "level", _TURNS.get(prefab.role, 2))
        if crowd not in self._shown:
            crowd.node.reparent_to(self._flat if prefab.role == "floor" else self.standing)
        return crowd


def detail_pixels(theme: Theme) -> float:
    """The width of a cell on screen below which this theme's models give way to stand-ins."""
    walls_and_floors = (*theme.of_role("wall"), *theme.of_role("floor"))
    return sqrt(np.mean([prefab.triangle_count for prefab in walls_and_floors] or [1]) / TRIANGLES_A_PIXEL)
