"""Draws all the shadows that are in sight in one call."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from panda3d.core import ColorBlendAttrib, NodePath

from scene3d.render.crowd import Crowd
from scene3d.render.geometry import QUAD, make_node
from scene3d.render.shaders import program
from scene3d.render.shadows.atlas import TILES, Atlas
from scene3d.render.shadows.casters import Casters
from scene3d.themes.theme import Theme

AFTER_ALL_MODELS = 20  # see RoleFacts.draw_order


class Shadows:
    def __init__(self, parent: NodePath) -> None:
        self._parent = parent
        self._crowd: Crowd | None = None
        self._atlas: tuple[Theme, Atlas] | None = None

    def draw(self, theme: Theme, in_sight: Iterable[tuple[Casters, NDArray[np.intp]]]) -> None:
        if not (some := [(casters, chosen) for casters, chosen in in_sight if len(chosen)]):
            self.clear()
            return
        crowd = self._crowd = self._crowd or self._make_crowd()
        if self._atlas is None or self._atlas[0] is not theme:
            self._atlas = theme, Atlas()
            crowd.node.set_shader_input("shadow_map", self._atlas[1].texture)
        atlas = self._atlas[1]
        atlas.make_room(sum(len(chosen) for _, chosen in some))
        crowd.stand_at(np.concatenate([_rows(casters, chosen, atlas, theme) for casters, chosen in some]))
        crowd.node.show()

    def clear(self) -> None:
        if self._crowd:
            self._crowd.node.hide()

    def _make_crowd(self) -> Crowd:
        model, quad = NodePath("shadows"), make_node(QUAD, vertex=[(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)])
        quad.reparent_to(model)
        quad.set_shader(program("shadow", "INSTANCED", f"TILES {TILES}.0"), 1)
        blend = ColorBlendAttrib
        quad.set_attrib(blend.make(blend.M_add, blend.O_zero, blend.O_incoming_color))
        quad.set_depth_write(False)
        quad.set_two_sided(True)
        crowd = Crowd(model, AFTER_ALL_MODELS, instance_frame=4, instance_tile=2)
        crowd.node.reparent_to(self._parent)
        return crowd


def _rows(casters: Casters, chosen: NDArray[np.intp], atlas: Atlas, theme: Theme) -> NDArray[np.float32]:
    """As the shader reads them. A caster's picture is looked up when it is first seen, and after the atlas was full."""
    for index in chosen[casters.edition[chosen] != atlas.edition].tolist():
        kind, turn, base = casters.keys[index].tolist()
        casters.rows[index, 5:] = atlas.frame(casters.prefabs[int(kind)], turn, base, theme)
        casters.edition[index] = atlas.edition
    return casters.rows.take(chosen, axis=0)
