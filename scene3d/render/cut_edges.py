"""What finishes a diorama or a scale model where something was cut away. Masks cover `window`."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from scene3d.assets.mesh import Material
from scene3d.level import Region
from scene3d.level.tile import Mask
from scene3d.placement import Batch, Layout
from scene3d.placement.sides import FACING_YAW, OUTWARD, STEPS, each_side, sides_with
from scene3d.themes.fitting.colors import triangle_colors
from scene3d.themes.fitting.measure import share_hit
from scene3d.themes.fitting.rays import cast, first_hits, hiding, spread
from scene3d.themes.fitting.shape import Shape, X, Y, Z
from scene3d.themes.fitting.solids import FRONT, SIDES, UP, box
from scene3d.themes.fitting.surfaces import paint
from scene3d.themes.prefab import Prefab
from scene3d.themes.theme import Theme

# Of the eye's height.
STUB_HEIGHT = 0.2
PLINTH_HEIGHT = 0.4

# Of the walls' colour.
STUB_SHADE = 0.8
PLINTH_SHADE = 0.55
BEDROCK_SHADE = 0.85

FOOT = 0.35  # of the walls' height: the part that their colour is taken from
# In cells.
STUB_THICKNESS = 0.08
BEDROCK_DEPTH = 0.5
CLEARANCE = 0.001  # between a tile's own edge and the plinth
BACK_THICKNESS = 0.05
AHEAD = 0.75  # from a wall's face, of any thickness, into the cell that it looks at

CLOSED_BACK = 0.7  # of the rays that meet its front: a panel that stops so many from behind has a back

_backed: WeakKeyDictionary[Prefab, Prefab | None] = WeakKeyDictionary()


def has_thin_walls(theme: Theme) -> bool:
    """Whether its panels are shown without the core behind them. A core that carries scenery stays."""
    return theme.of_role("wall")[0].structure.fit == "panel" and not theme.of_role("scenery")


def with_a_back(batch: Batch, theme: Theme) -> Batch:
    """A panel that was modelled from one side only gets a plain slab behind it, as it is now seen from there too."""
    panel = batch.prefab
    if panel.structure.fit != "panel" or batch.role not in ("wall", "window"):
        return batch
    if panel not in _backed:
        _backed[panel] = _backed_by_a_slab(panel, theme)
    return replace(batch, prefab=_backed[panel] or panel)


def _backed_by_a_slab(panel: Prefab, theme: Theme) -> Prefab | None:
    shape, half, top = Shape(panel.meshes), theme.cell_size / 2, panel.structure.cover or theme.wall_height
    front, back = (cast(hiding(shape, Z, side), Z, side, spread(-half, half), spread(0, top)) for side in (-1, 1))
    if share_hit(back) >= CLOSED_BACK * share_hit(front):
        return None
    face, behind = -panel.structure.inset, float(shape.bounds[1, Z]) + BACK_THICKNESS * theme.cell_size
    faces = [*(side for side in SIDES if side != FRONT), UP]
    slab = box((-half, 0, face), (half, top, behind), _wall_material(theme, STUB_SHADE), faces)
    return replace(panel, meshes=shape.joined(slab).meshes)


def stubs(layout: Layout, theme: Theme, window: Region, inside: Mask, is_cut_away: Mask) -> list[Batch]:
    """Indoors, the foot of each near wall stays. It shows the doors, and what furniture stands against."""
    if theme.look.ground or theme.has_joined_walls:
        return []
    half, thickness = theme.cell_size / 2, STUB_THICKNESS * theme.cell_size
    height, material = STUB_HEIGHT * theme.eye_height, _wall_material(theme, STUB_SHADE)
    end = half + thickness  # so that one of two closes their corner
    stub = Prefab("cut wall", "thing", box((-half, 0, 0), (end, height, thickness), material).meshes)
    cells, sides = _edges(window, is_cut_away, inside)
    return [replace(_on_edges(stub, layout, cells, sides), cells=cells + STEPS[sides])]


def plinth_depth(theme: Theme) -> float:
    is_land = _is_land(theme.of_role("wall")[0], theme)
    return BEDROCK_DEPTH * theme.cell_size if is_land else PLINTH_HEIGHT * theme.eye_height


def plinth(layout: Layout, theme: Theme, window: Region, shown: list[Batch]) -> list[Batch]:
    """The edge of a slab under all the floors and blocks. Without it, a thin floor would look like paper."""
    floors = [batch for batch in shown if batch.role == "floor" and len(batch)]
    blocks = [batch for batch in shown if batch.role in ("wall", "core") and batch.prefab.structure.fit == "block"]
    is_covered, undersides = np.zeros(window.shape, bool), np.zeros(window.shape)
    for batch in blocks + floors:
        here = window.at(batch.cells)
        is_covered[here], undersides[here] = True, min(batch.prefab.bounds[0, Y], 0)
    height = max(PLINTH_HEIGHT * theme.eye_height, -float(undersides.min()))
    half, inset = theme.cell_size / 2, CLEARANCE * theme.cell_size
    behind = inset if theme.look.ground else -inset  # turf shows its own edge, and a tiled floor does not
    edge = box((-half, -height, behind), (half, -inset, behind), _wall_material(theme, PLINTH_SHADE), [FRONT])
    cells, sides = _edges(window, is_covered, ~is_covered)
    if not _is_land(wall := theme.of_role("wall")[0], theme):
        return [_on_edges(Prefab("plinth", "slab", edge.meshes), layout, cells, sides)]
    rock = _as_bedrock(wall, theme)
    if wall.structure.fit == "panel":
        batch = _on_edges(rock, layout, cells, sides)
    else:
        cells = np.unique(cells, axis=0)
        batch = Batch(rock, cells, layout.to_world(cells), (cells.sum(axis=1) % 4).astype(float) * 90)
    batch.positions[:, Y] = undersides[window.at(cells)] - inset
    return [batch]


def _is_land(wall: Prefab, theme: Theme) -> bool:
    pieces = theme.catalogue.pieces if theme.catalogue and theme.look.ground else ()
    return any(it.name == wall.name and (it.kind in ("terrain", "floor") or "natural" in it.tags) for it in pieces)


def _as_bedrock(cliff: Prefab, theme: Theme) -> Prefab:
    """The cliff once more, below y = 0 and without its turf, so that the room stands on an island."""
    depth, stone = BEDROCK_DEPTH * theme.cell_size, _wall_material(theme, BEDROCK_SHADE)
    rock = Shape(tuple(replace(mesh, material=stone, colors=None) for mesh in cliff.meshes))
    rock = rock.scaled((1, depth / cliff.bounds[1, Y], 1)).moved((0, -depth, cliff.structure.inset))
    return Prefab("bedrock", "slab", rock.meshes)


def _wall_material(theme: Theme, shade: float) -> Material:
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
