"""The destination: a ring on the goal cell, and a shaft of light that rises above the walls."""

from math import atan2, degrees, hypot

from panda3d.core import NodePath, TransparencyAttrib

from scene3d.level import Level
from scene3d.placement import Layout
from scene3d.render.geometry import QUAD, make_node
from scene3d.render.shaders import program
from scene3d.render.view import View
from scene3d.themes.theme import Theme

BEAM_HEIGHT = 7.0  # in wall heights, under an open sky
BEAM_RANGE = 3.0  # in sight ranges: it shines through the fog


class Beacon:
    def __init__(self, parent: NodePath) -> None:
        self.visible = True
        self._node = parent.attach_new_node("beacon")
        self._pedestal = self._node.attach_new_node("pedestal")
        self._ring = self._glowing([(-0.5, 0, -0.5), (0.5, 0, -0.5), (0.5, 0, 0.5), (-0.5, 0, 0.5)])
        self._beam = self._glowing([(-0.5, 0, 0), (0.5, 0, 0), (0.5, 1, 0), (-0.5, 1, 0)], "BEAM")
        self._ring.set_depth_offset(1)

    def dress(self, theme: Theme, pedestals: list[NodePath]) -> None:
        self._pedestal.node().remove_all_children()
        for pedestal in pedestals:
            pedestal.reparent_to(self._pedestal)
        self._ring.set_y(0.02 * theme.cell_size)
        self._ring.set_scale(0.95 * theme.cell_size)
        self._beam.set_scale(0.6 * theme.cell_size, theme.wall_height * BEAM_HEIGHT, 1)

    def stand(self, level: Level, theme: Theme) -> None:
        self._node.set_pos(*Layout(level, theme).to_world(level.goal))

    def follow(self, view: View, is_reached: bool) -> tuple[float, ...]:
        """Turn the beam to the eye. Gives the shaders' `beacon`."""
        x, _, z = self._node.get_pos() - tuple(view.eye.tolist())
        distance = hypot(x, z)
        fade = min(distance / (view.range * BEAM_RANGE), 1.0) ** 2
        if not self.visible or fade == 1:
            self._node.hide()
            return is_reached, 0.0, 0.0, 1.0
        self._node.show()
        # From inside, the beam stays just ahead of the eye, so that whoever arrives sees it change colour.
        size = view.layout.cell_size
        if distance < size / 2:
            ahead_x, _, ahead_z = view.gaze
            pull = (size / 2 - distance) / (hypot(ahead_x, ahead_z) + 1e-9)
            x, z = x + ahead_x * pull, z + ahead_z * pull
        self._beam.set_pos(view.eye[0] + x - self._node.get_x(), 0, view.eye[2] + z - self._node.get_z())
        self._beam.set_h(-degrees(atan2(x, z)))
        self._beam.set_alpha_scale(min(0.6 + distance / size, 1.0))
        return is_reached, 0.0, 0.0, fade

    def _glowing(self, corners: list[tuple[float, float, float]], *features: str) -> NodePath:
        node = make_node(QUAD, vertex=corners)
        node.reparent_to(self._node)
        node.set_shader(program("beacon", *features), 1)
        node.set_transparency(TransparencyAttrib.M_alpha)
        node.set_depth_write(False)
        node.set_two_sided(True)
        return node
