"""The first choices, on which all others depend: the walls, the floors and the size of a cell."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from scene3d.color import RGB, to_linear, to_srgb
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.shape import Y
from scene3d.themes.fitting.solids import UP
from scene3d.themes.fitting.walls import is_panel
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.cliffs import with_turf
from scene3d.themes.kits.choosing.floors import choose_floors
from scene3d.themes.kits.choosing.kit import ABOUT, FEW, Kit, alike, clash, rgb
from scene3d.themes.kits.choosing.plain_structure import plain_cliff, plain_floors, plain_walls
from scene3d.themes.kits.choosing.roads import has_streets
from scene3d.themes.kits.choosing.town import whole_roofs
from scene3d.themes.kits.choosing.walls import choose_walls
from scene3d.themes.recipe import Recipe

PLAIN_CELL, PLAIN_CELL_OUTDOORS = 1.45, 1.7  # in persons, for a kit that has neither a wall nor a floor
USUAL_TREE, USUAL_PIECE = 1.35, 0.42  # their sizes in cells, where nothing else in such a kit gives a scale
TALLEST_FOR_ONE_MODULE = 0.84  # modules: a taller person needs cells of two modules
MOST_TILES = 8  # along a cell
ONE_ROW_OF_PANELS = 1.2  # modules: where a cell has two, a lower panel is stacked twice

# For a plain wall or floor, where the kit has none.
PALE, TOWARDS_PALE = 0.95, 0.55  # a wall has the kit's mean colour, taken so far towards this grey
EARTH_SHADE, TOWARDS_GREY = 0.8, 0.35  # earth has the colour of its leaves or its warm pieces, darker and greyer
PAVING_SHADE = 0.72  # of the walls' brightness, where nothing grows
PAVEMENT = 0.62, 0.63, 0.66
MOST_TREES_SAMPLED = 8


class Basics(NamedTuple):
    walls: list[Entry]  # the plain one first
    floors: list[Entry]
    cell: float  # in the kit's units
    floor_color: RGB
    earth_color: RGB  # of bare ground
    roofs: list[Piece]  # that cover a cell. With panels for walls, they make a town
    notes: list[str]

    @property
    def has_wall_model(self) -> bool:
        return self.walls[0].model is not None


def choose_basics(recipe: Recipe, kit: Kit, person: float | None) -> Basics:
    """The recipe's own walls and floors, or else the kit's, or else plain ones in its colours."""
    walls, cell = _walls_and_cell(recipe, kit, person)
    floors = list(recipe.of_role("floor")) or choose_floors(kit, cell)
    if not (walls and walls[0].model):
        if floors and floors[0].model:
            floors = floors if recipe.of_role("floor") else _large_enough(kit, floors, person)
            cell = kit.asset(floors[0]).width
        elif person:
            cell = (PLAIN_CELL_OUTDOORS if kit.is_outdoors else PLAIN_CELL) * person
        elif kit.is_outdoors and (trees := kit.of_kind("tree")):
            cell = float(np.median([tree.measured.height for tree in trees])) / USUAL_TREE
        elif not walls and len(pieces := kit.catalogue.pieces) >= FEW:
            cell = float(np.median([max(it.measured.length, it.measured.height) for it in pieces])) / USUAL_PIECE
    wall_color, earth_color = _plain_colors(kit, walls[0] if walls else None)
    floor_color = rgb(kit.measure(floors[0]).color_from(UP)) if floors else earth_color
    missing = [role for role, entries in (("wall", walls), ("floor", floors)) if not entries]
    notes = [f"{recipe.name} has no {role}, so it gets a plain one in its own colours" for role in missing]
    has_things_to_house = not walls and len(kit.catalogue.pieces) >= FEW
    if has_things_to_house and kit.is_outdoors:
        walls = [plain_cliff(kit, floor_color)]
    elif has_things_to_house:
        walls, floors = plain_walls(kit), floors or plain_floors(kit, floor_color)
    walls = walls or [Entry("wall", color=wall_color)]
    floors = floors or [Entry("floor", color=floor_color)]
    return Basics(walls, floors, cell, floor_color, earth_color, whole_roofs(kit, cell), notes)


def _walls_and_cell(recipe: Recipe, kit: Kit, person: float | None) -> tuple[list[Entry], float]:
    """A cell is as wide as the plain wall. Panels that are too small for that are laid two to a cell."""
    walls = list(recipe.of_role("wall")) or with_turf(kit, choose_walls(kit))
    if not (walls and walls[0].model):
        return walls, kit.module
    lead = kit.asset(walls[0])
    if recipe.of_role("wall") or not is_panel(lead) or not _needs_two_modules(kit, lead.width, person):
        return walls, lead.width
    rows = 2 if lead.size[Y] < ONE_ROW_OF_PANELS * lead.width else 1
    return [replace(wall, tile=(2, rows)) for wall in walls if not wall.every], 2 * lead.width


def _large_enough(kit: Kit, floors: list[Entry], person: float | None) -> list[Entry]:
    """With no wall to set the cell, tiles that are too small for the kit's furniture are laid several to a cell."""
    count = min(ceil((person or 0) / (TALLEST_FOR_ONE_MODULE * kit.asset(floors[0]).width)), MOST_TILES)
    return [replace(floor, tile=(count, count)) for floor in floors] if count > 1 else floors


def _needs_two_modules(kit: Kit, module: float, person: float | None) -> bool:
    """Whether the kit's doors or its people are too large for a cell of one."""
    doorways = kit.of_kind("doorway")
    if doorways and all(alike(piece.measured.length, 2 * module, ABOUT) for piece in doorways):
        return True
    return person is not None and person > TALLEST_FOR_ONE_MODULE * module


def _plain_colors(kit: Kit, wall: Entry | None) -> tuple[RGB, RGB]:
    """For a wall and for bare ground, from the colours that the kit has most of."""
    mean = to_srgb(to_linear(kit.colors).mean(axis=0))
    stone = kit.measure(wall).color_from() if wall else mean + TOWARDS_PALE * (PALE - mean)
    trees = kit.of_kind("tree")[:MOST_TREES_SAMPLED]
    if wall and has_streets(kit, wall):
        return rgb(stone), rgb(PAVEMENT)
    if kit.is_outdoors and trees:
        samples = [tree.measured.color_from(UP) for tree in trees]
    elif kit.is_outdoors and wall:
        return rgb(stone), rgb(PAVING_SHADE * (stone + stone.mean() * 3) / 4)  # three quarters of the way to grey
    elif wall:
        samples = [color for color in kit.colors if clash(color, stone, 2) and color[0] >= color[2]]  # the warm ones
    else:
        samples = []
    earth = np.median(samples or [mean], axis=0)
    return rgb(stone), rgb(EARTH_SHADE * (earth + TOWARDS_GREY * (earth.mean() - earth)))
