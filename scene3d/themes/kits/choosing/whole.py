"""All that a recipe leaves open, chosen from the kit."""

from dataclasses import replace

import numpy as np

from scene3d.color import RGB
from scene3d.themes.fitting.shape import Y
from scene3d.themes.fitting.solids import UP
from scene3d.themes.fitting.walls import cell_for, is_panel
from scene3d.themes.kits.choosing import sizes
from scene3d.themes.kits.choosing.doors import choose_door, choose_pickups
from scene3d.themes.kits.choosing.floors import choose_ceilings, choose_floors, choose_roads
from scene3d.themes.kits.choosing.kit import Kit, rgb
from scene3d.themes.kits.choosing.light import choose_banner, choose_look, choose_wall_lamp, is_covered, plain_colors
from scene3d.themes.kits.choosing.openings import choose_housefronts, choose_pillars, choose_windows
from scene3d.themes.kits.choosing.scenery import choose_scenery, whole_roofs
from scene3d.themes.kits.choosing.stairs import choose_stairs
from scene3d.themes.kits.choosing.styles import set_off
from scene3d.themes.kits.choosing.walls import choose_walls
from scene3d.themes.look import Look
from scene3d.themes.recipe import Entry, Recipe

LAND, PLANTED, SHADED = 0.58, 0.74, 0.6  # shades of the floor's colour, or of the wall's
LAWN = 1.15  # of the land's colour
DARK_COPING = 0.8  # of the brightness of a wall's face
PLAIN_ROOM, PLAIN_WALL = 1.7, 1.6  # in persons: the cell and the height, for a kit that has neither wall nor floor


def with_walls_and_floors(recipe: Recipe, kit: Kit) -> Recipe:
    """For a theme file that has entries: only the role that it lacks."""
    walls = [entry for entry in recipe.of_role("wall") if entry.weight] or choose_walls(kit)
    cell = kit.part(walls[0]).width if walls and walls[0].model else kit.module
    floors = recipe.of_role("floor") or choose_floors(kit, cell)
    return replace(recipe, entries=tuple(dict.fromkeys((*recipe.entries, *walls, *floors))))


def as_a_whole(recipe: Recipe, kit: Kit) -> Recipe:
    """For a bare kit. Its entries so far are those in its roles' folders."""
    person, own_walls = sizes.person_height(kit), list(recipe.of_role("wall"))
    walls = own_walls or choose_walls(kit)
    is_modelled = bool(walls and walls[0].model)
    cell = kit.part(walls[0]).width if is_modelled else kit.module
    if is_modelled and not own_walls and is_panel(kit.part(walls[0])) and sizes.modules_a_cell(kit, cell, person) > 1:
        rows = 2 if kit.part(walls[0]).size[Y] < 1.2 * cell else 1
        walls, cell = [replace(wall, tile=(2, rows)) for wall in walls if not wall.every], 2 * cell
    floors = list(recipe.of_role("floor")) or choose_floors(kit, cell)
    if not is_modelled:
        cell = kit.part(floors[0]).width if floors and floors[0].model else PLAIN_ROOM * person if person else cell
    wall_color, earth = plain_colors(kit, walls[0] if walls else None)
    ground = rgb(kit.survey(floors[0]).color_from(UP)) if floors else earth
    notes = [
        f"{recipe.name} has no {role}, so it gets a plain one in its own colours"
        for role, found in (("wall", walls), ("floor", floors))
        if not found
    ]
    walls, floors = walls or [Entry("wall", color=wall_color)], floors or [Entry("floor", color=ground)]

    own_height = max(kit.part(wall).size[Y] for wall in walls if wall.model and not wall.every) if is_modelled else None
    is_sized = person is not None or not own_walls
    if person is None and own_height and own_height > sizes.SLAB * cell:
        person = min(sizes.USUAL_PERSON * cell, own_height / sizes.LOWEST_WALL)
    person = float(np.clip(person or sizes.USUAL_PERSON * cell, *np.multiply(sizes.PERSONS, cell)))
    lowest = sizes.LOWEST_OUTDOORS if kit.is_outdoors else sizes.LOWEST_WALL
    height = max(own_height or PLAIN_WALL * person, lowest * person)
    scenery = choose_scenery(kit, walls, cell) if is_modelled else []
    openings: list[Entry] = []
    if is_modelled and is_panel(kit.part(walls[0])):
        is_town = bool(whole_roofs(kit, cell))
        openings = [*(choose_housefronts(kit, walls) if is_town else choose_windows(kit, walls[0]))]
        openings += choose_pillars(kit, walls, height)
        walls[0] = replace(walls[0], color=_lid(kit, walls[0], ground, is_planted=bool(scenery) and not is_town))
    roads = choose_roads(kit, cell, ground)
    if not recipe.of_role("floor"):
        is_village = bool(whole_roofs(kit, cell) and kit.of_kind("tree"))
        floors = set_off(kit, floors, walls, roads, lawn=rgb(np.multiply(earth, LAWN)) if is_village else None)
    entries = [*walls, *floors, *(recipe.of_role("ceiling") or choose_ceilings(kit, cell)), *scenery, *openings]
    entries += [*roads, *choose_door(kit, walls[0], cell, height), *choose_pickups(kit), *choose_stairs(kit)]
    land = earth if whole_roofs(kit, cell) and kit.of_kind("tree") else rgb(np.multiply(ground, LAND))
    look = recipe.look if recipe.look != Look() else choose_look(kit, entries, land if kit.is_outdoors else None)
    entries += choose_wall_lamp(kit, look, cell, is_covered(entries)) or (
        [] if whole_roofs(kit, cell) else choose_banner(kit, cell, height)
    )

    has_own_cell = is_modelled or floors[0].model is not None
    unit = (recipe.cell_size or cell_for(cell)) / cell
    is_raised = is_sized and height > 1.001 * (own_height or 0)
    return replace(
        recipe,
        entries=tuple(entries),
        look=look,
        cell_size=recipe.cell_size or (None if has_own_cell or not kit.catalogue.pieces else _rounded(cell * unit)),
        wall_height=recipe.wall_height or (_rounded(height * unit) if is_raised else None),
        scale=recipe.scale if has_own_cell else float(f"{unit:.3g}"),
        person_height=recipe.person_height or (_rounded(person * unit) if is_sized else None),
        up=kit.catalogue.up,
        notes=(*recipe.notes, *notes),
    )


def _lid(kit: Kit, wall: Entry, ground: RGB, is_planted: bool) -> RGB | None:
    """The colour on top of panelled walls, where their own would not do: it has to stand out from the floor."""
    if is_planted:
        return rgb(np.multiply(ground, PLANTED))
    survey = kit.survey(wall)
    is_dark_on_top = survey.color_from(UP).max() < DARK_COPING * survey.color_from().max()
    return None if is_dark_on_top else rgb(SHADED * (survey.color_from() + 2 * survey.color_from().mean()) / 3)


def _rounded(length: float) -> float:
    return float(f"{length:.4g}")
