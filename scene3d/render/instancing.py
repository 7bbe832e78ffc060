"""Draws the instances that are in sight, with an instance buffer for each prefab."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from scene3d.assets.mesh import Mesh
from scene3d.render.atmosphere import Lighting
from scene3d.render.cores import without_box
from scene3d.render.culling import Seen
from scene3d.render.halo import halo
from scene3d.render.instance_buffer import InstanceBuffer
from scene3d.render.instances import Instances
from scene3d.render.merging import merged
from scene3d.render.shaders import features_in_use
from scene3d.render.software_meshes import subdivided, without_buried
from scene3d.render.stand_ins import stand_in
from scene3d.render.surfaces import surface_node
from scene3d.themes.prefab import Prefab
from scene3d.themes.roles import ROLES
from scene3d.themes.theme import Theme

# Walls are drawn in rings around the eye, the nearest first, so that few pixels are lit only to be covered.
RINGS = np.array([0.9, 1.5, 2.3, 3.4])  # cells
FAR, WITHOUT_BOX, STAND_IN = range(len(RINGS), len(RINGS) + 3)  # these count as further rings


Buffers = dict[tuple[Prefab, int], InstanceBuffer]  # by prefab and ring


class DrawList(NamedTuple):
    """The instances of a table that are to be drawn."""

    table: Instances
    seen: Seen
    detail_ranges: NDArray[np.float64]  # for each prefab; past it, its stand-in is drawn
    hidden_boxes: NDArray[np.bool_] | None = None  # for each instance of the table; see cores.py


class Instancer:
    """Keeps a buffer for each prefab that has been seen, for as long as its theme is in use anywhere."""

    def __init__(self, parent: NodePath) -> None:
        self._flat, self.standing = parent.attach_new_node("flat"), parent.attach_new_node("standing")
        self._models: WeakKeyDictionary[Theme, dict[tuple[Prefab, int, Lighting], NodePath]] = WeakKeyDictionary()
        self._buffers: WeakKeyDictionary[Theme, dict[Lighting, Buffers]] = WeakKeyDictionary()
        self._shown: set[InstanceBuffer] = set()

    def share_models(self, other: "Instancer") -> None:
        self._models = other._models

    def draw(self, draw_lists: list[DrawList], lighting: Lighting) -> None:
        """Show these instances and no others."""
        self._keep_only({buffer for draw_list in draw_lists for buffer in self._upload(draw_list, lighting)})

    def clear(self) -> None:
        self._keep_only(set())

    def prepare(self, theme: Theme, prefab: Prefab, lighting: Lighting) -> None:
        """Makes a prefab's model before it is seen."""
        self._model(theme, prefab, FAR, lighting)

    def _upload(self, draw_list: DrawList, lighting: Lighting) -> Iterator[InstanceBuffer]:
        """Fills a buffer for each prefab and ring, with the nearest instance first."""
        table, (chosen, distances), detail_ranges, hidden_boxes = draw_list
        rings = RINGS.searchsorted(distances / table.theme.cell_size)
        rings[~table.is_wall[chosen]] = FAR
        if hidden_boxes is not None:
            rings[hidden_boxes[chosen]] = WITHOUT_BOX
        prefab_index = table.prefab_index[chosen]
        rings[distances > detail_ranges[prefab_index]] = STAND_IN
        groups = prefab_index * (STAND_IN + 1) + rings
        rows = table.rows.take(chosen[np.lexsort((distances, groups))], axis=0)
        buffers = self._buffers.setdefault(table.theme, {}).setdefault(lighting, {})
        first, counts = 0, np.bincount(groups)
        (used,) = counts.nonzero()
        for group, count in zip(used.tolist(), counts[used].tolist(), strict=True):
            prefab, ring = table.prefabs[group // (STAND_IN + 1)], group % (STAND_IN + 1)
            if (prefab, ring) not in buffers:
                model = self._model(table.theme, prefab, max(ring, FAR), lighting)
                draw_order = ROLES[prefab.role].draw_order + (ring if prefab.role == "wall" else 0)
                buffers[prefab, ring] = InstanceBuffer(model, draw_order)
            buffer = buffers[prefab, ring]
            if buffer not in self._shown:
                buffer.node.reparent_to(self._flat if prefab.role == "floor" else self.standing)
            buffer.upload(rows[first : first + count])
            yield buffer
            first += count

    def _keep_only(self, shown: set[InstanceBuffer]) -> None:
        for buffer in self._shown - shown:
            buffer.node.detach_node()
        self._shown = shown

    def _model(self, theme: Theme, prefab: Prefab, form: int, lighting: Lighting) -> NodePath:
        models, key = self._models.setdefault(theme, {}), (prefab, form, lighting)
        if key not in models:
            model = models[key] = NodePath(prefab.name)
            for mesh in merged(_meshes(prefab, form, theme)):
                _surface(mesh, prefab, theme, lighting).reparent_to(model)
            if prefab.light and form != STAND_IN:
                halo(prefab.light, theme).reparent_to(model)
        return models[key]


def _meshes(prefab: Prefab, form: int, theme: Theme) -> Sequence[Mesh]:
    if form == STAND_IN:
        return stand_in(prefab, theme)
    return without_box(prefab, theme.cell_size) if form == WITHOUT_BOX else prefab.meshes


def _surface(mesh: Mesh, prefab: Prefab, theme: Theme, lighting: Lighting) -> NodePath:
    features = ["INSTANCED", *lighting.features, *features_in_use(PIECE=ROLES[prefab.role].is_free_standing)]
    if lighting.is_for_software:
        mesh = without_buried(mesh, prefab, theme)
        # The edge of a shadow on the floor is finer than its triangles could show.
        if prefab.role != "floor" and "BLEND" not in features and (fine := subdivided(mesh, theme.cell_size)):
            mesh, features = fine, [*features, "VERTEX_LIT"]
    return surface_node(mesh, tuple(features), lighting.constants)
