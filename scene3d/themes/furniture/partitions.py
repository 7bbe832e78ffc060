"""What the bays of a room are made with: a thin wall from a theme's own panel, a doorcase, and tiling."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from scene3d.assets.geometry import with_only
from scene3d.color import RGB
from scene3d.themes.fitting.asset import Model
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.plain import panelled
from scene3d.themes.fitting.rays import cast, spread
from scene3d.themes.fitting.shape import Shape, Y, Z
from scene3d.themes.fitting.solids import FRONT, SIDES, UP, box, solid
from scene3d.themes.fitting.surfaces import plain_material
from scene3d.themes.furniture.item import DOORCASE, PARTITION, TILING
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.prefab import Prefab
from scene3d.themes.supplies import Supplies
from scene3d.themes.theme import Theme

# In cells.
CORE = 0.025  # from its middle to the deepest point of its face
THICKEST = 0.3  # a thicker one is squeezed
TOO_THICK = 0.6  # it would be squeezed until it no longer looked like the wall
CLEARANCE = 0.002
POST, LEAF = 0.09, 0.7  # their widths, in a doorcase

DOOR_HEIGHT, HIGHEST_DOOR = 1.4, 0.8  # in persons, and as a share of the walls' height

# Each with its reason.
PARTITION_KIND = "fence", "it is made from the wall"
DOORCASE_KIND = "fixture", "it is made for a partition"
TILING_KIND = "rug", "it is made from the floor"


def partitions_of(theme: Theme) -> dict[str, Piece]:
    """One for each style of wall, in the kit's units. Only indoor walls that are closed panels make any."""
    panels = [wall for wall in theme.of_role("wall") if wall.structure.fit == "panel" and not wall.every]
    panels = [wall for wall in panels if wall.structure.cover and wall.structure.holds_props]
    panels.sort(key=lambda wall: -wall.weight)
    commonest = {wall.style: wall for wall in reversed(panels)}
    shapes = {wall: _two_sided(wall, theme.cell_size) for wall in commonest.values() if not theme.look.ground}
    thin = {wall: shape for wall, shape in shapes.items() if shape.size[Z] < TOO_THICK * theme.cell_size}
    return {wall.style: _as_a_piece(shape, wall, theme) for wall, shape in thin.items()}


def doorcases_of(theme: Theme, partition: Piece, person: float) -> list[Piece]:
    """Right halves of a wooden frame for the gap in a partition, as a whole one would be solid across its opening.

    The second is shorter, for where another partition meets it at a corner.
    """
    depth, end = partition.measured.depth * theme.kit_scale / 2, (0.5 - CLEARANCE) * theme.cell_size
    return [_doorcase(theme, partition, person, reach, depth) for reach in (end, end - depth)]


def _doorcase(theme: Theme, partition: Piece, person: float, end: float, depth: float) -> Piece:
    cell, wood, height = theme.cell_size, plain_material(_wood(theme)), _door_height(theme, person)
    post = POST * cell
    upright = solid((end - post, 0, -depth), (end, height, depth), wood)
    lintel = solid((0, height, -depth), (end, height + post, depth), wood)
    model = Model(upright.joined(lintel).scaled(1 / theme.kit_scale).meshes)
    return Piece(
        f"{DOORCASE} {2 * end / cell:.2f}", (DOORCASE,), partition.file, (), Measurements(model), lambda: DOORCASE_KIND
    )


def open_door_of(theme: Theme, partition: Piece, person: float) -> Piece:
    """A leaf that stands open beside a doorcase."""
    leaf = panelled(LEAF * theme.cell_size, _door_height(theme, person), _wood(theme))
    model = Model(leaf.scaled(1 / theme.kit_scale).meshes)
    return Piece(f"{DOORCASE} leaf", (DOORCASE,), partition.file, (), Measurements(model), lambda: DOORCASE_KIND)


def _wood(theme: Theme) -> RGB:
    return (theme.supplies or Supplies()).wood


def _door_height(theme: Theme, person: float) -> float:
    return min(DOOR_HEIGHT * person * theme.cell_size, HIGHEST_DOOR * theme.wall_height)


def tiling_of(theme: Theme) -> Piece | None:
    """A cell of the flat floor that only small rooms get, to be laid over the floor of a larger one."""
    floors = [floor for floor in theme.of_role("floor") if floor.largest_room and not theme.look.ground]
    if not floors or floors[0].size[Y] > CLEARANCE * theme.cell_size:
        return None
    half, height = theme.cell_size / 2, CLEARANCE * theme.cell_size
    tile = Shape(floors[0].meshes)
    edge = box((-half, 0, -half), (half, height, half), mean_material(tile, UP), SIDES)
    model = Model(tile.moved((0, height, 0)).joined(edge).scaled(1 / theme.kit_scale).meshes)
    return Piece(TILING, (TILING,), floors[0].source or Path(), (), Measurements(model), lambda: TILING_KIND)


def _two_sided(panel: Prefab, cell: float) -> Shape:
    """What is seen of it from the front, back to back with a copy, round a core that closes its ends and its top."""
    shape, half, top = Shape(panel.meshes), cell / 2, panel.structure.cover
    depths = cast(shape.corners, Z, -1, spread(-half, half), spread(0, top))
    middle = float(np.nanmax(depths)) + CORE * cell
    meshes = []
    for mesh in shape.moved((0, 0, -middle)).meshes:
        if len(kept := mesh.triangles[(mesh.positions[mesh.triangles, Z] < 0).any(axis=1)]):
            inside = mesh.positions.clip((-half, 0, -np.inf), (half, np.inf, 0)).astype(np.float32)
            meshes.append(with_only(replace(mesh, positions=inside), kept))
    front, end, depth = Shape(tuple(meshes)), half - CLEARANCE * cell, (CORE - CLEARANCE) * cell
    core = box((-end, 0, -depth), (end, top, depth), mean_material(shape, FRONT), (*SIDES, UP))
    return front.joined(front.rotated(180), core)


def _as_a_piece(shape: Shape, panel: Prefab, theme: Theme) -> Piece:
    squeezed = shape.scaled((1, 1, min(1.0, THICKEST * theme.cell_size / shape.size[Z])))
    model = Model(squeezed.scaled(1 / theme.kit_scale).meshes)
    return Piece(PARTITION, (PARTITION,), panel.source or Path(), (), Measurements(model), lambda: PARTITION_KIND)
