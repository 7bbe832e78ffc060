"""What finishes a diorama where it was cut out of its level. Masks cover `window`."""

import numpy as np

from scene3d.level import Region
from scene3d.level.tile import Mask
from scene3d.placement import Batch, Layout
from scene3d.placement.sides import FACING_YAW, OUTWARD, STEPS, each_side, sides_with
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.shape import Shape
from scene3d.themes.fitting.solids import FRONT, UP, box
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

STUB_HEIGHT, PLINTH_HEIGHT = 0.2, 0.4  # of the eye's
PLINTH_SHADE = 0.55  # of the walls' colour
# In cells.
STUB_THICKNESS = 0.08
IN_A_TILE = 0.001  # so that a tile's own edge hides the plinth


def stubs(layout: Layout, theme: Theme, window: Region, inside: Mask, is_cut_away: Mask) -> list[Batch]:
    """Indoors, the foot of each near wall stays. It shows the doors, and what furniture stands against."""
    if theme.look.ground or theme.has_joined_walls:
        return []
    half, wall = theme.cell_size / 2, mean_material(Shape(theme.of_role("wall")[0].meshes), UP)
    stub = box((-half, 0, 0), (half, STUB_HEIGHT * theme.eye_height, STUB_THICKNESS * theme.cell_size), wall)
    owners, sides = each_side(np.pad(sides_with(inside), 1)[is_cut_away])
    cells = np.argwhere(is_cut_away)[owners] + window[:2]
    positions = layout.to_world(cells) + half * OUTWARD[sides]
    return [Batch(Prefab("cut wall", "thing", stub.meshes), cells + STEPS[sides], positions, FACING_YAW[sides])]


def plinth(layout: Layout, theme: Theme, window: Region, shown: list[Batch]) -> list[Batch]:
    """The edge of a slab under a thin floor, which would look like paper without one."""
    floors = [batch for batch in shown if batch.role == "floor" and len(batch)]
    height = PLINTH_HEIGHT * theme.eye_height
    if all(batch.prefab.bounds[0, 1] < -height / 2 for batch in floors):
        return []
    is_tiled = np.zeros(window.shape, bool)
    for batch in floors:
        is_tiled[tuple((batch.cells - window[:2]).T)] = True
    half, inset = theme.cell_size / 2, IN_A_TILE * theme.cell_size
    material = mean_material(Shape(theme.of_role("wall")[0].meshes), FRONT, shade=PLINTH_SHADE)
    edge = box((-half, -height, inset), (half, -inset, inset), material, [FRONT])
    owners, sides = each_side(np.pad(sides_with(~is_tiled), 1)[is_tiled])
    cells = np.argwhere(is_tiled)[owners] + window[:2]
    positions = layout.to_world(cells) + half * OUTWARD[sides]
    return [Batch(Prefab("plinth", "slab", edge.meshes), cells, positions, FACING_YAW[sides])]
