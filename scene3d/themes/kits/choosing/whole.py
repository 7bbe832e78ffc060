"""Chooses from a kit all that a recipe leaves open."""

from dataclasses import replace

from scene3d.themes.entry import Entry
from scene3d.themes.fitting.walls import is_panel
from scene3d.themes.kits.choosing.basics import Basics, choose_basics
from scene3d.themes.kits.choosing.cliffs import choose_boulders, choose_brook_ends, is_cliff, with_crags, with_verges
from scene3d.themes.kits.choosing.doors import choose_door, choose_pickups
from scene3d.themes.kits.choosing.floors import choose_ceilings, choose_floors, plain_ceiling
from scene3d.themes.kits.choosing.kit import Kit
from scene3d.themes.kits.choosing.land import land_color, lawn_color, top_color
from scene3d.themes.kits.choosing.light import choose_look, has_ceiling
from scene3d.themes.kits.choosing.openings import (
    as_enclosures,
    choose_bends,
    choose_housefronts,
    choose_pillars,
    choose_windows,
    led_by_a_window,
)
from scene3d.themes.kits.choosing.patterns import with_floor_patterns, with_tufted_variants, with_wall_patterns
from scene3d.themes.kits.choosing.plain_structure import plain_windows
from scene3d.themes.kits.choosing.roads import choose_brook, choose_roads, plain_roads
from scene3d.themes.kits.choosing.scenery import choose_scenery, plain_undergrowth
from scene3d.themes.kits.choosing.sizes import Sizes, choose_sizes, person_height, with_sizes
from scene3d.themes.kits.choosing.stairs import choose_stairs
from scene3d.themes.kits.choosing.styles import match_floors_to_walls, set_apart
from scene3d.themes.kits.choosing.supplies import choose_supplies
from scene3d.themes.kits.choosing.tiers import choose_terraces, choose_upper_floors
from scene3d.themes.kits.choosing.town import choose_corner_towers, choose_gardens, choose_mills, on_stone_ground_floors
from scene3d.themes.kits.choosing.wall_props import choose_banner, choose_wall_lamp
from scene3d.themes.kits.choosing.walls import choose_walls, with_corner_houses
from scene3d.themes.look import Look
from scene3d.themes.recipe import Recipe

WHOLE_KIT = 16  # pieces; fewer are most likely the user's own, which stay as they were made


def with_walls_and_floors(recipe: Recipe, kit: Kit) -> Recipe:
    """For a theme file that has entries: adds walls or floors if it has none, and nothing else."""
    walls = [entry for entry in recipe.of_role("wall") if entry.weight] or choose_walls(kit)
    cell = kit.asset(walls[0]).width if walls and walls[0].model else kit.module
    floors = recipe.of_role("floor") or choose_floors(kit, cell)
    return replace(recipe, entries=tuple(dict.fromkeys((*recipe.entries, *walls, *floors))))


def with_everything(recipe: Recipe, kit: Kit) -> Recipe:
    """For a bare kit. The recipe's only entries so far are the files in its wall/, floor/ and ceiling/ folders."""
    person = person_height(kit)
    basics = choose_basics(recipe, kit, person)
    sizes = choose_sizes(recipe, kit, basics, person)
    entries = _structure(recipe, kit, basics, sizes)
    look = replace(choose_look(kit, entries, land_color(kit, basics)), **recipe.stated_look)
    entries += _wall_props(kit, look, basics, sizes, has_ceiling(entries))
    if brook := next((entry for entry in entries if entry.on == "brook"), None):
        entries += choose_brook_ends(kit, entries[0], brook, sizes.height)
    notes = (*recipe.notes, *basics.notes)
    is_a_city = kit.is_building(basics.walls[0]) and any(entry.joins for entry in entries)  # however few its pieces
    if _is_whole_kit(recipe, kit) or is_a_city:
        supplies = choose_supplies(kit, basics.walls[0])._replace(**recipe.stated_supplies)
        recipe = replace(recipe, supplies=supplies if supplies.pieces else None)
    return with_sizes(replace(recipe, entries=tuple(entries), look=look, up=kit.catalogue.up, notes=notes), kit, sizes)


def _is_whole_kit(recipe: Recipe, kit: Kit) -> bool:
    return len(kit.catalogue.pieces) >= WHOLE_KIT and not recipe.of_role("wall")


def _structure(recipe: Recipe, kit: Kit, basics: Basics, sizes: Sizes) -> list[Entry]:
    """Every entry but the props, in the order of a theme file."""
    walls, cell = list(basics.walls), sizes.cell
    is_whole_kit = _is_whole_kit(recipe, kit)
    if is_whole_kit and basics.has_wall_model and not basics.roofs:
        walls = as_enclosures(kit, with_crags(kit, walls))
    scenery = choose_scenery(kit, walls, cell, basics.roofs) if basics.has_wall_model or walls[0].rugged else []
    has_panels = basics.has_wall_model and is_panel(kit.asset(walls[0]))
    is_town = has_panels and bool(basics.roofs)

    openings: list[Entry] = []
    if is_town:
        openings += choose_housefronts(kit, walls)
        upper_floors = choose_upper_floors(kit, openings)
        scenery += upper_floors + choose_mills(kit, basics.roofs, upper_floors)
        scenery += choose_corner_towers(kit, basics.roofs, upper_floors)
        walls, openings = on_stone_ground_floors(kit, walls, openings)
    elif has_panels:
        openings += choose_windows(kit, walls[0])
    elif walls[0].is_a_plain_panel:
        openings += plain_windows(kit, walls)
        walls[0] = replace(walls[0], capped=True)
    if has_panels:
        openings += _corner_pieces(kit, walls, sizes.height)
    if has_panels and not walls[0].freestanding:
        color = top_color(kit, basics, is_planted=bool(scenery) and not is_town)
        walls[0] = replace(walls[0], color=color, capped=is_whole_kit and not kit.is_outdoors)
        scenery += plain_undergrowth(kit, scenery, color)
    if not recipe.of_role("wall"):
        walls = with_corner_houses(kit, walls)
    if scenery:
        scenery += choose_terraces(kit, walls)

    floors, roads = _floors_and_roads(recipe, kit, basics, walls)
    is_all_plain = not floors[0].paths and (walls[0].is_a_plain_panel or walls[0].rugged)
    if (is_whole_kit or is_all_plain) and not recipe.of_role("floor"):
        walls, openings = with_wall_patterns(kit, walls, walls[0]), with_wall_patterns(kit, openings, walls[0])
        floors = with_tufted_variants(set_apart(kit, with_floor_patterns(kit, floors), walls[0]))
        roads = [replace(road, tint=floors[0].tint) for road in with_floor_patterns(kit, roads)]
        roads = roads or plain_roads(kit, floors[0], walls[0])
    if is_whole_kit and is_town:
        scenery += choose_gardens(kit, walls[0], cell, lawn_color(kit, basics))
    door = choose_door(kit, walls[0], cell, sizes.height)
    if is_town:
        walls, openings = led_by_a_window(walls, openings)
    return [
        *walls,
        *floors,
        *(recipe.of_role("ceiling") or list(choose_ceilings(kit, cell)) or plain_ceiling(kit, walls[0])),
        *scenery,
        *openings,
        *roads,
        *door,
        *choose_pickups(kit),
        *choose_stairs(kit),
    ]


def _corner_pieces(kit: Kit, walls: list[Entry], height: float) -> list[Entry]:
    if is_cliff(kit, walls[0]):
        return choose_boulders(kit, walls[0])
    return choose_bends(kit, walls[0]) or choose_pillars(kit, walls, height)


def _floors_and_roads(recipe: Recipe, kit: Kit, basics: Basics, walls: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """A brook is among the roads. The recipe's own floors stay as they are."""
    roads = with_verges(kit, choose_roads(kit, basics.cell, basics.floor_color), walls[0])
    if recipe.of_role("floor"):
        return basics.floors, roads
    floors = match_floors_to_walls(kit, basics.floors, walls, roads, lawn_color(kit, basics))
    brook = choose_brook(kit, floors[0], basics.cell) if kit.is_outdoors else []
    return floors, roads + brook


def _wall_props(kit: Kit, look: Look, basics: Basics, sizes: Sizes, is_under_ceiling: bool) -> list[Entry]:
    """A lamp or, failing that, a banner. House fronts are varied enough without a banner, and so are crags."""
    lamps = choose_wall_lamp(kit, look, sizes.cell, is_under_ceiling)
    if lamps or basics.roofs or basics.walls[0].rugged:
        return lamps
    return choose_banner(kit, sizes.cell, sizes.height)
