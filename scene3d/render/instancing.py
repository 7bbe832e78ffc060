"""Draws many instances of a prefab in one call."""

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Geom, GeomVertexArrayData, NodePath

from scene3d.render.atmosphere import Lighting
from scene3d.render.engine import draw_in_turn
from scene3d.render.geometry import array_format, never_cull, with_instances
from scene3d.render.halo import halo
from scene3d.render.patch import Patch
from scene3d.render.stand_ins import stand_in
from scene3d.render.surfaces import surface_node
from scene3d.themes.prefab import Prefab
from scene3d.themes.roles import ROLES
from scene3d.themes.theme import Theme

# Walls are drawn in rings around the eye, the nearest first, so that few pixels are lit only to be covered.
RINGS = np.array([0.9, 1.5, 2.3, 3.4])  # cells
FAR, STAND_IN = len(RINGS), len(RINGS) + 1


class Crowd:
    """The instances of a model."""

    def __init__(self, model: NodePath, turn: int) -> None:
        layout = array_format({"instance_position": 3, "instance_turn": 2}, divisor=1)
        self._instances = GeomVertexArrayData(layout, Geom.UH_dynamic)
        self.node = with_instances(model, self._instances)
        self._count = 0
        never_cull(self.node)
        draw_in_turn(self.node, "level", turn)

    def stand_at(self, rows: NDArray[np.float32]) -> None:
        self._instances.modify_handle().copy_data_from(rows)
        if len(rows) != self._count:
            self._count = len(rows)
            self.node.set_instance_count(self._count)


class Instancer:
    """Keeps a crowd for each prefab that has been seen, for as long as its theme is in use anywhere."""

    def __init__(self, parent: NodePath) -> None:
        self._flat, self.standing = parent.attach_new_node("flat"), parent.attach_new_node("standing")
        self._models: WeakKeyDictionary[Theme, dict[tuple[Prefab, bool, Lighting], NodePath]] = WeakKeyDictionary()
        self._crowds: WeakKeyDictionary[Theme, dict[Lighting, dict[tuple[Prefab, int], Crowd]]] = WeakKeyDictionary()
        self._shown: set[Crowd] = set()

    def draw(
        self,
        patch: Patch,
        chosen: NDArray[np.intp],
        distances: NDArray[np.float32],
        detail_ranges: NDArray[np.float64],
        lighting: Lighting,
    ) -> None:
        """Show these instances of the patch and no others: nearest first, and as stand-ins past `detail_ranges`."""
        rings = RINGS.searchsorted(distances / patch.theme.cell_size)
        rings[~patch.is_wall[chosen]] = FAR
        prefab_index = patch.prefab_index[chosen]
        rings[distances > detail_ranges[prefab_index]] = STAND_IN
        groups = prefab_index * (STAND_IN + 1) + rings
        rows = patch.rows.take(chosen[np.lexsort((distances, groups))], axis=0)
        crowds = self._crowds.setdefault(patch.theme, {}).setdefault(lighting, {})
        shown, first = set(), 0
        for group, count in enumerate(np.bincount(groups).tolist()):
            if not count:
                continue
            prefab, ring = patch.prefabs[group // (STAND_IN + 1)], group % (STAND_IN + 1)
            if (prefab, ring) not in crowds:
                model = self._model(patch.theme, prefab, ring == STAND_IN, lighting)
                crowds[prefab, ring] = Crowd(model, ROLES[prefab.role].draw_order + ring * (prefab.role == "wall"))
            crowd = crowds[prefab, ring]
            if crowd not in self._shown:
                crowd.node.reparent_to(self._flat if prefab.role == "floor" else self.standing)
            crowd.stand_at(rows[first : first + count])
            shown.add(crowd)
            first += count
        self._keep_only(shown)

    def clear(self) -> None:
        self._keep_only(set())

    def _keep_only(self, shown: set[Crowd]) -> None:
        for crowd in self._shown - shown:
            crowd.node.detach_node()
        self._shown = shown

    def _model(self, theme: Theme, prefab: Prefab, is_stand_in: bool, lighting: Lighting) -> NodePath:
        models, key = self._models.setdefault(theme, {}), (prefab, is_stand_in, lighting)
        if key not in models:
            model = models[key] = NodePath(prefab.name)
            for mesh in stand_in(prefab, theme) if is_stand_in else prefab.meshes:
                surface_node(mesh, ("INSTANCED", *lighting.features), lighting.constants).reparent_to(model)
            if prefab.light and not is_stand_in:
                halo(prefab.light, theme).reparent_to(model)
        return models[key]
