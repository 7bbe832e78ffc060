"""The rolling ball as it is seen: the theme's model, or else a striped one."""

from math import degrees, hypot

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Quat, Vec3

from scene3d.assets.mesh import Material, Mesh
from scene3d.color import to_linear
from scene3d.render.geometry import set_visible
from scene3d.render.stack import Stack
from scene3d.scene.ball import DRAWN_RADIUS
from scene3d.scene.body import Body
from scene3d.themes.prefab import Prefab

STRIPES = (0.96, 0.95, 0.9, 1.0), (0.9, 0.25, 0.16, 1.0)
GORES, FACETS = 6, 6  # stripes from pole to pole, and facets across each
RINGS = 18
SHADOW_LIFT = 0.012  # cells above the floor
SHADOW_SIZE = 1.25  # of the ball's radius
SHADOW_SIDES = 24
GLOW = 0.12  # of a stripe's colour, so that the ball is easy to see in a dark theme


class RollingBall:
    """It is made for the body's present theme, and has to be made anew for another."""

    def __init__(self, stack: Stack, body: Body) -> None:
        self.theme, stage = body.scene.theme, stack.ground
        self._stack, self._body, self._storey = stack, body, 0
        self._radius = DRAWN_RADIUS * self.theme.cell_size
        self._place = body.x, body.z
        self.node = stack.root.attach_new_node("ball")
        self._spinner = self.node.attach_new_node("spinner")

        prefab = next(iter(self.theme.of_role("ball")), None) or _striped_ball()
        low, high = prefab.bounds
        scale = 2 * self._radius / float((high - low).max())
        model = stage.prefab_node(prefab)
        model.reparent_to(self._spinner)
        model.set_scale(scale)
        model.set_pos(*(-(low + high) / 2 * scale))

        self._shadow = stage.prefab_node(blob_shadow())
        self._shadow.reparent_to(self.node)
        self._shadow.set_scale(SHADOW_SIZE * self._radius)
        self._shadow.set_y(SHADOW_LIFT * self.theme.cell_size)
        self.roll()

    def roll(self) -> None:
        """Rolls it to where the body is."""
        body, terrain = self._body, self._body.scene.terrain
        step_x, step_z = body.x - self._place[0], body.z - self._place[1]
        self._place = body.x, body.z
        self.node.set_pos(body.x, body.ground, body.z)
        self._spinner.set_y(self._radius + body.footing.lift)
        is_on_a_floor = not (terrain.ground(body.x, body.z) or terrain.is_pit(body.cell))
        set_visible(self._shadow, is_on_a_floor)
        if self._storey != body.scene.number:
            self._storey = body.scene.number
            self._stack[self._storey].relight(self.node)
        if step := hypot(step_x, step_z):
            rotation = Quat()
            rotation.set_from_axis_angle(degrees(step / self._radius), Vec3(step_z / step, 0, -step_x / step))
            rolled = self._spinner.get_quat() * rotation
            rolled.normalize()
            self._spinner.set_quat(rolled)


def _striped_ball() -> Prefab:
    down = np.linspace(0, np.pi, RINGS + 1)[:, None]
    meshes = []
    for gore in range(GORES):
        around = np.linspace(gore, gore + 1, FACETS + 1) * 2 * np.pi / GORES
        points = np.broadcast_arrays(np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around))
        normals = np.stack(points, axis=-1).reshape(-1, 3).astype(np.float32)
        red, green, blue, alpha = to_linear(STRIPES[gore % 2]).tolist()
        glow = red * GLOW, green * GLOW, blue * GLOW
        material = Material("stripe", (red, green, blue, alpha), emission=glow)
        meshes.append(Mesh(normals, normals, _grid_triangles(RINGS, FACETS), material))
    return Prefab("ball", "ball", tuple(meshes))


def blob_shadow() -> Prefab:
    """A disc of radius 1 that fades towards its rim."""
    reach, around = np.array([[0.0], [0.55], [1.0]]), np.linspace(0, 2 * np.pi, SHADOW_SIDES + 1)
    points = np.stack(np.broadcast_arrays(reach * np.cos(around), 0.0, reach * np.sin(around)), axis=-1)
    positions = points.reshape(-1, 3).astype(np.float32)
    colors = np.zeros((len(positions), 4), np.float32)
    colors[:, 3] = np.repeat([0.6, 0.45, 0.0], len(around))
    normals = np.zeros_like(positions) + np.array([0, 1, 0], np.float32)
    material = Material("shadow", alpha="blend", unlit=True)
    triangles = _grid_triangles(len(reach) - 1, SHADOW_SIDES)
    return Prefab("shadow", "ball", (Mesh(positions, normals, triangles, material, colors=colors),))


def _grid_triangles(rows: int, cols: int) -> NDArray[np.uint32]:
    """Two for each square of a grid with one more row and column of points."""
    corners = np.arange((rows + 1) * (cols + 1)).reshape(rows + 1, cols + 1)[:-1, :-1].reshape(-1, 1)
    return (corners + np.array([0, cols + 1, 1, 1, cols + 1, cols + 2])).reshape(-1, 3).astype(np.uint32)
