"""What finishes a diorama or a scale model where something was cut away. Masks cover `window`."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Material
from scene3d.color import is_green, to_linear, to_srgb
from scene3d.level import Region
from scene3d.level.tile import Mask
from scene3d.placement import Batch, Layout
from scene3d.placement.batch import only
from scene3d.placement.sides import FACING_YAW, OUTWARD, STEPS, clockwise, diagonal_of, each_side, sides_with
from scene3d.remembered import weakly_cached
from scene3d.render.sampling import average_colors
from scene3d.themes.fitting.asset import Model
from scene3d.themes.fitting.colors import mean_material, triangle_colors
from scene3d.themes.fitting.crags import with_crags
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import first_hits, spread, view
from scene3d.themes.fitting.sections import cut_down
from scene3d.themes.fitting.shape import Shape, X, Y, Z
from scene3d.themes.fitting.solids import FRONT, box
from scene3d.themes.fitting.surfaces import paint, plain_material
from scene3d.themes.kits.measurements import Measurements
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

# Of the eye's height.
STUB_HEIGHT, STUMP_HEIGHT = 0.2, 0.32
POST_HEIGHT = 0.42  # higher than the walls that end in it, or their cuts would flicker in its own
PLINTH_HEIGHT = 0.4
RAILING_HEIGHT = 0.45

# Of the walls' colour.
STUB_SHADE = 0.8
PLINTH_SHADE = 0.55
BEDROCK_SHADE = 0.85

EARTH = 0.6, 0.43, 0.31

FOOT = 0.35  # of the walls' height: the part that their colour is taken from
RAILING_FILL = 0.7  # a panel that fills less of its outline is a railing
# In cells.
STUB_THICKNESS, THICKEST_STUMP = 0.08, 0.3
BEDROCK_DEPTH = 0.5
CLEARANCE = 0.001  # between a tile's own edge and the plinth


class _Bar(NamedTuple):
    low: float
    high: float
    thickness: float
    shade: float  # of the walls' colour


def stubs(layout: Layout, theme: Theme, window: Region, inside: Mask, is_cut_away: Mask) -> list[Batch]:
    """The plain foot of each near wall. It shows the doors, and what furniture stands against."""
    if keeps_stumps(theme) or theme.has_joined_walls or theme.has_joined_roads or is_land(theme):
        return []
    thickness = STUB_THICKNESS * theme.cell_size
    rim = _rim(
        layout, theme, window, inside, is_cut_away, _Bar(0, STUB_HEIGHT * theme.eye_height, thickness, STUB_SHADE)
    )
    return [*rim, *footings(layout, theme, window, inside, is_cut_away, thickness)]


def keeps_stumps(theme: Theme) -> bool:
    """Whether its near walls keep their own foot, in place of a plain one."""
    walls = theme.of_role("wall")
    are_panels = all(wall.structure.fit == "panel" for wall in walls)
    return are_panels and depth_of(walls[0]) < THICKEST_STUMP * theme.cell_size and not is_land(theme)


def depth_of(panel: Prefab) -> float:
    """From its cell's face to its back."""
    return panel.structure.inset + float(panel.bounds[1, Z])


def stumps(batch: Batch, theme: Theme) -> list[Batch]:
    """The feet of these panels or pillars."""
    if not len(batch):
        return []
    stump = (_foot_of_a_pillar if batch.role == "pillar" else _foot_of_a_panel)(theme, batch.prefab)
    return [replace(batch, prefab=stump)] if stump.meshes else []


@weakly_cached
def _foot_of_a_panel(theme: Theme, panel: Prefab) -> Prefab:
    """That of the plain wall, as the scraps of a shelf or a window would look like dirt. A railing is lowered whole."""
    shape = Shape(panel.meshes)
    if panel.structure.cover:
        plain = next((wall for wall in theme.of_role("wall") if wall.style == panel.style), panel)
        shape = Shape(plain.meshes).moved((0, 0, plain.structure.inset - panel.structure.inset))
    elif share_hit(view(shape, Z, -1, shape.bounds)) < RAILING_FILL:
        lowered = min(RAILING_HEIGHT * theme.eye_height / shape.bounds[1, Y], 1)
        return Prefab("cut wall", "thing", shape.scaled((1, lowered, 1)).meshes)
    return Prefab("cut wall", "thing", _cut_at(shape, STUMP_HEIGHT * theme.eye_height).meshes)


@weakly_cached
def _foot_of_a_pillar(theme: Theme, pillar: Prefab) -> Prefab:
    """It brings its own footing, as it may stand apart from any wall. A bend gives way to a square corner."""
    if pillar.structure.fit == "bend":
        depth, height = depth_of(theme.of_role("wall")[0]), STUMP_HEIGHT * theme.eye_height
        return Prefab("cut wall", "thing", box((0, 0, 0), (depth, height, depth), wall_material(theme, 1.0)).meshes)
    stump = _cut_at(Shape(pillar.meshes), POST_HEIGHT * theme.eye_height)
    if stump.meshes:
        (west, _, south), (east, _, north) = stump.bounds
        footing = box((west, -plinth_depth(theme), south), (east, 0, north), wall_material(theme, PLINTH_SHADE))
        stump = stump.joined(footing)
    return Prefab("cut wall", "thing", stump.meshes)


def _cut_at(shape: Shape, height: float) -> Shape:
    return cut_down(shape, height, mean_material(shape, FRONT, shade=STUB_SHADE))


def footings(
    layout: Layout, theme: Theme, window: Region, inside: Mask, is_wall: Mask, thickness: float
) -> list[Batch]:
    """The plinth goes on under these thin walls."""
    bar = _Bar(-plinth_depth(theme), -CLEARANCE * theme.cell_size, thickness, PLINTH_SHADE)
    return _rim(layout, theme, window, inside, is_wall, bar)


def _rim(layout: Layout, theme: Theme, window: Region, inside: Mask, is_wall: Mask, bar: _Bar) -> list[Batch]:
    """A bar in each of these walls, along its face to the room. At a corner, one of the two goes on to close it."""
    cells, sides = _edges(window, is_wall, inside)
    floors = cells + STEPS[sides]
    ends_in_a_corner = is_wall[window.at(floors - STEPS[clockwise(sides)])]
    return [
        only(
            replace(_on_edges(_bar_prefab(theme, bar, closes_a_corner), layout, cells, sides), cells=floors),
            ends_in_a_corner == closes_a_corner,
        )
        for closes_a_corner in (False, True)
    ]


@weakly_cached
def _bar_prefab(theme: Theme, bar: _Bar, closes_a_corner: bool) -> Prefab:
    half = theme.cell_size / 2
    end = half + bar.thickness if closes_a_corner else half
    shape = box((-half, bar.low, 0), (end, bar.high, bar.thickness), wall_material(theme, bar.shade))
    return Prefab("cut wall", "thing", shape.meshes)


def plinth_depth(theme: Theme) -> float:
    return BEDROCK_DEPTH * theme.cell_size if is_land(theme) else PLINTH_HEIGHT * theme.eye_height


def plinth(layout: Layout, theme: Theme, window: Region, shown: list[Batch]) -> list[Batch]:
    """The edge of a slab under all the floors and blocks. Without it, a thin floor would look like paper."""
    floors = [batch for batch in shown if batch.role == "floor" and len(batch)]
    blocks = [batch for batch in shown if batch.role in ("wall", "core") and batch.prefab.structure.fit == "block"]
    is_covered, undersides = np.zeros(window.shape, bool), np.zeros(window.shape)
    for batch in blocks + floors:
        here = window.at(batch.cells)
        is_covered[here], undersides[here] = True, min(batch.prefab.bounds[0, Y], 0)
    height = max(PLINTH_HEIGHT * theme.eye_height, -float(undersides.min()))
    cells, sides = _edges(window, is_covered, ~is_covered)
    if not is_land(theme):
        return [_on_edges(_plinths_edge(theme, height), layout, cells, sides)]
    cells = np.unique(cells, axis=0)
    batch = Batch(_bedrock(theme), cells, layout.to_world(cells), (diagonal_of(cells) % 4).astype(float) * 90)
    batch.positions[:, Y] = undersides[window.at(cells)] - CLEARANCE * theme.cell_size
    return [batch]


@weakly_cached
def _plinths_edge(theme: Theme, height: float) -> Prefab:
    half, inset = theme.cell_size / 2, CLEARANCE * theme.cell_size
    behind = inset if theme.look.ground else -inset  # turf shows its own edge, and a tiled floor does not
    edge = box((-half, -height, behind), (half, -inset, behind), wall_material(theme, PLINTH_SHADE), [FRONT])
    return Prefab("plinth", "slab", edge.meshes)


def is_land(theme: Theme) -> bool:
    """Whether its walls are cliffs, and not built."""
    wall = theme.of_role("wall")[0]
    pieces = theme.catalogue.pieces if theme.catalogue and theme.look.ground else ()
    natural = {it.name for it in pieces if it.kind in ("terrain", "floor") or "natural" in it.tags}
    return wall.structure.is_rugged or wall.name in natural


@weakly_cached
def _bedrock(theme: Theme) -> Prefab:
    """A block of craggy earth below y = 0, so that the room stands on an island."""
    half, depth = theme.cell_size / 2, BEDROCK_DEPTH * theme.cell_size
    is_under_grass = any(is_green(to_srgb(average_colors(floor).top)) for floor in theme.of_role("floor"))
    earth = _earth(theme) if is_under_grass else wall_material(theme, BEDROCK_SHADE)
    return Prefab("bedrock", "slab", with_crags(box((-half, -depth, -half), (half, 0, half), earth)).meshes)


def _earth(theme: Theme) -> Material:
    """In the colour of its paths, if it has any."""
    if not theme.roads:
        return plain_material(EARTH)
    road = max(theme.roads, key=lambda road: road.structure.is_straight)
    return paint(to_linear(Measurements(Model(road.meshes)).middle_color))


def wall_material(theme: Theme, shade: float) -> Material:
    """Of the foot, as a wall may be painted in two colours."""
    wall = Shape(theme.of_role("wall")[0].meshes)
    depths, triangles = first_hits(wall.corners, Z, -1, spread(*wall.bounds[:, X]), spread(0, FOOT * wall.bounds[1, Y]))
    met = triangles[np.isfinite(depths)] if share_hit(depths) else triangles.ravel()
    return paint(shade * np.median(triangle_colors(wall)[met], axis=0))


def _edges(window: Region, own: Mask, other: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each edge between the two masks: its cell in `own`, and its side of that."""
    owners, sides = each_side(np.pad(sides_with(other), 1)[own])
    return np.argwhere(own)[owners] + window[:2], sides


def _on_edges(prefab: Prefab, layout: Layout, cells: NDArray[np.intp], sides: NDArray[np.intp]) -> Batch:
    """On that side of each cell, facing outwards."""
    positions = layout.to_world(cells) + layout.cell_size / 2 * OUTWARD[sides]
    return Batch(prefab, cells, positions, FACING_YAW[sides])
