"""Which way is up, and which way is the front, in a model that does not say."""

import numpy as np

from scene3d.assets.mesh import area_vectors
from scene3d.color import to_srgb
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.colors import sampled_colors
from scene3d.themes.fitting.measure import faces_away, share_hit
from scene3d.themes.fitting.rays import ACROSS, first_hits, spread, view
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z

THIN = 0.35  # thickness over width, below which a model is a sheet whatever else it looks like
PANEL = 0.7  # and below which it is one if its front is closed
MORE_RELIEF = 1.05
CLEARLY = 4  # times as much
NOTICEABLE = 0.005, 0.05  # the least relief and the least contrast that count, as `_richness` measures them
AT_THE_EDGE, CENTRED = 0.3, 0.15  # of a model's size: how far its middle is from its pivot
RESTING, EQUAL = 0.02, 0.02  # of a length: how near to the pivot an end is, or to another length
# A model's height over its shorter side on the ground.
SHEET, LOW_BLOCK, TALL_BLOCK = 0.1, 0.15, 1.1
LITTLE_UNDERSIDE = 0.75  # of its top
CLOSED = 0.85  # of a side's rays

TO_THE_SOUTH = {"north": 180, "east": 90, "south": 0, "west": 270}
STOOD_UP = "stood up from Z-up"
Z_TO_Y = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])  # Blender's -Y becomes the front


def upright(shape: Shape, entry: Entry) -> Shape:
    """With y up and its front to the south, as the entry says or as its shape suggests."""
    is_inferred = entry.fit != "none"
    if entry.up == "z" or (entry.up is None and is_inferred and _is_z_up(shape, entry)):
        shape = shape.transformed(Z_TO_Y).noted(STOOD_UP)
    if entry.front and entry.front != "south":
        shape = shape.rotated(TO_THE_SOUTH[entry.front]).noted(f"its front turned from the {entry.front}")
    if is_inferred and entry.role in ("floor", "ceiling") and _is_upside_down(shape, entry):
        return shape.scaled((1, -1, -1)).noted("turned over")
    return shape


def _is_upside_down(tile: Shape, entry: Entry) -> bool:
    """A solid has as much underside as top. A ceiling with much less would show the sky wherever it has none."""
    if entry.role == "floor":
        return faces_away(tile, Y, 1)
    upwards = area_vectors(tile.corners)[:, Y]
    return bool((-upwards).clip(0).sum() < LITTLE_UNDERSIDE * upwards.clip(0).sum())


def front_to_south(panel: Shape, may_show_its_back: bool = False) -> Shape:
    """glTF's +Z is the front, unless the panel runs the other way, cannot be seen from there, or is blank there."""
    yaw = 0
    if panel.size[Z] > panel.size[X]:
        east, west = (np.nan_to_num(view(panel, X, side)).std() for side in (1, -1))
        yaw = 270 if west > MORE_RELIEF * east else 90  # the side with more relief
    turned = panel.rotated(yaw)
    if faces_away(turned, Z, -1) or (may_show_its_back and shows_its_back(turned, Z)):
        yaw = (yaw + 180) % 360
    return panel.rotated(yaw).noted(f"turned by {yaw} to face the floor") if yaw else panel


def shows_its_back(panel: Shape, axis: int) -> bool:
    """Whether the side at the axis's high end has clearly more relief or colours, and the other has more of neither."""
    if faces_away(panel, axis, 1):  # a sheet, whose relief only seems to be on both sides
        return False
    near, far = (_richness(panel, axis, side) for side in (-1, 1))
    return _is_richer(far, near) and not _is_richer(near, far)


def _is_richer(side: Floats, other: Floats) -> bool:
    return bool((side > np.maximum(CLEARLY * other, NOTICEABLE)).any())


def _richness(panel: Shape, axis: int, side: int) -> Floats:
    """Of one side: the spread of its depths, as a share of the panel's length, and the spread of its sRGB colours."""
    depths, triangles = first_hits(panel.corners, axis, side, *(spread(*panel.bounds[:, it]) for it in ACROSS[axis]))
    is_hit = np.isfinite(depths)
    if not is_hit.any():
        return np.zeros(2)
    colors = to_srgb(sampled_colors(panel, triangles[is_hit]))
    return np.array([depths[is_hit].std() / panel.size[[X, Z]].max(), colors.std(axis=0).max()])


def back_to_north(fixture: Shape) -> Shape:
    """For what hangs on a wall. Authors put the pivot where the wall is, so the model lies in front of it."""
    ahead = fixture.bounds.mean(axis=0) / fixture.size.clip(1e-9)  # 0.5 where the pivot is on its edge
    if abs(ahead[X]) > AT_THE_EDGE and abs(ahead[Z]) < CENTRED:
        yaw = 90 if ahead[X] > 0 else 270
    elif abs(ahead[Z]) > AT_THE_EDGE and abs(ahead[X]) < CENTRED:
        yaw = 180 if ahead[Z] > 0 else 0
    else:
        yaw = 90 if fixture.size[X] < THIN * fixture.size[Z] else 0
    return fixture.rotated(yaw).noted(f"turned by {yaw} to face away from the wall") if yaw else fixture


def _is_z_up(shape: Shape, entry: Entry) -> bool:
    x, y, z = shape.size
    if entry.role in ("floor", "ceiling"):
        return bool(z < min(x, y) / 2)
    return entry.role in ("wall", "window") and _is_a_z_up_wall(shape)


def _is_a_z_up_wall(shape: Shape) -> bool:
    """Told from its proportions, and from which of its ends rests on its pivot."""
    x, y, z = shape.size
    rests_on_y = abs(shape.bounds[0, Y]) <= RESTING * y
    rests_on_z = abs(shape.bounds[1, Z]) <= RESTING * z
    rests_only_on_z = rests_on_z and not rests_on_y
    if y < THIN * min(x, z):  # a panel that lies flat, unless it is a low block or a sprawling scene
        if rests_on_y != rests_on_z and y > LOW_BLOCK * min(x, z):
            return bool(rests_on_z)
        return bool(y < SHEET * min(x, z) or share_hit(view(shape, Y, 1)) > CLOSED)
    if x < THIN * min(y, z) or z < THIN * min(x, y):  # a panel that stands on one of its edges
        return bool(rests_only_on_z and z > x)
    is_tall_along_y = abs(x - z) < EQUAL * x and y > TALL_BLOCK * x  # a tall block is square on the ground
    is_tall_along_z = abs(x - y) < EQUAL * x and z > TALL_BLOCK * x
    return bool(not is_tall_along_y and (is_tall_along_z or rests_only_on_z))
