"""Fronts for the blank sides of a house that stands on a corner."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scene3d.assets.geometry import with_only
from scene3d.themes.fitting.measure import FLAT, main_surface, share_hit
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import Floats, Shape, X, Y, Z

WALL_HEIGHTS = 0.15, 0.5  # of the house's: above its pavement, and below its roof
WINDOW_HEIGHTS = 0.15, 0.85
# In widths of the house.
DEEPEST_RECESS, MOST_OVERHANG, PROUD = 0.06, 0.03, 0.004
CORNER = 0.12
KERB = 0.07  # the height of its pavement
NARROWEST_PART, WHOLE = 0.3, 0.85
RELIEF, RECESS = 0.6, 0.04  # how much is left of what stands out of a front, and of what lies behind it
BLANK = 0.3  # of the front's detail: a side with less is blank
MOST_SQUEEZED = 0.7  # of its length: a shorter side gets only a part of it
CUTS = np.linspace(0.75, 1.35, 13)  # of that side's length: where the part may end
FLAT_FRONT = 0.97  # of it, which its copy covers
BACK = 2  # sides are counted in quarter turns clockwise from the front


class _Side(NamedTuple):
    shape: Shape  # the house, with this side to the south
    detail: int
    distance: float  # of its wall from the house's origin
    middle: float  # how far to the right of the origin that wall is
    length: float


def with_fronts_all_round(house: Shape, *, is_in_a_row: bool = False) -> Shape:
    """Its front is copied to each blank side, and is squeezed to that side's length. In a row, only its back shows."""
    sides, copies = _sides(house), []
    for quarters in _blank(sides):
        side, front = sides[quarters], sides[0]
        if quarters != BACK and is_in_a_row:
            continue
        facade, length = _facade(front), front.length
        if side.length < MOST_SQUEEZED * length:
            facade, length = _left_part(facade, length, side.length)
        mirror = -1 if quarters == BACK else 1  # so that the higher half of a house keeps its own front
        squeezed = facade.scaled((mirror * side.length / length, 1, 1))
        placed = squeezed.moved((side.middle, 0, -side.distance))
        copies.append(_under_the_eaves(placed, side).rotated(90 * quarters))
    return house.joined(*copies).noted("given its front on its blank sides") if copies else house


def blank_sides(house: Shape) -> list[int]:
    return _blank(_sides(house))


def can_stand_free(house: Shape) -> bool:
    """Whether it has no blank side, or a flat front. The copy of one with a bay or a step would look torn."""
    sides = _sides(house)
    if not _blank(sides):
        return True
    columns = sides[0].length * spread(CORNER - 0.5, 0.5 - CORNER)
    rows = spread(*np.multiply(WALL_HEIGHTS, house.size[Y]))
    return share_hit(cast(_facade(sides[0]).corners, Z, -1, columns, rows)) > FLAT_FRONT


def _blank(sides: Sequence[_Side]) -> list[int]:
    return [number for number, side in enumerate(sides) if side.detail < BLANK * sides[0].detail]


def _sides(house: Shape) -> list[_Side]:
    """All four or, if it has no walls to speak of, none."""
    turned = [house.rotated(-90 * quarters) for quarters in range(4)]  # each with one of its sides to the south
    distances = np.array([_wall(side) for side in turned], float)
    lefts, rights = -np.roll(distances, -1), np.roll(distances, 1)
    if not (rights > lefts).all():
        return []
    return [_side(*facts) for facts in zip(turned, distances, lefts, rights, strict=True)]


def _side(house: Shape, distance: float, left: float, right: float) -> _Side:
    """Where a house steps back, its wall is only the part at this distance."""
    detail, (x, y, z) = _detail(house, left, right), house.corners.transpose(2, 0, 1)
    is_wall = (np.abs(z + distance) < FLAT * (right - left)).all(axis=1) & (y.max(axis=1) > KERB * house.size[X])
    if is_wall.any() and NARROWEST_PART * (right - left) < np.ptp(x[is_wall]) < WHOLE * (right - left):
        left, right = x[is_wall].min(), x[is_wall].max()
    return _Side(house, detail, distance, (left + right) / 2, right - left)


def _wall(side: Shape) -> float | None:
    depths = cast(side.corners, Z, -1, spread(*side.bounds[:, X]), spread(*np.multiply(WALL_HEIGHTS, side.size[Y])))
    return -main_surface(depths, FLAT * side.size[X]) if share_hit(depths) else None


def _detail(side: Shape, left: float, right: float) -> int:
    """How often its depth changes along level lines, as at windows and doors. Cornices and drainpipes do not count."""
    margin = CORNER * (right - left)
    columns, rows = spread(left + margin, right - margin), spread(*np.multiply(WINDOW_HEIGHTS, side.size[Y]))
    depths = cast(side.corners, Z, -1, columns, rows)
    return int((np.abs(np.diff(depths, axis=1)) > FLAT * (right - left)).sum())


def _facade(side: _Side) -> Shape:
    """The south wall and what is on it, flattened, and with the middle of its foot just before the origin."""
    width = side.length
    meshes = []
    for mesh in side.shape.moved((-side.middle, 0, side.distance)).meshes:
        x, y, z = mesh.positions.T
        is_above_the_kerb = (y > KERB * side.shape.size[X])[mesh.triangles].any(axis=1)
        is_on_it = (z < DEEPEST_RECESS * width) & (np.abs(x) < (0.5 + MOST_OVERHANG) * width)
        if len(kept := mesh.triangles[is_on_it[mesh.triangles].all(axis=1) & is_above_the_kerb]):
            meshes.append(with_only(replace(mesh, positions=_flattened(mesh.positions, width)), kept))
    return Shape(tuple(meshes))


def _left_part(facade: Shape, length: float, wanted: float) -> tuple[Shape, float]:
    """About so much of it, centred, and its length. It is cut where the fewest triangles are, so between windows."""
    x = facade.corners[..., X] + length / 2
    part = float(
        min(wanted * CUTS, key=lambda cut: (((x.min(axis=1) < cut) & (x.max(axis=1) > cut)).sum(), abs(cut - wanted)))
    )
    meshes = []
    for mesh in facade.moved(((length - part) / 2, 0, 0)).meshes:
        if len(kept := mesh.triangles[mesh.positions[mesh.triangles, X].min(axis=1) < part / 2]):
            cut_off = np.minimum(mesh.positions, (part / 2, np.inf, np.inf), dtype=np.float32)
            meshes.append(with_only(replace(mesh, positions=cut_off), kept))
    return Shape(tuple(meshes)), part


def _under_the_eaves(facade: Shape, side: _Side) -> Shape:
    """Without what would stand free over a lower part of the house."""
    columns = side.middle + side.length * spread(-0.5 + MOST_OVERHANG, 0.5 - MOST_OVERHANG)
    rows = -side.distance + side.length * spread(0, DEEPEST_RECESS, 3)
    eaves = np.nan_to_num(cast(side.shape.corners, Y, 1, columns, rows)).max(axis=0) + MOST_OVERHANG * side.length
    meshes = []
    for mesh in facade.meshes:
        x, y, _ = mesh.positions[mesh.triangles].mean(axis=1).T
        if len(kept := mesh.triangles[y < np.interp(x, columns, eaves)]):
            meshes.append(with_only(mesh, kept))
    return Shape(tuple(meshes)) if meshes else facade


def _flattened(positions: Floats, width: float) -> Floats:
    flat = positions.copy()
    flat[:, Z] = positions[:, Z] * np.where(positions[:, Z] < 0, RELIEF, RECESS) - PROUD * width
    return flat
