"""Draws all the shadows that are in sight in one call."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from panda3d.core import ColorBlendAttrib, NodePath

from scene3d.render.geometry import QUAD, make_node
from scene3d.render.instance_buffer import InstanceBuffer
from scene3d.render.shaders import program
from scene3d.render.shadows.atlas import TILES, Atlas
from scene3d.render.shadows.casters import FRAME_LENGTH, Casters
from scene3d.render.spare_time import Steps
from scene3d.themes.theme import Theme

AFTER_ALL_MODELS = 20  # see RoleFacts.draw_order


class Shadows:
    def __init__(self, parent: NodePath) -> None:
        self._parent = parent
        self._buffer: InstanceBuffer | None = None
        self._atlas: tuple[Theme, Atlas] | None = None

    def draw(self, theme: Theme, in_sight: Iterable[tuple[Casters, NDArray[np.intp]]]) -> None:
        if not (some := [(casters, chosen) for casters, chosen in in_sight if len(chosen)]):
            self.clear()
            return
        buffer, atlas = self._buffer_and_atlas(theme)
        atlas.make_room(sum(len(chosen) for _, chosen in some))
        rows = b"".join(_rows(casters, chosen, atlas, theme).tobytes() for casters, chosen in some)
        if rows != buffer.rows:
            buffer.upload(rows)
        buffer.node.show()

    def prepare(self, theme: Theme, casters: Casters) -> Steps:
        """Makes their pictures before they are seen, as far as the atlas has room."""
        while self._atlas is None or self._atlas[0] is not theme:
            yield partial(self._buffer_and_atlas, theme)
        _, atlas = self._atlas
        for prefab_index, yaw_step, base in set(map(tuple, casters.keys.tolist())):
            if atlas.is_half_full:
                return
            atlas.frame(casters.prefabs[int(prefab_index)], yaw_step, base, theme)
            yield None

    def clear(self) -> None:
        if self._buffer:
            self._buffer.node.hide()

    def _buffer_and_atlas(self, theme: Theme) -> tuple[InstanceBuffer, Atlas]:
        buffer = self._buffer = self._buffer or self._make_buffer()
        if self._atlas is None or self._atlas[0] is not theme:
            self._atlas = theme, Atlas()
            buffer.node.set_shader_input("shadow_map", self._atlas[1].texture)
        return buffer, self._atlas[1]

    def _make_buffer(self) -> InstanceBuffer:
        model, quad = NodePath("shadows"), make_node(QUAD, vertex=[(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)])
        quad.reparent_to(model)
        quad.set_shader(program("shadow", "INSTANCED", f"TILES {TILES}.0"), 1)
        blend = ColorBlendAttrib
        quad.set_attrib(blend.make(blend.M_add, blend.O_zero, blend.O_incoming_color))
        quad.set_depth_write(False)
        quad.set_two_sided(True)
        buffer = InstanceBuffer(model, self._parent, AFTER_ALL_MODELS, instance_frame=4, instance_tile=2)
        buffer.node.reparent_to(self._parent)
        buffer.node.hide()
        return buffer


def _rows(casters: Casters, chosen: NDArray[np.intp], atlas: Atlas, theme: Theme) -> NDArray[np.float32]:
    """As the shader reads them. A caster's picture is looked up when it is first seen, and after the atlas was full."""
    for index in chosen[casters.generation[chosen] != atlas.generation].tolist():
        prefab_index, yaw_step, base = casters.keys[index].tolist()
        casters.rows[index, -FRAME_LENGTH:] = atlas.frame(casters.prefabs[int(prefab_index)], yaw_step, base, theme)
        casters.generation[index] = atlas.generation
        atlas.write()
    return casters.rows.take(chosen, axis=0)
