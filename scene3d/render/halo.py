"""The soft glare around a light."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from panda3d.core import BoundingSphere, ColorBlendAttrib, NodePath

from scene3d.render.geometry import QUAD, make_node
from scene3d.render.shaders import program
from scene3d.themes.prefab import Light, Prefab
from scene3d.themes.theme import Theme

RADIUS = 0.17  # cells; less than the thinnest wall, so that it never shows through one
REACH = 1.2 * RADIUS  # from its light, as it stands a little in front of that
BRIGHTNESS = 0.45  # for a light of strength 1
STRONGEST = 1.5  # a stronger light glares no more


def halo(light: Light, theme: Theme, kind: Literal["INSTANCED", "NODE"] = "INSTANCED") -> NodePath:
    node = make_node(QUAD, vertex=[light.position] * 4, corner=[(-1, -1), (1, -1), (1, 1), (-1, 1)])
    node.set_shader(program("halo", kind), 1)
    color = tuple(channel * BRIGHTNESS * min(light.strength, STRONGEST) for channel in light.color)
    node.set_shader_inputs(radius=RADIUS * theme.cell_size, color=color)
    add, one = ColorBlendAttrib.M_add, ColorBlendAttrib.O_one
    node.set_attrib(ColorBlendAttrib.make(add, ColorBlendAttrib.O_one_minus_fbuffer_color, one))
    node.node().set_bounds(BoundingSphere(light.position, REACH * theme.cell_size))  # the shader moves its corners
    node.node().set_final(True)
    node.set_depth_write(False)
    node.set_two_sided(True)
    node.set_bin("transparent", 0)
    return node


def bounds_with_halo(prefab: Prefab, theme: Theme) -> NDArray[np.float32]:
    if prefab.light is None:
        return prefab.bounds
    centre, reach = np.array(prefab.light.position, np.float32), REACH * theme.cell_size
    return np.array([np.minimum(prefab.bounds[0], centre - reach), np.maximum(prefab.bounds[1], centre + reach)])
