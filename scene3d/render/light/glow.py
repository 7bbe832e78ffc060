"""Pools of light from torches and the beacon. Rays from each light stop at the first wall."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, pi
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.color import to_linear
from scene3d.level import Level, Region
from scene3d.placement import Batch, Layout
from scene3d.render.contents import Contents
from scene3d.render.light.bearings import Bearings
from scene3d.render.light.exposure import lamp_headroom, soft_clip
from scene3d.render.wall_map import WallMap, without_pinholes
from scene3d.themes.theme import Theme

RAYS = 96
BRIGHTEST = 4.0  # what a texel of 255 stands for
BRIGHTEST_LAMPS = 1.8  # all of the furniture's lights together, however many candles stand on a table
PEAK = 2.6  # right at a light of strength 1
CORE = 0.6  # cells from a light at which it is half as bright
BEACON_REACH = 2.5  # cells
LAMP_REACH = 3  # cells; no light of the furniture's reaches farther

_PENUMBRA = np.array([-1, 0, 1])  # rays to either side that soften a shadow's edge
_LIGHTS_AT_ONCE = 256


def has_lights(theme: Theme) -> bool:
    return theme.furniture > 0 or any(prefab.light for prefab in theme.prefabs)


def light_reach(theme: Theme) -> int:
    """The most cells between a light's own cell and one that it lights."""
    reaches = [prefab.light.reach for prefab in theme.prefabs if prefab.light]
    if theme.furniture:
        reaches.append(LAMP_REACH)
    return ceil(max([BEACON_REACH, *reaches])) + 1


def prop_glow(
    contents: Contents, walls: WallMap, region: Region, bearings: Bearings | None, is_furnished: bool
) -> NDArray[np.uint8]:
    """RGBA for `region`: the light's colour, and the height that it comes from as a share of the walls'."""
    around = region.grown(light_reach(contents.theme))
    total = _sum_of_pools(contents.fixed_covering(around), contents, walls, region, bearings)
    if is_furnished:
        lamps = _sum_of_pools(contents.furniture(region.grown(LAMP_REACH)), contents, walls, region, bearings)
        soft_clip(lamps, BRIGHTEST_LAMPS)
        total += lamps
    if contents.theme.furniture:
        soft_clip(total, min(lamp_headroom(contents.theme), BRIGHTEST))
    return to_texels(total)


def to_texels(light: NDArray[np.float32]) -> NDArray[np.uint8]:
    """From (4, rows, cols): linear colour, and its sum times the height that it comes from."""
    stored = np.concatenate([np.sqrt(light[:3] / BRIGHTEST), light[3:] / (light[:3].sum(axis=0) + 1e-9)])
    return (stored.clip(0, 1) * 255 + 0.5).astype(np.uint8).transpose(1, 2, 0)


def from_texels(texels: NDArray[np.uint8]) -> NDArray[np.float32]:
    light = texels.transpose(2, 0, 1).astype(np.float32, order="C") / np.float32(255)
    light[:3] *= light[:3] * BRIGHTEST
    light[3] *= light[:3].sum(axis=0)
    return light


def falloff(cells: NDArray[np.float32], reach: float, core: float = CORE) -> NDArray[np.float32]:
    """The brightness of a light of strength 1 from so far away."""
    return (PEAK * (1 - (np.minimum(cells, reach) / reach) ** 2) ** 2 / (1 + (cells / core) ** 2)).astype(np.float32)


def _sum_of_pools(
    batches: list[Batch], contents: Contents, walls: WallMap, region: Region, bearings: Bearings | None
) -> NDArray[np.float32]:
    """The light of these batches' lamps, in the form that `to_texels` takes."""
    total = np.zeros((4, *np.multiply(region.shape, walls.texels)), np.float32)
    theme, layout = contents.theme, Layout(contents.level, contents.theme)
    for batch in batches:
        if light := batch.prefab.light:
            x, y, z = light.position
            if batch.prefab.on == "wall":
                z = min(z, -theme.cell_size / walls.texels)  # clear of the wall that holds it
            xs, heights, zs = batch.positions_of((x, y, z)).T
            spots, color = np.column_stack(layout.to_grid(xs, zs)), to_linear(light.color) * light.strength
            for height in set(heights.tolist()):  # a candle may stand on the floor, or on a table
                channels = np.array([*color, color.sum() * height / theme.wall_height], np.float32)[:, None, None]
                for (rows, cols), pool, centre in _pools(walls, region, spots[heights == height], light.reach):
                    total[:, rows, cols] += channels * pool
                    if bearings:
                        bearings.add((rows, cols), pool * color.sum(), centre)
    return total


def beacon_glow(level: Level, walls: WallMap, region: Region) -> NDArray[np.uint8]:
    total = np.zeros(np.multiply(region.shape, walls.texels), np.float32)
    for where, pool, _ in _pools(walls, region, np.array([level.goal]) + 0.5, BEACON_REACH):
        total[where] = pool / PEAK
    return (total * 255).astype(np.uint8)


class _Kernel(NamedTuple):
    """What all lights of one reach share. A light stands on a corner between texels, in the middle of the kernel."""

    radius: int
    rays: NDArray[np.intp]  # (2, RAYS, steps): the rows and columns of the texels that each ray crosses
    ray_of: NDArray[np.intp]  # (size, size)
    distance: NDArray[np.float32]  # (size, size) in texels
    falloff: NDArray[np.float32]  # (size, size)


@lru_cache(maxsize=16)
def _kernel(reach: float, texels: int) -> _Kernel:
    radius = ceil(reach * texels)
    angles = (np.arange(RAYS) + 0.5) * 2 * pi / RAYS
    rays = np.array([np.sin(angles), np.cos(angles)])[..., None] * (np.arange(radius) + 0.5)
    rows, cols = np.mgrid[-radius:radius, -radius:radius] + 0.5
    distance = np.hypot(rows, cols).astype(np.float32)
    ray_of = np.floor(np.arctan2(rows, cols) * RAYS / 2 / pi).astype(np.intp) % RAYS
    return _Kernel(radius, np.floor(rays).astype(np.intp), ray_of, distance, falloff(distance / texels, reach))


def _pools(
    walls: WallMap, region: Region, spots: NDArray[np.float64], reach: float
) -> Iterator[tuple[tuple[slice, slice], NDArray[np.float32], tuple[int, int]]]:
    """For each light at (n, 2) grid coordinates that reaches `region`: where in it, how strongly, and from where."""
    kernel, width = _kernel(reach, walls.texels), walls.solid.shape[1]
    rows, cols = region.within(walls.region)
    lit = Region(*(edge * walls.texels for edge in (rows.start, cols.start, rows.stop, cols.stop)))
    centres = np.rint((spots - walls.region[:2]) * walls.texels).astype(np.intp)
    top, left, bottom, right = lit.grown(kernel.radius)
    centres = centres[((centres > (top, left)) & (centres < (bottom, right))).all(axis=1)]
    barrier, rays = without_pinholes(walls.opaque).ravel(), kernel.rays[0] * width + kernel.rays[1]
    for first in range(0, len(centres), _LIGHTS_AT_ONCE):
        some = centres[first : first + _LIGHTS_AT_ONCE]
        hits = barrier.take((some @ (width, 1))[:, None, None] + rays, mode="clip")
        hits[..., -1] = True
        lengths = hits.argmax(axis=2).astype(np.float32) + 1
        fans = lengths[:, (np.arange(RAYS) + _PENUMBRA[:, None]) % RAYS]
        for (row, col), fan in zip(some.tolist(), fans, strict=True):
            whole = Region(row, col, row, col).grown(kernel.radius)
            part = whole.clipped(lit)
            cut = part.within(whole)
            is_solid = walls.solid[part.top : part.bottom, part.left : part.right]
            soak = is_solid * np.float32(walls.soak * walls.texels)
            reached = fan.take(kernel.ray_of[cut], axis=1) > kernel.distance[cut] - soak
            pool = reached.sum(axis=0, dtype=np.float32) * kernel.falloff[cut] / len(_PENUMBRA)
            yield part.within(lit), pool, (row - lit.top, col - lit.left)
