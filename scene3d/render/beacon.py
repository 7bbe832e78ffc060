"""The destination: a ring on the goal cell, and a shaft of light that rises above the walls."""

from math import atan2, degrees, hypot

from panda3d.core import NodePath, TransparencyAttrib

from scene3d.level import Level
from scene3d.placement import Layout
from scene3d.render.geometry import QUAD, make_node
from scene3d.render.light.exposure import lamp_headroom
from scene3d.render.shaders import program
from scene3d.render.view import View
from scene3d.themes.theme import Theme

BEAM_HEIGHT = 7.0  # in wall heights, under an open sky
BEAM_RANGE = 3.0  # in sight ranges: it shines through the fog
NEAR, FAR = 0.7, 2.5  # cells from the eye, at which the beam is gone, and whole
GLOW, NEAR_GLOW = 2.2, 0.12  # the most light that it throws, and the share of that which is left for whoever is near
RING_LIFT, RING_WIDTH, BEAM_WIDTH = 0.02, 0.95, 0.6  # cells


class Beacon:
    def __init__(self, parent: NodePath) -> None:
        self.visible, self._glow = True, GLOW
        self._node = parent.attach_new_node("beacon")
        self._pedestal = self._node.attach_new_node("pedestal")
        self._ring = self._glowing([(-0.5, 0, -0.5), (0.5, 0, -0.5), (0.5, 0, 0.5), (-0.5, 0, 0.5)])
        self._beam = self._glowing([(-0.5, 0, 0), (0.5, 0, 0), (0.5, 1, 0), (-0.5, 1, 0)], "BEAM")
        self._ring.set_depth_offset(1)

    def set_theme(self, theme: Theme, pedestals: list[NodePath]) -> None:
        self._glow = min(GLOW, lamp_headroom(theme))  # or it would burn out a pale room
        self._pedestal.node().remove_all_children()
        for pedestal in pedestals:
            pedestal.reparent_to(self._pedestal)
        self._ring.set_y(RING_LIFT * theme.cell_size)
        self._ring.set_scale(RING_WIDTH * theme.cell_size)
        self._beam.set_scale(BEAM_WIDTH * theme.cell_size, theme.wall_height * BEAM_HEIGHT, 1)

    def move_to_goal(self, level: Level, theme: Theme) -> None:
        self._node.set_pos(*Layout(level, theme).to_world(level.goal))

    def follow(self, view: View, is_reached: bool, is_shown: bool, has_beam: bool) -> tuple[float, ...]:
        """Faces the beam to the eye, and returns the value of the shaders' `beacon` uniform."""
        x, y, z = self._node.get_pos() - tuple(view.eye.tolist())
        y = min(y + view.layout.cell_size, 0.0)  # an eye above the walls is not in the light
        distance = hypot(x, z)
        fade = min(distance / (view.range * BEAM_RANGE), 1.0) ** 2
        is_shown = is_shown and self.visible
        if not is_shown or fade == 1:
            self._node.hide()
            return is_reached, self._glow * is_shown, 0.0, 1.0
        self._node.show()
        # Whoever stands in its light would see nothing else, so it dims as they come near. The ring stays.
        farness = min(max((hypot(x, y, z) / view.layout.cell_size - NEAR) / (FAR - NEAR), 0.0), 1.0)
        farness *= has_beam
        self._beam.set_h(-degrees(atan2(x, z)))
        self._beam.set_alpha_scale(farness)
        return is_reached, self._glow * (NEAR_GLOW + (1 - NEAR_GLOW) * farness), 0.0, fade

    def _glowing(self, corners: list[tuple[float, float, float]], *features: str) -> NodePath:
        node = make_node(QUAD, vertex=corners)
        node.reparent_to(self._node)
        node.set_shader(program("beacon", *features), 1)
        node.set_transparency(TransparencyAttrib.M_alpha)
        node.set_depth_write(False)
        node.set_two_sided(True)
        return node
