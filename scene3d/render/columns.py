"""The solid cores of houses, towers and terraces, as upright boxes from the ground to their own heights."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.level import Region
from scene3d.level.tile import Cells, Mask
from scene3d.remembered import weakly_cached
from scene3d.render.box_rows import CENTRE_XZ, HALF_XZ
from scene3d.render.instances import ROW_COS, ROW_SIN, ROW_Y, Instances
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.shape import Shape, X, Y, Z
from scene3d.themes.furniture.largest_rectangle import largest_rectangle
from scene3d.themes.prefab import Prefab

RAYS = 20  # each way
QUANTILES = 0.1, 0.4, 0.7  # of the heights up to which a model is solid: those that are tried for its core
# In cells.
SMALLEST_MODEL = 0.6, 0.25, 0.6  # a smaller one hides too little to pay for its test
NARROWEST, LOWEST = 0.25, 0.2  # likewise, of a core
RESTING = 0.06  # a piece that is this near to what is under it stands on it
MOST_STACKED = 4


class Columns(NamedTuple):
    """They are measured from a table's anchor."""

    cores: NDArray[np.float32]  # (6, n) boxes
    models: NDArray[np.float32]  # (4, n) low x, low z, -high x and -high z of all that stands in each column


def columns_in(tables: list[Instances]) -> Columns:
    return Columns(*(np.concatenate(parts, axis=1) for parts in zip(*map(_columns_of, tables), strict=True)))


@weakly_cached
def _columns_of(table: Instances) -> Columns:
    """Those that rise above the eye. A piece on top of another counts only where that one is solid under it."""
    cell = table.theme.cell_size
    cores = [_core_of(prefab, cell) for prefab in table.prefabs]
    (chosen,) = np.array([core is not None for core in cores], bool)[table.prefab_index].nonzero()
    by_prefab = np.reshape([np.zeros((2, 3)) if core is None else core for core in cores], (-1, 2, 3))
    own = by_prefab[table.prefab_index[chosen]]
    rows, boxes = table.rows[chosen], table.boxes[:, chosen]
    solid = _edges_within(own, rows)
    models = np.concatenate([boxes[CENTRE_XZ] - boxes[HALF_XZ], -boxes[CENTRE_XZ] - boxes[HALF_XZ]])
    bottoms, tops = own[:, :, Y].T + rows[:, ROW_Y]

    is_standing = bottoms <= RESTING * cell
    for _ in range(0 if is_standing.all() else MOST_STACKED):
        under = _highest_on_each_cell(table.cells[chosen], tops, is_standing)
        rests = ~is_standing & (under >= 0) & (bottoms <= tops[under] + RESTING * cell)
        solid[:, rests] = np.maximum(solid[:, rests], solid[:, under[rests]])  # where both are solid
        models[:, rests] = np.minimum(models[:, rests], models[:, under[rests]])  # round both
        is_standing |= rests

    centres, halves = (solid[:2] - solid[2:]) / 2, -(solid[:2] + solid[2:]) / 2
    is_kept = is_standing & (tops > table.theme.eye_height) & (halves.min(axis=0) > 0)
    whole = np.array([centres[0], tops / 2, centres[1], halves[0], tops / 2, halves[1]], np.float32)
    return Columns(whole[:, is_kept], models[:, is_kept])


def _highest_on_each_cell(cells: Cells, tops: NDArray[np.float64], is_counted: Mask) -> NDArray[np.intp]:
    """For each piece, the number of the highest one on its cell that is counted, or -1."""
    region, counted = Region.bounding(cells), np.flatnonzero(is_counted)
    lowest_first = counted[tops[counted].argsort()]
    highest = np.full(region.shape, -1)
    highest[region.at(cells[lowest_first])] = lowest_first  # the last one on each cell stays
    return highest[region.at(cells)]


def _edges_within(cores: NDArray[np.float64], rows: NDArray[np.float32]) -> NDArray[np.float64]:
    """(4, n) low x, low z, -high x and -high z of a rectangle along the axes, inside each of these turned cores."""
    (x, _, z), (half_x, _, half_z) = cores.mean(axis=1).T, np.ptp(cores, axis=1).T / 2
    cos, sin = rows[:, ROW_COS], rows[:, ROW_SIN]
    centres = np.array([x * cos + z * sin, z * cos - x * sin]) + rows.T[:3:2]
    along, across = np.maximum(np.abs(cos), np.abs(sin)), np.minimum(np.abs(cos), np.abs(sin))
    shrink = np.minimum(half_x / (half_x * along + half_z * across), half_z / (half_z * along + half_x * across))
    halves = shrink * np.where(np.abs(cos) >= np.abs(sin), [half_x, half_z], [half_z, half_x])
    return np.concatenate([centres - halves, -centres - halves])


@weakly_cached
def _core_of(prefab: Prefab, cell: float) -> NDArray[np.float64] | None:
    """(2, 3): the low and the high corner of a large box inside it, which begins at its foot."""
    may_have_one = prefab.role in ("wall", "core", "scenery", "furniture") and prefab.structure.fit == "block"
    is_large = (np.divide(prefab.size, cell) > SMALLEST_MODEL).all()
    return _largest_core(Shape(prefab.meshes), cell) if may_have_one and is_large else None


def _largest_core(shape: Shape, cell: float) -> NDArray[np.float64] | None:
    """The one with the largest sides."""
    xs, ys, zs = (spread(low, high, RAYS) for low, high in shape.bounds.T)
    west, east = (cast(hiding(shape, X, side), X, side, zs, ys)[:, :, None] for side in (-1, 1))
    south, north = (cast(hiding(shape, Z, side), Z, side, xs, ys)[:, None, :] for side in (-1, 1))
    is_inside = (west < xs) & (xs < east) & (south < zs[:, None]) & (zs[:, None] < north)  # [y, z, x]
    solid_rows = np.logical_and.accumulate(is_inside).sum(axis=0)
    cores, tall = [], solid_rows[solid_rows / RAYS * shape.size[Y] > LOWEST * cell]
    for rows in set(np.quantile(tall, QUANTILES, method="lower").tolist()) if len(tall) else ():
        first_z, first_x, end_z, end_x = largest_rectangle(solid_rows >= rows)
        low, high = (xs[first_x], shape.bounds[0, Y], zs[first_z]), (xs[end_x - 1], ys[rows - 1], zs[end_z - 1])
        cores.append(np.array([low, high]))
    cores = [core for core in cores if np.ptp(core, axis=0)[[X, Z]].min() > NARROWEST * cell]
    return max(cores, key=lambda core: np.ptp(core[:, Y]) * np.ptp(core, axis=0)[[X, Z]].sum(), default=None)
