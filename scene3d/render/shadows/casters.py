"""Which instances of a table throw a shadow, and where it may fall."""

import numpy as np
from numpy.typing import NDArray

from scene3d.placement import Batch
from scene3d.render.box_rows import Boxes
from scene3d.render.daylight import sun_direction
from scene3d.render.instances import ROW_Y, Instances, moves
from scene3d.render.light.scenery_heights import stands_on_a_wall
from scene3d.themes.theme import Theme

# In cells.
FLAT = 0.04  # a piece that is no higher is a rug: shadows lie on it
LIFT = 0.004  # of a shadow above what it lies on
LONGEST = 2  # from a piece to the end of its shadow

SOFTNESS = 0.1  # of the eye's height: how far the dark under a piece spreads
SPREAD = 2.5  # times that, it has faded away
YAW_STEPS = 12  # a piece has a shadow for each of so many yaws, and takes the nearest
_YAW_ERROR = 2 * np.sin(np.pi / YAW_STEPS / 2)  # of a shadow's length: how far its end may be off

FRAME_LENGTH = 6  # numbers that follow an instance's own in a caster's row; see Atlas.frame


class Casters(Boxes):
    """Its boxes are flat, and hold the shadows."""

    def __init__(self, table: Instances, theme: Theme) -> None:
        size = theme.cell_size
        self.prefabs = table.prefabs
        (picked,) = np.array([_may_cast(batch, theme) for batch in table.batches], bool)[table.prefab_index].nonzero()
        boxes, bounds = table.boxes[:, picked], np.array([prefab.bounds[:, 1] for prefab in table.prefabs])
        prefab_index, bases = table.prefab_index[picked], table.rows[picked, ROW_Y]
        bottoms, tops = bounds.reshape(-1, 2)[prefab_index].T + bases
        is_scenery = np.array([batch.role == "scenery" for batch in table.batches], bool)[prefab_index]
        casts = (tops > FLAT * size) & ((bottoms < 2 * FLAT * size) | is_scenery)
        heights = _rug_tops(boxes[:, casts], boxes[:, tops <= FLAT * size]) + LIFT * size

        picked, (x, _, z, half_x, _, half_z) = picked[casts], boxes[:, casts]
        self.rows = np.pad(table.rows[picked], ((0, 0), (0, FRAME_LENGTH)))
        self.generation = np.full(len(picked), -1)  # of the atlas that the frame is from
        self.rows[:, ROW_Y] = heights
        yaw_steps = np.rint(table.yaw[picked] * YAW_STEPS / 2 / np.pi) % YAW_STEPS
        scenery_bases = (bases * is_scenery)[casts].round(2)
        self.keys = np.column_stack([prefab_index[casts], yaw_steps, scenery_bases])  # see Atlas.frame
        east, north = shadow_offsets(tops[casts], theme)
        slack = _YAW_ERROR * np.hypot(east, north) + 2 * SPREAD * SOFTNESS * theme.eye_height
        halves = half_x + np.abs(east) / 2 + slack, np.zeros_like(heights), half_z + np.abs(north) / 2 + slack
        super().__init__(np.array([x + east / 2, heights, z + north / 2, *halves]), table.cells[picked])

    def __len__(self) -> int:
        return len(self.rows)


def shadow_offsets(heights: NDArray[np.floating], theme: Theme) -> NDArray[np.float64]:
    """(2, n) x, z: the offset from under a point at each of these heights to its shadow."""
    x, y, z = sun_direction(theme.look)
    horizontal = max(np.hypot(x, z), 1e-9)
    return np.minimum(heights.clip(0) * horizontal / y, LONGEST * theme.cell_size) * np.array([[-x], [-z]]) / horizontal


def _may_cast(batch: Batch, theme: Theme) -> bool:
    """Beside furniture, a prop with no shadow would seem to float."""
    if batch.role == "prop":
        return theme.furniture > 0 and batch.prefab.on == "dead_end"
    if stands_on_a_wall(batch.prefab, theme) or batch.prefab.on == "roof":  # the shade map has their shadows
        return False
    return batch.role in ("furniture", "thing", "scenery") and not moves(batch)


def _rug_tops(boxes: NDArray[np.float32], rugs: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each box, the height of the highest rug that it touches."""
    x, _, z, half_x, _, half_z = boxes
    rug_x, rug_y, rug_z, rug_half_x, rug_half_y, rug_half_z = rugs
    box, rug = np.nonzero(np.abs(x[:, None] - rug_x) < half_x[:, None] + rug_half_x)  # few are left for the test in z
    touches = np.abs(z[box] - rug_z[rug]) < half_z[box] + rug_half_z[rug]
    tops = np.zeros(len(x), np.float32)
    np.maximum.at(tops, box[touches], (rug_y + rug_half_y)[rug[touches]])
    return tops
