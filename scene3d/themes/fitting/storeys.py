"""The sizes of storeys and stairs, and the plain parts that close the gap between two storeys."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from scene3d.assets.mesh import Material
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.shape import Shape, Y
from scene3d.themes.fitting.solids import DOWN, FRONT, SIDES, UP, box, solid
from scene3d.themes.fitting.surfaces import paint
from scene3d.themes.prefab import Prefab, Role
from scene3d.themes.theme import Theme

RAIL_WIDTH = 0.06  # cells
RAIL_HEIGHT = 0.6  # of the eyes' height
INTO_A_BLOCK = 0.9  # of its height: where a pier ends, as its top may be uneven
STEEPEST = 0.9  # rise over run, unless the flight is too short for that

# In cells:
HAIR = 0.004  # between faces that would otherwise flicker
PROUD, SUNK = 0.015, 0.06  # how far a slab's edge stands out of its cell, and reaches into it
LEDGE = 0.11  # seen from below only: the plinth of a wall stands out over a stairwell, and has no underside
BEAM_WIDTH, BEAM_DEPTH = 0.05, 0.025
PIT_DEPTH, DARK_AT = 1.5, 0.5  # under the bottom storey, and where its sides have faded to black


def climbing_cells(theme: Theme, length: int | None = None) -> int:
    """How many cells have steps, in a flight of this length or in one that is long enough."""
    needed = ceil(theme.storey_height / (STEEPEST * theme.cell_size))
    return min(length or needed, needed)


class Pit(NamedTuple):
    side: Prefab  # stands on a cell's edge, and faces the hole
    bottom: Prefab


class Slab(NamedTuple):
    """What lies between two storeys."""

    underside: Prefab  # a ceiling for the lower storey, where the theme has none
    edge: Prefab  # hangs from the upper floor, on a cell's edge, down to the top of the lower walls
    edge_beam: Prefab  # under the edge. It belongs to the lower storey, so the upper need be drawn only at openings
    deep_pit: Pit
    shallow_pit: Pit  # it ends within the slab, in the dark


def make_slab(theme: Theme, material: Material) -> Slab:
    cell, color = theme.cell_size, np.array(material.color[:3])
    half, trim = cell / 2, paint(0.5 * color, "beam")
    edge_beam = solid((-half, -(BEAM_DEPTH + HAIR) * cell, -PROUD * cell), (half, 0, SUNK * cell), trim)
    shallow = 0.9 * (theme.storey_height - theme.headroom)
    return Slab(
        plain_prefab("underside", "ceiling", _underside(cell, paint(color, "slab"), trim)),
        plain_prefab("slab_edge", "slab", _edge(theme, paint(0.8 * color, "slab"), trim)),
        plain_prefab("edge_beam", "ceiling", edge_beam),
        _pit(cell, PIT_DEPTH * cell, DARK_AT * cell, trim),
        _pit(cell, shallow, shallow, trim),
    )


def make_pier(theme: Theme, wall: Prefab) -> Prefab:
    """It hangs from the slab into the top of a block that is too low to carry that."""
    half, depth = (0.5 - HAIR) * theme.cell_size, theme.wall_height - INTO_A_BLOCK * float(wall.bounds[1, Y])
    material = mean_material(Shape(wall.meshes), FRONT, shade=0.8)
    return plain_prefab("pier", "ceiling", box((-half, -depth, -half), (half, 0, half), material, [*SIDES, DOWN]))


def _underside(cell: float, material: Material, trim: Material) -> Shape:
    """A cell of it, framed by beams."""
    half, under = cell / 2, -HAIR * cell
    inner = half - BEAM_WIDTH * cell
    beam = box((-half, -BEAM_DEPTH * cell, inner), (half, under, half), trim, [DOWN, FRONT])
    cross = box((-inner, -BEAM_DEPTH * cell, inner), (inner, under, half), trim, [DOWN, FRONT])
    sheet = box((-half, under, -half), (half, 0, half), material, [DOWN])
    return sheet.joined(beam, beam.rotated(180), cross.rotated(90), cross.rotated(270))


def _edge(theme: Theme, material: Material, trim: Material) -> Shape:
    cell = theme.cell_size
    half, under, lip = cell / 2, -HAIR * cell, 0.25 * SUNK * cell
    low = theme.wall_height - theme.storey_height
    return solid((-half, low, -PROUD * cell / 2), (half, under - lip, SUNK * cell), material).joined(
        solid((-half, under - lip, -PROUD * cell), (half, under, SUNK * cell), trim),
        box((-half, under, -LEDGE * cell), (half, 0, -PROUD * cell), trim, [DOWN]),
        box((-half, under, PROUD * cell), (half, 0, SUNK * cell), trim, [FRONT]),  # no floor closes that under a wall
    )


def _pit(cell: float, depth: float, dark_at: float, material: Material) -> Pit:
    half, black = cell / 2, Material("abyss", (0, 0, 0, 1), unlit=True)
    front = -HAIR * cell
    [mesh] = box((-half, -dark_at, front), (half, front, 0), material, [FRONT]).meshes
    shades = np.ones((len(mesh.positions), 4), np.float32)
    shades[mesh.positions[:, Y] < (front - dark_at) / 2, :3] = 0
    side = Shape((replace(mesh, colors=shades),))
    if depth > dark_at:
        side = side.joined(box((-half, -depth, front), (half, -dark_at, 0), black, [FRONT]))
    bottom = box((-half, -depth - cell, -half), (half, -depth, half), black, [UP])
    return Pit(plain_prefab("pit_side", "slab", side), plain_prefab("pit", "slab", bottom))


def plain_prefab(name: str, role: Role, shape: Shape) -> Prefab:
    return Prefab(name, role, shape.meshes, corrections=("made plain",))
