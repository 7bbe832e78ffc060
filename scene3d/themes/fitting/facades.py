"""Fronts for the blank sides of a house that stands on a corner."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scene3d.assets.geometry import unwelded
from scene3d.themes.fitting.measure import FLAT, main_surface, share_hit
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z

WALL_HEIGHTS = 0.15, 0.5  # of the house's: above its pavement, and below its roof
# In widths of the house.
DEEPEST_RECESS, MOST_OVERHANG, PROUD = 0.06, 0.03, 0.004
RELIEF, RECESS = 0.6, 0.04  # how much is left of what stands out of a front, and of what lies behind it
BLANK = 0.35  # of the front's triangles: a side with fewer is blank
BACK = 2  # sides are counted in quarter turns clockwise from the front


class _Side(NamedTuple):
    facade: Shape
    distance: float  # of its wall from the house's origin
    middle: float  # how far to the right of the origin that wall is
    length: float


def with_fronts_all_round(house: Shape) -> Shape:
    """Its front is copied to each blank side, and is squeezed to that side's length."""
    sides, copies = _sides(house), []
    for quarters in _blank(sides):
        side, front = sides[quarters], sides[0]
        squeezed = front.facade.scaled((side.length / front.length, 1, 1))
        copies.append(squeezed.moved((side.middle, 0, -side.distance)).rotated(90 * quarters))
    return house.joined(*copies).noted("given its front on its blank sides") if copies else house


def blank_sides(house: Shape) -> list[int]:
    return _blank(_sides(house))


def _blank(sides: Sequence[_Side]) -> list[int]:
    return [
        number
        for number, side in enumerate(sides)
        if side.facade.triangle_count < BLANK * sides[0].facade.triangle_count
    ]


def _sides(house: Shape) -> list[_Side]:
    """All four or, if it has no walls to speak of, none."""
    turned = [house.rotated(-90 * quarters) for quarters in range(4)]  # each with one of its sides to the south
    distances = np.array([_wall(side) for side in turned], float)
    lefts, rights = -np.roll(distances, -1), np.roll(distances, 1)
    if not (rights > lefts).all():
        return []
    return [
        _Side(_facade(side, distance, left, right), distance, (left + right) / 2, right - left)
        for side, distance, left, right in zip(turned, distances, lefts, rights, strict=True)
    ]


def _wall(side: Shape) -> float | None:
    depths = cast(side.corners, Z, -1, spread(*side.bounds[:, X]), spread(*np.multiply(WALL_HEIGHTS, side.size[Y])))
    return -main_surface(depths, FLAT * side.size[X]) if share_hit(depths) else None


def _facade(side: Shape, distance: float, left: float, right: float) -> Shape:
    """The south wall and what is on it, flattened, and with the middle of its foot just before the origin."""
    width = right - left
    meshes = []
    for mesh in side.moved((-(left + right) / 2, 0, distance)).meshes:
        x, _, z = mesh.positions.T
        is_on_it = (z < DEEPEST_RECESS * width) & (np.abs(x) < (0.5 + MOST_OVERHANG) * width)
        if len(kept := mesh.triangles[is_on_it[mesh.triangles].all(axis=1)]):
            meshes.append(unwelded(replace(mesh, positions=_flattened(mesh.positions, width), triangles=kept)))
    return Shape(tuple(meshes))


def _flattened(positions: Floats, width: float) -> Floats:
    flat = positions.copy()
    flat[:, Z] = positions[:, Z] * np.where(positions[:, Z] < 0, RELIEF, RECESS) - PROUD * width
    return flat
