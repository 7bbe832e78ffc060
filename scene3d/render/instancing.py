"""Draws the instances that are in sight, with an instance buffer for each prefab."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from scene3d.assets.mesh import Mesh
from scene3d.render.atmosphere import Lighting
from scene3d.render.cores import is_core, without_box
from scene3d.render.culling import Seen
from scene3d.render.halo import halo
from scene3d.render.instance_buffer import InstanceBuffer
from scene3d.render.instances import ROW_BYTES, Instances
from scene3d.render.light.scenery_heights import stands_on_a_wall
from scene3d.render.merging import merged
from scene3d.render.shaders import features_in_use
from scene3d.render.software_meshes import subdivided, without_buried
from scene3d.render.spare_time import Handover
from scene3d.render.stand_ins import stand_in
from scene3d.render.surfaces import surface_node
from scene3d.themes.prefab import Prefab
from scene3d.themes.roles import ROLES
from scene3d.themes.theme import Theme

# Walls are drawn in rings around the eye, the nearest first, so that few pixels are lit only to be covered.
RINGS = np.array([0.9, 1.5, 2.3, 3.4])  # cells
FAR, STAND_IN = len(RINGS), len(RINGS) + 1
FROM_MAPS = "GLOW", "ROOFED"  # what is on top of the walls does without these features, and so without the light maps


class Form(NamedTuple):
    """Which of a prefab's models is meant."""

    is_stand_in: bool = False
    # A core without its hidden box, or a floor that does not read the shade map. Where it is used, it looks the same.
    is_lean: bool = False


# A prefab has a buffer for each of these rings and forms. An instance's slot is number `2 * ring + is_lean`.
_SLOTS = [(ring, Form(ring == STAND_IN, is_lean)) for ring in range(STAND_IN + 1) for is_lean in (False, True)]

Surface = tuple[Mesh, tuple[str, ...]]  # with the features of its shader
Buffers = dict[tuple[Prefab, int], InstanceBuffer]  # by prefab and slot


class DrawList(NamedTuple):
    """The instances of a table that are to be drawn."""

    table: Instances
    seen: Seen
    detail_ranges: NDArray[np.float64]  # for each prefab; past it, its stand-in is drawn
    is_lean: NDArray[np.bool_] | None = None  # for each instance of the table


class Instancer:
    """Keeps a buffer for each prefab that has been seen, for as long as its theme is in use anywhere."""

    def __init__(self, parent: NodePath) -> None:
        self._flat, self.standing = parent.attach_new_node("flat"), parent.attach_new_node("standing")
        self._models: WeakKeyDictionary[Theme, dict[tuple[Prefab, Form, Lighting], NodePath]] = WeakKeyDictionary()
        self._buffers: WeakKeyDictionary[Theme, dict[Lighting, Buffers]] = WeakKeyDictionary()
        self._by_group: WeakKeyDictionary[Instances, dict[Lighting, dict[int, InstanceBuffer]]] = WeakKeyDictionary()
        self._shown: set[InstanceBuffer] = set()

    def share_models(self, other: "Instancer") -> None:
        self._models = other._models

    def draw(self, draw_lists: list[DrawList], lighting: Lighting) -> None:
        """Show these instances and no others."""
        self._keep_only([buffer for draw_list in draw_lists for buffer in self._upload(draw_list, lighting)])

    def clear(self) -> None:
        self._keep_only([])

    def prepare(self, theme: Theme, prefab: Prefab, lighting: Lighting) -> Handover | None:
        """Works out a prefab's model before it is seen. The handover makes its nodes."""
        models, key = self._models.setdefault(theme, {}), (prefab, Form(), lighting)
        if key in models:
            return None
        surfaces = _surfaces(theme, *key)

        def make_nodes() -> None:
            if key not in models:
                models[key] = _node(surfaces, theme, *key)

        return make_nodes

    def _upload(self, draw_list: DrawList, lighting: Lighting) -> list[InstanceBuffer]:
        """Fills a buffer for each prefab and slot, with the nearest instance first. Most stay as they were."""
        table, (chosen, distances), detail_ranges, is_lean = draw_list
        prefab_index = table.prefab_index.take(chosen)
        rings = np.where(table.is_wall.take(chosen), (RINGS * table.theme.cell_size).searchsorted(distances), FAR)
        rings[distances > detail_ranges.take(prefab_index)] = STAND_IN
        groups = prefab_index * len(_SLOTS) + 2 * rings
        if is_lean is not None:
            groups += is_lean.take(chosen)
        rows = table.rows.take(chosen.take(np.lexsort((distances, groups))), axis=0).tobytes()
        counts = np.bincount(groups)
        (used,) = counts.nonzero()
        known = self._by_group.setdefault(table, {}).setdefault(lighting, {})
        buffers, first = [], 0
        for group, end in zip(used.tolist(), (counts.take(used).cumsum() * ROW_BYTES).tolist(), strict=True):
            buffer = known.get(group) or known.setdefault(group, self._buffer(table, group, lighting))
            if (own := rows[first:end]) != buffer.rows:
                buffer.upload(own)
            buffers.append(buffer)
            first = end
        return buffers

    def _buffer(self, table: Instances, group: int, lighting: Lighting) -> InstanceBuffer:
        prefab, slot = table.prefabs[group // len(_SLOTS)], group % len(_SLOTS)
        buffers = self._buffers.setdefault(table.theme, {}).setdefault(lighting, {})
        if (prefab, slot) not in buffers:
            ring, form = _SLOTS[slot]
            draw_order = ROLES[prefab.role].draw_order + (ring if prefab.role == "wall" else 0)
            parent = self._flat if prefab.role == "floor" else self.standing
            buffers[prefab, slot] = InstanceBuffer(self._model(table.theme, prefab, form, lighting), parent, draw_order)
        return buffers[prefab, slot]

    def _keep_only(self, buffers: list[InstanceBuffer]) -> None:
        """New ones are attached in this order, which decides between faces that lie in one plane."""
        before, self._shown = self._shown, set(buffers)
        for buffer in before - self._shown:
            buffer.node.detach_node()
        for buffer in filterfalse(before.__contains__, buffers):
            buffer.node.reparent_to(buffer.parent)

    def _model(self, theme: Theme, prefab: Prefab, form: Form, lighting: Lighting) -> NodePath:
        models, key = self._models.setdefault(theme, {}), (prefab, form, lighting)
        if key not in models:
            models[key] = _node(_surfaces(theme, *key), theme, *key)
        return models[key]


def _node(surfaces: list[Surface], theme: Theme, prefab: Prefab, form: Form, lighting: Lighting) -> NodePath:
    model = NodePath(prefab.name)
    for mesh, features in surfaces:
        surface_node(mesh, features, lighting.constants).reparent_to(model)
    if prefab.light and not form.is_stand_in:
        halo(prefab.light, theme).reparent_to(model)
    return model


def _surfaces(theme: Theme, prefab: Prefab, form: Form, lighting: Lighting) -> list[Surface]:
    return [_surface(mesh, prefab, form, theme, lighting) for mesh in merged(_meshes(prefab, form, theme))]


def _meshes(prefab: Prefab, form: Form, theme: Theme) -> Sequence[Mesh]:
    if form.is_stand_in:
        return stand_in(prefab, theme)
    return without_box(prefab, theme.cell_size) if form.is_lean and is_core(prefab) else prefab.meshes


def _surface(mesh: Mesh, prefab: Prefab, form: Form, theme: Theme, lighting: Lighting) -> Surface:
    is_piece, is_floor = ROLES[prefab.role].is_free_standing and not prefab.is_partition, prefab.role == "floor"
    is_aloft = stands_on_a_wall(prefab, theme)
    own_features = features_in_use(PIECE=is_piece, FLOOR=is_floor, IN_THE_OPEN=is_aloft or (is_floor and form.is_lean))
    features = ["INSTANCED", *(it for it in lighting.features if not (is_aloft and it in FROM_MAPS)), *own_features]
    if lighting.is_for_software:
        mesh = without_buried(mesh, prefab, theme)
        # The edge of a shadow on the floor is finer than its triangles could show.
        if not is_floor and "BLEND" not in features and (fine := subdivided(mesh, theme.cell_size)):
            mesh, features = fine, [*features, "VERTEX_LIT"]
    return mesh, tuple(features)
