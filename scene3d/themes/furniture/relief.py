"""How far a wall's surface stands out from its face, so that furniture can stand against it and pictures hang on it."""

from collections.abc import Iterable
from functools import reduce
from math import ceil, floor

import numpy as np

from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.sections import sliced
from scene3d.themes.fitting.shape import Floats, Shape, Y, Z
from scene3d.themes.prefab import EAST, Prefab

RAYS = 32  # each way
HOLE = -1.0  # cells, where a ray meets nothing
UNDERFOOT = 0.025  # cells; loose stones at a wall's foot that are lower count as floor
CRACK = 0.003  # cells between a wall and what is against it
SLIGHT = 0.015  # cells of relief that make no difference
FARTHEST_OFF = 0.1  # cells between what hangs and most of the wall behind it
BACKED = 0.7  # of that wall, which has to be so near


class Relief:
    """The envelope of several walls' depth maps, so that a piece clears whichever stands there. All is in cells."""

    def __init__(self, depths: Iterable[Floats], height: float) -> None:
        maps = list(depths) or [np.zeros((RAYS, RAYS))]
        # Two cells wide, for a piece that spans a seam.
        self._out, self._in = (np.tile(reduce(pick, maps), 2) for pick in (np.maximum, np.minimum))
        self._height = height
        self.most = max(float(self._out.max()), 0.0) + CRACK
        self._known: dict[tuple[int, int, int, int], tuple[float, bool]] = {}

    def behind(self, left: float, right: float, low: float, high: float) -> tuple[float, bool]:
        """How far out a thing must be to clear this part of the wall, and whether it can then hang there."""
        first = floor(left % 1 * RAYS)
        end = min(ceil((left % 1 + right - left) * RAYS), first + RAYS)
        bottom = min(floor(low / self._height * RAYS), RAYS - 1)
        top = max(ceil(high / self._height * RAYS), bottom + 1)
        end = max(end, first + 1)
        key = first, end, bottom, top
        if key not in self._known:
            part = np.s_[bottom:top, first:end]
            out = max(float(self._out[part].max()), 0.0) + CRACK
            self._known[key] = out, bool((self._in[part] > out - FARTHEST_OFF).mean() > BACKED)
        return self._known[key]

    def exceeded_by(self, depths: Floats) -> tuple[float, float, float, float] | None:
        """Where another wall stands farther out: half the width of that part, its low and high edge, and how far."""
        rows, cols = np.nonzero(depths > self._in[:, :RAYS].clip(0) + SLIGHT)
        if not len(rows):
            return None
        low, high = np.array([max(rows.min() - 0.5, 0), rows.max() + 1.5]) / RAYS * self._height
        return min((cols.max() + 1.5) / RAYS - 0.5, 0.5), float(low), float(high), float(depths[rows, cols].max())


def depths_of(wall: Prefab, cell: float, height: float) -> Floats | None:
    """A wall's depth map, [up, along], made the same from left and right. None for a corner or a junction."""
    if wall.structure.fit == "joined" and not wall.structure.is_straight:
        return None
    structure = wall.structure
    yaws: tuple[int, ...]
    if structure.fit == "block":
        face, yaws = cell / 2, (0, 90, 180, 270)
    elif structure.fit == "panel":
        face, yaws = structure.inset, (0,)
    else:
        face, yaws = structure.thickness / 2, (0, 180) if structure.arms & EAST else (90, 270)
    shape = Shape(wall.meshes)
    if shape.bounds[1, Y] > UNDERFOOT * cell:
        shape = sliced(shape, Y, UNDERFOOT * cell, 1)
    fronts = [_front(shape.rotated(yaw), cell, height) for yaw in yaws]
    depths = np.nan_to_num((-np.array(fronts) - face) / cell, nan=HOLE).max(axis=0)
    return np.maximum(depths, depths[:, ::-1]).round(4)


def _front(wall: Shape, cell: float, height: float) -> Floats:
    """[up, along] its least z. A leaf or a spike can lie between the rays, so its corners count too."""
    front = cast(wall.corners, Z, -1, spread(-cell / 2, cell / 2, RAYS), spread(0, height, RAYS))
    x, y, z = np.concatenate([mesh.positions for mesh in wall.meshes]).T
    rows, cols = ((share * RAYS).clip(0, RAYS - 1).astype(int) for share in (y / height, x / cell + 0.5))
    np.fmin.at(front, (rows[y <= height], cols[y <= height]), z[y <= height])
    return front
