"""Panelled walls without the cores behind them, as a diorama and a scale model show them."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from scene3d.level import Level, Region, Tile
from scene3d.placement import Batch, Layout
from scene3d.placement.batch import only
from scene3d.remembered import weakly_cached
from scene3d.render.contents import cells_ahead
from scene3d.render.cores import is_core
from scene3d.render.cut_edges import STUB_SHADE, depth_of, wall_material
from scene3d.themes.fitting.colors import mean_material
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import cast, hiding, spread
from scene3d.themes.fitting.sections import sliced
from scene3d.themes.fitting.shape import Shape, X, Z
from scene3d.themes.fitting.solids import FRONT, SIDES, UP, box
from scene3d.themes.fitting.surfaces import plain_material
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

# In cells.
AHEAD = 0.75  # from a wall's face, of any thickness, into the cell that it looks at
CLEARANCE = 0.002
UNDER_A_BEND = 0.55  # from the middle of its cell
LEFT_HALF, WHOLE, RIGHT_HALF = -1, 0, 1  # of a panel; a half is the sign of its x
ROUND_A_CELL = (-1, 0), (0, 1), (1, 0), (0, -1)  # ahead and aside: to the north, east, south and west of a prefab

_, EAST_FACE, _, WEST_FACE = SIDES
BEHIND_THE_FRAME = 0.9  # of a window's length and height
FLATTENED = 0.2  # of its depth
DARK_BACK = 0.25  # of its front's brightness
CLOSED_BACK = 0.7  # of the rays that meet its front: a panel that stops so many from behind has a back


def has_thin_walls(theme: Theme) -> bool:
    """Whether its panels can be shown without their cores. A core that carries scenery stays."""
    return theme.of_role("wall")[0].structure.fit == "panel" and not theme.of_role("scenery")


def is_a_panel(prefab: Prefab) -> bool:
    return prefab.structure.fit == "panel" and prefab.role in ("wall", "window")


def with_backs(level: Level, theme: Theme, batches: list[Batch], region: Region) -> list[Batch]:
    """So that the batches of this region can be seen from behind. Panels end where a bend takes over."""
    window, layout, parts = region.grown(2), Layout(level, theme), []
    is_bent = (level.window(window) == Tile.WALL) & _is_rounded(theme)
    for batch in batches:
        if batch.prefab.structure.fit == "bend":
            parts.append(replace(batch, prefab=_without_its_lid(theme, batch.prefab)))
        elif is_a_panel(batch.prefab):
            left, right = (is_bent[window.at(cells_ahead(batch, layout, AHEAD, aside))] for aside in (-1, 1))
            halves = {WHOLE: ~left & ~right, RIGHT_HALF: left & ~right, LEFT_HALF: right & ~left}
            parts += [
                only(replace(batch, prefab=_panel(theme, batch.prefab, half)), keeps_that_half)
                for half, keeps_that_half in halves.items()
                if keeps_that_half.any()
            ]
        else:
            parts.append(batch)
    return parts


def with_round_floors(level: Level, theme: Theme, batches: list[Batch], region: Region) -> list[Batch]:
    """Without the corners of floors that would stick out behind a bend."""
    if not _is_rounded(theme):
        return batches
    window, layout = region.grown(2), Layout(level, theme)
    is_wall, rounded = level.window(window) == Tile.WALL, []
    for floors in (batch for batch in batches if batch.role == "floor"):
        walls = [is_wall[window.at(cells_ahead(floors, layout, *step))] for step in ROUND_A_CELL]
        corners = sum((walls[side] & walls[(side + 1) % 4]).astype(int) << side for side in range(4))
        for bits in np.unique(corners).tolist():
            rounded.append(only(replace(floors, prefab=_chamfered(theme, floors.prefab, bits)), corners == bits))
    return [batch for batch in batches if batch.role != "floor"] + rounded


def _is_rounded(theme: Theme) -> bool:
    inner_pillars = [pillar for pillar in theme.of_role("pillar") if pillar.structure.corners != "outer"]
    return bool(inner_pillars) and all(pillar.structure.fit == "bend" for pillar in inner_pillars)


@weakly_cached
def _chamfered(theme: Theme, floor: Prefab, corners: int) -> Prefab:
    """Bit n of `corners` stands for the one between side n and the next, in the tile's own space."""
    shape = Shape(floor.meshes)
    for yaw in (45 + 90 * corner for corner in range(4) if corners >> corner & 1):
        shape = sliced(shape.rotated(-yaw), Z, UNDER_A_BEND * theme.cell_size, -1).rotated(yaw)
    return floor.with_meshes(shape.meshes)


@weakly_cached
def _without_its_lid(theme: Theme, bend: Prefab) -> Prefab:
    """That is of the core's material, and covers the corner behind it."""
    of_cores = [mesh.material for core in filter(is_core, theme.of_role("core")) for mesh in core.meshes]
    return bend.with_meshes(tuple(mesh for mesh in bend.meshes if mesh.material not in of_cores))


@weakly_cached
def _panel(theme: Theme, panel: Prefab, half: int) -> Prefab:
    shape = _with_a_back(theme, panel)
    if panel.role == "window" and theme.of_role("ceiling") and not theme.look.stars:
        shape = shape.joined(_daylight_in(theme, panel))
    kept = shape if half == WHOLE else sliced(shape, X, 0, half)
    return panel.with_meshes(kept.meshes)


def _daylight_in(theme: Theme, window: Prefab) -> Shape:
    """A sheet of sky inside it, as the dark backdrop would make a hole of it."""
    half, top = BEHIND_THE_FRAME * theme.cell_size / 2, BEHIND_THE_FRAME * theme.wall_height
    sky = replace(plain_material(theme.look.fog), unlit=True, double_sided=True)
    return box((-half, 0, CLEARANCE * theme.cell_size), (half, top, CLEARANCE * theme.cell_size), sky, [FRONT])


def _with_a_back(theme: Theme, panel: Prefab) -> Shape:
    """One that was modelled from one side only gets a slab, with a flattened copy of its front on that."""
    shape, cell, top = Shape(panel.meshes), theme.cell_size, panel.structure.cover or theme.wall_height
    columns, rows = spread(-cell / 2, cell / 2), spread(0, top)
    front, back = (cast(hiding(shape, Z, side), Z, side, columns, rows) for side in (-1, 1))
    if share_hit(back) >= CLOSED_BACK * share_hit(front) and not _is_dark_behind(theme):
        return shape
    # The slabs of all panels are alike, so that a wall has one outline.
    plain, face = theme.of_role("wall")[0], -panel.structure.inset
    behind = face + max(depth_of(wall) for wall in theme.prefabs if is_a_panel(wall))
    leans_to = face + plain.structure.inset + plain.bounds[0, Z]
    material, far_corner = wall_material(theme, STUB_SHADE), (cell / 2, top, behind)
    slab = box((-cell / 2, 0, face), far_corner, material, [side for side in SIDES if side != FRONT])
    lid = box((-cell / 2, 0, leans_to), far_corner, material, [UP])
    bands = zip(pairwise(np.linspace(0, top, len(rows) + 1)), np.nan_to_num(front, nan=face).max(axis=1), strict=True)
    ends = [
        box((-cell / 2, low, z), (cell / 2, high, face), material, [EAST_FACE, WEST_FACE])
        for (low, high), z in bands
        if z < face
    ]
    copy = shape.rotated(180).scaled((1, 1, FLATTENED))
    return shape.joined(slab, lid, *ends, copy.moved((0, 0, behind + CLEARANCE * cell - copy.bounds[0, Z])))


@weakly_cached
def _is_dark_behind(theme: Theme) -> bool:
    """Whether its plain panel has a back that was never meant to be seen."""
    panel = Shape(theme.of_role("wall")[0].meshes)
    front, back = (sum(mean_material(side, FRONT).color[:3]) for side in (panel, panel.rotated(180)))
    return back < DARK_BACK * front
