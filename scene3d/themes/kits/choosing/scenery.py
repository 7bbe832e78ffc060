"""What stands on the walls of an outdoor kit: roofs on houses, towers on ramparts, and trees and rocks on the rest."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scene3d.color import RGB, is_green
from scene3d.themes.entry import Entry
from scene3d.themes.fitting.solids import UP
from scene3d.themes.fitting.walls import cell_for, is_panel
from scene3d.themes.kits.catalogue import Piece
from scene3d.themes.kits.choosing.kit import (
    FEW,
    LOWEST_ROCK,
    LOWEST_ROOF,
    LOWEST_TREE,
    ROUGHLY,
    Kit,
    alike,
    clash,
    no_wider_than,
    rgb,
    scenery_sized,
    sharing_a_chance,
)
from scene3d.themes.kits.choosing.towers import choose_towers, choose_upper_modules, is_a_frame
from scene3d.themes.kits.choosing.town import choose_roofs
from scene3d.themes.kits.choosing.walls import HOUSES

# The share of their places that they take.
TREES = 0.7
ROCKS = 0.08
TOWERS = 1.0
TOWERS_AMONG_TREES = 0.55
ROOF_GEAR = 1.0
OUTSKIRTS = 0.6
ENGINES = 0.05
GEAR_ON_CLIFFS = 0.1
CRAGS = 0.28  # for the tallest rock, and as much for the others
SENTRIES = 0.18
UNDERGROWTH = 0.7
SHRUBS = 0.5
BRIDGES = 0.3
TURRETS = 0.3
AIRCRAFT = 0.05
TREES_IN_BEDS = 0.3
LOW_IN_BEDS = 0.45
ONE_TREE, ONE_PLANT = 0.15, 0.05  # for each model: more of the same would be a plantation

# In cells.
LOWEST_TOWER = 0.85
LOWEST_TURRET = 0.15
LONGEST_ON_A_WALL = 1.3  # of an engine that is scaled down to stand there
WIDEST_OUTSIDE = 2.1
WIDEST_IN_A_CELL = 0.92  # so that it does not reach over the edge
WIDEST_SENTRY = 0.6
WIDEST_UNDERGROWTH = 0.45
UNDERGROWTH_HEIGHTS = 0.1, 0.45
HOVERING = 0.9  # the height of an aircraft over the walls

ARMS_DOWN = 1.05  # a figure's width over its height
STUBBY = 1.3  # a tower's height over its width; less is only the top of one
SAME_ROOF_HEIGHT = 0.2  # how far houses may differ and still carry the same gear
SQUARE_TOWER = 0.8  # its depth over its length
FOOT_ROWS, SOLID_FOOT = 6, 0.6  # the lowest rows of a tower's outline, and how much of them is solid


def choose_scenery(kit: Kit, walls: Sequence[Entry], cell: float, roofs: Sequence[Piece]) -> list[Entry]:
    if not kit.is_outdoors:
        return []
    trees, rocks = scenery_sized(kit, "tree", LOWEST_TREE, cell), scenery_sized(kit, "rock", LOWEST_ROCK, cell)
    rocks = [rock for rock in rocks if "wood" not in rock.tags]
    outskirts = sharing_a_chance(kit, trees, OUTSKIRTS, on="outside", rotate="free")
    outskirts += sharing_a_chance(kit, rocks, ROCKS if trees else 1.5 * ROCKS, on="outside", rotate="free")
    if not trees:  # the land would be empty
        outskirts += sharing_a_chance(kit, _engines(kit, cell), ENGINES, on="outside", rotate="free")
    if kit.is_building(walls[0]):
        return _on_houses(kit, walls, cell) + outskirts
    if houses := [wall for wall in walls if wall.style == HOUSES]:
        gear = sharing_a_chance(kit, scenery_sized(kit, "machine", LOWEST_TREE, cell), GEAR_ON_CLIFFS, on="wall")
        crags = sorted(rocks, key=lambda rock: -rock.measured.height)
        gear += sharing_a_chance(kit, crags[:1], CRAGS, on="wall") + sharing_a_chance(kit, crags[1:], CRAGS, on="wall")
        on_houses = _on_houses(kit, houses, cell)
        if on_houses:  # a storey goes under a roof
            on_houses += choose_upper_modules(kit, houses, walls[0], cell)
        return on_houses + gear + outskirts
    if walls[0].freestanding:
        return _in_beds(kit, trees, rocks, cell) + outskirts
    if is_panel(kit.asset(walls[0])) and roofs:
        return choose_roofs(kit, roofs) + outskirts
    towers = _towers(kit, cell, TOWERS_AMONG_TREES if trees else TOWERS)
    tree_cover = ONE_TREE * sum(cell / max(piece.measured.length, cell / 2) for piece in trees)
    return [
        *towers,
        *_turrets(kit, cell),
        *sharing_a_chance(kit, _bridges(kit, walls[0], cell), BRIDGES, on="bridge"),
        *(_undergrowth(kit, cell) if trees else []),
        *sharing_a_chance(kit, trees, min(TREES, tree_cover), on="wall", rotate="free"),
        *sharing_a_chance(kit, rocks if trees or not towers else [], ROCKS, on="wall", rotate="free"),
        *(_garrison(kit, cell) if towers and not trees else []),
        *_aircraft(kit, cell),
        *outskirts,
    ]


def _turrets(kit: Kit, cell: float) -> list[Entry]:
    """Guns, each on the lowest storey of a tower."""
    guns = [piece for piece in kit.of_kind("weapon") if piece.measured.length < WIDEST_IN_A_CELL * cell]
    bases = [
        piece for piece in scenery_sized(kit, "building", LOWEST_TURRET, cell) if piece.tags >= {"tower", "storey"}
    ]
    bases = [piece for piece in bases if "upper" not in piece.tags and piece.measured.height < LOWEST_TOWER * cell]
    if not (guns and bases):
        return []
    guns_on_top = sharing_a_chance(kit, guns, TURRETS, on="wall", style="turrets", rotate="quarter")
    return guns_on_top + sharing_a_chance(kit, bases, 1.0, on="storey", style="turrets")


def _aircraft(kit: Kit, cell: float) -> list[Entry]:
    flying = [piece for piece in scenery_sized(kit, "vehicle", 0, cell) if "flying" in piece.tags]
    entries = no_wider_than(
        kit, sharing_a_chance(kit, flying, AIRCRAFT, on="wall", rotate="free"), WIDEST_IN_A_CELL * cell
    )
    return [replace(entry, offset=(0.0, round(HOVERING * cell_for(cell), 3), 0.0)) for entry in entries]


def _bridges(kit: Kit, wall: Entry, cell: float) -> list[Piece]:
    """Whole ones of about a cell's length, with no ground under them. They should stand out from the walls."""
    pieces = [piece for piece in kit.of_kind("terrain") if "bridge" in piece.words]
    pieces = [piece for piece in pieces if alike(piece.measured.length, cell, ROUGHLY)]
    pieces = [piece for piece in pieces if not (piece.tags & {"fragment", "ground"} or "side" in piece.words)]
    color = kit.measure(wall).color_from()
    return ([piece for piece in pieces if clash(piece.measured.color_from(), color, 2)] or pieces)[:FEW]


def _undergrowth(kit: Kit, cell: float) -> list[Entry]:
    lowest, highest = np.multiply(UNDERGROWTH_HEIGHTS, cell)
    pieces = [piece for piece in kit.of_kind("plant", "rock") if not piece.tags & {"crop", "water", "potted", "soil"}]
    pieces = [piece for piece in pieces if piece.measured.length < WIDEST_UNDERGROWTH * cell]
    pieces = [piece for piece in pieces if lowest < piece.measured.height < highest]
    return sharing_a_chance(kit, pieces, min(UNDERGROWTH, ONE_PLANT * len(pieces)), on="verge", rotate="free")


def plain_undergrowth(kit: Kit, scenery: Sequence[Entry], top: RGB | None) -> list[Entry]:
    """Shrubs in the trees' colour, for turfed walls in a kit that has no small plants. Bare turf looks painted on."""
    trees = kit.of_kind("tree")
    if not (scenery and trees and top and is_green(top)) or any(entry.on == "verge" for entry in scenery):
        return []
    leaves = (trees[0].measured.color_from(UP) + top) / 2
    return [Entry("scenery", color=rgb(leaves), on="verge", chance=SHRUBS)]


def _towers(kit: Kit, cell: float, chance: float) -> list[Entry]:
    """The kit's whole ones or, if it has few, ones that are put together from its parts."""
    whole = [piece for kind in ("roof", "building") for piece in scenery_sized(kit, kind, LOWEST_TOWER, cell)]
    whole = list(filter(_is_whole, whole))
    whole = [piece for piece in whole if piece.measured.height > STUBBY * piece.measured.length] or whole
    stacked = choose_towers(kit, cell, chance) if len(whole) < FEW else []
    return stacked or sharing_a_chance(kit, whole, chance, on="corner", rotate="quarter")


def _garrison(kit: Kit, cell: float) -> list[Entry]:
    """Flags, guards and the lowest siege engines, for the walk along a rampart."""
    flags = [piece for piece in kit.of_kind("fixture") if "cloth" in piece.tags]
    guards = [piece for piece in kit.of_kind("character") if "royal" not in piece.tags]
    guards = [piece for piece in guards if piece.measured.length < ARMS_DOWN * piece.measured.height]
    sentries = [piece for piece in flags + guards if piece.measured.length < WIDEST_SENTRY * cell]
    engines = [piece for piece in _engines(kit, cell) if piece.measured.length < LONGEST_ON_A_WALL * cell]
    on_the_walk = no_wider_than(kit, sharing_a_chance(kit, engines, ENGINES, on="wall", rotate="quarter"), cell)
    return sharing_a_chance(kit, sentries, SENTRIES, on="wall") + on_the_walk


def _engines(kit: Kit, cell: float) -> list[Piece]:
    """Siege engines, landers and turbines. Cars keep to the roads."""
    pieces = [piece for piece in kit.of_kind("weapon", "vehicle", "machine") if "motor" not in piece.tags]
    return [p for p in pieces if p.measured.height > LOWEST_TREE * cell and p.measured.length < WIDEST_OUTSIDE * cell]


def _in_beds(kit: Kit, trees: Sequence[Piece], rocks: Sequence[Piece], cell: float) -> list[Entry]:
    """On the strips of ground behind freestanding walls, and small enough not to reach through them."""
    low = [*rocks, *(piece for kind in ("grave", "plant") for piece in scenery_sized(kit, kind, LOWEST_ROCK, cell))]
    entries = sharing_a_chance(kit, trees, TREES_IN_BEDS, on="wall")
    return no_wider_than(kit, entries + sharing_a_chance(kit, low, LOW_IN_BEDS, on="wall"), WIDEST_IN_A_CELL * cell)


def _on_houses(kit: Kit, houses: Sequence[Entry], cell: float) -> list[Entry]:
    """Gear stands on the roofs, if they are all as high."""
    heights = [kit.measure(house).surface for house in houses]
    if not alike(max(heights), min(heights), SAME_ROOF_HEIGHT):
        return []
    gear = [piece for piece in scenery_sized(kit, "roof", LOWEST_ROOF, cell) if not _is_on_stilts(piece)]
    gear = [piece for piece in gear if not is_a_frame(piece, cell)]
    return sharing_a_chance(kit, gear, ROOF_GEAR, on="wall", style=houses[0].style)


def _is_whole(tower: Piece) -> bool:
    """As opposed to a storey that is meant to have another on it, or one that stands on stilts."""
    measured = tower.measured
    is_square = measured.depth > SQUARE_TOWER * measured.length
    return "storey" not in tower.tags and is_square and not _is_on_stilts(tower)


def _is_on_stilts(piece: Piece) -> bool:
    return bool(piece.measured.outline[:FOOT_ROWS].mean() <= SOLID_FOOT)
