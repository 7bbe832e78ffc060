"""Plain boxes in a prefab's average colours, for cells too small on screen to show more."""

import numpy as np

from scene3d.assets.mesh import Material, Mesh
from scene3d.render.geometry import QUAD
from scene3d.render.sampling import average_colors
from scene3d.themes.prefab import Prefab
from scene3d.themes.roles import ROLES
from scene3d.themes.theme import Theme

# A box's faces but the bottom: each one's normal, and its corners as 0 for low and 1 for high in x, y and z.
_NORMALS = np.array([(0, 1, 0), (0, 0, -1), (1, 0, 0), (0, 0, 1), (-1, 0, 0)], np.float32)
_CORNERS = np.array(
    [
        [(0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1)],
        [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)],
        [(1, 0, 0), (1, 0, 1), (1, 1, 1), (1, 1, 0)],
        [(1, 0, 1), (0, 0, 1), (0, 1, 1), (1, 1, 1)],
        [(0, 0, 1), (0, 0, 0), (0, 1, 0), (0, 1, 1)],
    ],
    np.float32,
)
_PANEL_FACES = 2  # the top and the front


def stand_in(prefab: Prefab, theme: Theme) -> tuple[Mesh, ...]:
    """Nothing for props and ceilings, and only the faces that can be seen for floors and panels."""
    if not (faces := ROLES[prefab.role].stand_in_faces):
        return ()
    half = theme.cell_size / 2
    low, high = prefab.bounds.clip((-half, 0, -half), (half, 0 if prefab.role == "floor" else np.inf, half))
    boxes = [(low, high)]
    if prefab.structure.fit == "joined":
        arms = np.array([(half * theme.wall_width, np.inf, half), (half, np.inf, half * theme.wall_width)])
        boxes = [(np.maximum(low, -arm), np.minimum(high, arm)) for arm in arms]
    faces = _PANEL_FACES if prefab.structure.fit == "panel" else faces
    top, side = average_colors(prefab)
    colors = np.ones((4 * faces, 4), np.float32)
    colors[:4, :3], colors[4:, :3] = top, side
    triangles = (np.arange(faces)[:, None, None] * 4 + QUAD).reshape(-1, 3).astype(np.uint32)
    normals = _NORMALS[:faces].repeat(4, axis=0)
    corners = _CORNERS[:faces].reshape(-1, 3)
    return tuple(
        Mesh(low + corners * (high - low), normals, triangles, Material(), None, colors) for low, high in boxes
    )
