"""What the storeys above and below do to the light of one."""

from collections.abc import Sequence
from math import hypot

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Level, Region
from scene3d.render.light.moving import Lamp
from scene3d.render.light.shade import shadow_height
from scene3d.render.openings import is_open
from scene3d.scene.scene import Scene
from scene3d.themes.theme import Theme

ROOFED, DEEPEST_SHADOW = 255, 245  # in the shade map; see out_of_shadow in light.glsl
SPILL = 0.9  # cells from an opening at which a lamp begins to shine through it; less than a wall's cell


def shadow_under(
    roofs: Sequence[Level],
    opaque: NDArray[np.bool_],
    scenery: NDArray[np.float32] | None,
    region: Region,
    texels: int,
    theme: Theme,
) -> NDArray[np.uint8]:
    """As `shadow_height`. What one of these storeys covers is in shadow at any height, and casts one like a wall."""
    is_covered = np.any([~is_open(level, region) for level in roofs], axis=0)
    is_covered = is_covered.repeat(texels, axis=0).repeat(texels, axis=1)
    if is_covered.all():
        return np.full(opaque.shape, ROOFED, np.uint8)
    heights = np.minimum(shadow_height(opaque | is_covered, scenery, texels, theme), DEEPEST_SHADOW)
    return np.where(is_covered, np.uint8(ROOFED), heights)


def lamp_on_storey(lamp: Lamp, scene: Scene) -> Lamp | None:
    """A moving light, given in a storey's space, as that storey gets it. From the next, it needs an opening."""
    x, y, z = lamp.position
    own = scene.storeys.number_at(scene.floor + y)
    if abs(own - scene.number) != 1:
        return lamp if own == scene.number else None
    near, (row, col) = Region.around(scene.layout.to_cell(x, z), 1), scene.layout.to_grid(x, z)
    cells = np.argwhere(is_open(scene.storeys.levels[max(own, scene.number)], near, with_empty=False)) + near[:2]
    gaps = [hypot(max(abs(r + 0.5 - row) - 0.5, 0), max(abs(c + 0.5 - col) - 0.5, 0)) for r, c in cells.tolist()]
    share = (1 - min(gaps, default=SPILL) / SPILL) * min(1 + y / scene.theme.wall_height, 1)
    return lamp._replace(strength=lamp.strength * share) if share > 0 else None
