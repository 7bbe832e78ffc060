"""Lights that move. They are laid over the maps of the fixed ones, so a pixel costs the same however many there are."""

from collections.abc import Callable, Sequence
from math import ceil, floor, pi
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from scene3d.color import RGB, to_linear
from scene3d.level import Region
from scene3d.render.horizon import Horizon
from scene3d.render.light.exposure import lamp_headroom, soft_clip
from scene3d.render.light.glow import BRIGHTEST, CORE, LAMP_REACH, falloff
from scene3d.render.view import View
from scene3d.render.wall_map import WallMap, without_pinholes
from scene3d.themes.theme import Theme

MOST_LAMPS = 8  # that are drawn at once
LONGEST_REACH = 12  # cells
OUT_OF_SIGHT = 0.1  # a light that is itself hidden matters so much less
LOWEST = 0.6  # of the eye's height: a light at its carrier's feet shines as if it were in their hand
FAINTEST = 0.6  # it may add this much even to a pale room, as a program relies on its being seen
RAYS_A_TEXEL = 6  # of its reach, so that there is about one for each texel at its rim
BLURS = 2
NUDGE = 0.3  # cells: a light that is no deeper in a wall shines from just outside it


class Lamp(NamedTuple):
    """A moving light in one frame."""

    identity: int  # two that are alike are still two
    position: tuple[float, float, float]  # in the level's space
    color: RGB  # sRGB
    strength: float
    reach: float  # cells


class Source(Protocol):
    """A node that gives light. Once it is destroyed, it is false."""

    def lamp_in(self, level: NodePath) -> Lamp | None: ...


class Pool(NamedTuple):
    """One lamp's light."""

    texels: Region  # of the level
    light: NDArray[np.float32]  # (4, rows, cols): linear colour, and its sum times the height that it comes from
    east: NDArray[np.floating]  # (cols,) cells to the lamp
    north: NDArray[np.floating]  # (rows, 1)


def most_visible(lamps: Sequence[Lamp], view: View, find_horizon: Callable[[], Horizon | None]) -> list[Lamp]:
    """Of those that may reach into the picture, the brightest for their distance."""
    if not lamps:
        return []
    centres = (np.array([lamp.position for lamp in lamps]) - view.eye).T.astype(np.float32)
    strengths, reaches = np.array([(max(lamp.color) * lamp.strength, lamp.reach) for lamp in lamps], np.float32).T
    cell, distances = view.layout.cell_size, np.linalg.norm(centres, axis=0)
    is_near = view.shows(np.vstack([centres, *[(reaches + 1) * cell] * 3])) & (distances < view.range + reaches * cell)
    scores = is_near * strengths * reaches / (1 + (distances / cell) ** 2)
    if np.count_nonzero(scores) > MOST_LAMPS and (horizon := find_horizon()):
        scores *= np.where(horizon.shows(np.vstack([centres, np.full_like(centres, cell / 2)])), 1, OUT_OF_SIGHT)
    best = np.argsort(-scores, kind="stable")[:MOST_LAMPS]
    return [lamps[index] for index in sorted(best[scores[best] > 0].tolist())]


def pool_of(lamp: Lamp, spot: tuple[float, float], walls: WallMap, theme: Theme) -> Pool | None:
    """`spot` is the lamp's row and column, and `walls` covers all that it reaches. None if it is walled in."""
    texels = walls.texels
    top, left, _, _ = walls.region.scaled(texels)
    place = _in_the_open(spot[0] * texels - top, spot[1] * texels - left, walls)
    if place is None:
        return None
    (row, col), radius = place, ceil(lamp.reach * texels)
    part = Region.around((floor(row), floor(col)), radius)
    down = np.arange(part.top, part.bottom, dtype=np.float32)[:, None] + 0.5 - row
    right = np.arange(part.left, part.right, dtype=np.float32) + 0.5 - col
    barrier, cut = without_pinholes(walls.opaque), np.s_[part.top : part.bottom, part.left : part.right]
    distance, lengths = np.hypot(down, right), _ray_lengths(row, col, radius, barrier)
    rays = np.rint(np.arctan2(down, right) * (len(lengths) / 2 / pi)).astype(np.intp)
    reached = _softened(distance < lengths.take(rays, mode="wrap") + 1, ~barrier[cut])
    reached = _soaked(reached, walls.solid[cut], max(floor(walls.soak * texels), 1))

    # The maps hold no height beyond the walls' tops and the floor, so a lamp that is out there is dimmed instead.
    y = lamp.position[1]
    beyond = max(y - theme.wall_height, -y, 0) / theme.cell_size
    height = min(max(y, LOWEST * theme.eye_height) / theme.wall_height, 1)
    core = CORE * max(lamp.reach / LAMP_REACH, 1)  # so that a longer reach is seen to be longer
    pool = reached * falloff(np.hypot(distance / texels, beyond), lamp.reach, core)
    color = to_linear(lamp.color) * lamp.strength
    light = np.array([*color, color.sum() * height], np.float32)[:, None, None] * pool
    soft_clip(light, min(max(lamp_headroom(theme), FAINTEST), BRIGHTEST))
    in_level = Region(part.top + top, part.left + left, part.bottom + top, part.right + left)
    return Pool(in_level, light, -right / texels, down / texels)


def _in_the_open(row: float, col: float, walls: WallMap) -> tuple[float, float] | None:
    """The nearest open spot, in texels. A torch that is held out to one side pokes into the walls that it passes."""
    here = floor(row), floor(col)
    if not walls.opaque[here]:
        return row, col
    top, left, bottom, right = Region.around(here, ceil(NUDGE * walls.texels))
    spots = np.argwhere(~walls.opaque[top:bottom, left:right]) + np.array([top + 0.5, left + 0.5])
    return min(map(tuple, spots.tolist()), key=lambda it: (it[0] - row) ** 2 + (it[1] - col) ** 2, default=None)


def _ray_lengths(row: float, col: float, radius: int, barrier: NDArray[np.bool_]) -> NDArray[np.intp]:
    """For rays all round, how many texels each runs before it is stopped."""
    count = RAYS_A_TEXEL * radius
    angles, steps = np.arange(count, dtype=np.float32)[:, None] * (2 * pi / count), np.arange(radius, dtype=np.float32)
    hits = barrier[(row + np.sin(angles) * steps).astype(np.intp), (col + np.cos(angles) * steps).astype(np.intp)]
    hits[:, -1] = True
    return hits.argmax(axis=1)


def _softened(is_lit: NDArray[np.bool_], is_open: NDArray[np.bool_]) -> NDArray[np.float32]:
    """A blur hides the texels' steps along a shadow's edge. It spreads over open ground only."""
    lit, weights = (is_lit & is_open).astype(np.float32), is_open.astype(np.float32)
    shares = weights / _sum_around(weights).clip(1)
    for _ in range(BLURS):
        lit = _sum_around(lit) * shares
    return lit


def _sum_around(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """Of each texel and its eight neighbours."""
    down = values.copy()
    down[1:] += values[:-1]
    down[:-1] += values[1:]
    total = down.copy()
    total[:, 1:] += down[:, :-1]
    total[:, :-1] += down[:, 1:]
    return total


def _soaked(lit: NDArray[np.float32], solid: NDArray[np.bool_], depth: int) -> NDArray[np.float32]:
    """Spreads the light straight into the walls. It never runs along them, where it would get round a door."""
    soaked = lit.copy()
    for step in range(1, depth + 1):
        for source, target in (lit, soaked), (lit.T, soaked.T):
            np.maximum(target[step:], source[:-step], out=target[step:])
            np.maximum(target[:-step], source[step:], out=target[:-step])
    return np.where(solid, soaked, lit)
